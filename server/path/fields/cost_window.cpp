#include "path/fields/cost_window.h"

namespace prowl {

void CostWindow::reset(const Rect& area, Level level) {
  area_ = area;
  levels_.assign(static_cast<std::size_t>(pitch()) * (area.height + (2 * kRim)), 0);
  if (level == 0 || area.height == 0) return;
  Level* const first = &levels_[index_of({0, 0})];
  std::fill_n(first, area.width, level);
  for (int y = 1; y < area.height; ++y) std::copy_n(first, area.width, &levels_[index_of({0, y})]);
}

void Flood::make_room(std::size_t bucket) {
  if (bucket >= heads_.size()) heads_.resize(bucket + 1);
  if (spare_ != 0) return;
  entries_.emplace_back();
  spare_ = entries_.size();
}

void Flood::forget() {
  for (std::uint32_t next : std::span(heads_).subspan(bucket_)) {
    while (next != 0) next = std::exchange(entries_[next - 1].next, std::exchange(spare_, next));
  }
  heads_.clear();
  bucket_ = work_ = 0;
}

// By the parity of a cell's line.
std::array<Flood::Reach, 2> Flood::reach_in(const Topology& topology, const CostWindow& window) {
  std::array<Reach, 2> reaches{};
  for (const int parity : {0, 1}) {
    const Cell cell{parity, parity};
    for (const Directions set : {topology.edges(), topology.corners()}) {
      for (const Direction direction : set) {
        const Cell step = reaches[parity].cells[direction] =
            topology.neighbor(cell, direction) - cell;
        reaches[parity].indices[direction] = (step.y * window.pitch()) + step.x;
      }
    }
  }
  return reaches;
}

void Flood::cross_links(const MoverGrid& ground, CostWindow& window, Cell cell, Way way,
                        LevelScale scale) {
  const Grid& grid = ground.grid();
  for (const LinkStep& link : way == Way::from ? grid.links_from(cell) : grid.links_into(cell)) {
    const Cell other = way == Way::from ? link.to : link.from;
    if (window.area().contains(other) && ground.may_use(link) && ground.fits(other)) {
      open(window, other, window.at(cell) + scale(ground.cost_of(link)));
    }
  }
}

}  // namespace prowl
