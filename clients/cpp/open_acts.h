#pragma once

#include "cpp/replica.h"

namespace prowl {

/// Follows the starts and ends in a whole frame. For a keyframe that is not a replica's first, it
/// adds to the frame's events an `inferred` one for each start or end that the replica has missed.
void track_acts(v1::Frame& frame, bool is_first, OpenActs& acts);

}  // namespace prowl
