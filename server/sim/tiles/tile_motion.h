#pragma once

#include <span>

#include "sim/hazards/dodging.h"
#include "sim/navigation/navigator.h"
#include "sim/tiles/step_resolver.h"

namespace prowl {

/// The last step of movement in a world of tiles: who holds each cell, and who takes which next.
class TileMotion {
 public:
  TileMotion(Bodies& bodies, Navigator& navigator, Dodging& dodging);

  // Between ticks.

  /// After the body is added, and before it is removed.
  void add();
  void remove(std::size_t index);
  /// Around any other change of a body's cell.
  void lift(std::size_t index);
  void set_down(std::size_t index);
  /// The body was put somewhere.
  void forget_way(std::size_t index);
  const std::vector<BlockedState>& blocked_states() const { return resolver_.blocked_states; }
  /// One for each body, in place of `add`. The bodies have yet to be set down.
  void restore(std::vector<BlockedState> blocked_states) {
    resolver_.blocked_states = std::move(blocked_states);
  }
  /// Whether an NPC could be put there. The body `but` is not in the way.
  bool has_room(const MoverGrid& ground, Cell anchor, std::uint32_t but = kNobody) const;
  /// Appends those that have some of their body on a cell.
  void list_holders(Cell cell, std::vector<std::uint32_t>& holders) const;

  // In a tick, before and after `Navigator::prepare`.

  /// Spares those who are still hemmed in from asking the way in every tick.
  void let_doze(std::span<const MoveRequest> requests, ParallelFor& parallel);
  void move(std::span<const MoveRequest> requests, ParallelFor& parallel);

 private:
  Choices choose(std::size_t index, std::span<const MoveRequest> requests);
  bool is_worth_a_detour(std::size_t index, Cell blocked,
                         std::span<const MoveRequest> requests) const;
  std::uint32_t find_detour(std::size_t index, const MoveRequest& request) const;
  void begin_step(std::size_t index, const MoveRequest& request);
  bool may_doze(std::size_t index, const MoveRequest& request) const;
  bool begin_turn(std::size_t index, const MoveRequest& request);
  void plan(std::size_t index, std::span<const MoveRequest> requests);
  void settle(std::size_t index, const MoveRequest& request);

  Bodies& bodies_;
  Navigator& navigator_;
  Dodging& dodging_;
  StepResolver resolver_;
};

}  // namespace prowl
