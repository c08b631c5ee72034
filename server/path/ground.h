#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "grid/mover.h"
#include "path/arcs.h"
#include "path/cell_notes.h"
#include "path/query.h"
#include "path/search_meter.h"

namespace prowl {

/// The steps that one search may take: its mover's, less what it avoids, plus its penalties.
///
/// It reads the mover's layer wherever that holds. Any other chunk is worked out when the search
/// first comes to it, so an area to avoid or a mover with no layer costs nothing elsewhere.
class Ground {
 public:
  /// A search that only steps needs no jump tables.
  enum class Use : std::uint8_t { steps, jumps };

  /// The areas must have been checked. The work that is done on this ground goes on `meter`.
  Ground(MoverGrid mover, std::span<const Avoid> avoid, Use use, SearchMeter& meter);

  const Grid& grid() const { return mover_.grid(); }
  const MoverGrid& mover() const { return mover_; }
  SearchMeter& meter() const { return *meter_; }

  /// Takes the coordinates of a chunk.
  const LayerChunk& chunk(Cell chunk) {
    return whole_ != nullptr ? whole_->chunk(chunk) : own_chunk(chunk);
  }
  /// Takes a cell relative to the grid's origin.
  const LayerChunk& chunk_at(Cell local) { return chunk(chunk_of(local)); }
  const CostFloor& cost_floor();
  /// Whether every path on it is as cheap both ways, and nothing but walls is in its way.
  bool is_smooth() const { return whole_ != nullptr && whole_->is_smooth(); }

  /// The mover's layer, if it holds for every chunk.
  const Layer* whole() const { return whole_; }

  /// Of a step into a cell of this chunk, relative to the grid's origin, with no penalty.
  const StepCosts& step_costs(const LayerChunk& chunk, Cell local) const {
    return chunk.has_even_costs ? mover_.costs_of(chunk.sample)
                                : mover_.step_costs(grid().bounds().origin + local);
  }

  // As in `MoverGrid`.

  bool fits(Cell cell) {
    return grid().bounds().contains(cell) && has_cell(chunk_at(local(cell)).fits, local(cell));
  }
  bool may_use(const LinkStep& link) const {
    return mover_.may_use(link) && (!link.is_slanting || !may_pass_avoided(link));
  }
  Cost cost_of(const LinkStep& link) const { return mover_.cost_of(link); }
  Directions moves(Cell cell) {
    const Directions known = chunk_at(local(cell)).moves[slot_of(local(cell))];
    return known.empty() ? ways_out(cell) : known;
  }

  /// Takes a cell where the mover fits.
  Cost penalty(Cell cell) { return tolled_ && tolled_->contains(cell) ? surcharge(cell) : 0; }
  Cost step_cost(Cell to, Direction direction) {
    return mover_.step_cost(to, direction) + penalty(to);
  }
  Cost link_cost(const LinkStep& link) { return cost_of(link) + penalty(link.to); }

  /// Calls `visit(next, cost, direction)` for each step out of a cell.
  template <class Visit>
  void for_each_step(Cell cell, Visit visit) {
    meter_->step();
    for_each_arc_from(*this, cell, [&](const Arc& arc) {
      visit(arc.to, arc.cost + (arc.direction == kByLink ? penalty(arc.to) : 0), arc.direction);
    });
  }

  /// Calls `visit(previous, cost, direction)` for each step into a cell where the mover fits, from
  /// a cell for which `wanted(previous)` holds.
  template <class Wanted, class Visit>
  void for_each_step_into(Cell cell, Wanted wanted, Visit visit) {
    meter_->step();
    for (const Direction direction : grid().directions()) {
      const Cell previous = grid().neighbor(cell, opposite(direction));
      if (grid().bounds().contains(previous) && wanted(previous) &&
          moves(previous).has(direction)) {
        visit(previous, step_cost(cell, direction), direction);
      }
    }
    for (const LinkStep& link : grid().links_into(cell)) {
      if (may_use(link) && wanted(link.from)) visit(link.from, link_cost(link), kByLink);
    }
  }

 private:
  Cell local(Cell cell) const { return cell - grid().bounds().origin; }
  const LayerChunk& own_chunk(Cell chunk);
  bool may_pass_avoided(const LinkStep& link) const;
  Directions ways_out(Cell cell);
  Cost surcharge(Cell cell);

  MoverGrid mover_;
  SearchMeter* meter_;
  Use use_;
  const Layer* layer_;  // null if the mover has none that will do
  const Layer* whole_;  // the same, if nothing is avoided
  std::vector<Rect> walls_;
  std::vector<Rect> tolls_;
  std::vector<Cost> penalties_;  // of the tolls
  std::optional<Rect> tolled_;   // around them all
  CellNotes<Cost> surcharges_;
  std::vector<const LayerChunk*> chunks_;  // row by row; null until it is looked at
  std::vector<std::unique_ptr<LayerChunk>> derived_;
  std::optional<CostFloor> floor_;
};

/// What working out one chunk of a layer counts as, on a meter.
inline constexpr std::int64_t kStepsPerChunk = 256;

}  // namespace prowl
