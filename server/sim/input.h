#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/cell.h"
#include "base/ids.h"
#include "grid/spec.h"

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

  friend bool operator==(const Spawn&, const Spawn&) = default;
};

struct Remove {
  EntityId id{};

  friend bool operator==(const Remove&, const Remove&) = default;
};

struct MovePlayer {
  EntityId id{};
  Cell cell;
  std::uint32_t ticks = 0;  ///< Only passed on to clients.

  friend bool operator==(const MovePlayer&, const MovePlayer&) = default;
};

struct SetBrain {
  EntityId id{};
  std::string brain;

  friend bool operator==(const SetBrain&, const SetBrain&) = default;
};

/// Holds the place in its batch of an input that could not be read. Applying it fails.
struct Malformed {
  std::string message;

  friend bool operator==(const Malformed&, const Malformed&) = default;
};

/// One thing that a game tells a world between two ticks.
using Input = std::variant<Spawn, Remove, MovePlayer, SetBrain, GridEdit, Malformed>;

}  // namespace prowl
