#include "path/cost_window.h"

namespace prowl {

void CostWindow::reset(const Rect& area, Level level) {
  area_ = area;
  levels_.assign(static_cast<std::size_t>(pitch()) * (area.height + (2 * kRim)), 0);
  for (int y = 0; y < area.height; ++y) std::fill_n(&levels_[index_of({0, y})], area.width, level);
}

void Flood::make_room(std::size_t bucket) {
  if (bucket >= heads_.size()) heads_.resize(bucket + 1);
  if (size_ == entries_.size()) entries_.resize((2 * size_) + 64);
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

// The directions of the neighbours that can step here.
Directions Flood::moves_into(const MoverGrid& ground, Cell cell) {
  Directions into;
  for (const Direction direction : ground.grid().directions()) {
    const Cell from = ground.grid().neighbor(cell, direction);
    into.set(direction, ground.fits(from) && ground.moves(from).has(opposite(direction)));
  }
  return into;
}

void Flood::cross_links(const MoverGrid& ground, CostWindow& window, Cell cell, Way way,
                        LevelScale scale) {
  const Grid& grid = ground.grid();
  for (const LinkStep& link : way == Way::from ? grid.links_from(cell) : grid.links_into(cell)) {
    const Cell other = way == Way::from ? link.to : link.from;
    if (window.area().contains(other) && ground.fits(other)) {
      open(window, other, window.at(cell) + scale(link.cost));
    }
  }
}

}  // namespace prowl
