#include "grid/mover.h"

#include <bitset>

#include "base/text.h"
#include "grid/moves.h"

namespace prowl {

MoverGrid::MoverGrid(const Grid& grid, int size)
    : grid_(&grid), size_(size), cheapest_(grid.cheapest_steps()), moves_like_feet_(size == 1) {}

Result<MoverGrid> MoverGrid::create(const Grid& grid, const Mover& mover) {
  PROWL_TRY(check_range(mover.size, 1, kMaxMoverSize).at("size"));
  MoverGrid made(grid, mover.size);
  if (!mover.terrains.empty()) PROWL_TRY(made.set_terrains(mover.terrains));
  return made;
}

Status MoverGrid::set_terrains(std::span<const MoverTerrain> own) {
  const auto footing = [&](const auto& terrain) {
    const Cost cost = to_cost(terrain.cost);
    return Footing{{cost, multiply(cost, grid_->step_lengths().diagonal)}, terrain.blocks_movement};
  };
  for (const Terrain& terrain : grid_->terrains()) terrains_.push_back(footing(terrain));
  std::bitset<kMaxTerrains> named;
  for (std::size_t i = 0; i < own.size(); ++i) {
    const std::string place = fmt::format("terrains[{}]", i);
    const TerrainId id = PROWL_TRY(find_terrain(grid_->terrains(), own[i].name).at(place));
    PROWL_TRY(check_range(own[i].cost, kMinTerrainCost, kMaxTerrainCost).at(place + ": cost"));
    if (named[id]) return invalid("{}: {} is given twice", place, quote(own[i].name));
    named[id] = true;
    terrains_[id] = footing(own[i]);
  }

  const StepCosts* cheapest = nullptr;
  for (std::size_t id = 0; id < terrains_.size(); ++id) {
    if (grid_->cells_of(static_cast<TerrainId>(id)) == 0) continue;
    const auto& [costs, blocked] = terrains_[id];
    const bool stops_feet = grid_->terrains()[id].blocks_movement;
    moves_like_feet_ &= blocked == stops_feet;
    if (blocked) continue;
    keeps_to_regions_ &= !stops_feet;
    if (cheapest == nullptr || costs.straight < cheapest->straight) cheapest = &costs;
  }
  if (cheapest != nullptr) cheapest_ = *cheapest;
  return {};
}

bool MoverGrid::can_enter(Cell cell) const {
  if (terrains_.empty()) return grid_->is_open(cell);
  return grid_->bounds().contains(cell) && !terrains_[grid_->terrain_id(cell)].blocked;
}

bool MoverGrid::find_fit(Cell anchor) const {
  if (!can_enter(anchor)) return false;
  if (size_ == 1) return true;
  return !any_body_cell(anchor, [&](Cell cell) {
    if (!can_enter(cell)) return true;
    if (!grid_->has_closed_edges()) return false;
    for (const Direction edge : grid_->closed_edges(cell)) {
      const Cell beyond = grid_->topology().delta(anchor, cell) + kLatticeSteps[edge];
      if (covers(beyond) && grid_->is_walled(cell, edge)) return true;
    }
    return false;
  });
}

Directions MoverGrid::closed_edges(Cell anchor) const {
  Directions closed;
  if (!grid_->has_closed_edges()) return closed;
  any_body_cell(anchor, [&](Cell cell) {
    if (grid_->bounds().contains(cell)) closed.bits |= grid_->closed_edges(cell).bits;
    return false;
  });
  return closed;
}

Directions MoverGrid::find_moves(Cell anchor) const {
  return legal_moves(
      grid_->topology(), grid_->diagonals().rule, anchor, [this](Cell cell) { return fits(cell); },
      [this](Cell cell) { return closed_edges(cell); });
}

}  // namespace prowl
