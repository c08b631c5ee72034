// Which format a file is in, and which levels it lists.
#pragma once

#include "maps/collision_rule.h"
#include "maps/levels/level_list.h"
#include "maps/tiled/project.h"
#include "maps/tiled/references.h"

namespace prowl {

enum class MapFormat : std::uint8_t { text, moving_ai, csv, png, ldtk, tiled_map, tiled_world };

inline bool is_tiled(MapFormat format) { return format >= MapFormat::tiled_map; }

/// Refuses the file of an editor that is not read by its name, with the way to convert it.
Result<MapFormat> format_of(const File& file);

Status check_map_files(std::size_t files, std::size_t bytes);

/// What loading a level draws on. It must all outlive the list.
struct LevelContext {
  const tiled::Open& open;
  const ListFolder& list;
  const tiled::Classes& classes;
  const CollisionRule& rule;
};

/// A plain grid is one level, with nothing to load.
Result<LevelList> list_levels(const File& file, MapFormat format, const LevelContext& context);

}  // namespace prowl
