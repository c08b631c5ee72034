// Sweeps and scans (see grid/layer/jump_rules.h), read from a layer's tables.
//
// Cells here are relative to the grid's origin. A jump starts from a cell that is not one of the
// layer's stops, so all its steps cost the same. It calls `found(cell, cost, arrival)` for each
// jump point that it comes to.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "path/ground.h"
#include "path/prefetch.h"

namespace prowl {

/// How many steps a scan takes: to a jump point, or else up to a wall.
struct ScanEnd {
  int steps = 0;
  bool is_jump_point = false;
  Cell cell;  ///< The jump point.
};

/// On a map that is its own lattice. A sweep costs a few words for each chunk that it covers and
/// for each jump point that it finds, and nothing for the other cells.
class SquareJumps {
 public:
  explicit SquareJumps(Ground& ground)
      : ground_(&ground),
        slant_(static_cast<int>(ground.grid().diagonals().rule != DiagonalRule::never)) {}

  static Cell offset(Cell from, Cell to) { return to - from; }
  static Cell advance(Cell from, Direction direction, int steps) {
    return from + Cell{kLatticeSteps[direction].x * steps, kLatticeSteps[direction].y * steps};
  }

  /// Gives how many steps it took.
  template <class Found>
  [[gnu::always_inline]] int sweep(Cell from, Direction direction, const StepCosts& costs,
                                   Found& found) const {
    const auto [x, y] = kLatticeSteps[direction];
    // A column's scans go both ways, so it takes two quadrants.
    for (Quadrant quadrant = quadrant_of({x, y});; ++quadrant) {
      Sweep<Ground> one(*ground_, slant_, from, quadrant, direction, costs);
      const int steps = one.run(found, ground_->meter());
      if (x != 0 || (quadrant & 1U) != 0) return steps;
    }
  }

  ScanEnd scan(Cell from, Direction direction) const;
  /// How many steps a sweep would take. From a stop it takes none.
  int ray(Cell from, Direction direction) const {
    const Quadrant quadrant = quadrant_of(kLatticeSteps[direction]);
    for (int passed = 0;;) {
      const Cell cell = advance(from, direction, passed);
      const int x = (cell.x ^ -static_cast<int>(quadrant & 1U)) & kLast;
      const int y = (cell.y ^ -static_cast<int>(quadrant >> 1U)) & kLast;
      const int room = kLast - std::max(slant_ * x, y);
      const int to_end = std::countr_zero(
          table_of(*ground_, cell, quadrant).tracks[(x - (slant_ * y)) & kLast].ends >> y);
      if (to_end <= room) return passed + to_end;
      passed += room + 1;
    }
  }
  /// Asks for what the jumps that go on from a jump point will read first.
  [[gnu::always_inline]] void prefetch(const LayerChunk& chunk, Cell cell,
                                       Direction arrival) const {
    static constexpr std::array<std::array<std::uint8_t, 2>, 8> kOnward = {
        {{0, 2}, {1, 2}, {0, 1}, {0, 3}, {1, 3}, {1, 2}, {2, 3}, {0, 3}}};
    prefetch_memory(&chunk.moves[slot_of(cell)]);
#pragma GCC unroll 2
    for (const Quadrant quadrant : kOnward[arrival]) {
      const int x = cell.x ^ -static_cast<int>(quadrant & 1U);
      const int y = cell.y ^ -static_cast<int>(quadrant >> 1U);
      const SweepTable::Track& track =
          tables_of(chunk)[quadrant].tracks[(x - (y & -slant_)) & kLast];
      prefetch_memory(&track);
      prefetch_memory(&track.scans[1].pass);
    }
  }
  /// False if sweeps of at most so many steps cannot come level with a cell.
  bool may_pass(Cell from, Cell to, int steps) const {
    return std::abs(to.y - from.y) <= steps || slant_ * (steps - std::abs(to.x - from.x) + 1) > 0;
  }

