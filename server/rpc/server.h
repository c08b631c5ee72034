#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <string>

#include "base/result.h"
#include "rpc/access/options.h"
#include "runtime/options.h"

namespace grpc {
class Channel;
class Service;
}  // namespace grpc

namespace prowl {

class Runtime;

/// A runtime behind the gRPC API, with health checks, and with reflection unless it has keys.
class Server {
 public:
  /// Listens on `address`, as HOST:PORT, where port 0 takes any free one. With an empty address it
  /// can be reached only through `channel()`.
  static Result<std::unique_ptr<Server>> start(const RuntimeOptions& options,
                                               const std::string& address,
                                               const ServerOptions& serving = {});
  /// Stops at once, unless `stop` came first.
  ~Server();

  /// Makes it a node. Its first address is left to its peers, and callers come to this one, where
  /// `front` serves them; `address` and `channel` follow. The services must outlive `stop`.
  Status open_front(const std::string& address, const ServerOptions& serving,
                    std::span<grpc::Service* const> front);

  /// Where it listens, with the real port.
  const std::string& address() const;

  /// From now on it is unhealthy while its listeners, its tick threads or its query threads have
  /// not answered for `patience`. Call it once, after `open_front` and before any health check.
  void watch_health(std::chrono::duration<double> patience);
  /// A node is ready only while it has a lease.
  void set_ready(bool is_ready);
  /// What health checks say. Once it drains, that is always no.
  bool is_healthy() const;
  /// Whether it has been silent for so long that it had better be restarted.
  bool is_stuck() const;

  Runtime& runtime();

  /// A connection from this process, through the same API.
  std::shared_ptr<grpc::Channel> channel();

  /// Who sends this `authorization` header.
  Result<Caller> authenticate(std::string_view header) const;
  /// Ends the streams of callers that the new one refuses, or gives other rights. Neither the old
  /// keyring nor the new may be empty.
  void replace_keyring(Keyring keyring);
  /// For the callers' new connections, which must have had TLS from the start.
  void replace_tls(TlsFiles files);

  /// As they stand once `max_memory` is taken into account.
  std::size_t max_request_size() const { return max_request_size_; }
  std::size_t max_network_memory() const { return max_network_memory_; }

  /// Reports itself unhealthy, and ends the streams once they have sent what they owe.
  void drain();
  /// Drains, takes no new call, and lets those in progress finish, but for those on `channel()`.
  /// Whatever is left after `grace` is cancelled.
  void stop(std::chrono::milliseconds grace);

 private:
  struct State;
  Server(const RuntimeOptions& options, const ServerOptions& serving);
  Status listen(const std::string& address, const ServerOptions& serving,
                std::span<grpc::Service* const> services);
  void publish_health();

  std::unique_ptr<State> state_;
  std::size_t max_request_size_;
  std::size_t max_network_memory_;
};

}  // namespace prowl
