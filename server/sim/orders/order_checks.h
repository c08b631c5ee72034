// What an order must be, whoever it is for.
#pragma once

#include "base/result.h"
#include "sim/inputs/order.h"

namespace prowl {

/// As a game gives it. The widest of its NPCs' bodies has this `body_width`.
Status check_order(const Order& order, const Rect& bounds, int width);

/// The copy that the NPC at a place among its `ids` keeps, of an order that has passed that check.
/// `key` is the order's `squad_key`.
Order own_copy(const Order& order, std::size_t place, std::uint64_t key);
/// Equal orders have the same, so to repeat one changes nothing. It is 0 if it makes no squad.
std::uint64_t squad_key(const Order& order);

/// Whether it could be such a copy.
Status check_own_copy(const Order& order, const Rect& bounds);

}  // namespace prowl