 protected:
  static constexpr int kLast = kChunkSide - 1;
  /// A cell in the mirror image of the map in which a jump runs toward +x and +y.
  using Point = std::array<int, 2>;

  static Quadrant quadrant_of(Cell step) {
    return static_cast<unsigned>(step.x < 0) + (2 * static_cast<unsigned>(step.y < 0));
  }
  static const SweepTables& tables_of(const LayerChunk& chunk) {
    const auto* const tables = std::get_if<SweepTables>(&chunk.tables);
    if (tables == nullptr) __builtin_unreachable();  // to look would cost a cache line
    return *tables;
  }
  template <class Chunks>
  static const SweepTable& table_of(Chunks& chunks, Cell cell, Quadrant quadrant) {
    return tables_of(chunks.chunk_at(cell))[quadrant];
  }

  /// It reads a ground, or a layer.
  template <class Chunks>
  class Sweep {
   public:
    Sweep(Chunks& source, int slant, Cell from, Quadrant quadrant, Direction direction,
          const StepCosts& costs)
        : source_(&source),
          quadrant_(quadrant),
          direction_(direction),
          flips_{-static_cast<int>(quadrant & 1U), -static_cast<int>(quadrant >> 1U)},
          slant_(slant),
          step_(slant_ == 1 ? costs.diagonal : costs.straight),
          straight_(costs.straight),
          from_{from.x ^ flips_[0], from.y ^ flips_[1]} {}

    template <class Found>
    [[gnu::always_inline]] int run(Found& found, SearchMeter& meter) {
      for (int passed = 0;;) {
        const Point first = after(passed);
        const SweepTable& table = table_at(first);
        const int x = first[0] & kLast;
        const int y = first[1] & kLast;
        const SweepTable::Track& track = table.tracks[(x - (slant_ * y)) & kLast];
        prefetch_memory(&table.stops[0][y]);
        prefetch_memory(&table.stops[1][x]);
        const int room = kLast - std::max(slant_ * x, y);
        const int to_end = std::countr_zero(track.ends >> y);
        const Lanes cells = (Lanes{2} << std::min(room, to_end)) - 1;

        scan<0>(table, track, first, cells << y, found);
        scan<1>(table, track, first, cells << x, found);
        for (Lanes turns = (track.turns >> y) & cells; turns != 0; turns &= turns - 1) {
          const int steps = passed + std::countr_zero(turns);
          found(unmirror(after(steps)), steps * step_, direction_);
        }
        if (to_end <= room) {
          meter.glance(chunks_);
          return passed + to_end;
        }
        passed += room + 1;
      }
    }

   private:
    Cell unmirror(Point point) const { return {point[0] ^ flips_[0], point[1] ^ flips_[1]}; }
    Point after(int steps) const { return {from_[0] + (slant_ * steps), from_[1] + steps}; }
    const SweepTable& table_at(Point point) const {
      return table_of(*source_, unmirror(point), quadrant_);
    }

    /// Follows the scans along an axis, on these lanes, from the sweep's cells in the chunk of
    /// `first`.
    template <int Axis, class Found>
    [[gnu::always_inline]] void scan(const SweepTable& table, const SweepTable::Track& track,
                                     Point first, Lanes lanes, Found& found) {
      const int lane_of_start = from_[1 - Axis] - (first[1 - Axis] & ~kLast);
      const Direction arrival = (2 * Axis) + (flips_[Axis] & 4);
      const auto stop_at = [&](int lane, int place) __attribute__((always_inline)) {
        const int steps = lane - lane_of_start;
        Point point = after(steps);
        const int straight = place - std::exchange(point[Axis], place);
        found(unmirror(point), (steps * step_) + (straight * straight_), arrival);
      };
      for (Lanes hits = lanes & track.scans[Axis].find; hits != 0; hits &= hits - 1) {
        const int lane = std::countr_zero(hits);
        const int next = after(lane - lane_of_start)[Axis] + 1;
        stop_at(lane, next + std::countr_zero(table.stops[Axis][lane] >> (next & kLast)));
      }
      ++chunks_;
      for (lanes &= track.scans[Axis].pass; lanes != 0; ++chunks_) {
        first[Axis] = (first[Axis] | kLast) + 1;
        const SweepTable& beyond = table_at(first);
        for (Lanes hits = lanes & beyond.entering[Axis].find; hits != 0; hits &= hits - 1) {
          const int lane = std::countr_zero(hits);
          stop_at(lane, first[Axis] + std::countr_zero(beyond.stops[Axis][lane]));
        }
        lanes &= beyond.entering[Axis].pass;
      }
    }

