#include "cpp/backoff.h"

#include <algorithm>
#include <random>

namespace prowl {
namespace {

constexpr std::chrono::milliseconds kLongestDelay{2'000};

}  // namespace

bool is_interruption(Code code) {
  // A stream that a proxy cuts ends as `unknown` or `internal`, and one that a shutdown ends as
  // `cancelled`.
  return code == Code::unavailable || code == Code::deadline_exceeded || code == Code::cancelled ||
         code == Code::unknown || code == Code::internal;
}

std::optional<std::chrono::milliseconds> Backoff::after(Code code) {
  if (is_interruption(code)) return next_delay();
  return std::nullopt;
}

std::chrono::milliseconds Backoff::next_delay() {
  // The chance spreads out the clients that lost one server at the same moment.
  std::random_device chance;
  std::uniform_int_distribution delay(ceiling_.count() / 2, ceiling_.count());
  ceiling_ = std::min(2 * ceiling_, kLongestDelay);
  return std::chrono::milliseconds(delay(chance));
}

}  // namespace prowl
