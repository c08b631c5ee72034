#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "base/cell.h"
#include "base/ids.h"
#include "base/result.h"
#include "runtime/interest/player_sight.h"

namespace prowl {

/// The rectangle round the cells within `radius` steps of an entity. While that is not in the
/// world, the area stays where it was.
struct Around {
  EntityId id{};
  std::uint32_t radius = 0;
  /// For a player, what it may never see past. Its area is empty without its entity, and
  /// the area of its cursor is not taken on trust.
  std::optional<PlayerSight> sight;
};

/// The part of a world that a reader follows.
using Area = std::variant<Rect, Around>;

inline constexpr Rect kNoCells{{}, 0, 0};

Status check_area(const Area& area);

/// The part of any rectangle that is within `bounds`, or `kNoCells`.
Rect cut_to(const Rect& bounds, const Rect& rect);

}  // namespace prowl
