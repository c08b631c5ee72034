#pragma once

#include <array>
#include <cstdint>

#include "grid/mover.h"
#include "path/arcs.h"

namespace prowl {

/// A move out of a known cell: a direction, or `kByLink` plus a place among that cell's links.
using CellExit = std::uint16_t;

inline Cell cell_beyond(const Grid& grid, Cell from, CellExit exit) {
  return exit < kByLink ? grid.neighbor(from, exit) : grid.links_from(from)[exit - kByLink].to;
}

inline Arc arc_by(const MoverGrid& ground, Cell from, CellExit exit) {
  if (exit < kByLink) return arc_toward(ground, from, exit);
  const LinkStep& link = ground.grid().links_from(from)[exit - kByLink];
  return {link.to, ground.cost_of(link)};
}

/// Calls `visit(exit, to)` for each legal move out of a cell.
template <class Visit>
void for_each_exit(const MoverGrid& ground, Cell from, Visit visit) {
  const Grid& grid = ground.grid();
  for (const Direction direction : ground.moves(from)) {
    visit(static_cast<CellExit>(direction), grid.neighbor(from, direction));
  }
  CellExit exit = kByLink;
  for (const LinkStep& link : grid.links_from(from)) {
    if (ground.can_take(link)) visit(exit, link.to);
    ++exit;
  }
}

/// The legal steps from a cell, but for those over a one-way edge. Nobody is put over such an edge
/// just to make room, since there may be no way back.
inline Directions two_way_moves(const MoverGrid& ground, Cell from) {
  Directions moves = ground.moves(from);
  if (ground.grid().has_one_way_edges()) moves.bits &= ground.moves_into(from).bits;
  return moves;
}

/// Legal moves out of one cell, best first. Those past the seventh are dropped.
class Choices {
 public:
  static constexpr std::size_t kMax = 7;

  void add(unsigned exit) {
    if (size_ < kMax) exits_[size_++] = static_cast<CellExit>(exit);
  }
  bool empty() const { return size_ == 0; }
  const CellExit* begin() const { return exits_.data(); }
  const CellExit* end() const { return exits_.data() + size_; }
  CellExit front() const { return exits_[0]; }

  template <class Test>
  Choices without(Test is_left_out) const {
    Choices kept;
    for (const CellExit exit : *this) {
      if (!is_left_out(exit)) kept.add(exit);
    }
    return kept;
  }

 private:
  std::array<CellExit, kMax> exits_{};
  std::uint16_t size_ = 0;
};

/// Sorts moves by a score, least first. Equal ones stay in the order in which they came.
class Ranking {
 public:
  void add(CellExit exit, std::uint32_t score) {
    const std::uint64_t key = (std::uint64_t{score} << 16U) | exit;
    std::size_t place = size_;
    for (; place > 0 && (keys_[place - 1] >> 16U) > score; --place) keys_[place] = keys_[place - 1];
    keys_[place] = key;
    if (size_ < Choices::kMax) ++size_;
  }

  Choices choices() const {
    Choices sorted;
    for (std::size_t i = 0; i < size_; ++i) sorted.add(static_cast<CellExit>(keys_[i]));
    return sorted;
  }

 private:
  std::array<std::uint64_t, Choices::kMax + 1> keys_;
  std::size_t size_ = 0;
};

}  // namespace prowl
