#pragma once

#include <cstdint>
#include <string>

namespace prowl {

struct RoomsSpec {
  int width = 64;
  int height = 64;
  int room = 16;  ///< From one wall to the next. At least 6.
  std::uint64_t seed = 0;
};

/// A text map of rooms with a few pillars, and a door in every wall between two. Every floor cell
/// can be reached.
std::string draw_rooms(const RoomsSpec& spec);

}  // namespace prowl
