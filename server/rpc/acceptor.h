#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "base/result.h"

namespace prowl {

/// Accepts TCP connections for gRPC, on a thread of its own. gRPC's own listener never accepts
/// again once it has found no file descriptor, and would take those that the store needs.
class Acceptor {
 public:
  /// Takes over a connected socket, which does not block.
  using Take = std::function<void(int listener, int socket)>;

  /// Listens on HOST:PORT, where port 0 takes any. A wildcard means both IPv4 and IPv6. The system
  /// drops a peer that acknowledges nothing for `patience`.
  static Result<std::unique_ptr<Acceptor>> open(const std::string& address,
                                                std::chrono::milliseconds patience);
  ~Acceptor();

  int port() const;
  /// Until now, connections wait in the system's queue.
  void start(Take take);
  /// Runs a task on its thread.
  void post(std::function<void()> task);

 private:
  struct State;
  explicit Acceptor(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace prowl
