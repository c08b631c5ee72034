#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/cell.h"
#include "base/ids.h"
#include "base/message.h"
#include "base/place.h"
#include "brain/value.h"
#include "grid/mover.h"
#include "grid/spec.h"
#include "sim/inputs/body_inputs.h"
#include "sim/inputs/order.h"
#include "sim/inputs/trait_inputs.h"

namespace prowl {

enum class EntityKind : std::uint8_t { npc, player, object };

struct Spawn {
  EntityId id{};
  EntityKind kind = EntityKind::npc;
  Cell cell;
  std::string brain;
  std::optional<double> speed;
  std::vector<Cell> route;  ///< A player walks it; an NPC does when its brain patrols.
  std::string place;        ///< If given, in place of `cell`.
  std::string route_place;  ///< If given, in place of `route`.

  std::vector<NamedValue> parameters;  ///< And first values for variables.
  std::string faction;                 ///< If empty, its brain's, or else `players`.
  double health = 1;
  Heading facing = Heading::east;

  Mover mover;
  std::optional<Vec2> position;     ///< If given, in place of `cell`.
  std::optional<double> radius;     ///< In a continuous world, in cells.
  std::optional<double> turn_rate;  ///< In a continuous world, in degrees per second.

  std::vector<std::string> tags;
  std::vector<Fact> facts;
  std::string look;
  bool hidden = false;
  std::optional<std::uint32_t> slots;  ///< By default, 1.
  bool solid = false;                  ///< Of an object.

  // With any of these, the world chooses a free cell.
  std::optional<Rect> within;
  std::string within_place;
  bool nearest = false;

  friend bool operator==(const Spawn&, const Spawn&) = default;

  static void describe_message(auto& self, auto& field) {
    field.require("at", std::same_as<std::remove_cvref_t<decltype(self)>, Spawn>);
    field({MessageField::kBeside, "id"}, self.id);
    field({1, "kind", FieldTrait::stored_from_zero}, self.kind);
    field({2, "cell"}, self.cell);
    field({3, "brain"}, self.brain);
    field({4, "speed"}, self.speed);
    field({5, "route"}, self.route);
    field({6, "place"}, self.place);
    field({7, "route_place"}, self.route_place);
    field({8, "parameters"}, self.parameters);
    field({9, "faction"}, self.faction);
    field({10, "health"}, self.health);
    field({11, "facing"}, self.facing);
    field({12, "mover"}, self.mover);
    field({13, "position"}, self.position);
    field({14, "radius"}, self.radius);
    field({15, "turn_rate"}, self.turn_rate);
    field({40, "tags"}, self.tags);
    field({41, "facts"}, self.facts);
    field({42, "look"}, self.look);
    field({43, "hidden"}, self.hidden);
    field({44, "slots"}, self.slots);
    field({45, "solid"}, self.solid);
    field({60, "within"}, self.within);
    field({61, "within_place"}, self.within_place);
    field({62, "nearest"}, self.nearest);
  }
};

/// A spawn that need not say where.
struct SpawnPattern : Spawn {
  Spawn& whole() { return *this; }
  const Spawn& whole() const { return *this; }
};

/// Keeps `count` entities alive, with the ids from `first_id` on. It replaces that of its name.
struct Spawner {
  std::string name;
  SpawnPattern spawn;
  std::uint32_t count = 1;
  std::uint32_t respawn_ticks = 0;
  EntityId first_id{};
  std::string each;  ///< If given, it stands for a spawner at each place of this type.

  friend bool operator==(const Spawner&, const Spawner&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "name"}, self.name);
    field({6, "each"}, self.each);
    if (self.each.empty()) {
      field({2, "spawn", FieldTrait::required}, self.spawn.whole());
    } else {
      field({2, "spawn"}, self.spawn);
    }
    field({3, "count"}, self.count);
    field({4, "respawn_ticks"}, self.respawn_ticks);
    field({5, "first_id"}, self.first_id);
  }
};

struct RemoveSpawner {
  std::string name;
  bool with_npcs = false;

  friend bool operator==(const RemoveSpawner&, const RemoveSpawner&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "name"}, self.name);
    field({2, "with_npcs"}, self.with_npcs);
  }
};

struct Remove {
  EntityId id{};

  friend bool operator==(const Remove&, const Remove&) = default;

  static void describe_message(auto& self, auto& field) {
    field({MessageField::kBeside, "id"}, self.id);
  }
};

struct SetBrain {
  EntityId id{};
  std::string brain;

  friend bool operator==(const SetBrain&, const SetBrain&) = default;

  static void describe_message(auto& self, auto& field) {
    field({MessageField::kBeside, "id"}, self.id);
    field({MessageField::kBare, "brain"}, self.brain);
  }
};

