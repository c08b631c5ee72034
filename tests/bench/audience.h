#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "prowl/v1/frame_service.pb.h"

namespace prowl {

/// Many subscribers on one thread, so that they leave the processor to the server.
class Audience {
 public:
  using OnMessage = std::function<void(std::size_t subscriber, const v1::SubscribeResponse&)>;

  /// Opens a stream for each request, spread evenly over that many connections to loopback.
  Audience(std::uint16_t port, int connections, const std::vector<v1::SubscribeRequest>& requests);
  ~Audience();

  /// Parses and passes on every message until then. Throws if a stream ends.
  void listen(std::chrono::system_clock::time_point until, const OnMessage& on_message);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace prowl
