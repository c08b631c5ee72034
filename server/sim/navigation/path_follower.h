#pragma once

#include <cstdint>
#include <utility>

#include "base/describe.h"
#include "sim/navigation/fields.h"
#include "sim/navigation/local_steps.h"
#include "sim/navigation/path_corridor.h"
#include "sim/navigation/sliced_search.h"

namespace prowl {

/// How a body finds its next move in this tick.
enum class Means : std::uint8_t {
  none,
  chase_field,
  flee_field,
  corridor,
  straight,
  bolt,
  direct,
  line,
  retreat,
  roam,
  step,
};

/// What a body is about.
struct MoveGoal {
  Cell goal;
  Cell line_start;  ///< Where it stood when its goal last moved.
  Movement movement = Movement::idle;
  bool has_corridor = false;  ///< If not, there is no need to fetch it and look.

  // For this tick only.
  bool is_fresh = false;
  bool wants_search = false;
  bool reads_field = false;
  Means means = Means::none;
  bool awaits_field = false;  ///< One is on its way to it.
  std::uint16_t draw = 0;
  std::uint16_t crowd = 0;  ///< How many go to its goal, if they are enough for a flow field.
  Cell refuge;              ///< Where it bolts to.
  Field* field = nullptr;   ///< If it reads one.

  static void describe(auto& self, auto& field) {
    field("goal", self.goal, OnMap{self.movement != Movement::idle});
    field("line_start", self.line_start, OnMap{self.movement != Movement::idle});
    field("movement", self.movement);
    field("has_corridor", self.has_corridor);
    field("is_fresh", self.is_fresh);
  }
};

/// Whether it goes by a chase field, if there is room for one.
inline bool is_hunting(const MoveRequest& request) {
  const Intent& intent = request.intent;
  return (intent.movement == Movement::chase || intent.movement == Movement::keep_distance) &&
         request.target != kNobody && intent.gait->style == Style::smart;
}

inline bool is_pursuing(const MoveRequest& request) {
  return request.intent.movement == Movement::chase ||
         request.intent.movement == Movement::keep_distance;
}

/// Whether it minds walls and other threats as it runs.
inline bool is_fleeing(const MoveRequest& request) {
  return request.intent.movement == Movement::evade && request.intent.gait->style == Style::smart;
}

inline int safe_distance_of(const Intent& evade) {
  return std::clamp(evade.far, 1, kMaxSafeDistance);
}

/// One body with its move request, as it finds its way.
struct PathFollower {
  const Bodies& bodies;
  std::size_t index;
  const MoveRequest& request;
  MoveGoal& move_goal;
  std::unique_ptr<PathCorridor>& corridor;  ///< Null unless the move goal has one.

  const MoverGrid& ground() const { return bodies.ground(index); }
  Footprint at(Cell cell) const { return {cell, bodies.size(index)}; }
  Footprint here() const { return at(bodies.cell[index]); }
  Direction heading() const { return nearest_direction(bodies.facing[index]); }
  Footprint goal() const {
    return {request.intent.goal, request.target == kNobody ? 1 : bodies.size(request.target)};
  }
  /// Of any movement that is toward something.
  Aim aim() const;
  /// What it asks a route to. That meets its aim on the way, if not before.
  Aim aim_of_route() const;
  Retreat retreat() const;

  bool is_there(Cell cell) const;
  bool is_searching() const {
    return move_goal.has_corridor && corridor->wait == PathCorridor::Wait::searching;
  }
  /// Sets its means if it is on a detour that still holds.
  bool keeps_detour();
  /// For one that is held up on a detour that ends short of its goal: it finds its way anew.
  void give_up_short_detour() const {
    if (move_goal.has_corridor && corridor->end == PathCorridor::End::midway) corridor->drop();
  }
  /// About how many steps its way has left.
  int steps_left() const;
  /// What it asks a search, but for any obstacles.
  SlicedSearch::Question question() const;
  /// Whether it knows that the map has no way to its goal.
  bool is_hopeless() const;
  /// Whether it has then come as near as there is a way.
  bool is_at_nearest() const {
    return is_hopeless() && corridor->kind == PathCorridor::Kind::hopeless &&
           corridor->end == PathCorridor::End::nearest;
  }

  /// For a hunter: sets its means if the straight way to its target is as good as any.
  bool takes_straight_way();
  /// For one who flees by this key: the same, if a straight run leads to safety.
  bool takes_bolt(const FieldKey& key);
  /// Sets the move goal's means, for a body that is not there yet, and whether it wants a search.
  void choose_means();
  void drop_corridor() {
    if (std::exchange(move_goal.has_corridor, false)) corridor = nullptr;
  }
  /// Takes the answer of a search that is over, and says whether that is that there is no way.
  bool take_route(SlicedSearch& search);
  /// The same for a search round obstacles, but it says whether there is a way. With none,
  /// nothing changes.
  bool take_reroute(SlicedSearch& search);
  /// Takes cells that lead round others, and on to the cell of its way after `skipped`, if any.
  void take_detour(std::span<const Cell> cells, std::optional<std::size_t> skipped);
  /// Sets the means of one that has or wants a path corridor.
  void take_corridor_or_else();

  /// From where it stands, or from a cell that its best choices lead to.
  Choices choices(Cell from) const;
  bool is_further(Cell cell) const;

  /// Calls `visit(cell)` along its way until that returns false, and says whether the way ended.
  template <class Visit>
  bool follow(Visit visit) const {
    Cell cell = bodies.cell[index];
    const bool on_path =
        move_goal.means == Means::corridor && corridor->kind == PathCorridor::Kind::path;
    for (std::size_t taken = 0;; ++taken) {
      if (on_path) {
        if (taken == corridor->cells.size()) return true;
        const Cell next = corridor->ahead(*bodies.grid, taken);
        if ((corridor->is_dated || corridor->revision != bodies.grid->revision()) &&
            !arc_between(ground(), cell, next)) {
          return false;
        }
        cell = next;
      } else {
        const Choices next = choices(cell);
        if (next.empty()) return true;
        cell = cell_beyond(*bodies.grid, cell, next.front());
      }
      const bool has_room = visit(cell);
      if (move_goal.means == Means::step || is_there(cell)) return true;
      if (!has_room || move_goal.means == Means::roam) return false;
    }
  }

 private:
  bool is_too_near(Cell cell) const;
  bool is_in_region(Cell cell) const;
  PathCorridor& own_corridor();
  void keep_to_flank();
  void approach();
  bool is_led_by_field() const;
};

/// Tells the brain of a body that `is_hopeless`. A chaser that can come no nearer is also stuck.
void note_no_way(Bodies& bodies, const PathFollower& follower);

}  // namespace prowl
