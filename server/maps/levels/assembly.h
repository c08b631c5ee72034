// Makes the map of a world from its levels.
#pragma once

#include "maps/levels/level.h"
#include "maps/size_check.h"

namespace prowl {

/// One grid and one list of places. Each cell of a warp gets a one-way link, and each cell of a
/// joined border a link to the cell across it, unless that is a wall.
Result<Map> assemble_levels(std::vector<MapLevel> levels, const SizeCheck& check = any_size);

Result<Link> link_in_grid(const MapLink& link, const Levels& levels);

/// The places of one level, in its own coordinates. One that has parts on another loses those.
std::vector<Place> places_of_level(std::span<const Place> places, const Levels& levels, int z);

}  // namespace prowl
