#!/usr/bin/env bash
# Makes src/gen from the API's .proto files. Run it as `npm run build`, which puts the plugin on PATH.
set -euo pipefail
cd "$(dirname "$0")"

# Files that are left alone keep their dates, and so tsc has nothing to do either.
sources=$(cksum generate.sh ../package-lock.json ../../proto/prowl/v1/*.proto)
[[ ! -e src/gen/.sources || $(<src/gen/.sources) != "$sources" ]] || exit 0

rm -rf src/gen
mkdir src/gen
protoc --proto_path=../../proto --es_out=src/gen --es_opt=target=ts,import_extension=js \
  ../../proto/prowl/v1/*.proto
cd src/gen
for module in prowl/v1/*.ts; do
  echo "export * from \"./${module%.ts}.js\";"
done >v1.ts
echo "$sources" >.sources
