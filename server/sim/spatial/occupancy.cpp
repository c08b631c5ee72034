#include "sim/spatial/occupancy.h"

#include <utility>

namespace prowl {

Occupancy::Occupancy(const Rect& bounds)
    : origin_(bounds.origin),
      pages_across_(((bounds.width - 1) >> kPageBits) + 1),
      pages_(page_of(bounds.last()) + 1),
      slots_(kPageSlots),
      rows_(kPageSide) {}

void Occupancy::take(Cell cell, std::uint32_t body, bool may_be_slanted) {
  if (std::uint32_t& page = pages_[page_of(cell)]; page == 0) {
    page = static_cast<std::uint32_t>(slots_.size());
    slots_.resize(slots_.size() + kPageSlots);
    rows_.resize(rows_.size() + kPageSide);
  }
  const std::size_t slot = slot_of(cell);
  const std::uint32_t bit = 1U << (slot % kPageSide);
  Bits& row = rows_[slot / kPageSide];
  std::uint32_t* chain = &slots_[slot];
  row.slanted |= may_be_slanted ? bit : 0;
  if ((row.held & bit) == 0) {
    row.held |= bit;
    *chain = body + 1;
    return;
  }
  if (spare_nodes_.empty()) {
    spare_nodes_.push_back(static_cast<std::uint32_t>(nodes_.size()));
    nodes_.emplace_back();
  }
  const std::uint32_t node = spare_nodes_.back();
  spare_nodes_.pop_back();
  while (*chain >= kShared && nodes_[*chain - kShared].body < body) {
    chain = &nodes_[*chain - kShared].rest;
  }
  nodes_[node] = *chain <= body ? Node{*chain - 1, body + 1} : Node{body, *chain};
  *chain = kShared + node;
}

void Occupancy::release(Cell cell, std::uint32_t body) {
  const std::size_t slot = slot_of(cell);
  std::uint32_t* chain = &slots_[slot];
  while (spare_nodes_.size() != nodes_.size() && *chain >= kShared) {
    Node& node = nodes_[*chain - kShared];
    if (node.body == body || node.rest == body + 1) {
      spare_nodes_.push_back(*chain - kShared);
      *chain = node.body == body ? node.rest : node.body + 1;
      return;
    }
    chain = &node.rest;
  }
  const std::uint32_t others = ~(1U << (slot % kPageSide));
  rows_[slot / kPageSide].held &= others;
  rows_[slot / kPageSide].slanted &= others;
}

}  // namespace prowl
