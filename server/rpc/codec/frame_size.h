#pragma once

#include <cstddef>

#include "sim/state/frame.h"

namespace prowl {

/// Encodes a frame just as for the first subscriber to the whole world, and counts the bytes of
/// those messages.
std::size_t encode_and_count(const Frame& frame, const Levels& levels = {});

}  // namespace prowl
