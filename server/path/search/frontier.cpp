#include "path/search/frontier.h"

#include <algorithm>

namespace prowl {

void Frontier::begin(const Rect& bounds, Trace* trace, double trace_scale) {
  stamp_ += kStampStep;
  if (bounds.area() > nodes_.size() || stamp_ == 0) {
    nodes_ = Zeroed<Node>(bounds.area());
    stamp_ = kStampStep;
  }
  bounds_ = bounds;
  open_.clear();
  expansions_ = 0;
  trace_ = trace;
  trace_scale_ = trace_scale;
}

std::vector<Cell> Frontier::chain_to(Cell cell) const {
  std::vector<Cell> chain = {cell};
  for (Cell local = cell - bounds_.origin; unpack(node_at(local).parent) != local;) {
    local = unpack(node_at(local).parent);
    chain.push_back(bounds_.origin + local);
  }
  std::ranges::reverse(chain);
  return chain;
}

void Frontier::record(Cell cell, Cost h) {
  const Node& node = node_at(cell - bounds_.origin);
  trace_->add({cell, bounds_.origin + unpack(node.parent), to_steps(node.g) * trace_scale_,
               to_steps(h) * trace_scale_, (node.mark & kClosed) != 0});
}

}  // namespace prowl
