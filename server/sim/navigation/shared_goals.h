#pragma once

#include <cstdint>
#include <unordered_map>

#include "base/cell.h"
#include "sim/state/state_hasher.h"

namespace prowl {

/// How many bodies go to each cell.
class SharedGoals {
 public:
  /// So many bodies with one cell to go to may get a field, in place of a path each.
  static constexpr std::uint32_t kCrowd = 16;

  void add(Cell goal) {
    if (const std::uint32_t count = ++counts_[goal]; count >= kCrowd) crowds_[goal] = count;
  }
  void remove(Cell goal) {
    const std::uint32_t count = --counts_[goal];
    if (count == 0) counts_.erase(goal);
    if (count + 1 == kCrowd) crowds_.erase(goal);
    if (count >= kCrowd) crowds_[goal] = count;
  }

  bool has(Cell goal) const { return counts_.contains(goal); }
  /// 0 if they are too few to be one.
  std::uint32_t crowd_for(Cell goal) const {
    const auto found = crowds_.find(goal);
    return found == crowds_.end() ? 0 : found->second;
  }

 private:
  struct Hash {
    std::size_t operator()(Cell cell) const { return Digest().add(cell).value(); }
  };

  // Both are looked up, never walked. The second is small enough to stay in the cache.
  std::unordered_map<Cell, std::uint32_t, Hash> counts_;
  std::unordered_map<Cell, std::uint32_t, Hash> crowds_;
};

}  // namespace prowl
