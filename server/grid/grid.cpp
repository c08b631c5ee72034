#include "grid/grid.h"

#include "grid/mover.h"

namespace prowl {
namespace {

// These are odd, so that no change of one value leaves the sum as it was.
std::uint64_t terrain_key(Cell local) { return scramble(kGoldenGamma + pack(local)) | 1U; }
std::uint64_t edges_key(Cell local) { return scramble(~std::uint64_t{pack(local)}) | 1U; }

// As in the stored form, a `variant_of` that is empty adds nothing.
std::uint64_t hash_of(std::span<const Terrain> terrains) {
  MessageHasher hasher;
  hasher.add(terrains.size());
  for (const auto& [name, cost, blocks_movement, blocks_sight, variant_of] : terrains) {
    hasher.add(name).add(cost).add(blocks_movement).add(blocks_sight);
    if (!variant_of.empty()) hasher.add(variant_of);
  }
  return hasher.value();
}

}  // namespace

// A chunk stays shared unless some cell of it changes.
template <class TerrainAt>
void Grid::paint(const Rect& area, TerrainAt terrain_at) {
  chunks_under(bounds_, area).for_each([&](Cell place) {
    const Chunk* cells = &chunks_[place];
    Chunk* own = nullptr;
    overlap(area, cells_in_chunk(bounds_, place))->for_each([&](Cell cell) {
      const TerrainId id = terrain_at(cell);
      const TerrainId old = cells->terrain[slot(cell)];
      if (old == id) return;
      if (own == nullptr) cells = own = &chunks_.write(place);
      --cell_counts_[old];
      ++cell_counts_[id];
      cells_hash_ += terrain_key(local(cell)) * (std::uint64_t{id} - old);
      own->terrain[slot(cell)] = id;
    });
  });
}

Result<Grid> Grid::create(const GridSpec& spec, Revision revision) {
  PROWL_TRY(check_spec(spec));
  Grid grid;
  grid.revision_ = revision;
  grid.bounds_ = spec.bounds;
  grid.levels_ = spec.levels;
  grid.topology_ = spec.topology;
  grid.diagonals_ = spec.diagonals;
  grid.directions_ = spec.topology.edges();
  if (spec.diagonals.rule != DiagonalRule::never) {
    grid.directions_.bits |= spec.topology.corners().bits;
  }
  grid.steps_like_a_king_ = !spec.topology.is_shifted() && !spec.levels.are_several() &&
                            spec.diagonals.rule != DiagonalRule::never;
  grid.lengths_ = {kUnitCost, to_cost(spec.diagonals.cost)};
  grid.chunks_ = ChunkTable<Chunk>(spec.bounds);
  grid.open_rows_ = BitRows(spec.bounds.width, spec.bounds.height);
  grid.open_columns_ = BitRows(spec.bounds.height, spec.bounds.width);
  grid.jump_rules_ = &JumpRules::of(spec.topology, spec.diagonals.rule);
  grid.cell_counts_[0] = static_cast<std::int32_t>(spec.bounds.area());

  grid.set_terrains(spec.terrains);
  grid.paint(spec.bounds, [&](Cell cell) { return spec.cells[spec.bounds.number_of(cell)]; });
  for (const Edge& edge : spec.edges) grid.set_edge(edge);
  grid.links_ = std::make_shared<LinkTable>(spec.links, grid);
  grid.derive_costs();
  grid.derive_open_bits(spec.bounds);
  const MoverGrid feet(grid);
  grid.layer_ = LayerBuilder(feet).finish(feet);
  return grid;
}

Result<Grid> Grid::edited(const GridEdit& edit) const {
  if (edit.size() > kMaxEditChanges) {
    return failure(Code::resource_exhausted, "an edit of {} changes is past the limit of {}",
                   edit.size(), kMaxEditChanges);
  }
  PROWL_TRY(check_terrains(edit.terrains));
  std::vector<Terrain> merged = palette_->terrains;
  for (const Terrain& terrain : edit.terrains) {
    if (const auto id = find_terrain(merged, terrain.name)) {
      merged[*id] = terrain;
    } else {
      merged.push_back(terrain);
    }
  }
  PROWL_TRY(check_edit(edit, merged));

  Grid next = *this;
  ++next.revision_;
  if (!edit.terrains.empty()) next.set_terrains(std::move(merged));
  for (const Paint& paint : edit.paints) {
    const TerrainId id = *find_terrain(next.terrains(), paint.terrain);
    next.paint(paint.area, [id](Cell) { return id; });
  }
  for (const Edge& edge : edit.edges) next.set_edge(edge);
  next.links_ = PROWL_TRY(LinkTable::edited(*this, next, edit));

  next.derive_costs();
  const std::vector<GridChange> changes = next.changes_since(*this);
  for (const GridChange& change : changes) {
    if (!change.is_repricing) next.derive_open_bits(change.area);
  }
  const MoverGrid feet(next);
  next.layer_ = LayerBuilder(feet, layer_, changes).finish(feet);
  return next;
}

Status Grid::check_edit(const GridEdit& edit, std::span<const Terrain> terrains) const {
  if (!edit.terrains.empty()) {
    PROWL_TRY(check_terrains(terrains, levels_.are_several()));
    PROWL_TRY(check_variants(terrains));
  }
  std::int64_t painted = 0;
  for (std::size_t i = 0; i < edit.paints.size(); ++i) {
    const std::string place = fmt::format("paints[{}]", i);
    PROWL_TRY(check_inside(bounds_at(edit.paints[i].area.origin), edit.paints[i].area).at(place));
    PROWL_TRY(find_terrain(terrains, edit.paints[i].terrain).at(place));
    painted += edit.paints[i].area.area();
  }
  if (painted > 2 * kMaxCells) {
    return failure(Code::resource_exhausted, "paints: {} cells are past an edit's limit of {}",
                   painted, 2 * kMaxCells);
  }
  for (std::size_t i = 0; i < edit.edges.size(); ++i) {
    PROWL_TRY(
        check_edge(bounds_, topology_, edit.edges[i], levels_).at(fmt::format("edges[{}]", i)));
  }
  // The list of links would name the cells of the grid.
  return levels_.are_several() ? check_links(bounds_, edit.links, levels_) : Status();
}

int Grid::steps_on_lattice(Cell from, Cell to) const {
  if (!levels_.are_on_one(from, to)) return kOnAnotherLevel;
  return static_cast<int>(open_cost(from, to, {1, 1}));
}

std::uint64_t Grid::content_hash() const {
  MessageHasher hasher;
  hasher.add(bounds_).add(topology_.shape()).add(topology_.stagger());
  hasher.add(diagonals_.rule).add(diagonals_.cost);
  for (const PlacedLevel& level : levels_.all()) hasher.add(level);
  return hasher.add(palette_->hash).add(cells_hash_).add(links_->list().content_hash()).value();
}

GridSpec Grid::spec() const {
  GridSpec spec{bounds_, topology_, diagonals_, palette_->terrains, {}, edges()};
  spec.links.assign(links().begin(), links().end());
  spec.levels = levels_;
  spec.cells.reserve(bounds_.area());
  bounds_.for_each([&](Cell cell) { spec.cells.push_back(terrain_id(cell)); });
  return spec;
}

std::vector<Edge> Grid::edges() const {
  std::vector<Edge> edges;
  if (closed_edge_count_ == 0) return edges;
  bounds_.for_each([&](Cell cell) {
    for (const Direction direction : closed_edges(cell)) {
      const Cell other = neighbor(cell, direction);
      if (!closed_edges(other).has(opposite(direction))) {
        edges.push_back({other, cell, EdgeKind::one_way});
      } else if (cell < other) {
        edges.push_back({cell, other, EdgeKind::wall});
      }
    }
  });
  return edges;
}

void Grid::set_terrains(std::vector<Terrain> terrains) {
  auto palette = std::make_shared<Palette>();
  for (const Terrain& terrain : terrains) palette->costs.push_back(costs_at_rate(terrain.cost));
  palette->has_murky = std::ranges::any_of(terrains, [](const Terrain& terrain) {
    return terrain.blocks_sight && !terrain.blocks_movement;
  });
  palette->hash = hash_of(terrains);
  palette->terrains = std::move(terrains);
  palette_ = std::move(palette);
}

void Grid::set_edge(const Edge& edge) {
  const auto close = [&](Cell from, Cell to, bool is_closed) {
    Directions& closed = write_chunk(from).closed[slot(from)];
    closed_edge_count_ -= closed.size();
    const std::uint64_t before = closed.bits;
    closed.set(*topology_.direction_to(from, to), is_closed);
    cells_hash_ += edges_key(local(from)) * (closed.bits - before);
    closed_edge_count_ += closed.size();
  };
  const Direction forth = *topology_.direction_to(edge.from, edge.to);
  const bool was_one_way =
      closed_edges(edge.from).has(forth) != closed_edges(edge.to).has(opposite(forth));
  one_way_count_ +=
      static_cast<int>(edge.kind == EdgeKind::one_way) - static_cast<int>(was_one_way);
  close(edge.from, edge.to, edge.kind == EdgeKind::wall);
  close(edge.to, edge.from, edge.kind != EdgeKind::open);
}

void Grid::derive_open_bits(const Rect& area) {
  std::array<bool, kMaxTerrains> is_passable{};
  for (std::size_t id = 0; id < terrains().size(); ++id) {
    is_passable[id] = !terrains()[id].blocks_movement;
  }
  for_each_row(area, [&](Cell first, std::span<const TerrainId> ids, auto /*closed*/) {
    const auto [left, y] = local(first);
    std::uint64_t open = 0;
    for (std::size_t i = 0; i < ids.size(); ++i) open |= std::uint64_t{is_passable[ids[i]]} << i;
    const std::uint64_t row = ~std::uint64_t{0} >> (kChunkSide - ids.size());
    for (auto flips = (open ^ open_rows_[y].word(left)) & row; flips != 0; flips &= flips - 1) {
      const int i = std::countr_zero(flips);
      open_rows_.set(y, left + i, is_passable[ids[i]]);
      open_columns_.set(left + i, y, is_passable[ids[i]]);
    }
  });
}

void Grid::derive_costs() {
  blocked_cells_ = 0;
  same_costs_ = true;
  const StepCosts* cheapest = nullptr;
  for (std::size_t id = 0; id < terrains().size(); ++id) {
    const StepCosts& costs = palette_->costs[id];
    if (terrains()[id].blocks_movement) {
      blocked_cells_ += cell_counts_[id];
    } else if (cell_counts_[id] > 0) {
      same_costs_ &= cheapest == nullptr || costs.straight == cheapest->straight;
      if (cheapest == nullptr || costs.straight < cheapest->straight) cheapest = &costs;
    }
  }
  cheapest_ = cheapest == nullptr ? lengths_ : *cheapest;
}

}  // namespace prowl
