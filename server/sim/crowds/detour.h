// Short ways round other bodies.
#pragma once

#include "sim/navigation/local_search.h"
#include "sim/navigation/path_follower.h"

namespace prowl {

/// What the bodies around make of one body's steps.
struct Surrounding {
  LocalSearch::Toll toll;
  /// Whether it could stand there now.
  LocalSearch::IsEnd is_free;
  /// Whether somebody means to stay there.
  LocalSearch::IsEnd is_taken;
};

enum class Detour : std::uint8_t { taken, needless, not_found };

/// Has a body that is ready take the cheapest way to further along its own, or to a free part of
/// its goal. If all of that is taken, a free cell nearer to it will do.
Detour take_detour(PathFollower& follower, const Surrounding& others, std::size_t max_cells);

}  // namespace prowl
