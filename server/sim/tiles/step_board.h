#pragma once

#include <vector>

#include "base/describe.h"
#include "sim/crowds/body_map.h"
#include "sim/crowds/passage.h"
#include "sim/navigation/choices.h"
#include "sim/spatial/occupancy.h"
#include "sim/spatial/plane.h"
#include "sim/state/bodies.h"

namespace prowl {

/// What a body remembers of being in others' way.
struct BlockedState {
  static constexpr std::uint16_t kUnknown = UINT16_MAX;
  static constexpr std::uint8_t kNoShift = kLatticeSteps.size();

  std::uint32_t claim = 0;    ///< The higher has the right of way.
  std::uint16_t waited = 0;   ///< Ticks lost to others, since it last got further than before.
  std::uint16_t setback = 0;  ///< Steps that it was pushed, and has not yet made up.
  /// As `waited`. But for one that goes to a place, detours count too, and only a way that is
  /// shorter than `least_left` ends them, so that it notices when it goes round in circles.
  std::uint16_t stalls = 0;
  std::uint16_t least_left = kUnknown;
  /// The steps that it could not take when it last tried, and the best of them.
  Directions wishes;
  std::uint8_t first_wish = 0;
  /// The step that would let another of its pack at their target.
  std::uint8_t shift = kNoShift;
  bool has_given_up = false;  ///< No joint plan was found, so it pushes nobody until it gets on.
  /// A search for a detour that fails is the dearest, and in a queue the next would fail too.
  std::uint8_t detours_to_skip = 0;

  bool is_clear() const { return waited + claim + stalls == 0 && shift == kNoShift; }

  static void describe(auto& self, auto& field) {
    field("claim", self.claim);
    field("waited", self.waited);
    field("setback", self.setback);
    field("stalls", self.stalls);
    field("least_left", self.least_left);
    field("wishes", self.wishes.bits);
    field("first_wish", self.first_wish, Between{0, kLatticeSteps.size() - 1});
    field("shift", self.shift, Between{0, kNoShift});
    field("has_given_up", self.has_given_up);
    field("detours_to_skip", self.detours_to_skip);
  }
};

/// Random bits for this tick, which leave the body's own stream alone.
inline std::uint64_t luck_of(const Bodies& bodies, std::size_t index) {
  return scramble(bodies.random[index].state() + (bodies.tick * kGoldenGamma * 3));
}

/// Whether it is a body's turn for something that each does every so many ticks, a power of two.
inline bool is_turn_of(const Bodies& bodies, std::size_t index, unsigned every) {
  return ((bodies.tick + ((number(bodies.id[index]) * kGoldenGamma) >> 56U)) & (every - 1)) == 0;
}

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
  bool is_due : 1 = false;  ///< It has something to try, and has not yet.
  bool is_pushing : 1 = false;
  bool may_push : 1 = false;
  bool travels : 1 = false;  ///< It goes to a place.
  bool goes_early : 1 = false;
  bool reaches_far : 1 = false;  ///< By a link, or by pushing a whole crowd back from a door.
  bool has_stalled : 1 = false;  ///< It counts a stall even if it gets on.
  bool is_aside : 1 = false;     ///< Its step is one to make way, and none of its own.
};

/// Who holds each cell of a world of tiles, and which each would take next.
struct StepBoard final : BodyMap {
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

  /// Calls `visit(holder)` for the others on each cell that has no room for a body at `anchor`,
  /// until that returns true. A large one may come several times.
  template <class Visit>
  bool any_in_way(std::size_t index, Cell anchor, Visit visit) const {
    return bodies.ground(index).any_body_cell(anchor, [&](Cell cell) {
      return (bodies.settings.stacking == 1 || is_full(cell, bodies.driver[index], index)) &&
             occupancy.any_holder(
                 cell, [&](std::uint32_t holder) { return holder != index && visit(holder); });
    });
  }
  /// The first of those, or `kNobody`.
  std::uint32_t first_in_way(std::size_t index, Cell anchor) const;
  std::vector<std::uint32_t> in_way(std::size_t index, Cell anchor) const override;
  void list_cells(std::size_t index, std::vector<Cell>& cells) const override;

  /// Whether a move would pass through one that is under way: the other diagonal, or, where bodies
  /// stack, the same move backward.
  bool is_crossed(std::size_t index, CellExit exit, Cell to) const;
  /// Of a body that is going.
  Choices wishes_of(std::size_t index) const;
  /// Whether the best step of `other`, which is going, is onto the body `index`.
  bool is_head_on(std::size_t index, std::size_t other) const;
  /// Whether one has the right of way over the other.
  bool outranks(std::size_t index, std::size_t other) const;

  const Bodies& bodies;
  Occupancy occupancy;
  std::vector<BlockedState> blocked_states;
  std::vector<Turn> turns;
  std::vector<Choices> choices;  ///< Of those who are going. Once one has moved, the step it took.
  IndexSet is_planned;           ///< Those who follow a joint plan.

 private:
  bool is_full(Cell cell, Driver driver, std::size_t but) const;
};

}  // namespace prowl
