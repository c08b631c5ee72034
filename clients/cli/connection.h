#pragma once

#include <memory>
#include <string>

#include "cli/options.h"
#include "cpp/client.h"
#include "rpc/server.h"

namespace prowl::cli {

/// A client of `--server`, or else of a server in this process.
class Connection {
 public:
  /// With `listen`, the server in this process is reached over that address, and others can join.
  static Result<std::unique_ptr<Connection>> open(const Options& options,
                                                  const std::string& listen = "");
  /// Deletes the scratch world.
  ~Connection();

  const Client& client() const { return client_; }
  const std::string& address() const { return address_; }

  /// Null with `--server`.
  Server* embedded() const { return embedded_.get(); }

  /// Names a world that lasts as long as this connection, apart from others on a shared server.
  const std::string& claim_scratch_name(const std::string& name);
  /// Call it once that world exists. The server deletes the world if this process is then killed.
  Status hold_scratch_world();
  /// Names, makes and holds one.
  Result<v1::CreateWorldResponse> create_scratch_world(const std::string& name,
                                                       v1::CreateWorldRequest request);

 private:
  Connection(std::unique_ptr<Server> embedded, Client client, std::string address);

  std::unique_ptr<Server> embedded_;
  Client client_;
  std::string address_;
  std::string scratch_world_;
  std::unique_ptr<Duplex<v1::StreamPathsRequest, v1::StreamPathsResponse>> hold_;
};

/// Why a stream ended before it should have.
template <class Response>
Error cut_short(Reader<Response>& stream) {
  const Status status = stream.finish();
  return status ? failure(Code::unavailable, "the server ended the stream early") : status.error();
}

}  // namespace prowl::cli
