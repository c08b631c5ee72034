#include "grid/level_grids.h"

#include <algorithm>
#include <set>

#include "base/text.h"

namespace prowl {
namespace {

std::string describe(const Topology& topology) {
  std::string text(name_of(topology.shape(), kShapeNames));
  if (topology.is_shifted())
    text += fmt::format(" ({})", name_of(topology.stagger(), kStaggerNames));
  return text;
}

/// The terrains of several grids, each once.
class MergedTerrains {
 public:
  explicit MergedTerrains(std::span<const LevelGrid> levels) {
    const std::vector<Terrain> standard = standard_terrains();
    for (const LevelGrid& level : levels) {
      for (const Terrain& terrain : level.grid.terrains) {
        if (terrain.variant_of.empty() && std::ranges::count(standard, terrain) == 0)
          own_names_.insert(terrain.name);
      }
    }
  }

  /// Adds a level's cells, by their numbers among all the terrains.
  Status add_cells(const LevelGrid& level, std::vector<TerrainId>& cells) {
    std::vector<TerrainId> ids;
    for (const Terrain& terrain : level.grid.terrains) {
      const bool has_own_name = own_names_.contains(terrain.name);
      const auto is_same = [&](const Terrain& known) {
        return has_own_name ? known == terrain : known.is_like(terrain);
      };
      const std::size_t id = std::ranges::find_if(as_given_, is_same) - as_given_.begin();
      if (id == kMaxTerrains - 1) {
        return failure(Code::resource_exhausted,
                       "the levels together are past the limit of {} terrains", kMaxTerrains - 1);
      }
      ids.push_back(static_cast<TerrainId>(id));
      if (id < as_given_.size()) {
        if (all_[id].variant_of.empty()) all_[id].variant_of = terrain.variant_of;
        continue;
      }
      as_given_.push_back(terrain);
      const bool yields = names_.has(terrain.name) || (has_own_name && !terrain.variant_of.empty());
      all_.emplace_back(terrain).rename(
          names_.take(yields ? level.name + "/" + terrain.name : terrain.name));
    }
    for (const TerrainId id : level.grid.cells) cells.push_back(ids[id]);
    return {};
  }

  std::vector<Terrain> take() && { return std::move(all_); }

 private:
  std::vector<Terrain> as_given_;
  std::vector<Terrain> all_;
  DistinctNames names_;
  std::set<std::string> own_names_;  // that a map chose, and so no variant may keep
};

}  // namespace

std::string DistinctNames::take(std::string name) {
  constexpr std::size_t kRoomForNumber = 8;
  const auto cut = [](std::string text, std::size_t size) {
    while (size < text.size() && (text[size] & 0xc0) == 0x80) --size;  // keeps characters whole
    text.resize(std::min(size, text.size()));
    return text;
  };
  name = cut(std::move(name), kMaxNameBytes);
  int& uses = uses_[name];
  if (++uses == 1) return name;
  for (const std::string stem = cut(name, kMaxNameBytes - kRoomForNumber);; ++uses) {
    name = fmt::format("{}#{}", stem, uses);
    if (uses_.try_emplace(name, 1).second) return name;
  }
}

Status lay_out_cells(std::vector<PlacedLevel> levels, GridSpec& spec) {
  if (levels.size() == 1) spec.bounds = levels.front().bounds;
  spec.levels = PROWL_TRY(Levels::lay_out(std::move(levels), kMaxCells));
  if (!spec.levels.are_several()) return {};
  spec.bounds = spec.levels.extent();
  PROWL_TRY(check_size(spec.bounds.width, spec.bounds.height).at("levels"));
  spec.terrains.insert(spec.terrains.begin(), gap_terrain());
  PROWL_TRY(check_terrains(spec.terrains, true));
  const std::int64_t needed = spec.bounds.area() - spec.levels.gap_cells();
  if (std::ssize(spec.cells) != needed) {
    return invalid("cells: the levels need {} in all, not {}", needed, spec.cells.size());
  }

  std::vector<TerrainId> cells(spec.bounds.area(), kGapTerrain);
  std::optional<Error> stray;
  const TerrainId* next = spec.cells.data();
  for (const PlacedLevel& level : spec.levels.all()) {
    level.area().for_each([&](Cell cell) {
      if (*next >= spec.terrains.size() - 1 && !stray) {
        stray = invalid("cells: {} has terrain {}, but there are only {} terrains, numbered from 0",
                        spec.levels.own(cell), *next, spec.terrains.size() - 1);
      }
      cells[spec.bounds.number_of(cell)] = static_cast<TerrainId>(*next++ + 1);
    });
  }
  if (stray) return *stray;
  spec.cells = std::move(cells);
  return {};
}

Result<GridSpec> merge_levels(std::vector<LevelGrid> levels) {
  if (levels.size() == 1) return std::move(levels.front().grid);
  GridSpec spec{.topology = levels.front().grid.topology,
                .diagonals = levels.front().grid.diagonals};
  MergedTerrains terrains(levels);
  std::vector<PlacedLevel> listed;
  for (const LevelGrid& level : levels) {
    PROWL_TRY(check_spec(level.grid).at("level " + quote(level.name)));
    if (describe(level.grid.topology) != describe(spec.topology)) {
      return invalid("the level {} is {}, and {} is {}; all must be alike, so state one topology",
                     quote(level.name), describe(level.grid.topology), quote(levels.front().name),
                     describe(spec.topology));
    }
    PROWL_TRY(terrains.add_cells(level, spec.cells));
    listed.push_back({level.name, level.grid.bounds});
  }
  spec.terrains = std::move(terrains).take();
  PROWL_TRY(lay_out_cells(std::move(listed), spec));

  DistinctNames names;
  for (int z = 0; z < std::ssize(levels); ++z) {
    const Cell shift = spec.levels.shift(z);
    for (const Edge& edge : levels[z].grid.edges) {
      spec.edges.push_back({edge.from + shift, edge.to + shift, edge.kind});
    }
    for (Link& link : levels[z].grid.links) {
      link.name = names.take(names.has(link.name) ? levels[z].name + "/" + link.name : link.name);
      link.from = link.from + shift;
      link.to = link.to + shift;
      spec.links.push_back(std::move(link));
    }
  }
  return spec;
}

GridSpec grid_of_level(const GridSpec& spec, int z) {
  if (!spec.levels.are_several()) return spec;
  const PlacedLevel& level = spec.levels.all()[z];
  const Rect area = level.area();
  const Cell shift = spec.levels.shift(z);
  GridSpec own{level.bounds,
               spec.topology,
               spec.diagonals,
               {spec.terrains.begin() + 1, spec.terrains.end()}};
  own.cells.reserve(area.area());
  area.for_each([&](Cell cell) {
    own.cells.push_back(static_cast<TerrainId>(spec.cells[spec.bounds.number_of(cell)] - 1));
  });
  for (const Edge& edge : spec.edges) {
    if (area.contains(edge.from))
      own.edges.push_back({edge.from - shift, edge.to - shift, edge.kind});
  }
  for (Link link : spec.links) {
    if (!area.contains(link.from) || !area.contains(link.to)) continue;
    link.from = link.from - shift;
    link.to = link.to - shift;
    own.links.push_back(std::move(link));
  }
  return own;
}

}  // namespace prowl
