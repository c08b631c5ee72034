#pragma once

#include <string>

#include "maps/layout.h"
#include "maps/map.h"

namespace prowl::tiled {

/// A valid grid as a JSON map that needs no other file: a layer with a tile for each terrain, a
/// layer whose tiles list the sides that a cell can be left by, and a layer of places.
Result<std::string> write_json(const GridSpec& grid, std::span<const Place> places = {},
                               const ExportNotes& notes = {});

/// Where such a map draws its cells.
Layout written_layout(const Topology& topology);

}  // namespace prowl::tiled
