#pragma once

#include <chrono>
#include <optional>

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

}  // namespace prowl
