#pragma once

#include "maps/import/reading.h"
#include "maps/map.h"
#include "maps/tiled/model.h"

namespace prowl::tiled {

/// A tileset with this property lists the grid's terrains, a tile each, in place of the standard
/// ones. The other two are properties of the map.
inline constexpr std::string_view kTerrainsProperty = "prowl_terrains";
inline constexpr std::string_view kDiagonalProperty = "prowl_diagonal";
inline constexpr std::string_view kDiagonalCostProperty = "prowl_diagonal_cost";

/// Works out what a map means: what blocks, what things cost, and where its places are.
Result<Map> import_map(const Model& model, Reading& reading);

}  // namespace prowl::tiled
