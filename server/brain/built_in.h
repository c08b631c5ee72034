#pragma once

#include <cstdint>
#include <memory>

#include "base/enums.h"
#include "brain/brain.h"

namespace prowl {

/// All but those of players and objects carry out orders. They have the parameters `goal` and
/// `range`.
enum class BuiltIn : std::uint8_t {
  move,
  follow,
  hold,
  attack,
  scripted_player,
  reported_player,
  squad_move,
  squad_follow,
  object,
};

inline constexpr std::size_t kBuiltInCount = kEnumerators<BuiltIn>.size();

bool is_obey(const Behavior& node);
/// Such a brain carries out its orders itself.
bool has_obey(const Brain& brain);

/// Its labels name no brain.
std::shared_ptr<const Brain> built_in_brain(BuiltIn which, int tick_rate);

}  // namespace prowl
