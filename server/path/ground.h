#pragma once

#include <optional>
#include <vector>

#include "grid/mover.h"
#include "path/cell_notes.h"
#include "path/legs.h"
#include "path/query.h"
#include "path/search_meter.h"

namespace prowl {

/// The steps that one query may take: its mover's, less what it avoids, plus its penalties.
///
/// It works cells out as they are asked about and remembers them, so a large mover or a large area
/// to avoid costs nothing where the search does not go.
class QueryGround {
 public:
  /// Checks the mover and the areas. The work that is done on this ground goes on `meter`.
  static Result<QueryGround> create(const Grid& grid, const Mover& mover,
                                    std::span<const Avoid> avoid, SearchMeter& meter);

  /// Makes one more cell as good as a wall. Call it before asking anything.
  void forbid(Cell cell) { add({Rect{cell}}); }

  const Grid& grid() const { return mover_.grid(); }
  const MoverGrid& mover() const { return mover_; }
  SearchMeter& meter() const { return *meter_; }

  /// As in `MoverGrid`.
  bool fits(Cell cell) {
    return direct_ ? mover_.fits(cell) : grid().bounds().contains(cell) && note(cell).fits;
  }
  Directions moves(Cell cell) { return direct_ ? mover_.moves(cell) : noted_moves(cell); }

  /// Takes a cell where the mover fits.
  Cost penalty(Cell cell) { return avoided_ && avoided_->contains(cell) ? surcharge(cell) : 0; }
  Cost step_cost(Cell to, Direction direction) {
    return mover_.step_cost(to, direction) + penalty(to);
  }
  Cost link_cost(const LinkStep& link) { return link.cost + penalty(link.to); }

  /// Calls `visit(next, cost, direction)` for each step out of a cell.
  template <class Visit>
  void for_each_step(Cell cell, Visit visit) {
    meter_->step();
    for_each_leg_from(*this, cell, [&](const Leg& leg) {
      visit(leg.to, leg.cost + (leg.direction == kByLink ? penalty(leg.to) : 0), leg.direction);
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
      if (wanted(link.from)) visit(link.from, link_cost(link), kByLink);
    }
  }

 private:
  struct Note {
    bool known = false;
    bool fits = false;
    Directions closed;
    std::optional<Directions> moves;
  };
  static constexpr Cost kForbidden = -1;

  QueryGround(MoverGrid mover, int size, SearchMeter& meter);

  void add(const Avoid& avoid);
  Note& note(Cell cell);
  Directions noted_moves(Cell cell);
  Cost surcharge(Cell cell);

  MoverGrid mover_;
  SearchMeter* meter_;
  int body_cells_;  // about
  bool direct_;     // whether the grid's own move masks hold
  std::vector<Avoid> avoid_;
  std::optional<Rect> avoided_;  // around all of them
  CellNotes<Cost> surcharges_;
  CellNotes<Note> notes_;
};

}  // namespace prowl
