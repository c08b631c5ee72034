#include "maps/levels/assembly.h"

#include <algorithm>

#include "base/text.h"
#include "grid/level_grids.h"
#include "maps/listing.h"

namespace prowl {
namespace {

void shift_place(Place& place, Cell by) {
  for (Cell& cell : place.points) cell = cell + by;
  for (Rect& part : place.area) part.origin = part.origin + by;
}

/// Adds the links that warps and joins stand for.
class LevelLinker {
 public:
  explicit LevelLinker(GridSpec& grid) : grid_(grid), levels_(grid.levels) {
    for (const Link& link : grid.links) names_.take(link.name);
  }

  Status link(const MapLevel& level) {
    for (const MapLink& out : level.map.notes.links_out) {
      PROWL_TRY(add(PROWL_TRY(link_in_grid(out, levels_).at("link " + quote(out.link.name)))));
    }
    for (const MapWarp& warp : level.warps) {
      if (warp.leads_somewhere()) PROWL_TRY(link_warp(level, warp));
    }
    for (const BorderJoin& join : level.joins) {
      if (join.to_z > level.z) PROWL_TRY(link_border(level, join, false));
    }
    return {};
  }

  /// So that an edit can open a door there. Half of the limit on links is kept for the game.
  Status link_walled_borders(std::span<const MapLevel> levels, Map& map) {
    if (walled_ == 0) return {};
    if (grid_.links.size() + walled_ > kMaxLinks / 2) {
      map.warn(fmt::format(
          "the walls along joined borders get no links, since they would need {}; an edit that "
          "opens a way through one must add its link",
          walled_));
      return {};
    }
    for (const MapLevel& level : levels) {
      for (const BorderJoin& join : level.joins) {
        if (join.to_z > level.z) PROWL_TRY(link_border(level, join, true));
      }
    }
    return {};
  }

 private:
  const Terrain& terrain_at(Cell cell) const {
    return grid_.terrains[grid_.cells[grid_.bounds.number_of(cell)]];
  }
  /// Somebody may swim or fly over any other terrain.
  bool is_wall(Cell cell) const {
    return terrain_at(cell).blocks_movement && terrain_at(cell).blocks_sight;
  }

  Status add(Link link) {
    if (grid_.links.size() >= kMaxLinks) {
      return failure(Code::resource_exhausted,
                     "the warps and joined borders need more than the limit of {} links, one for "
                     "each of their cells; load fewer levels, or use the warp rule none",
                     kMaxLinks);
    }
    link.name = names_.take(std::move(link.name));
    grid_.links.push_back(std::move(link));
    return {};
  }

  // A door that is drawn on a wall keeps one link, for when an edit opens it.
  Status link_warp(const MapLevel& level, const MapWarp& warp) {
    const Place& place = level.map.places[warp.place];
    const Cell shift = levels_.shift(level.z);
    const Cell to = *warp.to + levels_.shift(*warp.to_z);
    const std::string name = levels_.are_several() ? level.name + "/" + place.name : place.name;
    PROWL_TRY(check_count(warp.tags.size() + warp.factions.size(), Link::kMaxNames)
                  .at(fmt::format("the tags and factions of the warp {}", quote(place.name))));
    Status status;
    for (const Rect& part : place.area) {
      part.for_each([&](Cell own) {
        const Cell from = own + shift;
        if (!status || from == to || (is_wall(from) && own != place.points.front())) return;
        status = add({.name = name,
                      .from = from,
                      .to = to,
                      .one_way = true,
                      .tags = warp.tags,
                      .factions = warp.factions});
      });
    }
    return status;
  }

  Status link_border(const MapLevel& level, const BorderJoin& join, bool where_walled) {
    const std::string name = level.name + "/" + levels_.all()[join.to_z].name;
    Status status;
    join.from.for_each([&](Cell own) {
      const Cell here = own + levels_.shift(level.z);
      const Cell there = join.to + (own - join.from.origin) + levels_.shift(join.to_z);
      const bool is_walled = is_wall(here) || is_wall(there);
      if (is_walled && !where_walled) ++walled_;
      if (status && is_walled == where_walled)
        status = add({.name = name, .from = here, .to = there});
    });
    return status;
  }

