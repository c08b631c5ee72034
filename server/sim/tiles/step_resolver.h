// One step for everybody, after PIBT (Okumura et al., "Priority Inheritance with Backtracking").
//
// A body takes the best of its choices that is free, or that the holder can be got to leave: first
// by taking its own turn early, and failing that by being pushed, which may push others in turn.
// Nobody overlaps or swaps.
//
// Of two who meet head on, the higher claim wins. Those who follow a body share its claim, and the
// other side leaves the cell ahead of it free, so a file keeps going through a door. Whoever cannot
// be pushed any further gains the right of way, and so does one who has waited for long. A claim
// lapses after a few free steps in the open.
#pragma once

#include <span>
#include <vector>

#include "sim/navigation/navigator.h"
#include "sim/tiles/step_board.h"

namespace prowl {

class StepResolver {
 public:
  /// It moves only those whose anchor is in `area`, and by no link unless it `is_alone`.
  /// Whoever it tries to push though they are not due goes into `disturbed`.
  StepResolver(Bodies& bodies, StepBoard& board, const Navigator& navigator,
               std::span<const MoveRequest> requests, const Rect& area, bool is_alone,
               std::vector<std::uint32_t>& disturbed)
      : bodies_(bodies),
        board_(board),
        navigator_(navigator),
        requests_(requests),
        area_(area),
        is_alone_(is_alone),
        disturbed_(disturbed) {}

  /// Takes the turn of a body that is going, unless it has had it.
  void resolve(std::uint32_t index) {
    if (may_go_first(index)) advance(index, 0);
  }

 private:
  template <class Visit>
  void for_each_holder(std::uint32_t index, Cell anchor, Visit visit);
  bool may_go_first(std::uint32_t index) const;
  bool yields(std::uint32_t index, CellExit exit, Cell to) const;
  void take_step(std::uint32_t index, CellExit exit, Cell to, Turn::State as);
  bool try_step(std::uint32_t index, CellExit exit, Cell to, Turn::State as);
  bool try_landing(std::uint32_t index, CellExit exit, Cell far_end);
  void share_claim(std::uint32_t index, CellExit exit, Cell to);
  void advance(std::uint32_t index, int depth);
  bool has_right_of_way(std::uint32_t index, CellExit exit, std::uint32_t other);
  bool push(std::uint32_t index, CellExit exit, std::uint32_t holder);
  void push_into(std::uint32_t index, CellExit exit);

  Bodies& bodies_;
  StepBoard& board_;
  const Navigator& navigator_;
  std::span<const MoveRequest> requests_;
  Rect area_;
  bool is_alone_;
  std::vector<std::uint32_t>& disturbed_;
};

}  // namespace prowl
