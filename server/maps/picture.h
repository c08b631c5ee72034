#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/place.h"
#include "base/result.h"
#include "grid/spec.h"

namespace prowl {

inline constexpr std::int32_t kMaxPictureSide = 2048;

/// What to draw over a map. All of it must be on the map.
struct Overlay {
  std::vector<Cell> route;  ///< Joined by straight lines, from a green start to a red end.
  std::vector<Place> places;
};

/// A PNG picture of a grid, for people. Its cells shrink to keep it within `kMaxPictureSide`.
Result<std::string> draw_png(const GridSpec& grid, const Overlay& overlay = {});

}  // namespace prowl
