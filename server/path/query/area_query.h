// Questions whose answer is a place or an area, and not a path.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "path/query.h"

namespace prowl {

/// Where a mover can get to.
struct ReachQuery {
  Cell start;
  std::optional<double> max_cost;
  Mover mover;
  std::vector<Avoid> avoid;
  bool escape = false;
};

struct ReachedCell {
  Cell cell;
  Cost cost = 0;
};

inline constexpr std::size_t kMaxReachedCells = 100'000;

struct ReachableArea {
  std::vector<ReachedCell> cells;  ///< Cheapest first, then row by row. None from a blocked start.
  bool truncated = false;          ///< There are more than `kMaxReachedCells`.
};

/// The way to the cheapest goal from every cell of a window. The ways may leave the window.
struct FieldQuery {
  std::vector<Goal> goals;
  Rect window;
  std::optional<double> max_cost;
  Mover mover;
  std::vector<Avoid> avoid;
};

inline constexpr std::int64_t kMaxFieldCells = 160'000;
inline constexpr std::int64_t kMaxFieldGoalCells = 1'000'000;

/// Both lists cover the window row by row.
struct GoalField {
  std::vector<Cost> costs;  ///< `kInfiniteCost` where there is no way.
  /// A neighbour, or the far end of a link. At a goal, or with no way, it is the cell itself.
  std::vector<Cell> next;
};

/// The nearest cell where a mover fits, in a straight line and through any wall.
struct NearestQuery {
  Cell cell;
  Mover mover;
  std::vector<Avoid> avoid;
};

}  // namespace prowl
