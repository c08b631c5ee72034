#pragma once

#include <string>
#include <string_view>

#include "maps/map.h"

namespace prowl {

/// The content of a map file, in the format that the name's ending gives. A `.tmj` or `.json` file
/// reads back as the same grid and places. The other formats refuse a topology, an origin, a
/// terrain or an edge that they cannot hold; the diagonal rule and places are no part of them.
Result<std::string> write_map(const GridSpec& grid, std::string_view file_name,
                              std::span<const Place> places = {});

/// The same, and for a name that ends in `.world`, that file and a `.tmj` file for each level.
Result<std::vector<File>> write_map_files(const GridSpec& grid, const std::string& path,
                                          std::span<const Place> places);

bool can_hold_places(std::string_view file_name);

}  // namespace prowl