  GridSpec& grid_;
  const Levels& levels_;
  DistinctNames names_;
  std::size_t walled_ = 0;  // the links that the walls along borders would need
};

/// Each level is within the limits on places, and together they may not be.
void gather_places(std::vector<MapLevel>& levels, Map& map) {
  std::size_t parts = 0;
  std::size_t bytes = 0;
  Listing dropped;
  for (MapLevel& level : levels) {
    for (Place& place : level.map.places) {
      parts += place.points.size() + place.area.size();
      for (const auto& [name, value] : place.properties) bytes += name.size() + value.size();
      if (map.places.size() == kMaxPlaces || parts > kMaxPartsOfAllPlaces ||
          bytes > kMaxBytesOfAllProperties) {
        dropped.add(quote(level.name));
        continue;
      }
      shift_place(place, map.grid.levels.shift(level.z));
      if (levels.size() > 1) place.level = level.name;
      map.places.push_back(std::move(place));
    }
  }
  if (dropped.empty()) return;
  map.warn(fmt::format(
      "a world has room for {} places, with {} parts and {} bytes of properties, so these levels "
      "lose some of theirs: {}",
      kMaxPlaces, kMaxPartsOfAllPlaces, kMaxBytesOfAllProperties, dropped.text()));
}

// If there are too many, those about what blocks must not be crowded out by other levels' trifles.
void gather_warnings(std::span<const MapLevel> levels, Map& map) {
  std::vector<std::string> all;
  for (const MapLevel& level : levels) {
    for (const std::string& warning : level.map.warnings) {
      all.push_back(levels.size() > 1 ? level.name + ": " + warning : warning);
    }
  }
  if (map.warnings.size() + all.size() >= kMaxMapWarnings) {
    std::ranges::stable_partition(all, [](const std::string& warning) {
      return warning.find("collision") != std::string::npos;
    });
  }
  for (std::string& warning : all) map.warn(std::move(warning));
}

}  // namespace

Result<Map> assemble_levels(std::vector<MapLevel> levels, const SizeCheck& check) {
  std::vector<LevelGrid> grids;
  grids.reserve(levels.size());
  for (MapLevel& level : levels) grids.push_back({level.name, std::move(level.map.grid)});
  Map map;
  map.grid = PROWL_TRY(merge_levels(std::move(grids)));
  if (levels.size() > 1) PROWL_TRY(check(map.grid.bounds.area()));
  LevelLinker linker(map.grid);
  for (const MapLevel& level : levels) PROWL_TRY(linker.link(level).at(printable(level.name)));
  PROWL_TRY(linker.link_walled_borders(levels, map));
  gather_places(levels, map);
  gather_warnings(levels, map);

  Listing rules;
  for (const MapLevel& level : levels) rules.add(level.map.collision_rule);
  map.collision_rule = levels.size() > 1 ? rules.text() : levels.front().map.collision_rule;
  return map;
}

Result<Link> link_in_grid(const MapLink& link, const Levels& levels) {
  Link moved = link.link;
  moved.from = PROWL_TRY(levels.in_grid(LevelCell{moved.from, link.from_z}).at("from"));
  moved.to = PROWL_TRY(levels.in_grid(LevelCell{moved.to, link.to_z}).at("to"));
  return moved;
}

std::vector<Place> places_of_level(std::span<const Place> places, const Levels& levels, int z) {
  std::vector<Place> own;
  for (Place place : places) {
    std::erase_if(place.points, [&](Cell cell) { return levels.z_of(cell) != z; });
    std::erase_if(place.area, [&](const Rect& part) { return levels.z_of(part.origin) != z; });
    if (place.area.empty()) continue;
    if (place.points.empty()) place.points = {place.area.front().origin};
    shift_place(place, Cell() - levels.shift(z));
    place.level.clear();
    own.push_back(std::move(place));
  }
  return own;
}

}  // namespace prowl
