#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/cell.h"
#include "grid/cost.h"

namespace prowl {

/// The first four are optimal. `automatic` and `jps` both jump on a uniform square grid, and run A*
/// on any other.
enum class Algorithm : std::uint8_t { automatic, astar, dijkstra, jps, classic, direct, line };

inline constexpr std::array<std::string_view, 7> kAlgorithmNames = {
    "auto", "astar", "dijkstra", "jps", "classic", "direct", "line"};

/// Which of a path's cells to list. The first and the last are always there.
enum class Output : std::uint8_t { every_cell, turning_points };

inline constexpr std::array<std::string_view, 2> kOutputNames = {"every-cell", "turning-points"};

struct Goal {
  Cell cell;
};

struct PathQuery {
  Cell start;
  std::vector<Goal> goals;  ///< Alternatives: the path ends at the cheapest.
  Algorithm algorithm = Algorithm::automatic;
  Output output = Output::every_cell;
  bool trace = false;
};

inline constexpr std::size_t kMaxGoals = 1'000;
inline constexpr std::size_t kMaxTraceEvents = 40'000;

enum class PathStatus : std::uint8_t {
  found,
  partial,
  unreachable,
  start_blocked,
  goal_blocked,
  budget_exceeded
};

inline constexpr std::array<std::string_view, 6> kPathStatusNames = {
    "found", "partial", "unreachable", "start_blocked", "goal_blocked", "budget_exceeded"};

/// Why a path stops short.
enum class PartialReason : std::uint8_t { none, obstacle };

inline constexpr std::array<std::string_view, 2> kPartialReasonNames = {"none", "obstacle"};

/// A search opened a cell, found a cheaper way to an open one, or closed one.
struct TraceEvent {
  Cell cell;
  Cell parent;  ///< The start is its own parent.
  double g = 0;
  double h = 0;
  bool closed = false;
};

struct Trace {
  std::vector<TraceEvent> events;  ///< The first `kMaxTraceEvents`, in order.
  bool truncated = false;
};

struct Path {
  PathStatus status = PathStatus::unreachable;
  PartialReason partial_reason = PartialReason::none;
  Cost cost = 0;            ///< At the grid's own costs, whichever algorithm ran.
  std::vector<Cell> cells;  ///< Start first. Empty unless found or partial.
  std::size_t goal = 0;     ///< Which of the query's goals was reached.
  Algorithm algorithm = Algorithm::automatic;  ///< The one that ran.
  bool optimal = false;                        ///< Whether no path can be cheaper.
  std::uint64_t expansions = 0;
  Trace trace;
};

}  // namespace prowl
