#pragma once

#include <cstdint>

#include "grid/grid.h"
#include "sim/motion/motion.h"
#include "sim/state/entities.h"

namespace prowl {

/// Among more than this many, an NPC notices only about the nearest quarter of that.
inline constexpr std::uint32_t kCrowdLimit = 256;
inline constexpr std::uint32_t kMaxNoticed = 1'024;

enum class Sighting : std::uint8_t { seen, too_far, outside_cone, hidden };

/// `facing` is on the lattice. An NPC follows its target further, and all round.
Sighting sight_of(const Grid& grid, const Perception& perception, Cell from, Vec2 facing, Cell to,
                  bool is_target);

/// The area to look through for those within `range` steps: less, in a crowd.
Rect area_to_search(const Grid& grid, const SpatialIndex& spatial_index, Cell center, int range);

/// The sense phase of one tick. It changes only the entity that it is asked about.
struct Perceiver {
  const Grid& grid;
  const Motion& motion;
  std::span<const Cell> cells;
  Entities& entities;
  const SpatialIndex& players;
  const SpatialIndex& npcs;  ///< Up to date if any brain counts its allies.
  Tick tick;
  bool is_grid_new;
  bool has_renumbered;  ///< Whether a removal has changed some index since the last tick.

  void sense(std::size_t index) const;

 private:
  bool stays_dormant(std::size_t index, const Perception& perception) const;
  bool find_target(TargetMemory& target_memory) const;
  void follow_order(std::size_t index, const StandingOrder& order) const;
  void track(std::size_t index, const Perception& perception) const;
  void look(std::size_t index, const LoadedBrain& loaded_brain) const;
  void count_allies(std::size_t index, const Perception& perception) const;
  void describe_target(std::size_t index) const;
};

}  // namespace prowl
