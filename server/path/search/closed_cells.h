#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "grid/cost.h"

namespace prowl {

/// The cells that a search has expanded, for one that expands few and far apart. It is a hash
/// table, which stays in the cache where an array of all cells would not.
class ClosedCells {
 public:
  void clear() {
    for (const Entry& entry : entries_) latest_[hash(entry.id)] = 0;
    entries_.clear();
  }

  std::size_t bytes() const {
    return (entries_.capacity() * sizeof(Entry)) + (latest_.size() * sizeof(latest_[0]));
  }

  /// Adds an entry, unless the cell has one that is no dearer.
  [[gnu::always_inline]] bool close(std::uint32_t id, Cost g) {
    if (entries_.size() * kSlotsPerEntry >= latest_.size()) [[unlikely]] {
      grow();
    }
    std::uint32_t& latest = latest_[hash(id)];
    for (std::uint32_t at = latest; at != 0; at = entries_[at - 1].earlier) {
      if (entries_[at - 1].id != id) continue;
      if (entries_[at - 1].g <= g) return false;
      break;
    }
    entries_.push_back({g, id, latest});
    latest = entries_.size();
    return true;
  }

 private:
  struct Entry {
    Cost g = 0;
    std::uint32_t id = 0;
    std::uint32_t earlier = 0;  // one more than the number of the last entry with the same hash
  };
  static constexpr std::size_t kSlotsPerEntry = 4;

  std::size_t hash(std::uint32_t id) const {
    const std::uint32_t mixed = id * 0x9e37'79b1U;
    return (std::uint64_t{mixed} * latest_.size()) >> 32U;
  }

  [[gnu::noinline]] void grow() {
    latest_.assign((2 * latest_.size()) + 4096, 0);
    for (std::uint32_t i = 0; i < entries_.size(); ++i) {
      entries_[i].earlier = std::exchange(latest_[hash(entries_[i].id)], i + 1);
    }
  }

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> latest_;
};

}  // namespace prowl
