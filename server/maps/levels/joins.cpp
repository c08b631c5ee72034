#include "maps/levels/joins.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "maps/layout.h"

namespace prowl {
namespace {

/// The top left and bottom right corners of a level in its world, in pixels.
std::pair<Vec2, Vec2> extent_of(const MapLevel& level) {
  const Rect& bounds = level.map.grid.bounds;
  const auto pixel = [&](Cell cell) {
    return level.position->corner + Vec2{cell.x * level.cell_size.x, cell.y * level.cell_size.y};
  };
  return {pixel(bounds.origin), pixel(bounds.last() + Cell{1, 1})};
}

void join_levels(MapLevel& here, const MapLevel& there) {
  const auto [low, high] = extent_of(here);
  const auto [other_low, other_high] = extent_of(there);
  const Vec2 shared{std::min(high.x, other_high.x) - std::max(low.x, other_low.x),
                    std::min(high.y, other_high.y) - std::max(low.y, other_low.y)};
  if (shared.x < 0 || shared.y < 0 || shared == Vec2{}) return;

  const Vec2 apart = there.position->corner - here.position->corner;
  const Vec2 cells{apart.x / here.cell_size.x, apart.y / here.cell_size.y};
  std::string_view obstacle;
  if (here.map.grid.topology.shape() != Shape::square ||
      there.map.grid.topology.shape() != Shape::square) {
    obstacle = "only orthogonal maps are";
  } else if (shared.x > 0 && shared.y > 0) {
    obstacle = "they overlap";
  } else if (here.cell_size != there.cell_size) {
    obstacle = "their cells differ in size";
  } else if (cells.x != std::floor(cells.x) || cells.y != std::floor(cells.y)) {
    obstacle = "their cells do not line up";
  }
  if (!obstacle.empty()) {
    if (here.z < there.z) {
      here.map.warn(
          fmt::format("it is not joined to the level {}, since {}", quote(there.name), obstacle));
    }
    return;
  }

  const Cell shift{floor_to_cell(cells.x), floor_to_cell(cells.y)};
  const Rect& own = here.map.grid.bounds;
  Rect other = there.map.grid.bounds;
  other.origin = other.origin + shift;
  const Cell first{std::clamp(other.origin.x, own.origin.x, own.last().x),
                   std::clamp(other.origin.y, own.origin.y, own.last().y)};
  const Cell last{std::clamp(other.last().x, own.origin.x, own.last().x),
                  std::clamp(other.last().y, own.origin.y, own.last().y)};
  const Cell across{std::clamp(first.x, other.origin.x, other.last().x),
                    std::clamp(first.y, other.origin.y, other.last().y)};
  Heading heading = across.x > first.x ? Heading::east : Heading::west;
  if (across.x == first.x) heading = across.y > first.y ? Heading::south : Heading::north;
  here.joins.push_back(
      {there.z, {first, last.x - first.x + 1, last.y - first.y + 1}, across - shift, heading});
}

}  // namespace

void add_joins(std::span<MapLevel> levels) {
  for (MapLevel& here : levels) {
    for (const MapLevel& there : levels) {
      if (&here == &there || !here.position || !there.position) continue;
      if (here.position->world == there.position->world &&
          here.position->depth == there.position->depth) {
        join_levels(here, there);
      }
    }
  }
}

}  // namespace prowl
