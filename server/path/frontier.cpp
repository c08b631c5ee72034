#include "path/frontier.h"

#include <algorithm>
#include <new>

namespace prowl {

void Frontier::begin(const Rect& bounds, Trace* trace, double trace_scale) {
  stamp_ += kStampStep;
  if (bounds.area() > capacity_ || stamp_ == 0) {
    // calloc maps zeroed pages on first touch, so a short search on a huge grid takes little
    // memory.
    nodes_.reset(static_cast<Node*>(std::calloc(bounds.area(), sizeof(Node))));
    if (nodes_ == nullptr) throw std::bad_alloc();
    capacity_ = bounds.area();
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
  if (trace_->events.size() == kMaxTraceEvents) {
    trace_->truncated = true;
    return;
  }
  const Node& node = node_at(cell - bounds_.origin);
  trace_->events.push_back({cell, bounds_.origin + unpack(node.parent),
                            to_steps(node.g) * trace_scale_, to_steps(h) * trace_scale_,
                            (node.mark & kClosed) != 0});
}

}  // namespace prowl
