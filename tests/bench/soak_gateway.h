#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>

#include "cpp/client.h"

namespace prowl {

/// What browsers do to the gateway: calls in JSON, and subscriptions over HTTP and WebSocket, some
/// of which stop reading. It needs the world "live" of `SoakLoad`. A call that fails throws.
class SoakGateway {
 public:
  /// `address` is for gRPC, and `port` is the gateway's on loopback.
  SoakGateway(const std::string& address, int port);
  ~SoakGateway();

  void play_round();

  /// What it has done. Throws if no subscriber got its frames.
  std::string summary() const;

 private:
  class Connection;

  void call(const std::string& method, const std::string& json, const std::string& expected);
  std::unique_ptr<Connection> subscribe(const std::string& world, bool by_websocket) const;
  void turn_over_stalled();

  Client client_;
  int port_;
  std::deque<std::unique_ptr<Connection>> reading_;
  std::deque<std::unique_ptr<Connection>> stalled_;

  std::uint64_t round_ = 0;
  std::uint64_t calls_ = 0;
  std::uint64_t stalls_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace prowl
