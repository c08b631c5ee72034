#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "path/query.h"
#include "path/search/open_list.h"
#include "path/search/zeroed.h"

namespace prowl {

/// The estimate of a search that has none.
inline constexpr auto kNoEstimate = [](Cell) { return Cost{0}; };

/// The open and closed cells of a search that closes them in the exact order of their f. One
/// frontier serves search after search: nodes are stamped with the search that wrote them, and
/// never cleared. A closed cell is never reopened.
class Frontier {
 public:
  /// A cell as it is closed.
  struct Visit {
    Cell cell;
    Cost g;
    Cost f;
  };

  /// Forgets the last search. If `trace` is given, events go there, with costs times `trace_scale`.
  void begin(const Rect& bounds, Trace* trace = nullptr, double trace_scale = 1);

  /// Opens `cell`, unless it is closed or is open at no greater cost. `estimate(cell)` gives h.
  template <class Estimate>
  void offer(Cell cell, Cost g, Cell parent, const Estimate& estimate) {
    Node& node = node_at(cell - bounds_.origin);
    if (node.mark >= stamp_ && (g >= node.g || (node.mark & kClosed) != 0)) return;
    node = {g, pack(parent - bounds_.origin), stamp_};
    const Cost h = estimate(cell);
    open_.push(g + h, h, pack(cell - bounds_.origin));
    if (trace_ != nullptr) record(cell, h);
  }

  /// Closes the open cell of least f. Call `least_f` first.
  Visit close_next() {
    const auto [f, id] = open_.pop();
    Node& node = node_at(unpack(id));
    node.mark |= kClosed;
    ++expansions_;
    const Cell cell = bounds_.origin + unpack(id);
    if (trace_ != nullptr) record(cell, f - node.g);
    return {cell, node.g, f};
  }

  /// The f of the cell that would be closed next.
  std::optional<Cost> least_f() {
    for (; !open_.empty(); open_.pop()) {
      const auto [f, id] = open_.top();
      if ((node_at(unpack(id)).mark & kClosed) == 0) return f;
    }
    return std::nullopt;
  }

  /// The g of a closed cell, and `kInfiniteCost` for any other.
  Cost closed_cost(Cell cell) const {
    const Node& node = node_at(cell - bounds_.origin);
    return node.mark >= stamp_ && (node.mark & kClosed) != 0 ? node.g : kInfiniteCost;
  }

  Cell parent_of(Cell cell) const {
    return bounds_.origin + unpack(node_at(cell - bounds_.origin).parent);
  }

  /// The chain of parents that leads to `cell`, start first.
  std::vector<Cell> chain_to(Cell cell) const;

  std::uint64_t expansions() const { return expansions_; }

 private:
  struct Node {
    Cost g;
    std::uint32_t parent;
    std::uint32_t mark;  // the stamp, with kClosed in its lowest bit
  };
  static constexpr std::uint32_t kClosed = 1;
  static constexpr std::uint32_t kStampStep = 2;

  Node& node_at(Cell local) const {
    return nodes_.data()[(std::ptrdiff_t{local.y} * bounds_.width) + local.x];
  }
  void record(Cell cell, Cost h);

  Rect bounds_;
  Zeroed<Node> nodes_;
  std::uint32_t stamp_ = 0;
  OpenList open_;
  std::uint64_t expansions_ = 0;
  Trace* trace_ = nullptr;
  double trace_scale_ = 1;
};

}  // namespace prowl
