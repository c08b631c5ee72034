#pragma once

#include "maps/levels/level_list.h"
#include "maps/tiled/project.h"
#include "maps/tiled/references.h"

namespace prowl::tiled {

inline constexpr std::size_t kMaxWorldPatterns = 32;
/// What the maps of a world may parse, where a tileset counts for each map that uses it.
inline constexpr std::size_t kMaxWorldBytes = std::size_t{1} << 30;

/// The maps of a `.world` file: those that it lists, then those of its folder that fit its
/// patterns. Each is named after its file. The arguments must outlive the list.
Result<LevelList> list_world(const File& file, const Open& open, const ListFolder& list,
                             const Classes& classes);

}  // namespace prowl::tiled
