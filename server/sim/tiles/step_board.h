#pragma once

#include <vector>

#include "base/describe.h"
#include "sim/navigation/choices.h"
#include "sim/spatial/occupancy.h"
#include "sim/state/bodies.h"

namespace prowl {

/// What a body remembers of being in others' way.
struct BlockedState {
  std::uint32_t claim = 0;    ///< The higher has the right of way.
  std::uint16_t waited = 0;   ///< Ticks lost to others, since it last got further than before.
  std::uint16_t setback = 0;  ///< Steps that it was pushed, and has not yet made up.
  /// Steps round somebody, 3 bits each from the lowest, under a leading 1. 0 if there are none.
  std::uint32_t detour = 0;
  Cell detour_goal;
  /// The steps that it could not take when it last tried, and the best of them.
  Directions wishes;
  std::uint8_t first_wish = 0;

  static void describe(auto& self, auto& field) {
    field("claim", self.claim);
    field("waited", self.waited);
    field("setback", self.setback);
    field("detour", self.detour);
    field("detour_goal", self.detour_goal);
    field("wishes", self.wishes.bits);
    field("first_wish", self.first_wish, Between{0, kLatticeSteps.size() - 1});
  }
};

/// A body's part in this tick. One that is not due is fixed or resting.
struct Turn {
  enum class State : std::uint8_t {
    fixed,    ///< It cannot start a step.
    resting,  ///< It has nowhere to go.
    going,
    stepped,
    pushed,
  };

  State state = State::fixed;
  bool is_due : 1 = false;      ///< It has something to try, and has not yet.
  bool is_pushing : 1 = false;  ///< Or a push has been tried on it.
  bool may_push : 1 = false;
  bool has_waited : 1 = false;
  bool may_take_link : 1 = false;
};

/// Who holds each cell of a world of tiles, and which each would take next.
struct StepBoard {
  explicit StepBoard(const Bodies& all) : bodies(all), occupancy(all.grid->bounds()) {}

  /// These take the body at `index`, which holds its cells under the number `as`.
  void lift(std::size_t index, std::uint32_t as);
  void set_down(std::size_t index, std::uint32_t as, bool may_be_slanted = true);

  /// Whether a body with this driver could stand there. The body `but` is not in the way.
  bool has_room(const MoverGrid& ground, Cell anchor, Driver driver, std::uint32_t but) const;
  bool has_room(std::size_t index, Cell anchor) const {
    if (bodies.size(index) == 1) {
      const bool is_empty = occupancy.is_empty(anchor);
      if (is_empty || bodies.settings.stacking == 1) return is_empty;
    }
    return has_room(bodies.ground(index), anchor, bodies.driver[index],
                    static_cast<std::uint32_t>(index));
  }

  const Bodies& bodies;
  Occupancy occupancy;
  std::vector<BlockedState> blocked_states;
  std::vector<Turn> turns;
  std::vector<Choices> choices;  ///< Of those who are going. Once one has moved, the step it took.
};

}  // namespace prowl