/// Sets variables or parameters of an NPC: all of them, or none.
struct SetVariables {
  EntityId id{};
  std::vector<NamedValue> values;

  friend bool operator==(const SetVariables&, const SetVariables&) = default;

  static void describe_message(auto& self, auto& field) {
    field({MessageField::kBeside, "id"}, self.id);
    field({1, "values"}, self.values);
  }
};

/// Of any entity, on the game's own scale. Prowl only compares it.
struct SetHealth {
  EntityId id{};
  double health = 1;

  friend bool operator==(const SetHealth&, const SetHealth&) = default;

  static void describe_message(auto& self, auto& field) {
    field({MessageField::kBeside, "id"}, self.id);
    field({MessageField::kBare, "health"}, self.health);
  }
};

/// An entity was hit. An NPC learns where the attacker is, and holds `threat` more against it.
struct Hit {
  EntityId id{};
  std::optional<EntityId> attacker;
  double threat = 1;

  friend bool operator==(const Hit&, const Hit&) = default;

  static void describe_message(auto& self, auto& field) {
    field({MessageField::kBeside, "id"}, self.id);
    field({1, "attacker_id"}, self.attacker);
    field({2, "threat"}, self.threat);
  }
};

/// Heard by the NPCs within `radius` steps, through walls.
struct Noise {
  Cell cell;
  std::uint32_t radius = 0;
  std::optional<EntityId> source;  ///< Its own faction ignores the noise.

  friend bool operator==(const Noise&, const Noise&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "cell", FieldTrait::required}, self.cell);
    field({2, "radius"}, self.radius);
    field({3, "source_id"}, self.source);
  }
};

/// One of the `events` that an NPC's brain declares.
struct Signal {
  EntityId id{};
  std::string event;

  friend bool operator==(const Signal&, const Signal&) = default;

  static void describe_message(auto& self, auto& field) {
    field({MessageField::kBeside, "id"}, self.id);
    field({MessageField::kBare, "event"}, self.event);
  }
};

/// Ends an `act` that an NPC is running.
struct FinishAct {
  EntityId id{};
  std::string act;
  bool success = true;
  Tick started = 0;  ///< If not 0, the report is only for the act that started in that tick.

  friend bool operator==(const FinishAct&, const FinishAct&) = default;

  static void describe_message(auto& self, auto& field) {
    field({MessageField::kBeside, "id"}, self.id);
    field({1, "act"}, self.act);
    field({2, "failed", FieldTrait::negated_in_api}, self.success);
    field({3, "started_tick"}, self.started);
  }
};

/// Holds the place in its batch of an input that could not be read. Applying it fails.
struct Malformed {
  std::string message;

  friend bool operator==(const Malformed&, const Malformed&) = default;

  static void describe_message(auto& self, auto& field) {
    field({MessageField::kBare, ""}, self.message);
  }
};

/// One thing that a game tells a world between two ticks.
using Input =
    std::variant<Spawn, Remove, MovePlayer, SetBrain, GridEdit, SetVariables, SetHealth, Hit, Noise,
                 Signal, FinishAct, Order, Teleport, KnockBack, Afflict, Veto, Hazard, Malformed,
                 SetTraits, ChangeThreat, SetWorldVariables, PlacesEdit, Spawner, RemoveSpawner>;

/// The field of each of those types, in the stored and in the API's `Input`.
inline constexpr auto kInputKinds = std::to_array<MessageField>({
    {2, "spawn"},
    {3, "remove"},
    {4, "move_player"},
    {5, "set_brain"},
    {6, "edit_grid"},
    {7, "set_variables"},
    {8, "set_health"},
    {9, "hit"},
    {10, "noise"},
    {11, "signal"},
    {12, "finish_act"},
    {13, "order"},
    {14, "teleport"},
    {15, "knock_back"},
    {16, "afflict"},
    {17, "veto"},
    {18, "hazard"},
    {19, ""},
    {30, "set_traits"},
    {31, "change_threat"},
    {32, "set_world_variables"},
    {50, "edit_places"},
    {51, "spawner"},
    {52, "remove_spawner"},
});
static_assert(kInputKinds.size() == std::variant_size_v<Input>);

/// An input that a world gives itself before a tick, in place of a game. A refusal is ignored. A
/// hazard that repeats has 2^32 added to its id each time, so that it does not replace itself.
struct Cue {
  Tick at = 1;
  Tick every = 0;  ///< If not 0, again after each so many ticks.
  Input input;

  static void describe_message(auto& self, auto& field) {
    field({1, "tick"}, self.at);
    field({2, "every_ticks"}, self.every);
    field({3, "input"}, self.input);
  }
};

inline constexpr std::size_t kMaxCues = 1'000;

}  // namespace prowl
