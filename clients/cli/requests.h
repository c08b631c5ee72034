// From what was typed to the requests of the API.
#pragma once

#include "cli/options.h"
#include "grid/geometry.h"
#include "maps/source.h"
#include "prowl/v1/frame_service.pb.h"
#include "prowl/v1/world_service.pb.h"

namespace prowl::cli {

struct NamedMap {
  MapSource source;
  std::vector<Place> places;  ///< That a scenario adds, in the grid of `levels`.
  Levels levels;
};

/// Reads the map that the options name, with the files that it refers to. A scenario stands for
/// its map and its places.
Result<NamedMap> named_map(const Options& options);

/// A stepped world with the map that the options name, and nobody in it.
Result<v1::CreateWorldRequest> map_world(const Options& options);

/// A real-time world with the scenario that the options name.
Result<v1::CreateWorldRequest> scenario_world(const Options& options);

/// From `--area` or `--around`, if either is given.
Result<std::optional<v1::Area>> area_of_interest(const Options& options);

/// The value of `--ticks`, or `fallback`.
Result<std::int64_t> tick_count(const Options& options, std::int64_t fallback);

}  // namespace prowl::cli
