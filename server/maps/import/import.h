#pragma once

#include "maps/import/reading.h"
#include "maps/map.h"
#include "maps/tiled/model.h"

namespace prowl::tiled {

/// A tileset with this property lists the grid's terrains, a tile each, in place of the standard
/// ones.
inline constexpr std::string_view kTerrainsProperty = "prowl_terrains";
/// Of a tile in that list.
inline constexpr std::string_view kVariantProperty = "prowl_variant_of";
// Of the map.
inline constexpr std::string_view kDiagonalProperty = "prowl_diagonal";
inline constexpr std::string_view kDiagonalCostProperty = "prowl_diagonal_cost";

/// Works out what a map means: what blocks, what things cost, and where its places are.
Result<Map> import_map(const Model& model, Reading& reading);

}  // namespace prowl::tiled
