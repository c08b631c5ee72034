#include "rpc/watchdog.h"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "runtime/limits/descriptors.h"

namespace prowl {
namespace {

constexpr std::chrono::milliseconds kWatchdogPause{250};
constexpr TimePoint kAnswered = TimePoint::max();
/// A part is stuck after this many times the patience.
constexpr int kStuckFactor = 6;

}  // namespace

Watchdog::Watchdog(std::vector<Part> parts, std::chrono::duration<double> patience, Task on_change)
    : patience_(patience), on_change_(std::move(on_change)) {
  for (Part& part : parts)
    parts_.push_back({std::move(part), std::make_shared<AskedAt>(kAnswered)});
  thread_.emplace(kWatchdogPause, [this] { run_round(); });
}

bool Watchdog::is_silent(const Watched& watched, std::chrono::duration<double> time) {
  const TimePoint asked_at = *watched.asked_at;
  return asked_at != kAnswered && TimePoint::clock::now() - asked_at > time;
}

std::string Watchdog::trouble() const {
  for (const Watched& watched : parts_) {
    if (is_silent(watched, patience_)) {
      return fmt::format("no answer from {} within health_timeout", watched.part.name);
    }
  }
  return has_descriptors_ ? "" : "it is near its limit of open files";
}

bool Watchdog::is_stuck() const {
  return std::ranges::any_of(parts_, [this](const Watched& watched) {
    return !watched.part.may_be_busy && is_silent(watched, kStuckFactor * patience_);
  });
}

void Watchdog::run_round() {
  has_descriptors_ = descriptor_room() == DescriptorRoom::enough;
  if (std::string now = trouble(); now != reported_) {
    now.empty() ? spdlog::info("the server answers again")
                : spdlog::error("the server is unhealthy: {}", now);
    reported_ = std::move(now);
    on_change_();
  }
  for (const Watched& watched : parts_) {
    if (watched.asked_at->load() != kAnswered) continue;
    *watched.asked_at = TimePoint::clock::now();
    watched.part.ask([asked_at = watched.asked_at] { *asked_at = kAnswered; });
  }
}

}  // namespace prowl
