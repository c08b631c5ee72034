#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/file.h"
#include "base/random.h"
#include "brain/intent.h"

namespace prowl {

/// A row in one of a brain's tables.
struct Behavior {
  enum class Kind : std::uint8_t { action, mix };

  Kind kind = Kind::action;
  std::uint32_t index = 0;
};

/// Shares of time among behaviours. It keeps two slots of memory: its choice, and the ticks left.
struct Mix {
  struct Option {
    double below = 1;  ///< The sum of the shares up to this one, where all come to 1.
    Behavior behavior;
  };

  std::vector<Option> options;
  std::uint32_t dwell = 1;  ///< Ticks between draws.
  std::uint32_t slot = 0;
};

/// What the tables cannot check by themselves: a brain knows no map.
struct MapUse {
  std::string place;  ///< Where the brain says it.
  std::optional<Cell> cell;
  std::optional<Heading> heading;
};

/// A compiled brain. It never changes, and all its NPCs share it; each keeps only `slots` numbers
/// of its own, which start at zero.
struct Brain {
  File source;
  std::string name;
  double speed = kDefaultSpeed;
  Behavior root;
  std::vector<Action> actions;
  std::vector<Mix> mixes;
  std::uint32_t slots = 0;
  bool seeks_targets = false;
  std::vector<MapUse> map_uses;
  std::vector<std::string> warnings;
  Places places;    ///< Those that its actions may point to.
  Label undecided;  ///< For an NPC before its first tick with this brain.
};

using Memory = std::span<std::uint32_t>;

/// Runs a brain for one tick.
Intent decide(const Brain& brain, const Senses& senses, Memory memory, Random& random);

/// Moves a patrol on to its next waypoint or step, once the last is reached or given up.
void advance_patrol(const Intent& intent, Memory memory);

}  // namespace prowl
