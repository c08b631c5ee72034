#include "sim/spatial/spatial_index.h"

#include <utility>

namespace prowl {

std::uint32_t& SpatialIndex::head_of(const Node& node) {
  Lists& lists = groups_[node.slot];
  const Cell block = unpack(node.block);
  return lists.heads[((block.y >> lists.shift) * lists.across) + (block.x >> lists.shift)];
}

void SpatialIndex::link(std::uint32_t index) {
  Node& node = nodes_[index];
  node.previous = kNobody;
  node.next = std::exchange(head_of(node), index);
  if (node.next != kNobody) nodes_[node.next].previous = index;
}

void SpatialIndex::unlink(std::uint32_t index) {
  const Node& node = nodes_[index];
  (node.previous == kNobody ? head_of(node) : nodes_[node.previous].next) = node.next;
  if (node.next != kNobody) nodes_[node.next].previous = node.previous;
}

// A group has to shrink a long way before its lists are merged, so that one that comes and goes
// does not have them made again each time.
void SpatialIndex::fit(Lists& lists) {
  constexpr std::size_t kListsPerMember = 16;
  constexpr std::size_t kMostListsPerMember = 128;
  const Cell last = block_under(bounds_.last());
  const auto lists_at = [&](int shift) {
    return std::size_t((last.x >> shift) + 1) * ((last.y >> shift) + 1);
  };
  const bool can_split =
      lists.shift > 0 && lists_at(lists.shift - 1) <= kListsPerMember * lists.count;
  if (!lists.heads.empty() && !can_split && lists.heads.size() <= kMostListsPerMember * lists.count)
    return;

  lists.shift = 0;
  while (lists_at(lists.shift) > kListsPerMember * lists.count) ++lists.shift;
  lists.across = (last.x >> lists.shift) + 1;
  const std::vector<std::uint32_t> old =
      std::exchange(lists.heads, std::vector(lists_at(lists.shift), kNobody));
  for (std::uint32_t next : old) {
    while (next != kNobody) link(std::exchange(next, nodes_[next].next));
  }
}

void SpatialIndex::list(std::size_t index, Group group, Cell cell) {
  unlist(index);
  const auto [entry, is_new] = slots_.try_emplace(group, groups_.size());
  if (is_new && free_slots_.empty()) {
    groups_.emplace_back();
  } else if (is_new) {
    entry->second = free_slots_.back();
    free_slots_.pop_back();
  }
  Lists& lists = groups_[entry->second];
  lists.group = group;
  ++lists.count;
  fit(lists);
  nodes_[index] = {.block = pack(block_under(cell)), .slot = entry->second};
  link(index);
}

void SpatialIndex::unlist(std::size_t index) {
  if (nodes_[index].slot == kNobody) return;
  unlink(index);
  const std::uint32_t slot = std::exchange(nodes_[index].slot, kNobody);
  Lists& lists = groups_[slot];
  if (--lists.count > 0) return fit(lists);
  slots_.erase(lists.group);
  lists = {};
  free_slots_.push_back(slot);
}

void SpatialIndex::move(std::size_t index, Cell cell) {
  Node& node = nodes_[index];
  const std::uint32_t block = pack(block_under(cell));
  if (node.slot == kNobody || node.block == block) return;
  unlink(index);
  node.block = block;
  link(index);
}

void SpatialIndex::remove(std::size_t index) {
  unlist(index);
  const std::size_t last = nodes_.size() - 1;
  if (nodes_[last].slot != kNobody) {
    unlink(last);
    nodes_[index] = nodes_[last];
    link(index);
  }
  nodes_.pop_back();
}

}  // namespace prowl
