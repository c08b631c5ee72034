#!/usr/bin/env bash
# certificates.sh FOLDER makes the certificates for Core/TlsTests.cs.
set -euo pipefail
mkdir "$1"
cd "$1"
openssl genrsa -out shared.key 2048

# certify NAME SUBJECT SIGNER EXTENSION... With no signer, it signs itself.
certify() {
  local name=$1 subject=$2 signer=$3 options=()
  shift 3
  [[ -e $name.key ]] || cp shared.key "$name.key"
  [[ -z $signer ]] || options=(-CA "$signer.crt" -CAkey "$signer.key")
  for extension in "$@"; do options+=(-addext "$extension"); done
  openssl req -x509 -days 2 -subj "/CN=$subject" -key "$name.key" -out "$name.crt" "${options[@]}"
}

for signer in ca namesake middle elsewhere; do openssl genrsa -out "$signer.key" 2048; done
leaf=basicConstraints=CA:FALSE
here=subjectAltName=DNS:localhost,IP:127.0.0.1
certify ca authority ''
certify namesake authority ''
certify middle middle ca
certify server server ca "$leaf" "$here" extendedKeyUsage=serverAuth
certify alone alone '' "$here"
certify chained chained middle "$leaf" "$here"
certify elsewhere localhost ca "$leaf" subjectAltName=DNS:game.example,IP:127.0.0.2
certify by-a-leaf by-a-leaf elsewhere "$leaf" "$here"
certify client client ca "$leaf" "$here" extendedKeyUsage=clientAuth
cat middle.crt >>chained.crt
cat elsewhere.crt >>by-a-leaf.crt
# Mono reads only the older ciphers.
openssl pkcs12 -export -in client.crt -inkey client.key -out client.p12 -passout pass:test \
  -keypbe PBE-SHA1-3DES -certpbe PBE-SHA1-3DES -macalg sha1
