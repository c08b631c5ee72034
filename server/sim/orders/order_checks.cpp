#include "sim/orders/order_checks.h"

#include <algorithm>

#include "base/enums.h"
#include "base/text.h"
#include "brain/senses.h"
#include "sim/orders/formation.h"

namespace prowl {
namespace {

Formation formation_of(const Order& order) {
  const bool is_implied = order.formation == Formation::loose && !order.offsets.empty();
  return is_implied ? Formation::offsets : order.formation;
}

Status check_slots(const Order& order, int width) {
  const std::size_t count = std::max<std::size_t>(order.ids.size(), 1);
  const Formation formation = formation_of(order);
  const bool has_offsets = formation == Formation::offsets;
  if (!has_offsets && !order.offsets.empty())
    return invalid("offsets: they are only for FORMATION_OFFSETS");
  if (has_offsets && order.offsets.size() != count)
    return invalid("offsets: there are {} for {} NPCs", order.offsets.size(), count);
  if (has_offsets && order.spacing) return invalid("spacing: `offsets` take none");
  if (order.spacing) PROWL_TRY(check_range(*order.spacing, 1, kMaxSpacing).at("spacing"));

  const int spacing = std::max(width, static_cast<int>(order.spacing.value_or(1)));
  std::int64_t reach = 0;
  for (const auto [ahead, right] :
       has_offsets ? order.offsets : slots_of(formation, count, spacing))
    reach = std::max({reach, std::abs(std::int64_t{ahead}), std::abs(std::int64_t{right})});
  if (reach <= kMaxFormationReach) return {};
  return invalid("{}: a slot is {} steps from the centre, and the limit is {}",
                 has_offsets ? "offsets" : "formation", reach, kMaxFormationReach);
}

Status check_formation(const Order& order, int width) {
  if (formation_of(order) == Formation::loose) {
    if (!order.spacing && !order.facing) return {};
    return invalid("{}: it is only for an order with a `formation`",
                   order.spacing ? "spacing" : "facing");
  }
  if (order.kind != OrderKind::move && order.kind != OrderKind::follow)
    return invalid("formation: only `move_to` and `follow_id` take one");
  if (order.kind == OrderKind::move && order.range.value_or(0) > 0)
    return invalid("range: a squad that moves takes none, since each NPC has its slot");
  return check_slots(order, width);
}

}  // namespace

Status check_order(const Order& order, const Rect& bounds, int width) {
  if (order.kind == OrderKind::move) PROWL_TRY(check_inside(bounds, order.cell).at("move_to"));
  if (order.kind != OrderKind::release)
    PROWL_TRY(
        check_range(order.range_or_usual(), order.has_target() ? 1 : 0, kMaxSight).at("range"));
  return check_formation(order, width);
}

std::uint64_t squad_key(const Order& order) {
  if (formation_of(order) == Formation::loose) return 0;
  Order plain = order;
  plain.queue = false;
  if (plain.offsets.empty()) std::ranges::sort(plain.ids);
  return MessageHasher().add(plain).value() | 1U;
}

Order own_copy(const Order& order, std::size_t place, std::uint64_t key) {
  Order own{.id = order.ids.empty() ? order.id : order.ids[place],
            .kind = order.kind,
            .cell = order.cell,
            .target = order.target,
            .range = order.range,
            .formation = formation_of(order),
            .spacing = order.spacing,
            .facing = order.facing,
            .squad = key};
  if (!order.offsets.empty()) own.offsets = {order.offsets[place]};
  return own;
}

Status check_own_copy(const Order& order, const Rect& bounds) {
  if (!is_enumerator(order.kind) || !is_enumerator(order.formation) || !order.ids.empty() ||
      formation_of(order) != order.formation ||
      (order.squad == 0) != (order.formation == Formation::loose) ||
      (order.has_target() && order.target == order.id)) {
    return invalid("it makes no sense");
  }
  return check_order(order, bounds, 1);
}

}  // namespace prowl
