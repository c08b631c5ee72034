#pragma once

#include <span>

#include "sim/crowds/stalled_list.h"
#include "sim/hazards/dodging.h"
#include "sim/navigation/navigator.h"
#include "sim/tiles/step_board.h"
#include "sim/tiles/step_order.h"
#include "sim/tiles/tile_recovery.h"

namespace prowl {

/// The last step of movement in a world of tiles: who holds each cell, and who takes which next.
class TileMotion {
 public:
  TileMotion(Bodies& bodies, Navigator& navigator, Dodging& dodging, Resting& resting,
             Rerouting& rerouting);

  // Between ticks.

  /// After the body is added, and before it is removed.
  void add();
  void remove(std::size_t index);
  /// Around any other change of a body's cell.
  void lift(std::size_t index);
  void set_down(std::size_t index);
  /// The body was put somewhere.
  void forget_way(std::size_t index);
  const std::vector<BlockedState>& blocked_states() const { return board_.blocked_states; }
  /// One for each body, in place of `add`. The bodies have yet to be set down.
  void restore(std::vector<BlockedState> blocked_states, std::vector<PlannedStep> planned_steps);
  const std::vector<PlannedStep>& planned_steps() const { return plans_.steps(); }
  const BodyMap& body_map() const { return board_; }

  /// Whether an NPC could be put there. The body `but` is not in the way.
  bool has_room(const MoverGrid& ground, Cell anchor, std::uint32_t but = kNobody) const;
  /// Appends those that have some of their body on a cell.
  void list_holders(Cell cell, std::vector<std::uint32_t>& holders) const;

  // In a tick.

  /// Chooses the step of each body that is due.
  void begin_move(std::span<const MoveRequest> requests, ParallelFor& parallel);
  /// Then, for each of them: starts its step, or notes that it could not. Gives the next tick in
  /// which that may come to anything, if its move request stays the same.
  Tick finish_move(std::size_t index, const MoveRequest& request);
  /// Starts to fetch what that will read.
  void prefetch(std::size_t index) const;

 private:
  Choices choose(std::size_t index, std::span<const MoveRequest> requests);
  bool take_shift(std::size_t index, const MoveRequest& request);
  void review_stalls(std::size_t index, const MoveRequest& request);
  Moment duration(std::size_t index, const MoveRequest& request, Cost cost) const;
  void begin_step(std::size_t index, const MoveRequest& request);
  bool may_doze(std::size_t index, const MoveRequest& request) const;
  bool begin_turn(std::size_t index, const MoveRequest& request);
  void plan(std::size_t index, std::span<const MoveRequest> requests);
  void settle(std::size_t index, const MoveRequest& request);

  Bodies& bodies_;
  Navigator& navigator_;
  Dodging& dodging_;
  Resting& resting_;
  const Rerouting& rerouting_;
  StepBoard board_;
  StepOrder order_;
  JointPlans plans_;
  StalledList stalled_{bodies_};
  TileRecovery recovery_;
};

}  // namespace prowl
