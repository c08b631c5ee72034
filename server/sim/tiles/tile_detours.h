// When a body on tiles goes round others, sooner than wait for them or push them.
#pragma once

#include <span>

#include "sim/navigation/navigator.h"
#include "sim/tiles/step_board.h"

namespace prowl {

/// Says whether a body that is ready, and has these choices, has taken a detour. It reads of others
/// only what no survey changes, so calls for different bodies may run at once.
bool try_detour(StepBoard& board, const Navigator& navigator, std::size_t index,
                std::span<const MoveRequest> requests, const Choices& choices);

}  // namespace prowl
