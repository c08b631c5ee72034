#include "rpc/access/tls_credentials.h"

#include <utility>

#include <grpc/grpc.h>
#include <grpc/grpc_security.h>

namespace prowl {

TlsCredentials::TlsCredentials(TlsFiles files)
    : checks_clients_(files.client_ca.has_value()), unfetched_(std::move(files)) {}

void TlsCredentials::replace(TlsFiles files) {
  const std::scoped_lock lock(mutex_);
  unfetched_ = std::move(files);
}

// gRPC's C++ API can only watch files by itself, and would take them unchecked.
int TlsCredentials::AddPortToServer(const std::string& address, grpc_server* server) {
  const auto fetch = [](void* credentials, grpc_ssl_server_certificate_config** config) {
    auto& self = *static_cast<TlsCredentials*>(credentials);
    const std::scoped_lock lock(self.mutex_);
    const std::optional<TlsFiles> files = std::exchange(self.unfetched_, std::nullopt);
    if (!files) return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_UNCHANGED;
    const grpc_ssl_pem_key_cert_pair identity{files->key.content.c_str(),
                                              files->certificate.content.c_str()};
    // gRPC aborts without a CA, though it never uses one if it asks no client for a certificate.
    const File& ca = files->client_ca ? *files->client_ca : files->certificate;
    *config = grpc_ssl_server_certificate_config_create(ca.content.c_str(), &identity, 1);
    return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_NEW;
  };
  grpc_server_credentials* const credentials = grpc_ssl_server_credentials_create_with_options(
      grpc_ssl_server_credentials_create_options_using_config_fetcher(
          checks_clients_ ? GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY
                          : GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE,
          fetch, this));
  const int port = grpc_server_add_http2_port(server, address.c_str(), credentials);
  grpc_server_credentials_release(credentials);
  return port;
}

}  // namespace prowl
