#pragma once

#include <cstdint>

#include "base/result.h"
#include "grid/spec.h"

namespace prowl::tiled {

/// In steps of about one cell: as much as 16 layers of the largest grid, and its objects.
inline constexpr std::int64_t kMaxEffort = 20 * kMaxCells;

/// Bounds the work that a small file can ask for. Each job is paid for before it is done.
class Effort {
 public:
  Status spend(std::int64_t steps) {
    spent_ += steps;
    if (spent_ <= kMaxEffort) return {};
    return failure(Code::resource_exhausted,
                   "the map's layers and objects together are past the limit of {} cells",
                   kMaxEffort);
  }

 private:
  std::int64_t spent_ = 0;
};

}  // namespace prowl::tiled
