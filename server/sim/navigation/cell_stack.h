#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/hash.h"

namespace prowl {

/// The cells of a path, packed, with the next one last. It keeps their hash up to date, so that a
/// tick need not read them all.
class CellStack {
 public:
  std::span<const std::uint32_t> all() const { return cells_; }
  std::size_t size() const { return cells_.size(); }
  bool empty() const { return cells_.empty(); }
  std::size_t capacity() const { return cells_.capacity(); }
  std::uint64_t content_hash() const { return hash_; }

  void push(std::uint32_t cell) {
    cells_.push_back(cell);
    hash_ += hash_at(cells_.size() - 1);
  }

  /// Keeps the first so many.
  void truncate(std::size_t size) {
    for (; cells_.size() > size; cells_.pop_back()) hash_ -= hash_at(cells_.size() - 1);
  }

  void clear() {
    cells_.clear();
    hash_ = 0;
  }

  /// Replaces them with those that `list(add)` adds, which starts with the next one.
  template <class List>
  void assign(std::size_t room, List list) {
    clear();
    cells_.reserve(room);
    list([this](std::uint32_t cell) { cells_.push_back(cell); });
    std::ranges::reverse(cells_);
    for (std::size_t i = 0; i < cells_.size(); ++i) hash_ += hash_at(i);
  }

 private:
  std::uint64_t hash_at(std::size_t place) const {
    return scramble(((place + 1) << 32U) | cells_[place]);
  }

  std::vector<std::uint32_t> cells_;
  std::uint64_t hash_ = 0;
};

}  // namespace prowl
