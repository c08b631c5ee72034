// The ways to show a world's frames.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "cli/terminal.h"
#include "cpp/replica.h"
#include "grid/spec.h"

namespace prowl::cli {

/// The line of `--json` for the replica's tick.
std::string frame_json(const Replica& replica);

/// The map with everyone on it, and their decisions, fitted to the terminal.
class Scene {
 public:
  Result<std::string> draw(const Replica& replica, const std::string& title,
                           const Terminal& terminal);

 private:
  GridSpec grid_;
  std::pair<std::string, std::uint64_t> version_;  // the epoch and revision of `grid_`
};

/// Counts how each entity spends its ticks.
class Summary {
 public:
  void add(const Replica& replica);
  std::string text(const Replica& replica) const;

 private:
  struct Tally {
    Cell cell;
    std::uint64_t steps = 0;
    std::map<std::string, std::uint64_t> ticks_by_action;
  };

  std::map<std::uint64_t, Tally> tallies_;
  std::uint64_t ticks_ = 0;
};

}  // namespace prowl::cli