    Chunks* source_;
    Quadrant quadrant_;
    Direction direction_;
    Point flips_;  // all ones on an axis that is mirrored
    int slant_;
    Cost step_;
    Cost straight_;
    Point from_;
    int chunks_ = 0;
  };

 private:
  Ground* ground_;
  int slant_;  // how far a sweep's step goes along x
};

/// The same with less to check, on a smooth layer that has diagonals.
class SmoothJumps : public SquareJumps {
 public:
  static bool suit(const Ground& ground) {
    return ground.is_smooth() && !ground.grid().topology().is_shifted() &&
           ground.grid().directions().has(1);
  }

  explicit SmoothJumps(Ground& ground)
      : SquareJumps(ground), layer_(ground.whole()), meter_(&ground.meter()) {}

  template <class Found>
  [[gnu::always_inline]] int sweep(Cell from, Direction direction, const StepCosts& costs,
                                   Found& found) const {
    const Quadrant quadrant = quadrant_of(kLatticeSteps[direction]);
    return Sweep<const Layer>(*layer_, 1, from, quadrant, direction, costs).run(found, *meter_);
  }

  const Layer& layer() const { return *layer_; }

 private:
  const Layer* layer_;
  SearchMeter* meter_;
};

/// On a map whose lines are shifted. A sweep looks up two scans for each of its cells.
class ShiftedJumps {
 public:
  explicit ShiftedJumps(Ground& ground);

  Cell offset(Cell from, Cell to) const {
    return grid_->topology().delta(origin_ + from, origin_ + to);
  }
  Cell advance(Cell from, Direction direction, int steps) const {
    const Cell pair = pairs_[direction];
    const Cell cell = from + Cell{pair.x * (steps >> 1), pair.y * (steps >> 1)};
    return (steps & 1) == 0 ? cell : step(cell, direction);
  }

  template <class Found>
  int sweep(Cell from, Direction direction, const StepCosts& costs, Found& found) const {
    const JumpRules& rules = grid_->jump_rules();
    const Cost each = grid_->is_diagonal(direction) ? costs.diagonal : costs.straight;
    Cell cell = from;
    int steps = 0;
    for (;; ++steps, cell = step(cell, direction)) {
      const LayerChunk& chunk = ground_->chunk_at(cell);
      const Directions moves = chunk.moves[slot_of(cell)];
      const bool is_stop = chunk.has_stops && has_cell(chunk.stops, cell);
      if (is_stop || (steps > 0 && !rules.forced(direction, moves).empty())) {
        found(cell, steps * each, direction);
      }
      if (is_stop) break;
      for (const Direction side : rules.sides(direction)) {
        if (!moves.has(side)) continue;
        const ScanEnd end = scan_on(cell, side);
        if (end.is_jump_point) found(end.cell, (steps * each) + (end.steps * costs.straight), side);
      }
      if (!moves.has(direction)) break;
    }
    ground_->meter().glance(steps);
    return steps;
  }

  ScanEnd scan(Cell from, Direction direction) const {
    const bool is_open = ground_->chunk_at(from).moves[slot_of(from)].has(direction);
    return is_open ? scan_on(from, direction) : ScanEnd{};
  }
  int ray(Cell cell, Direction direction) const {
    for (int steps = 0;; ++steps, cell = step(cell, direction)) {
      const LayerChunk& chunk = ground_->chunk_at(cell);
      if (has_cell(chunk.stops, cell) || !chunk.moves[slot_of(cell)].has(direction)) return steps;
    }
  }
  static bool may_pass(Cell /*from*/, Cell /*to*/, int /*steps*/) { return true; }

