#pragma once

#include <memory>

#include "base/file.h"
#include "base/result.h"
#include "brain/brain.h"

namespace prowl {

inline constexpr std::size_t kMaxBrainBytes = std::size_t{256} * 1024;

/// Compiles a YAML or JSON brain for a world with this tick rate and these places. An error names
/// the file, the line and the column.
Result<std::shared_ptr<const Brain>> compile_brain(
    const File& file, int tick_rate, const Places& places = std::make_shared<std::vector<Place>>());

/// The brain of a scripted player: it walks its route.
std::shared_ptr<const Brain> scripted_player_brain();

/// The brain of a player that only the game moves.
std::shared_ptr<const Brain> reported_player_brain();

}  // namespace prowl
