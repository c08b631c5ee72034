#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <thread>

#include "base/result.h"

namespace prowl {

/// Whether the call may have met a lost connection, or a server that is stopping.
bool is_interruption(Code code);

/// Paces the attempts at a call that keeps failing.
class Backoff {
 public:
  /// How long to wait before the next attempt, or nothing if that would fail in the same way.
  std::optional<std::chrono::milliseconds> after(Code code);
  /// The same for a failure that is known to pass.
  std::chrono::milliseconds next_delay();

 private:
  std::chrono::milliseconds ceiling_{50};
};

/// Makes attempts for as long as the server is out of reach, but for no more than `patience`.
template <class Attempt>
auto persist(std::chrono::milliseconds patience, const std::function<void(const Error&)>& on_retry,
             Attempt attempt) {
  using std::chrono::steady_clock;
  const auto start = steady_clock::now();
  for (Backoff backoff;;) {
    auto result = attempt();
    const auto spent = duration_cast<std::chrono::milliseconds>(steady_clock::now() - start);
    if (result || spent >= patience) return result;
    const auto delay = backoff.after(result.error().code);
    if (!delay) return result;
    if (on_retry) on_retry(result.error());
    std::this_thread::sleep_for(*delay);
  }
}

}  // namespace prowl
