#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/cell.h"
#include "base/ids.h"
#include "brain/value.h"
#include "grid/mover.h"
#include "grid/spec.h"
#include "sim/inputs/body_inputs.h"

namespace prowl {

enum class EntityKind : std::uint8_t { npc, player };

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

  friend bool operator==(const Spawn&, const Spawn&) = default;
};

struct Remove {
  EntityId id{};

  friend bool operator==(const Remove&, const Remove&) = default;
};

struct SetBrain {
  EntityId id{};
  std::string brain;

  friend bool operator==(const SetBrain&, const SetBrain&) = default;
};

/// Sets variables or parameters of an NPC: all of them, or none.
struct SetVariables {
  EntityId id{};
  std::vector<NamedValue> values;

  friend bool operator==(const SetVariables&, const SetVariables&) = default;
};

/// Of an NPC or a player, on the game's own scale. Prowl only compares it.
struct SetHealth {
  EntityId id{};
  double health = 1;

  friend bool operator==(const SetHealth&, const SetHealth&) = default;
};

/// An NPC was hit. It learns where the attacker is, and holds `threat` more against it.
struct Hit {
  EntityId id{};
  std::optional<EntityId> attacker;
  double threat = 1;

  friend bool operator==(const Hit&, const Hit&) = default;
};

/// Heard by the NPCs within `radius` steps, through walls.
struct Noise {
  Cell cell;
  std::uint32_t radius = 0;
  std::optional<EntityId> source;  ///< Its own faction ignores the noise.

  friend bool operator==(const Noise&, const Noise&) = default;
};

/// One of the `events` that an NPC's brain declares.
struct Signal {
  EntityId id{};
  std::string event;

  friend bool operator==(const Signal&, const Signal&) = default;
};

/// Ends an `act` that an NPC is running.
struct FinishAct {
  EntityId id{};
  std::string act;
  bool success = true;
  Tick started = 0;  ///< If not 0, the report is only for the act that started in that tick.

  friend bool operator==(const FinishAct&, const FinishAct&) = default;
};

enum class OrderKind : std::uint8_t { move, follow, hold, attack, release };

/// Overrides an NPC's brain until the next order, or a release.
struct Order {
  EntityId id{};
  OrderKind kind = OrderKind::hold;
  Cell cell;                           ///< To move to.
  EntityId target{};                   ///< To follow or attack.
  std::optional<std::uint32_t> range;  ///< Near enough: by default 0 to move, 2 to follow, else 1.

  friend bool operator==(const Order&, const Order&) = default;
};

/// Holds the place in its batch of an input that could not be read. Applying it fails.
struct Malformed {
  std::string message;

  friend bool operator==(const Malformed&, const Malformed&) = default;
};

/// One thing that a game tells a world between two ticks.
using Input =
    std::variant<Spawn, Remove, MovePlayer, SetBrain, GridEdit, SetVariables, SetHealth, Hit, Noise,
                 Signal, FinishAct, Order, Teleport, KnockBack, Afflict, Veto, Hazard, Malformed>;

/// An input that a world gives itself before a tick, in place of a game. A refusal is ignored. A
/// hazard that repeats has 2^32 added to its id each time, so that it does not replace itself.
struct Cue {
  Tick at = 1;
  Tick every = 0;  ///< If not 0, again after each so many ticks.
  Input input;
};

inline constexpr std::size_t kMaxCues = 1'000;

}  // namespace prowl
