#pragma once

#include <cstdint>

namespace prowl {

/// An NPC or a player. The game chooses the number; every value is allowed.
enum class EntityId : std::uint64_t {};

constexpr std::uint64_t number(EntityId id) { return static_cast<std::uint64_t>(id); }

/// How many ticks a world has run. The first frame is tick 1.
using Tick = std::uint64_t;

/// Counts the edits of a grid. A new grid is revision 1.
using Revision = std::uint64_t;

}  // namespace prowl
