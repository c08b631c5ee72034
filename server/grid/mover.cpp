#include "grid/mover.h"

#include "base/text.h"
#include "grid/moves.h"

namespace prowl {

MoverGrid::MoverGrid(const Grid& grid, int size)
    : grid_(&grid),
      size_(size),
      moves_like_feet_(size == 1),
      layer_(size == 1 ? &grid.layer() : nullptr),
      steps_(layer_),
      costs_(grid.terrain_costs().data()),
      cheapest_(grid.cheapest_steps()) {}

Result<MoverGrid> MoverGrid::create(const Grid& grid, const Mover& mover) {
  PROWL_TRY(check_range(mover.size, 1, kMaxMoverSize).at("size"));
  MoverGrid made(grid, mover.size);
  if (!mover.terrains.empty()) PROWL_TRY(made.set_terrains(mover.terrains));
  if (!mover.tags.empty() || !mover.faction.empty()) PROWL_TRY(made.set_passes(mover));
  return made;
}

MoverGrid MoverGrid::with(const Layer& layer) const {
  MoverGrid made = *this;
  made.layer_ = made.steps_ = &layer;
  return made;
}

Mover MoverGrid::essentials() const {
  Mover mover{own_ ? own_->essentials : std::vector<MoverTerrain>(), size_};
  if (passes_ == nullptr) return mover;
  mover.tags.assign(passes_->tags.begin(), passes_->tags.end());
  if (!passes_->factions.empty()) mover.faction = *passes_->factions.begin();
  return mover;
}

Status MoverGrid::set_passes(const Mover& mover) {
  PROWL_TRY(check_count(mover.tags.size(), kMaxMoverTags).at("tags"));
  if (!mover.faction.empty()) PROWL_TRY(check_name(mover.faction).at("faction"));
  const Passes& named = grid_->link_table()->passes();
  Passes own;
  for (const std::string& tag : mover.tags) {
    PROWL_TRY(check_name(tag).at("tags"));
    if (named.tags.contains(lower_case(tag))) own.tags.insert(lower_case(tag));
  }
  if (named.factions.contains(mover.faction)) own.factions.insert(mover.faction);
  if (!own.empty()) passes_ = std::make_shared<Passes>(std::move(own));
  return {};
}

Status MoverGrid::set_terrains(std::span<const MoverTerrain> named) {
  const std::span<const Terrain> terrains = grid_->terrains();
  std::vector<const MoverTerrain*> by_id(terrains.size());
  for (std::size_t i = 0; i < named.size(); ++i) {
    const auto place = [i] { return fmt::format("terrains[{}]", i); };
    const Result<TerrainId> id = find_terrain(terrains, named[i].name);
    if (!id) return id.error().at(place());
    const Status cost = check_range(named[i].cost, kMinTerrainCost, kMaxTerrainCost);
    if (!cost) return cost.error().at("cost").at(place());
    if (std::exchange(by_id[*id], &named[i]) != nullptr) {
      return invalid("{}: {} is given twice", place(), quote(named[i].name));
    }
  }
  for (std::size_t id = 0; id < terrains.size(); ++id) {
    if (by_id[id] != nullptr || terrains[id].variant_of.empty()) continue;
    const auto entry = std::ranges::find(named, terrains[id].variant_of, &MoverTerrain::name);
    if (entry != named.end()) by_id[id] = &*entry;
  }

  OwnTerrains own{{costs_, costs_ + terrains.size()}};
  std::optional<StepCosts> cheapest;
  for (std::size_t id = 0; id < terrains.size(); ++id) {
    const bool stops_feet = terrains[id].blocks_movement;
    own.blocked[id] = by_id[id] != nullptr ? by_id[id]->blocks_movement : stops_feet;
    if (by_id[id] != nullptr) own.costs[id] = grid_->costs_at_rate(by_id[id]->cost);
    if (grid_->cells_of(static_cast<TerrainId>(id)) == 0) continue;
    moves_like_feet_ &= own.blocked[id] == stops_feet;
    own.differing[id] =
        own.blocked[id] != stops_feet || (!stops_feet && own.costs[id] != costs_[id]);
    if (own.blocked[id]) continue;
    keeps_to_regions_ &= !stops_feet;
    if (!cheapest || own.costs[id].straight < cheapest->straight) cheapest = own.costs[id];
  }
  if (own.differing.none()) return {};
  own.essentials = essential_entries(by_id, own.differing);
  cheapest_ = cheapest.value_or(cheapest_);
  own_ = std::make_shared<OwnTerrains>(std::move(own));
  costs_ = own_->costs.data();
  layer_ = nullptr;
  if (!moves_like_feet_) steps_ = nullptr;
  return {};
}

// A variant that is what it is to feet still needs an entry, if that of its other name differs.
std::vector<MoverTerrain> MoverGrid::essential_entries(std::span<const MoverTerrain* const> by_id,
                                                       const TerrainSet& differing) const {
  const std::span<const Terrain> terrains = grid_->terrains();
  std::vector<MoverTerrain> entries;
  for (std::size_t id = 0; id < terrains.size(); ++id) {
    const Terrain& terrain = terrains[id];
    if (differing[id]) {
      entries.push_back({terrain.name, by_id[id]->cost, by_id[id]->blocks_movement});
    } else if (!terrain.variant_of.empty() && grid_->cells_of(static_cast<TerrainId>(id)) > 0 &&
               differing[*find_terrain(terrains, terrain.variant_of)]) {
      entries.push_back({terrain.name, terrain.cost, terrain.blocks_movement});
    }
  }
  return entries;
}

bool MoverGrid::find_fit(Cell anchor) const {
  return !any_body_cell(anchor, [&](Cell cell) {
    if (!grid_->bounds().contains(cell) || !can_enter(grid_->terrain_id(cell))) return true;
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
    if (grid_->bounds().contains(cell)) closed = closed | grid_->closed_edges(cell);
    return false;
  });
  return closed;
}

Directions MoverGrid::moves_among(Cell anchor, const std::function<bool(Cell)>& fits_at) const {
  const Directions closed = closed_edges(anchor);
  const auto steps = legal_steps<unsigned>(
      grid_->topology(), grid_->diagonals().rule,
      [&](Direction d) { return unsigned{fits_at(grid_->neighbor(anchor, d))}; },
      [&](Direction edge) { return unsigned{closed.has(edge)}; },
      [&](Direction d, Direction edge) {
        return unsigned{closed_edges(grid_->neighbor(anchor, d)).has(edge)};
      });
  Directions moves;
  for (Direction d = 0; d < 8; ++d) moves.set(d, steps[d] != 0);
  return moves;
}

Directions MoverGrid::find_moves_into(Cell anchor) const {
  if (!grid_->has_one_way_edges()) return fits(anchor) ? moves(anchor) : Directions{};
  Directions into;
  for (const Direction direction : grid_->directions()) {
    const Cell from = grid_->neighbor(anchor, direction);
    into.set(direction, fits(from) && moves(from).has(opposite(direction)));
  }
  return into;
}

}  // namespace prowl
