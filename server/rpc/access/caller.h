#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/interest/player_sight.h"

namespace prowl {

enum class Role : std::uint8_t { admin, game_server, observer, player };

inline constexpr std::array<std::string_view, 4> kRoleNames = {"admin", "game-server", "observer",
                                                               "player"};

using WallTime = std::chrono::system_clock::time_point;

/// Each pattern is a world's id, or the start of one followed by `*`.
inline bool matches_any(const std::vector<std::string>& patterns, std::string_view world) {
  return std::ranges::any_of(patterns, [world](std::string_view pattern) {
    return pattern.ends_with('*') ? world.starts_with(pattern.substr(0, pattern.size() - 1))
                                  : world == pattern;
  });
}

/// Who makes a call, with all of its rights and none of its secrets.
struct Caller {
  Role role = Role::observer;
  std::string name;                  ///< Of its key, or of the secret that signed its token.
  std::vector<std::string> worlds;   ///< Patterns; for a player, the id of its one world.
  std::optional<PlayerSight> sight;  ///< Set for a player, and only then.
  std::optional<WallTime> expires;
  std::uint64_t token_digest = 0;  ///< Tells a player's token from any other.

  bool may_use(std::string_view world) const {
    return sight ? worlds.front() == world : matches_any(worlds, world);
  }
};

}  // namespace prowl
