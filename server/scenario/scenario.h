#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/file.h"
#include "base/result.h"
#include "maps/source.h"
#include "sim/inputs/input.h"
#include "sim/inputs/spawn_list.h"
#include "sim/world.h"

namespace prowl {

/// A map, its brains, and who starts where: all that it takes to create a world.
struct Scenario {
  MapSource map;
  WorldSettings settings;
  std::vector<File> brains;
  SpawnList spawns;
  std::vector<Cue> script;
  std::vector<Place> places;  ///< Besides the map's own.
  std::vector<Spawner> spawners;
  Levels levels;  ///< Of the map. The cells of all the above are in the grid of these.
};

using ReadFile = std::function<Result<std::string>(const std::string& path)>;

/// Reads a scenario and the files that it names, which are relative to it. It tries the whole on a
/// world of its own, so that a bad spawn is reported with its line.
Result<Scenario> load_scenario(const std::string& path, const ReadFile& read,
                               const ListFolder& list = nullptr);

/// For running it with no server.
Result<World> make_world(const Scenario& scenario);

}  // namespace prowl
