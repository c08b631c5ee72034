// A few bodies that are in each other's way, on a small piece of a map.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace prowl {

/// The number of a cell in the piece.
using Site = std::uint16_t;

struct JointProblem {
  static constexpr std::size_t kMaxMembers = 64;
  static constexpr std::uint16_t kNoWay = UINT16_MAX;
  /// Where a member is that has left.
  static constexpr Site kGone = UINT16_MAX;

  /// For each anchor of one mover, by its site. Both are empty where it cannot stand.
  struct Shape {
    std::vector<std::vector<Site>> moves;
    std::vector<std::vector<Site>> cells;
  };

  struct Member {
    std::size_t shape = 0;
    Site start = 0;
    std::vector<std::uint16_t> steps_left;  ///< From each anchor.
    bool leaves = false;  ///< It is only passing, and is gone once it has none left.
  };

  const Shape& shape_of(std::size_t member) const { return shapes[members[member].shape]; }
  std::span<const Site> moves(std::size_t member, Site anchor) const {
    return shape_of(member).moves[anchor];
  }
  std::span<const Site> cells(std::size_t member, Site anchor) const {
    return anchor == kGone ? std::span<const Site>() : shape_of(member).cells[anchor];
  }
  int steps_left(std::size_t member, Site anchor) const {
    return anchor == kGone ? 0 : members[member].steps_left[anchor];
  }
  /// Where a member is after it has stepped to `anchor`.
  Site after(std::size_t member, Site anchor) const {
    return members[member].leaves && steps_left(member, anchor) == 0 ? kGone : anchor;
  }

  std::size_t sites = 0;
  int stacking = 1;
  std::vector<Shape> shapes;
  std::vector<Member> members;
};

/// In a plan, members move one at a time, each to where there is room.
struct JointMove {
  std::uint8_t member = 0;
  Site to = 0;
};

}  // namespace prowl
