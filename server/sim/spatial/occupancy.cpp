#include "sim/spatial/occupancy.h"

#include <utility>

namespace prowl {

Occupancy::Occupancy(const Rect& bounds)
    : origin_(bounds.origin),
      pages_across_(((bounds.width - 1) >> kPageBits) + 1),
      pages_(page_of(bounds.last()) + 1),
      rows_(pages_.size() * kPageSide) {}

void Occupancy::take(Cell cell, std::uint32_t body, bool may_be_slanted) {
  std::unique_ptr<Page>& page = pages_[page_of(cell)];
  if (page == nullptr) page = std::make_unique<Page>();
  auto& [slots, nodes, spare_nodes] = *page;
  const std::size_t slot = slot_of(cell);
  const std::uint32_t bit = 1U << (slot % kPageSide);
  Bits& row = rows_[row_of(cell)];
  std::uint32_t* chain = &slots[slot];
  row.slanted |= may_be_slanted ? bit : 0;
  if ((row.held & bit) == 0) {
    row.held |= bit;
    *chain = body + 1;
    return;
  }
  if (spare_nodes.empty()) {
    spare_nodes.push_back(static_cast<std::uint32_t>(nodes.size()));
    nodes.emplace_back();
  }
  const std::uint32_t node = spare_nodes.back();
  spare_nodes.pop_back();
  while (*chain >= kShared && nodes[*chain - kShared].body < body) {
    chain = &nodes[*chain - kShared].rest;
  }
  nodes[node] = *chain <= body ? Node{*chain - 1, body + 1} : Node{body, *chain};
  *chain = kShared + node;
}

void Occupancy::release(Cell cell, std::uint32_t body) {
  auto& [slots, nodes, spare_nodes] = *pages_[page_of(cell)];
  const std::size_t slot = slot_of(cell);
  std::uint32_t* chain = &slots[slot];
  while (spare_nodes.size() != nodes.size() && *chain >= kShared) {
    Node& node = nodes[*chain - kShared];
    if (node.body == body || node.rest == body + 1) {
      spare_nodes.push_back(*chain - kShared);
      *chain = node.body == body ? node.rest : node.body + 1;
      return;
    }
    chain = &node.rest;
  }
  const std::uint32_t others = ~(1U << (slot % kPageSide));
  rows_[row_of(cell)].held &= others;
  rows_[row_of(cell)].slanted &= others;
}

}  // namespace prowl