 private:
  Cell step(Cell cell, Direction direction) const {
    return cell + steps_[(by_columns_ ? cell.x : cell.y) & 1][direction];
  }
  /// Takes a direction in which the first step is legal.
  ScanEnd scan_on(Cell cell, Direction direction) const {
    for (int steps = 0;;) {
      cell = step(cell, direction);
      const auto& tables = *std::get_if<ScanTables>(&ground_->chunk_at(cell).tables);
      const ScanRun run = tables[direction / 2][slot_of(cell)];
      if (run.end() == ScanRun::End::wall) return {steps + 1 + run.steps()};
      steps += 1 + run.steps();
      cell = advance(cell, direction, run.steps());
      if (run.end() == ScanRun::End::jump_point) return {steps, true, cell};
    }
  }

  Ground* ground_;
  const Grid* grid_;
  Cell origin_;
  bool by_columns_;
  std::array<std::array<Cell, 8>, 2> steps_{};  // by the parity of a line, then by direction
  std::array<Cell, 8> pairs_{};                 // two steps, from any line
};

/// The sweeps and scans that were made from one cell.
struct Fan {
  Cell from;
  Directions scans;                      ///< From `from` itself.
  int longest = 0;                       ///< Of its sweeps.
  std::array<std::uint16_t, 8> swept{};  ///< By direction: how many steps.
};

/// Makes those in these directions, and no scan twice.
template <class Jumps, class Found>
[[gnu::always_inline]] inline Fan jump_from(const Jumps& jumps, const JumpRules& rules, Cell from,
                                            Directions onward, const StepCosts& costs,
                                            Found found) {
  Fan fan{from, rules.with_scans(onward)};
  const Directions sweeps = onward & rules.leading();
  for (const Direction direction : sweeps) {
    const int steps = jumps.sweep(from, direction, costs, found);
    fan.swept[direction] = steps;
    fan.longest = std::max(fan.longest, steps);
  }
  for (const Direction direction : onward - rules.with_scans(sweeps)) {
    const ScanEnd end = jumps.scan(from, direction);
    if (end.is_jump_point) found(end.cell, end.steps * costs.straight, direction);
  }
  return fan;
}

/// Whether a fan passes over a cell other than its own.
template <class Jumps>
[[gnu::always_inline]] inline bool passes_over(const Jumps& jumps, Ground& ground, const Fan& fan,
                                               Cell cell) {
  if (!jumps.may_pass(fan.from, cell, fan.longest)) return false;
  const JumpRules::Split way = ground.grid().jump_rules().split(jumps.offset(fan.from, cell));
  if (way.swept == 0 ? !fan.scans.has(way.scan) : way.swept > fan.swept[way.sweep]) return false;
  if (way.scanned == 0) return true;
  const Cell bend = jumps.advance(fan.from, way.sweep, way.swept);
  return !has_cell(ground.chunk_at(bend).stops, bend) &&
         jumps.scan(bend, way.scan).steps >= way.scanned;
}

/// Calls `use(jumps)` with the kind that suits the ground.
template <class Use>
auto with_jumps(Ground& ground, Use use) {
  return ground.grid().topology().is_shifted() ? use(ShiftedJumps(ground))
                                               : use(SquareJumps(ground));
}

/// Costs in which a diagonal lies strictly between one step and two, as the rules need. The nudge
/// is too small to add up to a step, so it only chooses among paths that are truly equal.
constexpr StepCosts decisive(const StepCosts& costs) {
  return {costs.straight, std::clamp(costs.diagonal, costs.straight + 1, (2 * costs.straight) - 1)};
}

}  // namespace prowl
