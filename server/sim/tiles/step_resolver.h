// One step for everybody, after PIBT (Okumura et al., "Priority Inheritance with Backtracking").
//
// A body takes the best of its choices that is free, or that the holder can be got to leave: first
// by taking its own turn early, and failing that by being pushed, which may push others in turn.
// A cell is only ever taken once it is free, so nobody overlaps or swaps.
//
// PIBT alone goes back and forth for ever in a dead end. Here, whoever cannot be pushed any further
// gains the right of way, and pushes back until the other finds room to stand aside.
#pragma once

#include <span>
#include <vector>

#include "base/describe.h"
#include "sim/navigation/navigator.h"
#include "sim/spatial/occupancy.h"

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

/// A body's part in this tick.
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
};

class StepResolver {
 public:
  StepResolver(Bodies& bodies, const Navigator& navigator);

  void lift(std::size_t index, std::uint32_t as);
  void set_down(std::size_t index, std::uint32_t as, bool may_be_slanted = true);
  /// Whether a body with this driver could stand there. The body `but` is not in the way.
  bool has_room(const MoverGrid& ground, Cell anchor, Driver driver, std::uint32_t but) const;
  bool has_room(std::size_t index, Cell anchor) const {
    if (bodies_.size(index) == 1) {
      const bool is_empty = occupancy_.is_empty(anchor);
      if (is_empty || bodies_.settings.stacking == 1) return is_empty;
    }
    return has_room(bodies_.ground(index), anchor, bodies_.driver[index],
                    static_cast<std::uint32_t>(index));
  }
  const Occupancy& occupancy() const { return occupancy_; }

  /// Starts the steps, given each turn and the choices of those who are going.
  void resolve(std::span<const MoveRequest> requests);
  /// How long a move of this cost takes. At least a tick, since a body takes one step in each.
  Moment duration(std::size_t index, const MoveRequest& request, Cost cost) const;

  std::vector<BlockedState> blocked_states;
  std::vector<Turn> turns;
  std::vector<Choices> choices;

 private:
  enum class Outcome : std::uint8_t { moved, not_yet, never };

  template <class Visit>
  void for_each_holder(std::uint32_t index, Cell anchor, Visit visit);
  bool is_crossed(std::uint32_t index, CellExit exit, Cell to) const;
  bool try_step(std::uint32_t index, CellExit exit, Cell to, Turn::State as);
  void advance(std::uint32_t index, int depth);
  void push_into(std::uint32_t index, CellExit exit);
  Choices wishes_of(std::uint32_t index) const;
  bool outranks(std::uint32_t index, std::uint32_t other) const;
  bool has_right_of_way(std::uint32_t index, std::uint32_t other) const;
  bool is_head_on(std::uint32_t index, std::uint32_t other) const;
  Choices ways_aside(std::uint32_t index, std::uint32_t root, std::uint32_t pusher,
                     Cell taken) const;
  Outcome push(std::uint32_t index, std::uint32_t root, std::uint32_t pusher, Cell taken,
               int depth);

  Bodies& bodies_;
  const Navigator& navigator_;
  Occupancy occupancy_;
  std::span<const MoveRequest> requests_;
};

}  // namespace prowl
