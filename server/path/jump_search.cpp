#include "path/jump_search.h"

#include <algorithm>
#include <bit>

namespace prowl {
namespace {

constexpr int kOffLine = -1'000'000;
constexpr std::int64_t kGlancesPerSweptCell = 4;

/// Reads a row in one of its two directions, with the nearest cell first.
template <int Sign>
struct Along {
  static std::uint64_t read(BitRows::Row row, int position) {
    return Sign > 0 ? row.ahead(position) : row.behind(position);
  }
  static std::uint64_t later(std::uint64_t bits) { return Sign > 0 ? bits << 1U : bits >> 1U; }
  static int first(std::uint64_t bits) {
    return Sign > 0 ? std::countr_zero(bits) : std::countl_zero(bits);
  }
  static constexpr int kSpan = 56;
  static constexpr std::uint64_t kAhead = ((std::uint64_t{1} << kSpan) - 1) << (Sign > 0 ? 1 : 7);
};

/// How far it is along a row to the next cell worth opening, or 0 if a wall comes first.
///
/// An opening is an open cell beside the row that follows a blocked one. A path that cannot cut
/// corners turns level with it; one that can turns a cell sooner.
template <DiagonalRule Rule, int Sign>
[[gnu::always_inline]] inline int scan(BitRows::Row row, int from, int goal) {
  using Bits = Along<Sign>;
  constexpr bool kCutsCorners = Rule == DiagonalRule::one_wall || Rule == DiagonalRule::always;
  const int to_goal = (goal - from) * Sign;
  const auto goal_before = [&](int end) { return to_goal > 0 && to_goal < end; };

  for (int passed = 0;; passed += Bits::kSpan) {
    const int position = from + (passed * Sign);
    const std::uint64_t walls = ~Bits::read(row, position);
    const std::uint64_t left = Bits::read(row.beside(-1), position);
    const std::uint64_t right = Bits::read(row.beside(1), position);
    std::uint64_t openings = (left & ~Bits::later(left)) | (right & ~Bits::later(right));
    if (kCutsCorners && passed == 0) openings &= Bits::later(Bits::kAhead);  // not at `from` itself
    const std::uint64_t stops = (walls | openings) & Bits::kAhead;
    if (stops == 0) continue;

    const int offset = Bits::first(stops);
    const int distance = passed + offset;
    if (goal_before(distance)) return to_goal;
    const std::uint64_t turns = Rule == DiagonalRule::always ? openings : openings & ~walls;
    if (Bits::first(turns & Bits::kAhead) != offset) return 0;
    return kCutsCorners ? distance - 1 : distance;
  }
}

/// One search, in cells relative to the grid's origin.
template <DiagonalRule Rule>
class JumpSearch {
 public:
  JumpSearch(const Grid& grid, Cell goal, Frontier& frontier, SearchMeter& meter)
      : rows_(grid.open_rows()),
        columns_(grid.open_columns()),
        origin_(grid.bounds().origin),
        goal_(goal - origin_),
        // Pruning needs a diagonal strictly between one step and two. The nudge is too small to add
        // up to a step, so it only chooses among paths that are truly equal.
        diagonal_(std::clamp(grid.step_lengths().diagonal, kUnitCost + 1, (2 * kUnitCost) - 1)),
        frontier_(frontier),
        meter_(meter) {}

  bool run(Cell start) {
    parent_ = start;
    open(start - origin_, 0, 0);
    while (const auto visit = frontier_.close_next()) {
      meter_.step();
      parent_ = visit->cell;
      const Cell cell = visit->cell - origin_;
      if (cell == goal_) return true;
      const Directions onward = visit->cell == start ? kAll : successors(cell, visit->arrival);
      for (const Direction direction : onward) explore(cell, visit->g, direction);
    }
    return false;
  }

 private:
  static constexpr bool kFourWay = Rule == DiagonalRule::never;
  static constexpr bool kCutsCorners = !kFourWay && Rule != DiagonalRule::strict;
  static constexpr Directions kAll{kFourWay ? 0b0101'0101 : 0b1111'1111};

  /// Whether the cell at `step` from a cell of the grid is open.
  bool is_open(Cell cell, Cell step) const { return rows_[cell.y].beside(step.y)[cell.x + step.x]; }
  bool is_open(Cell cell, Direction direction) const {
    return is_open(cell, kLatticeSteps[direction]);
  }

  void open(Cell cell, Cost g, Direction arrival) {
    frontier_.offer(origin_ + cell, g, parent_, arrival, [&](Cell) {
      const Cost x = std::abs(cell.x - goal_.x);
      const Cost y = std::abs(cell.y - goal_.y);
      if (kFourWay) return (x + y) * kUnitCost;
      return (std::min(x, y) * diagonal_) + (std::abs(x - y) * kUnitCost);
    });
  }

