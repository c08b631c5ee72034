// What a world will run, but may not be as its author meant.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "sim/inputs/spawn_list.h"
#include "sim/world.h"

namespace prowl {

/// A brain's own warnings, and one for a speed of its that the world cannot give.
std::vector<std::string> brain_warnings(const Brain& brain, const WorldSettings& settings);
/// Those, and one for each place or terrain that it tests for and the map lacks.
std::vector<std::string> brain_warnings(const Brain& brain, const WorldSettings& settings,
                                        const Grid& grid, std::span<const Place> places);

/// Finds the inputs that give a speed which the world cannot, outright or by a brain's parameters,
/// those that misspell a world variable, and spawns that would fight their own side.
class InputWarnings {
 public:
  explicit InputWarnings(const World& world) : world_(world) {}

  void note(const Input& input);
  void note(const Spawn& spawn);
  void note(const Spawner& spawner);
  /// Adds one for the first of each kind.
  void add_to(std::vector<std::string>& warnings) const;

 private:
  double speed_from(const Spawn& spawn) const;
  void note_side(const Spawn& spawn);
  void note_names(const SetWorldVariables& set);
  void note_speed(EntityId id, double speed);
  /// Says whether it is the first that is too fast.
  bool counts_first(double speed);

  const World& world_;
  std::size_t count_ = 0;
  std::string first_;
  std::optional<std::set<std::string>> declared_;  // the world variables of all brains
  std::set<std::string> undeclared_;
  std::string misspelling_;
  std::string infighting_;
};

/// Those of each brain of a new world, of its spawns' speeds, and of factions and facts that
/// nobody has.
std::vector<std::string> world_warnings(const World& world, const SpawnList& spawns,
                                        std::span<const Cue> script);

}  // namespace prowl
