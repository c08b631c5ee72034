#pragma once

#include <vector>

#include "sim/hazards/hazards.h"
#include "sim/state/bodies.h"

namespace prowl {

/// Finds the NPCs that are near enough to a hazard to have to mind it. It goes by whole blocks of
/// the map, so it finds some more.
class Exposure {
 public:
  /// In order of the blocks, and valid until the next call.
  std::span<const std::uint32_t> find(const Bodies& bodies, const Hazards& hazards);

 private:
  std::vector<bool> is_marked_;  // by block, and all false between calls
  std::vector<Cell> marked_;
  std::vector<std::uint32_t> found_;
};

}  // namespace prowl
