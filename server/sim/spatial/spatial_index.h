#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "base/describe.h"
#include "grid/chunks.h"
#include "grid/rects.h"

namespace prowl {

/// Which entities stand in each block of a map, apart for each group of them, such as a faction.
///
/// It is kept up to date as they move. A group takes memory in proportion to its members, since a
/// small one has one list for several blocks. The order within a list depends on the past, so no
/// result may depend on it.
class SpatialIndex {
 public:
  using Group = std::uint64_t;
  static constexpr int kBlockBits = 4;
  static constexpr int kBlockSide = 1 << kBlockBits;

  explicit SpatialIndex(const Rect& bounds) : bounds_(bounds) {}

  /// Makes room for one more entity, which is in no group.
  void add() { nodes_.emplace_back(); }
  /// The last entity takes the removed one's index.
  void remove(std::size_t index);
  /// Puts an entity in this group and no other.
  void list(std::size_t index, Group group, Cell cell);
  void unlist(std::size_t index);
  /// Does nothing for one that is in no group.
  void move(std::size_t index, Cell cell);

  bool empty() const { return slots_.empty(); }
  std::size_t count(Group group) const {
    const Lists* lists = find(group);
    return lists == nullptr ? 0 : lists->count;
  }
  bool are_in_one_block(Cell one, Cell other) const {
    return block_under(one) == block_under(other);
  }
  /// The cells of the block that a cell is in.
  Rect block_around(Cell cell) const {
    const Cell block = block_under(cell);
    return {bounds_.origin + Cell{block.x * kBlockSide, block.y * kBlockSide}, kBlockSide,
            kBlockSide};
  }

  /// Whether `test(index)` holds for any of a group in the blocks that an area touches.
  template <class Test>
  bool any_near(Group group, const Rect& area, Test test) const {
    const Lists* lists = find(group);
    const auto part = overlap(area, bounds_);
    if (lists == nullptr || !part) return false;
    const Cell first = block_under(part->origin);
    const Cell last = block_under(part->last());
    const Rect blocks = rect_between(first, last);
    const int shift = lists->shift;
    for (int y = first.y >> shift; y <= last.y >> shift; ++y) {
      const std::uint32_t* const row = &lists->heads[std::size_t(y) * lists->across];
      for (int x = first.x >> shift; x <= last.x >> shift; ++x) {
        for (std::uint32_t i = row[x]; i != kNobody; i = nodes_[i].next) {
          if (blocks.contains(unpack(nodes_[i].block)) && test(i)) return true;
        }
      }
    }
    return false;
  }

  template <class Visit>
  void for_each_near(Group group, const Rect& area, Visit visit) const {
    any_near(group, area, [&](std::uint32_t index) {
      visit(index);
      return false;
    });
  }

 private:
  struct Node {
    std::uint32_t next = kNobody;
    std::uint32_t previous = kNobody;
    std::uint32_t block = 0;
    std::uint32_t slot = kNobody;  // of its group
  };

  struct Lists {
    Group group = 0;
    std::size_t count = 0;
    int shift = 0;  // a list has 2^shift blocks on each side
    int across = 0;
    std::vector<std::uint32_t> heads;
  };

  Cell block_under(Cell cell) const {
    const Cell local = cell - bounds_.origin;
    return {local.x >> kBlockBits, local.y >> kBlockBits};
  }
  const Lists* find(Group group) const {
    const auto found = slots_.find(group);
    return found == slots_.end() ? nullptr : &groups_[found->second];
  }
  std::uint32_t& head_of(const Node& node);
  void link(std::uint32_t index);
  void unlink(std::uint32_t index);
  void fit(Lists& lists);

  Rect bounds_;
  std::vector<Node> nodes_;
  std::vector<Lists> groups_;
  std::vector<std::uint32_t> free_slots_;
  std::map<Group, std::uint32_t> slots_;
};

}  // namespace prowl
