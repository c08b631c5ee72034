#pragma once

#include <cstdint>
#include <vector>

#include "grid/rects.h"

namespace prowl {

/// Which bodies stand in each square block of a map. Unlike the other indexes it is kept up to
/// date, so it also answers between ticks. The order within a block means nothing.
class BlockLists {
 public:
  explicit BlockLists(const Rect& bounds);

  /// Appends a body.
  void add(Cell cell);
  /// The last body takes the removed one's index.
  void remove(std::size_t body);
  void move(std::size_t body, Cell cell) {
    const std::uint32_t block = block_of(cell);
    if (block == places_[body].block) return;
    take_out(body);
    put_in(body, block);
  }

  /// Appends those in the blocks that an area touches.
  void list_near(const Rect& area, std::vector<std::uint32_t>& bodies) const;

 private:
  static constexpr int kBlockBits = 5;

  struct Place {
    std::uint32_t block = 0;
    std::uint32_t slot = 0;
  };

  Cell block_under(Cell cell) const {
    const Cell local = cell - bounds_.origin;
    return {local.x >> kBlockBits, local.y >> kBlockBits};
  }
  std::uint32_t block_of(Cell cell) const {
    return static_cast<std::uint32_t>(all_blocks_.number_of(block_under(cell)));
  }
  void put_in(std::size_t body, std::uint32_t block);
  void take_out(std::size_t body);

  Rect bounds_;
  Rect all_blocks_;
  std::vector<std::vector<std::uint32_t>> blocks_;
  std::vector<Place> places_;  // by body
};

}  // namespace prowl
