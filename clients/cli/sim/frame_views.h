// The ways to show a world's frames.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

#include "cli/terminal/sketch.h"
#include "cli/terminal/terminal.h"
#include "cpp/replica.h"
#include "grid/spec.h"

namespace prowl::cli {

/// The line of `--json` for the replica's tick. With `has_levels`, each entity and event has a `z`.
std::string frame_json(const Replica& replica, bool has_levels);

/// The map with everyone on it, and their decisions, fitted to the terminal.
class Scene {
 public:
  Result<std::string> draw(const Replica& replica, const std::string& title,
                           const Terminal& terminal);

 private:
  Mark mark_of(const ReplicaEntity& entity);
  std::string table(const Replica& replica, std::int64_t rows, const Terminal& terminal);

  std::map<std::string, Mark> marks_ = {{"chase", {'C', "1;97;41"}},
                                        {"evade", {'E', "1;30;102"}},
                                        {"wander", {'w', "1;30;106"}},
                                        {"patrol", {'p', "1;97;45"}},
                                        {"idle", {'i', "1;30;47"}}};
  std::array<std::size_t, 4> widths_ = {4, 8, 6, 4};  // of the id, brain, action and target
  GridSpec world_;
  GridSpec grid_;  // of the level that is shown
  int z_ = -1;
  std::pair<std::string, std::uint64_t> version_;  // the epoch and revision of `world_`
};

/// Counts how the first entities spend their ticks.
class Summary {
 public:
  void add(const Replica& replica);
  std::string text(const Replica& replica) const;

 private:
  static constexpr std::ptrdiff_t kListed = 20;
  /// More than are listed, since those before them may leave.
  static constexpr std::size_t kCounted = 1'000;

  struct Tally {
    LevelCell cell;
    std::uint64_t steps = 0;
    std::map<std::string, std::uint64_t> ticks_by_action;
  };

  std::map<std::uint64_t, Tally> tallies_;
  std::uint64_t ticks_ = 0;
};

}  // namespace prowl::cli
