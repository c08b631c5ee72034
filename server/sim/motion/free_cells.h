// Choosing a cell for a body that is yet to be added.
#pragma once

#include <span>

#include "base/random.h"
#include "sim/motion/placement.h"

namespace prowl {

/// So many cells of an area are tried at most. A larger area may have room that is not found.
inline constexpr std::int64_t kMaxCellsTried = 65'536;
/// How many steps away the nearest free cell may be.
inline constexpr int kMaxStepsToFreeCell = 128;

// These add the number of cells that they tried to `work`.

/// A cell of an area where the mover fits and has room, each with about the same chance.
std::optional<Cell> draw_free_cell(const MoverGrid& ground, const HasRoom& has_room,
                                   std::span<const Rect> area, Random& random, std::int64_t& work);

/// The nearest such cell that it could walk to, or else the nearest of the level in a straight
/// line.
std::optional<Cell> nearest_free_cell(const MoverGrid& ground, const HasRoom& has_room, Cell from,
                                      std::int64_t& work);

}  // namespace prowl
