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
    if (board_.turns[index].is_due) advance(index, 0);
  }

 private:
  enum class Outcome : std::uint8_t { moved, not_yet, never };

  template <class Visit>
  void for_each_holder(std::uint32_t index, Cell anchor, Visit visit);
  bool may_go_first(std::uint32_t index) const;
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
  StepBoard& board_;
  const Navigator& navigator_;
  std::span<const MoveRequest> requests_;
  Rect area_;
  bool is_alone_;
  std::vector<std::uint32_t>& disturbed_;
};

}  // namespace prowl
