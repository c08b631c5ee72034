#pragma once

#include <cstdint>
#include <optional>

#include "base/cell.h"

namespace prowl {

/// What an NPC's order asks of it in this tick, for the action `obey`.
struct Duty {
  enum class Task : std::uint8_t { go, attack, hold };

  Task task = Task::hold;
  Cell goal;
  std::int32_t near = 0;
  bool is_waypoint = false;  ///< Its squad has more to say, so it is not done when it gets there.

  std::optional<bool> has_arrived;  ///< Set by `obey` once it is there, or finds no way.
};

}  // namespace prowl
