#pragma once

#include <cstdint>
#include <utility>

#include "sim/navigation/fields.h"
#include "sim/navigation/steers.h"
#include "sim/navigation/trip.h"

namespace prowl {

class TripSearch;

/// How a body finds its next move in this tick.
enum class Means : std::uint8_t {
  none,
  chase_field,
  flee_field,
  trip,
  direct,
  line,
  retreat,
  roam,
  step,
};

/// What a body is about.
struct Errand {
  Cell goal;
  Cell line_start;  ///< Where it stood when its goal last moved.
  Movement movement = Movement::idle;
  bool has_trip = false;  ///< If not, there is no need to fetch it and look.

  // For this tick only.
  bool is_fresh = false;
  bool wants_search = false;
  bool reads_field = false;
  Means means = Means::none;
  bool awaits_field = false;  ///< One is on its way to it.
  std::uint16_t draw = 0;
  std::uint16_t crowd = 0;  ///< How many go to its goal, if they are enough for a rally.
  Field* field = nullptr;   ///< Unless it is read in this tick, only the last that it read.
};

/// Whether it goes by a chase field, if there is room for one.
inline bool is_hunting(const Motive& motive) {
  const Intent& intent = motive.intent;
  return (intent.movement == Movement::chase || intent.movement == Movement::keep_distance) &&
         motive.target != kNobody && intent.gait->style == Style::smart;
}

inline int safe_distance_of(const Intent& evade) {
  return std::clamp(evade.far, 1, kMaxSafeDistance);
}

/// One body with its motive, as it finds its way.
struct Traveller {
  const Bodies& bodies;
  std::size_t index;
  const Motive& motive;
  Errand& errand;
  Trip& trip;

  const MoverGrid& ground() const { return bodies.ground(index); }
  Footprint at(Cell cell) const { return {cell, bodies.size(index)}; }
  Footprint here() const { return at(bodies.cell[index]); }
  Footprint goal() const {
    return {motive.intent.goal, motive.target == kNobody ? 1 : bodies.size(motive.target)};
  }
  /// Of any movement that is toward something.
  Aim aim() const;
  Retreat retreat() const;

  bool is_there(Cell cell) const;
  /// Whether it knows that the map has no way to its goal.
  bool is_hopeless() const;

  /// Sets the errand's means, for a body that is not there yet, and whether it wants a search.
  void choose_means();
  void drop_trip() {
    if (std::exchange(errand.has_trip, false)) trip.drop();
  }
  /// Takes the answer of a search that is over, and says whether that is that there is no way.
  bool take_route(TripSearch& search);
  /// Sets the means of one that has or wants a trip.
  void take_trip_or_else();

  /// From where it stands, or from a cell that its best choices lead to.
  Choices choices(Cell from) const;
  bool is_further(Cell cell) const;

  /// Calls `visit(cell)` along its way until that returns false, and says whether the way ended.
  template <class Visit>
  bool follow(Visit visit) const {
    Cell cell = bodies.cell[index];
    const bool on_path = errand.means == Means::trip && trip.kind == Trip::Kind::path;
    for (std::size_t taken = 0;; ++taken) {
      if (on_path) {
        if (taken == trip.cells.size()) return true;
        const Cell next = trip.ahead(*bodies.grid, taken);
        if ((trip.is_dated || trip.revision != bodies.grid->revision()) &&
            !leg_between(ground(), cell, next)) {
          return false;
        }
        cell = next;
      } else {
        const Choices next = choices(cell);
        if (next.empty()) return true;
        cell = cell_beyond(*bodies.grid, cell, next.front());
      }
      const bool has_room = visit(cell);
      if (errand.means == Means::step || is_there(cell)) return true;
      if (!has_room || errand.means == Means::roam) return false;
    }
  }

 private:
  bool is_too_near(Cell cell) const;
  void approach();
  bool is_led_by_field() const;
};

}  // namespace prowl
