#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "brain/explain/explanation.h"
#include "brain/senses.h"
#include "grid/grid.h"
#include "sim/state/frame.h"

namespace prowl {

inline constexpr std::size_t kMaxExplainedCandidates = 64;
inline constexpr std::size_t kMaxExplainedCells = 1'000;
inline constexpr std::size_t kMaxExplainedChanges = 16;

/// What it takes to work out, on any thread, the cells in which an NPC would notice an enemy.
struct Viewpoint {
  std::shared_ptr<const Grid> grid;
  Perception perception;
  Cell cell;
  Vec2 facing;

  /// Row by row, up to `kMaxViewRange` away. Absent if the NPC knows where every enemy is.
  std::optional<std::vector<Cell>> seen_cells() const;
};

/// Why an NPC did what it did in the latest tick.
struct Explanation {
  struct Candidate {
    EntityId id{};
    int distance = 0;
    bool chosen = false;
    std::string verdict;  ///< Such as `behind a wall`.
  };
  struct Change {
    Tick tick = 0;
    Decision decision;
  };

  Tick tick = 0;
  EntityState entity;
  std::vector<std::string> notes;  ///< What overrides or troubles it: an order, a stun, a fault.
  Reasoning reasoning;
  std::vector<Candidate> candidates;  ///< For its target, that one first.
  std::optional<Cell> last_known;
  std::vector<Cell> path;       ///< The way ahead, next cell first.
  std::vector<Change> changes;  ///< Oldest first.
  Viewpoint viewpoint;
  std::vector<NamedValue> state;  ///< Each described field of the NPC and of its body.
};

}  // namespace prowl
