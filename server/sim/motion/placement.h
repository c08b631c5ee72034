// Where a body can be put between ticks. The errors name the field at fault.
#pragma once

#include <functional>
#include <optional>

#include "sim/inputs/body_inputs.h"
#include "sim/state/bodies.h"

namespace prowl {

inline constexpr double kMaxKnockBack = 1'000;
inline constexpr std::uint32_t kMaxEffectTicks = 1'000'000'000;

struct Spot {
  Cell cell;
  Vec2 position;
};

/// Whether other bodies leave room at a cell.
using HasRoom = std::function<bool(Cell)>;

/// The spot that an input names, if it is on the map and the mover fits there. One that
/// `may_be_buried` need only be on the map.
Result<Spot> find_spot(const MoverGrid& ground, Cell cell, const std::optional<Vec2>& position,
                       bool may_be_buried = false);

/// The nearest cell with room where the mover fits `after` an edit, of those that it could walk to
/// `before`.
std::optional<Cell> nearest_refuge(const MoverGrid& before, const MoverGrid& after, Cell from,
                                   const HasRoom& has_room);

/// The nearest such cell of the whole level, whatever lies between.
std::optional<Cell> nearest_room(const MoverGrid& ground, Cell from, const HasRoom& has_room);
/// Where a knock-back ends on tiles.
Cell knocked_to(const Bodies& bodies, std::size_t index, const KnockBack& knock_back,
                const HasRoom& has_room);

Error taken(const Grid& grid, Cell cell);
Status check_on_map(const Rect& bounds, Vec2 point);
Status check_npc(const Bodies& bodies, std::size_t index);
Status check_knock_back(const Grid& grid, Cell cell, const KnockBack& knock_back);
Status check_affliction(const Afflict& afflict);
Status check_veto(const Bodies& bodies, std::size_t index, const Veto& veto);

// These take inputs that have been checked.

void afflict_body(Bodies& bodies, std::size_t index, const Afflict& afflict);
/// Notes all of a player's move but its new cell.
void report_move(Bodies& bodies, std::size_t index, const Spot& spot, std::uint32_t ticks);

}  // namespace prowl
