#include "rpc/access/tls.h"

#include <memory>

#include <openssl/err.h>
#include <openssl/pem.h>

#include "base/text.h"

namespace prowl {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// Null if the file holds no such thing. It never asks for a passphrase.
template <class T>
Owned<T> read_pem(const File& file, T* (*read)(BIO*, T**, pem_password_cb*, void*),
                  void (*release)(T*)) {
  const Owned<BIO> text(BIO_new_mem_buf(file.content.data(), static_cast<int>(file.content.size())),
                        BIO_free_all);
  const auto no_passphrase = [](char*, int, int, void*) { return -1; };
  Owned<T> object(read(text.get(), nullptr, no_passphrase, nullptr), release);
  ERR_clear_error();
  return object;
}

}  // namespace

Status check_certificates(const File& file) {
  if (read_pem(file, PEM_read_bio_X509, X509_free) != nullptr) return {};
  return invalid("{} holds no certificate in PEM form", quote(file.name));
}

Status check_identity(const File& certificate, const File& key) {
  PROWL_TRY(check_certificates(certificate));
  const Owned<X509> leaf = read_pem(certificate, PEM_read_bio_X509, X509_free);
  const Owned<EVP_PKEY> secret = read_pem(key, PEM_read_bio_PrivateKey, EVP_PKEY_free);
  if (secret == nullptr) {
    return invalid("{} holds no private key in PEM form, or one that needs a passphrase",
                   quote(key.name));
  }
  if (X509_check_private_key(leaf.get(), secret.get()) != 1) {
    return invalid("{} is not the key of the first certificate in {}", quote(key.name),
                   quote(certificate.name));
  }
  if (X509_cmp_current_time(X509_get0_notAfter(leaf.get())) < 0) {
    return invalid("the certificate in {} has expired", quote(certificate.name));
  }
  return {};
}

}  // namespace prowl
