#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "base/cell.h"

namespace prowl {

/// Who stands where, in terms that suit both kinds of world. Ask it only while nobody is moving.
class BodyMap {
 public:
  virtual ~BodyMap() = default;

  /// Those who keep a body from standing at `anchor`, in the order of their indices.
  virtual std::vector<std::uint32_t> in_way(std::size_t index, Cell anchor) const = 0;
  /// Appends the cells that a body closes to others.
  virtual void list_cells(std::size_t index, std::vector<Cell>& cells) const = 0;
};

/// A body that others keep from its way gets help after so many stalls: soon, and then ever less
/// often.
constexpr bool is_time_for_help(unsigned stalls) {
  constexpr unsigned kLongestWait = 16;
  return stalls >= 2 && (std::has_single_bit(stalls) || stalls % kLongestWait == 0);
}

/// The count goes round in its upper half, so that help keeps coming.
constexpr std::uint16_t one_more_stall(std::uint16_t stalls) {
  return stalls == UINT16_MAX ? (UINT16_MAX / 2) + 1 : stalls + 1;
}

}  // namespace prowl