  /// The directions that a diagonal-first path can take on from a cell.
  Directions successors(Cell cell, Direction arrival) const {
    Directions onward;
    onward.add(arrival);
    for (const int side : {-1, 1}) {
      const auto toward = [&](int eighths) { return turned(arrival, eighths * side); };
      if (!kCutsCorners) {
        if (is_open(cell, toward(3)) || !is_open(cell, toward(2))) continue;
        onward.add(toward(2));
        if (!kFourWay) onward.add(toward(1));
      } else if (arrival % 2 == 0) {
        if (!is_open(cell, toward(2))) onward.add(toward(1));
      } else {
        onward.add(toward(1));
        if (!is_open(cell, toward(3))) onward.add(toward(2));
      }
    }
    return onward;
  }

  void explore(Cell cell, Cost g, Direction direction) {
    switch (direction) {
      case 0: return jump<1, 0>(cell, g);
      case 1: return sweep<1, 1>(cell, g);
      case 2: return kFourWay ? sweep<0, 1>(cell, g) : jump<0, 1>(cell, g);
      case 3: return sweep<-1, 1>(cell, g);
      case 4: return jump<-1, 0>(cell, g);
      case 5: return sweep<-1, -1>(cell, g);
      case 6: return kFourWay ? sweep<0, -1>(cell, g) : jump<0, -1>(cell, g);
      default: return sweep<1, -1>(cell, g);
    }
  }

  template <int X, int Y>
  [[gnu::always_inline]] void jump(Cell cell, Cost g) {
    const int distance =
        Y == 0
            ? scan<Rule, X + Y>(rows_[cell.y], cell.x, cell.y == goal_.y ? goal_.x : kOffLine)
            : scan<Rule, X + Y>(columns_[cell.x], cell.y, cell.x == goal_.x ? goal_.y : kOffLine);
    if (distance == 0) return;
    open(cell + Cell{X * distance, Y * distance}, g + (distance * kUnitCost), direction_of({X, Y}));
  }

  template <int X, int Y>
  bool can_step(Cell cell) const {
    if (!is_open(cell, Cell{X, Y})) return false;
    if (X == 0 || Rule == DiagonalRule::always) return true;
    const bool across = is_open(cell, Cell{X, 0});
    const bool down = is_open(cell, Cell{0, Y});
    return Rule == DiagonalRule::strict ? across && down : across || down;
  }

  /// Whether a diagonal has just cut a corner that a path may turn around.
  template <int X, int Y>
  bool rounds_corner(Cell cell) const {
    return (!is_open(cell, Cell{-X, 0}) && is_open(cell, Cell{-X, Y})) ||
           (!is_open(cell, Cell{0, -Y}) && is_open(cell, Cell{X, -Y}));
  }

  template <int X, int Y>
  void sweep(Cell cell, Cost g) {
    const int first_row = cell.y;
    while (can_step<X, Y>(cell)) {
      cell = cell + Cell{X, Y};
      g += X == 0 ? kUnitCost : diagonal_;
      if (cell == goal_ || (kCutsCorners && rounds_corner<X, Y>(cell))) {
        open(cell, g, direction_of({X, Y}));
        break;
      }
      if constexpr (X == 0) {
        jump<1, 0>(cell, g);
        jump<-1, 0>(cell, g);
      } else {
        jump<X, 0>(cell, g);
        jump<0, Y>(cell, g);
      }
    }
    meter_.glance(kGlancesPerSweptCell * std::abs(cell.y - first_row));
  }

  const BitRows& rows_;
  const BitRows& columns_;
  Cell origin_;
  Cell goal_;
  Cost diagonal_;
  Frontier& frontier_;
  SearchMeter& meter_;
  Cell parent_;  // the cell being expanded, in the user's coordinates
};

bool run(const Grid& grid, Cell start, Cell goal, Frontier& frontier, SearchMeter& meter) {
  using enum DiagonalRule;
  switch (grid.diagonals().rule) {
    case never: return JumpSearch<never>(grid, goal, frontier, meter).run(start);
    case strict: return JumpSearch<strict>(grid, goal, frontier, meter).run(start);
    case one_wall: return JumpSearch<one_wall>(grid, goal, frontier, meter).run(start);
    case always: return JumpSearch<always>(grid, goal, frontier, meter).run(start);
  }
  return false;
}

/// Where the sweep from one jump point ends and the scan to the next begins.
Cell bend_between(Cell from, Cell to, DiagonalRule rule) {
  if (rule == DiagonalRule::never) return {from.x, to.y};
  const Cell delta = to - from;
  const int steps = std::min(std::abs(delta.x), std::abs(delta.y));
  return from + Cell{steps * sign(delta.x), steps * sign(delta.y)};
}

}  // namespace

std::vector<Cell> search_jumps(const Grid& grid, Cell start, Cell goal, Frontier& frontier,
                               Trace* trace, SearchMeter* meter) {
  SearchMeter unwatched;
  frontier.begin(grid.bounds(), trace, to_steps(grid.cheapest_steps().straight));
  if (!run(grid, start, goal, frontier, meter != nullptr ? *meter : unwatched)) return {};

  const std::vector<Cell> jumps = frontier.chain_to(goal);
  std::vector<Cell> route = {start};
  route.reserve(2 * jumps.size());
  for (const Cell jump : jumps) {
    for (const Cell point : {bend_between(route.back(), jump, grid.diagonals().rule), jump}) {
      if (point != route.back()) route.push_back(point);
    }
  }
  return route;
}

}  // namespace prowl
