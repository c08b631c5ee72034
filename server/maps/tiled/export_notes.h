// How an exported map keeps its places and its level, both ways.
#pragma once

#include "maps/map.h"
#include "maps/tiled/model.h"

namespace prowl::tiled {

// Of the map.
inline constexpr std::string_view kLevelProperty = "prowl_level";
inline constexpr std::string_view kLinksOutProperty = "prowl_level_links";
inline constexpr std::string_view kWarpsProperty = "prowl_warps";
/// Of a layer, whose objects are then places and nothing else.
inline constexpr std::string_view kPlacesProperty = "prowl_places";
/// Of an object: its rectangles, each as `x y width height`, from the cell that it stands on.
inline constexpr std::string_view kAreaProperty = "prowl_area";

/// A line for each: the number of the level that it leads to, and then the link as in link_list.h.
std::string write_links_out(std::span<const MapLink> links);
std::string write_place_layer(int id, std::span<const Place> places, const Layout& layout);

Result<ExportNotes> read_notes(const Properties& properties);
bool holds_only_places(const MapLayer& layer);
/// Empty unless the object lists one. What is off the map is refused.
Result<std::vector<Rect>> read_listed_area(const Object& object, Cell cell, const Rect& bounds);

}  // namespace prowl::tiled
