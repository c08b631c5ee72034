#pragma once

#include <memory>
#include <string>

#include "web/options.h"

namespace grpc {
class Channel;
}

namespace prowl {

/// Serves the viewer, and every RPC behind `channel` over the Connect protocol and WebSocket. It
/// has no rights of its own: each call carries its caller's `authorization`.
class Gateway {
 public:
  /// Listens on `address`, as HOST:PORT, where port 0 takes any free one.
  static Result<std::unique_ptr<Gateway>> start(const std::shared_ptr<grpc::Channel>& channel,
                                                const std::string& address, GatewayOptions options);
  /// Gives the answers in hand a moment to go out, and closes every connection.
  ~Gateway();

  /// Such as `http://127.0.0.1:8080/`, with the real port.
  const std::string& url() const { return url_; }

  /// Whether OpenSSL takes these files.
  static Status check_tls(const GatewayOptions::Tls& tls);
  /// For the connections that come from now on. It must have had TLS from the start.
  Status replace_tls(const GatewayOptions::Tls& tls);

  /// Refuses new calls, and waits up to `grace` for those in progress. Call it before the server
  /// behind the channel stops, which cuts them off.
  void drain(std::chrono::milliseconds grace);

 private:
  struct State;
  explicit Gateway(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
  std::string url_;
};

}  // namespace prowl
