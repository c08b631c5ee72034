#include "grid/sight.h"

#include <algorithm>

#include "base/text.h"
#include "grid/distance.h"
#include "grid/line.h"

namespace prowl {
namespace {

bool is_clear(const Grid& grid, CellLine& line, Cell from, Cell to, std::int64_t& work) {
  const bool has_edges = grid.has_closed_edges();
  const Rect bounds = grid.bounds_at(from);
  if (!bounds.contains(to)) return false;
  // The line may stray over the jagged border of a shifted map, where nothing blocks it.
  for (Cell cell = from; cell != to;) {
    ++work;
    const Direction edge = line.next();
    if (bounds.contains(cell)) {
      const bool may_block = grid.has_murky_terrain() || !grid.is_open(cell);
      if (may_block && cell != from && grid.terrain(cell).blocks_sight) return false;
      if (has_edges && grid.is_walled(cell, edge)) return false;
    }
    cell = grid.neighbor(cell, edge);
  }
  return true;
}

}  // namespace

bool is_open_between(const Grid& grid, Cell one, Cell other) {
  constexpr int kMaxRun = 57;
  if (grid.topology().is_shifted() || grid.has_closed_edges()) return false;
  Cell low = Cell{std::min(one.x, other.x), std::min(one.y, other.y)} - grid.bounds().origin;
  Cell size{std::abs(one.x - other.x) + 1, std::abs(one.y - other.y) + 1};
  const bool is_tall = size.y > size.x;
  const BitRows& rows = is_tall ? grid.open_columns() : grid.open_rows();
  low = is_tall ? Cell{low.y, low.x} : low;
  size = is_tall ? Cell{size.y, size.x} : size;
  return size.x <= kMaxRun && std::countr_one(rows.common_bits(low.y, size.y, low.x)) >= size.x;
}

// The cells lie in a few runs along the longer axis, each of which is one test of bits.
bool is_over_open_ground(const Grid& grid, Cell from, Cell to) {
  constexpr int kMaxRun = 57;
  constexpr int kBits = 32;
  if (grid.topology().is_shifted() || grid.has_closed_edges()) return false;
  if (is_open_between(grid, from, to)) return true;
  from = from - grid.bounds().origin;
  to = to - grid.bounds().origin;
  const bool is_steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
  const BitRows& rows = is_steep ? grid.open_columns() : grid.open_rows();
  if (is_steep) {
    std::swap(from.x, from.y);
    std::swap(to.x, to.y);
  }
  if (to.x < from.x) std::swap(from, to);
  const int turns = std::abs(to.y - from.y);
  const std::int64_t run = turns == 0 ? 0 : (std::int64_t{to.x - from.x} << kBits) / turns;
  constexpr std::int64_t kSlack = std::int64_t{1} << 14U;  // more than the rounding adds up to
  std::int64_t crossing = (((std::int64_t{2} * from.x) + 1) << (kBits - 1)) + (run / 2);
  std::uint64_t closed = 0;
  for (int turn = 0, first = from.x, row = from.y; turn <= turns;
       ++turn, row += sign(to.y - from.y)) {
    const int last = turn == turns ? to.x : static_cast<int>((crossing + kSlack) >> kBits);
    if (last - first >= kMaxRun) return false;
    closed |= ~rows[row].ahead(first) & ((std::uint64_t{2} << (last - first)) - 1);
    first = static_cast<int>((crossing - kSlack) >> kBits);
    crossing += run;
  }
  return closed == 0;
}

bool line_of_sight(const Grid& grid, Cell from, Cell to, std::int64_t& work) {
  CellLine line(grid.topology(), from, to, 1);
  if (is_clear(grid, line, from, to, work)) return true;
  if (!line.grazed()) return false;
  CellLine other(grid.topology(), from, to, -1);
  return is_clear(grid, other, from, to, work);
}

bool line_of_sight(const Grid& grid, Cell from, Cell to) {
  if (!grid.has_murky_terrain() && is_over_open_ground(grid, from, to)) return true;
  std::int64_t work = 0;
  return line_of_sight(grid, from, to, work);
}

Result<std::vector<Cell>> field_of_view(const Grid& grid, Cell from, int range) {
  PROWL_TRY(check_inside(grid.bounds(), from).at("from"));
  PROWL_TRY(check_range(range, 0, kMaxViewRange).at("range"));
  std::vector<Cell> seen;
  overlap(box_around(grid.topology(), Rect{from}, range), grid.bounds_at(from))
      ->for_each([&](Cell cell) {
        if (grid.steps_between(from, cell) <= range && line_of_sight(grid, from, cell)) {
          seen.push_back(cell);
        }
      });
  return seen;
}

}  // namespace prowl
