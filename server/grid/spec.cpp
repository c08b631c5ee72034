#include "grid/spec.h"

#include <algorithm>
#include <set>

#include "base/text.h"

namespace prowl {
namespace {

Status check_link(const Rect& bounds, const Link& link, const Levels& levels) {
  PROWL_TRY(check_name(link.name).at("name"));
  PROWL_TRY(check_inside(bounds, link.from).at("from"));
  PROWL_TRY(check_inside(bounds, link.to).at("to"));
  if (link.from == link.to) {
    return invalid("both ends are {}; a link joins two cells", levels.own(link.from));
  }
  PROWL_TRY(check_count(link.tags.size() + link.factions.size(), Link::kMaxNames)
                .at("tags and factions"));
  for (const std::string& tag : link.tags) PROWL_TRY(check_name(tag).at("tags"));
  for (const std::string& faction : link.factions) PROWL_TRY(check_name(faction).at("factions"));
  return check_range(link.cost, Link::kMinCost, Link::kMaxCost).at("cost");
}

/// Whether the terrain of the gap is on just the cells that are on no level.
bool has_sound_gap(const GridSpec& spec) {
  if (spec.bounds != spec.levels.extent() || spec.terrains.front() != gap_terrain() ||
      std::ranges::count(spec.cells, kGapTerrain) != spec.levels.gap_cells()) {
    return false;
  }
  bool is_sound = true;
  for (const PlacedLevel& level : spec.levels.all()) {
    level.area().for_each(
        [&](Cell cell) { is_sound &= spec.cells[spec.bounds.number_of(cell)] != kGapTerrain; });
  }
  return is_sound;
}

}  // namespace

Status check_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1) return invalid("a grid of {}x{} has no cells", width, height);
  if (width > kMaxSide || height > kMaxSide || width * height > kMaxCells) {
    return failure(Code::resource_exhausted,
                   "a grid of {}x{} is past the limit of {} on a side, and {} cells (max_cells)",
                   width, height, kMaxSide, kMaxCells);
  }
  return {};
}

Status check_inside(const Rect& bounds, Cell cell) {
  if (bounds.contains(cell)) return {};
  return invalid("{} is off the map, which runs from {} to {}", cell, bounds.origin, bounds.last());
}

Status check_inside(const Rect& bounds, const Rect& area) {
  PROWL_TRY(check_inside(bounds, area.origin));
  const Cell room = bounds.last() - area.origin + Cell{1, 1};
  if (area.width < 1 || area.height < 1 || area.width > room.x || area.height > room.y) {
    return invalid("an area at {} can be from 1x1 to {}x{} on this map, not {}x{}", area.origin,
                   room.x, room.y, area.width, area.height);
  }
  return {};
}

Status check_edge(const Rect& bounds, const Topology& topology, const Edge& edge,
                  const Levels& levels) {
  PROWL_TRY(check_inside(bounds, edge.from));
  PROWL_TRY(check_inside(bounds, edge.to));
  const auto direction = topology.direction_to(edge.from, edge.to);
  if (direction && topology.edges().has(*direction)) return {};
  return invalid("{} and {} do not share an edge", levels.own(edge.from), levels.own(edge.to));
}

Status check_links(const Rect& bounds, std::span<const Link> links, const Levels& levels) {
  PROWL_TRY(check_count(links.size(), kMaxLinks).at("links"));
  std::set<std::string_view> names;
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < links.size(); ++i) {
    for (const std::string& tag : links[i].tags) bytes += tag.size();
    for (const std::string& faction : links[i].factions) bytes += faction.size();
    const Status status = check_link(bounds, links[i], levels);
    if (!status) return status.error().at(fmt::format("links[{}]", i));
    if (!names.insert(links[i].name).second) {
      return invalid("links[{}]: {} is defined twice", i, quote(links[i].name));
    }
  }
  return check_count(bytes, kMaxLinkNameBytes).at("links: bytes of tags and factions");
}

Status check_spec(const GridSpec& spec) {
  const Rect& bounds = spec.bounds;
  PROWL_TRY(check_size(bounds.width, bounds.height));
  PROWL_TRY(check_range(bounds.origin.x, -kMaxOrigin, kMaxOrigin).at("origin.x"));
  PROWL_TRY(check_range(bounds.origin.y, -kMaxOrigin, kMaxOrigin).at("origin.y"));
  PROWL_TRY(check_range(spec.diagonals.cost, Diagonals::kMinCost, Diagonals::kMaxCost)
                .at("diagonal_cost"));
  PROWL_TRY(check_terrains(spec.terrains, spec.levels.are_several()));
  PROWL_TRY(check_variants(spec.terrains));
  if (std::ssize(spec.cells) != bounds.area()) {
    return invalid("cells: a grid of {}x{} needs {}, not {}", bounds.width, bounds.height,
                   bounds.area(), spec.cells.size());
  }
  const auto stray =
      std::ranges::find_if(spec.cells, [&](TerrainId id) { return id >= spec.terrains.size(); });
  if (stray != spec.cells.end()) {
    const auto index = static_cast<std::int32_t>(stray - spec.cells.begin());
    return invalid("cells: {} has terrain {}, but there are only {} terrains, numbered from 0",
                   bounds.origin + Cell{index % bounds.width, index / bounds.width}, *stray,
                   spec.terrains.size());
  }
  if (spec.levels.are_several() && !has_sound_gap(spec)) {
    return invalid("levels: they do not match the cells");
  }
  for (std::size_t i = 0; i < spec.edges.size(); ++i) {
    const Status status = check_edge(bounds, spec.topology, spec.edges[i], spec.levels);
    if (!status) return status.error().at(fmt::format("edges[{}]", i));
  }
  return check_links(bounds, spec.links, spec.levels);
}

}  // namespace prowl
