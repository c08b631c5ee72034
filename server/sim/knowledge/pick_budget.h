#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace prowl {

/// The most work that all the picks of a world do in a tick, where meeting a candidate is 1. The
/// pick that runs past a budget is still finished.
inline constexpr std::int64_t kMaxPickBudget = 100'000;

/// A tick's budget. It follows the `usual` work, so a steady demand is met in full, and a sudden
/// one is spread over several ticks, as are the walks that it starts.
inline std::int64_t pick_budget(std::uint32_t usual, std::size_t npcs, int tick_rate) {
  constexpr std::int64_t kWorkPerSecond = 200'000;
  constexpr std::int64_t kWorkPerNpc = 8;
  return std::min(kMaxPickBudget, (kWorkPerSecond / tick_rate) +
                                      (kWorkPerNpc * static_cast<std::int64_t>(npcs)) +
                                      (2 * std::int64_t{usual}));
}

/// A running mean over about 16 ticks, after one more.
inline std::uint32_t usual_pick_work(std::uint32_t usual, std::int64_t spent) {
  constexpr std::int64_t kTicks = 16;
  return static_cast<std::uint32_t>(((usual * (kTicks - 1)) + std::min(spent, kMaxPickBudget)) /
                                    kTicks);
}

}  // namespace prowl
