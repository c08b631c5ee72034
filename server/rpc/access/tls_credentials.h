#pragma once

#include <mutex>
#include <optional>
#include <string>

#include <grpcpp/security/server_credentials.h>

#include "rpc/access/tls.h"

namespace prowl {

/// The TLS of one listener, whose files can be replaced while it runs. Thread-safe.
class TlsCredentials final : public grpc::ServerCredentials {
 public:
  explicit TlsCredentials(TlsFiles files);

  /// For the connections that come from now on. `files` has a client CA if the first files did.
  void replace(TlsFiles files);

 private:
  void SetAuthMetadataProcessor(
      const std::shared_ptr<grpc::AuthMetadataProcessor>& /*processor*/) override {}
  int AddPortToServer(const std::string& address, grpc_server* server) override;

  const bool checks_clients_;
  std::mutex mutex_;
  std::optional<TlsFiles> unfetched_;  // gRPC asks before each handshake
};

}  // namespace prowl
