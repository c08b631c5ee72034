// Fetching a world's map, and showing it.
#pragma once

#include <string>
#include <vector>

#include "cli/options.h"
#include "cpp/client.h"
#include "maps/picture.h"

namespace prowl::cli {

Result<GridSpec> fetch_grid(const Client& client, const std::string& world);
Result<std::vector<Place>> fetch_places(const Client& client, const std::string& world,
                                        const Levels& levels);

/// Prints the map's warnings on standard error, and gives the world.
v1::World warned(const v1::CreateWorldResponse& created);

/// Draws a map to `--png`, or else for people in the terminal.
Status draw_map(const GridSpec& grid, const Overlay& overlay, const Options& options);
/// The same for a path on the map of a world. The terminal gets each level that it crosses in turn,
/// and a picture all the levels side by side.
Status draw_path(const Client& client, const std::string& world, std::span<const LevelCell> path,
                 const Options& options);

}  // namespace prowl::cli
