// Distance fields in small integers, over a rectangle of the map.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "grid/mover.h"
#include "path/prefetch.h"

namespace prowl {

/// A cost in twelfths of a step, which makes the usual diagonal 17.
using Level = std::uint16_t;
inline constexpr unsigned kStride = 12;
inline constexpr Level kBeyond = UINT16_MAX;

/// What a step across an edge and one through a corner add to a level. At least `kStride`.
struct Rise {
  unsigned straight = kStride;
  unsigned diagonal = kStride;
};

/// Turns costs into levels.
class LevelScale {
 public:
  /// A step that costs `unit`, or less, is one stride.
  explicit LevelScale(Cost unit = kUnitCost) : per_cost_(double{kStride} / double(unit)) {}

  unsigned operator()(Cost cost) const {
    return std::max(kStride, static_cast<unsigned>(((double(cost) * per_cost_ * 2) + 1) / 2));
  }

 private:
  double per_cost_;
};

/// A level for each cell of a rectangle. It keeps its memory from one use to the next.
class CostWindow {
 public:
  void reset(const Rect& area, Level level = kBeyond);

  const Rect& area() const { return area_; }
  std::size_t bytes() const { return levels_.capacity() * sizeof(Level); }
  /// Takes any cell.
  Level operator[](Cell cell) const { return area_.contains(cell) ? at(cell) : kBeyond; }
  Level at(Cell cell) const { return levels_[index_of(cell - area_.origin)]; }
  Level& at(Cell cell) { return levels_[index_of(cell - area_.origin)]; }

  /// Starts to fetch the levels around any cell.
  void prefetch(Cell cell) const {
    if (!area_.contains(cell)) return;
    const Level* const here = &levels_[index_of(cell - area_.origin)];
    for (const int row : {-1, 0, 1}) prefetch_memory(here + (std::ptrdiff_t{row} * pitch()));
  }
  /// The directions in which a neighbour's level is less than this. Those outside count as
  /// `outside`.
  Directions below(const Topology& topology, Cell cell, unsigned level, Level outside) const {
    unsigned lower = 0;
#pragma GCC unroll 8
    for (Direction d = 0; d < 8; ++d) {
      const Cell next = topology.neighbor(cell, d);
      lower |= unsigned{(area_.contains(next) ? at(next) : outside) < level} << d;
    }
    return {static_cast<std::uint8_t>(lower)};
  }

 private:
  friend class Flood;
  /// A rim of zeros, which nothing lowers, is as wide as the longest step of any topology.
  static constexpr int kRim = 2;

  int pitch() const { return area_.width + (2 * kRim); }
  int index_of(Cell local) const { return ((local.y + kRim) * pitch()) + local.x + kRim; }

  Rect area_{{}, 0, 0};
  std::vector<Level> levels_;
};

/// Dijkstra's algorithm over a window, with a bucket for each stride. No move rises by less, so the
/// order within a bucket changes no level. It holds only scratch memory.
class Flood {
 public:
  /// Whether levels count the way from the cells that were opened, or to them.
  enum class Way : std::uint8_t { from, to };

  /// Lowers a cell of the window to `level`, to spread from.
  void open(CostWindow& window, Cell cell, unsigned level) {
    if (level >= window.at(cell)) return;
    window.at(cell) = static_cast<Level>(level);
    push(cell - window.area_.origin, level);
  }

  /// `rise(cell)` prices the steps from or into a cell, and `scale` the links. It stops at the
  /// first level for which `is_enough(level)`, or at `kBeyond`. All below that one are final.
  template <Way Heads, class RiseAt, class IsEnough>
  Level spread(const MoverGrid& ground, CostWindow& window, LevelScale scale, RiseAt rise,
               IsEnough is_enough) {
    const Level level = go_on<Heads>(ground, window, scale, rise, is_enough);
    forget();
    return level;
  }
  /// The same, but the next call goes on from where this one stopped.
  template <Way Heads, class RiseAt, class IsEnough>
  Level go_on(const MoverGrid& ground, CostWindow& window, LevelScale scale, RiseAt rise,
              IsEnough is_enough);
  void forget();

  /// How many cells it has spread from since it last forgot.
  std::size_t work() const { return work_; }

 private:
  struct Entry {
    std::uint32_t cell;
    std::uint32_t next;  // from 1
    Level level;
  };
  struct Reach {
    std::array<Cell, 8> cells;
    std::array<int, 8> indices;
  };

  [[gnu::always_inline]] void push(Cell local, unsigned level) {
    const std::size_t bucket = level / kStride;
    if (bucket >= heads_.size() || spare_ == 0) make_room(bucket);
    Entry& entry = entries_[spare_ - 1];
    const std::uint32_t place = std::exchange(spare_, entry.next);
    entry = {pack(local), std::exchange(heads_[bucket], place), static_cast<Level>(level)};
  }
  void make_room(std::size_t bucket);
  static std::array<Reach, 2> reach_in(const Topology& topology, const CostWindow& window);
  void cross_links(const MoverGrid& ground, CostWindow& window, Cell cell, Way way,
                   LevelScale scale);

  std::vector<std::uint32_t> heads_;
  std::vector<Entry> entries_;
  std::uint32_t spare_ = 0;  // the first of the entries that are not in use
  std::size_t bucket_ = 0;   // the next to spread from
  std::size_t work_ = 0;
};

template <Flood::Way Heads, class RiseAt, class IsEnough>
Level Flood::go_on(const MoverGrid& ground, CostWindow& window, LevelScale scale, RiseAt rise,
                   IsEnough is_enough) {
  const Grid& grid = ground.grid();
  const std::array<Reach, 2> reaches = reach_in(grid.topology(), window);
  const bool by_columns = grid.topology().shifts_columns();
  const bool has_corners = !grid.topology().corners().empty();
  const bool is_two_way = Heads == Way::from || !grid.has_one_way_edges();
  const bool has_links = !grid.link_steps().empty() && grid.has_link_end_in(window.area());

  for (; bucket_ < heads_.size() && !is_enough(bucket_ * kStride); ++bucket_) {
    for (std::uint32_t next = std::exchange(heads_[bucket_], 0); next != 0;) {
      const Entry entry = entries_[next - 1];
      entries_[next - 1].next = std::exchange(spare_, next);
      next = entry.next;
      const Cell local = unpack(entry.cell);
      Level* const here = &window.levels_[window.index_of(local)];
      if (*here != entry.level) continue;
      ++work_;

      const Cell cell = window.area_.origin + local;
      const Reach& reach = reaches[(by_columns ? cell.x : cell.y) & 1];
      const Rise step = rise(cell);
      const std::array<unsigned, 2> offers = {
          entry.level + step.straight, entry.level + (has_corners ? step.diagonal : step.straight)};
      unsigned lower = 0;
#pragma GCC unroll 8
      for (Direction d = 0; d < 8; ++d)
        lower |= unsigned{offers[d & 1] < here[reach.indices[d]]} << d;
      lower &= (is_two_way ? ground.moves(cell) : ground.moves_into(cell)).bits;
      for (const Direction d : Directions{static_cast<std::uint8_t>(lower)}) {
        here[reach.indices[d]] = static_cast<Level>(offers[d & 1]);
        push(local + reach.cells[d], offers[d & 1]);
      }
      if (has_links) cross_links(ground, window, cell, Heads, scale);
    }
  }
  return bucket_ == heads_.size() ? kBeyond : static_cast<Level>(bucket_ * kStride);
}

}  // namespace prowl
