#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "brain/brain.h"
#include "sim/inputs/order.h"

namespace prowl {

/// How far an NPC has got with its order. All but `has_failed` is set by its squad, if it has one.
struct OrderState {
  Cell goal;
  double speed = kMaxSpeed;  ///< It goes no faster than this.
  std::uint32_t slot = 0;
  bool is_settled = false;     ///< It has its place, and `goal` is no mere waypoint.
  bool is_straggling = false;  ///< Its squad has stopped waiting for it.
  bool has_failed = false;
  bool is_left_out = false;       ///< It has no way to the goal, and its squad goes on without it.
  std::optional<Heading> facing;  ///< Of the formation, once that is laid out round the goal.

  friend bool operator==(const OrderState&, const OrderState&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "goal"}, self.goal);
    field({2, "speed"}, self.speed);
    field({3, "slot"}, self.slot);
    field({4, "is_settled"}, self.is_settled);
    field({5, "is_straggling"}, self.is_straggling);
    field({6, "has_failed"}, self.has_failed);
    field({7, "is_left_out"}, self.is_left_out);
    field({8, "facing"}, self.facing);
  }
};

/// One NPC's order. Here each `Order` has that NPC's `id` and offset, and no `ids`.
struct StandingOrder {
  Order order;
  const Brain* brain = nullptr;  ///< The built-in one that carries it out, unless the NPC's obeys.
  std::vector<std::uint32_t> memory;
  bool is_reported = false;  ///< Whether a frame has said that it is done or has failed.
  OrderState state;
  std::vector<Order> queue;  ///< The next first.

  /// To hold has no end of its own, so it lasts only until another order waits.
  bool gives_way() const {
    return !queue.empty() && (is_reported || order.kind == OrderKind::hold);
  }
};

}  // namespace prowl
