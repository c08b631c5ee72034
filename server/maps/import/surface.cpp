#include "maps/import/surface.h"

#include <algorithm>
#include <bit>
#include <map>

#include "base/text.h"
#include "maps/closed_edges.h"

namespace prowl::tiled {
namespace {

constexpr int kMaxRenames = 4;

Error too_many_terrains() {
  return failure(Code::resource_exhausted,
                 "the map's terrains and costs make more than the limit of {} terrains",
                 kMaxTerrains);
}

/// The name of a terrain, and how it differs from the one that has that name already.
std::string name_apart(const Terrain& terrain, const Terrain& namesake) {
  std::string name = terrain.name;
  if (terrain.cost != namesake.cost) name += fmt::format("{}", terrain.cost);
  if (terrain.blocks_movement != namesake.blocks_movement) {
    name += terrain.blocks_movement ? "-blocked" : "-open";
  } else if (terrain.blocks_sight != namesake.blocks_sight) {
    name += terrain.blocks_sight ? "-opaque" : "-clear";
  }
  return name != terrain.name ? name : name + "-variant";
}

Error too_many_namesakes(const Terrain& terrain) {
  return invalid("too many terrains are named like {}; rename some", quote(terrain.name));
}

}  // namespace

Surface::Surface(GridSpec& grid)
    : grid_(grid),
      marks_(grid.bounds.area()),
      closed_(grid.bounds.area()),
      first_added_(grid.terrains.size()),
      water_is_free_(grid.terrains == standard_terrains()) {}

Status Surface::free_name_of(const Terrain& own) {
  const std::span<Terrain> added = std::span(grid_.terrains).subspan(first_added_);
  const auto variant = std::ranges::find(added, own.name, &Terrain::name);
  if (variant == added.end() || variant->variant_of.empty()) return {};
  std::string name = name_apart(*variant, own);
  if (find_terrain(grid_.terrains, name)) return too_many_namesakes(own);
  variant->rename(std::move(name));
  return {};
}

Result<std::uint16_t> Surface::add_terrain(Terrain terrain) {
  std::vector<Terrain>& terrains = grid_.terrains;
  if (terrain.name == "water" && std::exchange(water_is_free_, false)) terrains[kWater] = terrain;
  if (terrain.variant_of.empty()) PROWL_TRY(free_name_of(terrain));
  // Those that the grid started with go by their names alone.
  const auto is_same = [&](const Terrain& known) {
    return &known < terrains.data() + first_added_ ? known.is_like(terrain) : known == terrain;
  };
  auto namesake = std::ranges::find(terrains, terrain.name, &Terrain::name);
  for (int renames = 0; namesake != terrains.end() && !is_same(*namesake); ++renames) {
    if (renames == kMaxRenames) return too_many_namesakes(terrain);
    terrain.rename(name_apart(terrain, *namesake));
    namesake = std::ranges::find(terrains, terrain.name, &Terrain::name);
  }
  const auto value = static_cast<std::uint16_t>(namesake - terrains.begin() + 1);
  if (namesake != terrains.end()) {
    if (namesake->variant_of.empty()) namesake->variant_of = terrain.variant_of;
    return value;
  }
  if (terrains.size() == kMaxTerrains) return too_many_terrains();
  terrains.push_back(std::move(terrain));
  return value;
}

Result<std::uint8_t> Surface::add_cost(double cost) {
  const std::size_t index = std::ranges::find(costs_, cost) - costs_.begin();
  if (index == UINT8_MAX) return too_many_terrains();
  if (index == costs_.size()) costs_.push_back(cost);
  return static_cast<std::uint8_t>(index + 1);
}

void Surface::close(Cell cell, Direction direction) {
  if (grid_.bounds.contains(cell)) closed_[index_in(grid_.bounds, cell)].add(direction);
}

void Surface::paint(Cell cell, const Brush& brush) {
  Mark& mark = marks_[index_in(grid_.bounds, cell)];
  if (brush.opens == Opens::everything && (mark.flags & Mark::kBlocked) != 0) {
    mark.flags &= Mark::kTile;
  }
  if (brush.opens != Opens::nothing && (mark.flags & Mark::kBlocked) == 0 && mark.terrain != 0 &&
      grid_.terrains[mark.terrain - 1].blocks_movement) {
    mark.terrain = 0;
  }
  if (brush.mark.terrain != 0) mark.terrain = brush.mark.terrain;
  if (brush.mark.terrain != 0 || brush.mark.cost != 0) mark.cost = brush.mark.cost;
  mark.flags |= brush.mark.flags;
  for (const Direction side : brush.no_exit) close(cell, side);
  for (const Direction side : brush.no_entry) {
    close(grid_.topology.neighbor(cell, side), opposite(side));
  }
}

void Surface::paint(const Edge& edge, const Brush& brush) {
  const Direction direction = *grid_.topology.direction_to(edge.from, edge.to);
  const auto forbids = [&](Direction step) {
    return (brush.mark.flags & Mark::kBlocked) != 0 || brush.no_exit.has(step) ||
           brush.no_entry.has(opposite(step));
  };
  if (forbids(direction)) close(edge.from, direction);
  if (forbids(opposite(direction))) close(edge.to, opposite(direction));
}

Result<TerrainId> Surface::terrain_of(Mark mark) {
  Terrain terrain = mark.terrain == 0 ? Terrain{.name = "floor"} : grid_.terrains[mark.terrain - 1];
  const bool opaque = (mark.flags & Mark::kOpaque) != 0;
  // Ground that blocks by itself keeps its name, so that water under a collision layer is water.
  if (!terrain.blocks_movement && (mark.flags & Mark::kBlocked) != 0) {
    terrain = {opaque ? "wall" : "obstacle", 1, true, opaque};
  } else if (!terrain.blocks_movement) {
    if (mark.cost != 0) terrain.cost = costs_[mark.cost - 1];
    terrain.blocks_sight |= opaque;
  }
  return static_cast<TerrainId>(PROWL_TRY(add_terrain(std::move(terrain))) - 1);
}

Status Surface::finish(bool empty_blocks) {
  std::map<std::uint32_t, TerrainId> known;
  grid_.cells.reserve(marks_.size());
  for (std::size_t i = 0; i < marks_.size(); ++i) {
    Mark mark = marks_[i];
    if (i > 0 && mark == marks_[i - 1]) {
      grid_.cells.push_back(grid_.cells.back());
      continue;
    }
    if (empty_blocks && (mark.flags & Mark::kTile) == 0) {
      mark.flags |= Mark::kBlocked | Mark::kOpaque;
    }
    const auto [entry, is_new] = known.try_emplace(std::bit_cast<std::uint32_t>(mark));
    if (is_new) entry->second = PROWL_TRY(terrain_of(mark));
    grid_.cells.push_back(entry->second);
  }
  grid_.edges = PROWL_TRY(list_edges(grid_, closed_));
  return {};
}

}  // namespace prowl::tiled
