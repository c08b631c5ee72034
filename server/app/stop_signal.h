#pragma once

#include <functional>
#include <memory>

namespace prowl {

/// While it lives, SIGINT, SIGTERM and SIGHUP call `on_stop` on a thread of its own, and do not
/// kill.
class StopSignal {
 public:
  explicit StopSignal(std::function<void()> on_stop);
  ~StopSignal();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace prowl
