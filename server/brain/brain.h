#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/file.h"
#include "base/levels.h"
#include "brain/behavior.h"
#include "brain/jump_tables.h"
#include "brain/senses.h"

namespace prowl {

struct Variable {
  static constexpr double kMaxNumber = 1e15;

  std::string name;  ///< In lower case.
  std::string spelling;
  Type type = Type::number;
  Slot<double> slot;          ///< Or, if its type `is_reference`, where that is.
  bool is_parameter = false;  ///< Only the game sets it.
  double initial = 0;
  double min = -kMaxNumber;
  double max = kMaxNumber;
  double rate = 0;          ///< Added in each tick.
  double decay = 0;         ///< Toward `initial`, in each tick.
  std::uint64_t words = 0;  ///< The set of those that it can hold.

  /// What it has a slot of, if a pick can claim into it.
  std::optional<Slot<Reference>> claim;
  /// If each such pick has a `release` later in a sequence: those sequences. The claim then lasts
  /// only while one of them runs.
  std::vector<NodeId> claimed_within;

  Slot<Reference> reference() const { return {slot.word}; }
};

/// A sense, or the speed, that is worked out from an NPC's parameters.
struct TunedSetting {
  enum class Which : std::uint8_t {
    speed,
    sight,
    lose_sight,
    cone,
    hearing,
    remember,
    every,
    dormant_beyond,
    sees_hidden
  };

  Which which = Which::speed;
  Expression value;
};

/// What the tables cannot check by themselves: a brain knows no map.
struct MapUse {
  std::string place;  ///< Where the brain says it.
  std::optional<Cell> cell;
  std::optional<Heading> heading;
};

/// The name in an `in(PLACE)`, an `on(TERRAIN)` or an `it.FACT`, which the world need not have yet.
struct NameUse {
  enum class Of : std::uint8_t { place, terrain, fact };

  std::string name;  ///< In lower case.
  Of of = Of::place;
  bool is_quoted = false;
  std::string place;  ///< Where the brain says it.
};

inline constexpr NodeId kRootNode = 1;

/// A compiled brain. It never changes, and all its NPCs share it; each keeps only a copy of
/// `first_memory`.
struct Brain : std::enable_shared_from_this<Brain> {
  Brain() = default;
  Brain(const Brain&) = delete;  // its tables point into its nodes

  File source;
  std::string name;
  std::string faction;
  int tick_rate = 1;
  double speed = kDefaultSpeed;
  Perception perception;  ///< Like the speed, as the defaults of its parameters give it.
  std::vector<TunedSetting> tuned;
  Expression target_filter;
  bool spares_allies = false;      ///< An NPC's own faction is never among its enemies.
  std::vector<std::string> bases;  ///< The names of those that it extends, the nearest first.

  std::vector<Variable> variables;
  std::vector<std::size_t> drifting;      ///< Those with a rate or a decay.
  Slot<std::uint64_t> given;              ///< The parameters that the game has set, if it has any.
  std::vector<std::size_t> claimers;      ///< Those that can hold a claim.
  std::vector<Variable> world_variables;  ///< Their values are kept by the world.
  bool reads_world = false;               ///< Whether it asks anything of its `Knowledge`.
  bool reads_targets = false;             ///< Whether it can read another's target.
  bool reads_reach = false;               ///< Whether it can ask what is reachable.
  std::vector<std::string> words;
  std::vector<std::string> events;

  std::vector<Behavior> nodes;  ///< By id. The first is a blank.
  JumpTables tables;
  Fiber fiber;
  std::vector<std::uint32_t> first_memory;

  std::vector<MapUse> map_uses;
  std::vector<NameUse> name_uses;
  Places places;                      ///< Those that its actions may point to.
  std::set<std::string> place_names;  ///< That were looked up there, found or not.
  Levels levels;
  std::vector<std::string> warnings;

  Label undecided;  ///< For an NPC before its first tick with this brain.
  Label aimless;    ///< For a tick in which no action applies.
  Label stunned;
  Label dormant;
  const Label* picking = nullptr;  ///< For a tick in which a transition waits to pick.
};

}  // namespace prowl
