#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/motion/saved_motion.h"
#include "sim/world.h"

namespace prowl {

/// Equal seeds and inputs give equal frames only within one version. Raise it with any change to
/// what a world does, or to its hash.
inline constexpr std::uint32_t kSimulationVersion = 4;

struct SavedBrain {
  std::shared_ptr<const Brain> brain;
  std::optional<BuiltIn> built_in;
};

/// The entities but for their bodies, which are at the same indices of `SavedMotion`. Their
/// pointers to routes and gaits are not to be followed.
struct SavedEntities : EntityColumns {
  /// A place among the saved brains, which tells a player and an object from an NPC.
  std::vector<std::uint32_t> brain;

  static void describe(auto& self, auto& field) {
    EntityColumns::describe(self, field);
    field("brain", self.brain);
  }
};

struct SavedTraits {
  std::uint32_t index = 0;
  EntityTraits traits;

  static void describe_message(auto& self, auto& field) {
    field({1, ""}, self.index);
    field({2, ""}, self.traits);
  }
};

/// All that a world carries from tick to tick, and all that its next frame has yet to tell. It
/// shares only what never changes with its world, so any thread may read it.
struct Snapshot {
  std::uint32_t simulation_version = kSimulationVersion;
  Tick tick = 0;
  std::shared_ptr<const Grid> grid;  ///< An equal one may take its place.
  WorldSettings settings;
  Places places;
  std::vector<Cue> script;
  std::vector<SavedSpawner> spawners;
  std::uint64_t accepted_inputs = 0;
  std::uint64_t hash = 0;           ///< Of the latest frame,
  Revision published_revision = 0;  ///< and the grid's revision in it.

  std::vector<SavedBrain> brains;
  SavedEntities entities;
  std::vector<std::uint32_t> memory;  ///< Of each entity's brain in turn.
  std::vector<OfEntity<std::vector<Cell>>> routes;
  std::vector<OfEntity<StandingOrder>> orders;
  std::vector<Squad> squads;
  std::vector<std::string> faction_names;
  std::vector<OfEntity<ThreatTable::Entry>> threat_table;  ///< Each entity's from the oldest on.
  std::vector<OfEntity<Combat>> combat;                    ///< Without their threats.
  std::vector<SavedTraits> traits;
  std::vector<NamedValue> world_variables;
  SavedMotion motion;
  bool has_renumbered = false;
  std::uint32_t usual_pick_work = 0;
  std::vector<Noise> noises;
  std::vector<AllyCall> calls;

  std::vector<AppliedEdit> edits;
  std::vector<EntityId> left;
  std::vector<EntityId> updated;
  std::vector<Event> events;
  std::uint64_t backlog = 0;
  DecisionLog decision_log;
  RunStarts run_starts;
};

/// Whether these are as a map's places always are, which compiling a brain relies on.
Status check_places(const Rect& bounds, std::span<const Place> places);

}  // namespace prowl
