#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/describe.h"
#include "path/route.h"
#include "sim/navigation/cell_stack.h"
#include "sim/navigation/choices.h"
#include "sim/navigation/reach.h"
#include "sim/state/change_log.h"

namespace prowl {

/// What one body remembers of its way to a place that no field leads to.
struct PathCorridor {
  /// Past this, it is cheaper to search than to look for a straight line first.
  static constexpr int kMaxLineSteps = 128;

  enum class Kind : std::uint8_t {
    none,
    straight,  ///< Along the line from `start`, which is clear.
    path,
    hopeless,
  };

  /// What has become of its request for a search.
  enum class Wait : std::uint8_t {
    none,
    searching,  ///< It is under way.
    queued,     ///< It is a long one, and too many of those are under way.
  };

  /// Where a path leads.
  enum class End : std::uint8_t {
    goal,
    midway,   ///< It is only a detour, after which the body finds its way anew.
    nearest,  ///< There is no way to the goal, and none leads nearer.
  };

  static constexpr std::uint32_t kNoDetour = UINT32_MAX;

  Kind kind = Kind::none;
  End end = End::goal;
  Wait wait = Wait::none;
  bool is_dated = false;  ///< An edit has broken its path, or may have made a better one.
  /// How many more steps it takes before it looks for that. So doors that never rest cost it only a
  /// few searches.
  std::uint32_t patience = 0;
  /// Until it has only so many cells left, it leads round other bodies, so the body takes no
  /// short cut and follows no field.
  std::uint32_t rejoins_at = kNoDetour;
  Cell goal;
  Cell start;
  /// If its whole way leads round bodies that do not give way: a cell of the nearest of them.
  std::optional<Cell> obstacle;
  Revision revision = 0;   ///< It has taken in every change up to this one.
  Cost cost_per_cell = 0;  ///< Of a path, on average.
  CellStack cells;         ///< Of a path.

  static void describe(auto& self, auto& field) {
    field("kind", self.kind);
    field("end", self.end);
    field("rejoins_at", self.rejoins_at);
    field("goal", self.goal, OnMap{self.kind != Kind::none});
    field("start", self.start, OnMap{self.kind != Kind::none});
    field("obstacle", self.obstacle, OnMap{});
    field("revision", self.revision);
    field("wait", self.wait);
    field("is_dated", self.is_dated);
    field("patience", self.patience);
    field("cost_per_cell", self.cost_per_cell);
    field("cells", self.cells);
  }

  void drop();
  /// Sees whether it still holds, and tries what needs no search if not. A path to within `slack`
  /// steps of the goal will do. If it returns false, an old path may be followed meanwhile.
  bool review(const MoverGrid& ground, const ChangeLog& changes, Footprint body, const Aim& aim,
              int slack);
  /// Takes a route of this cost that was found on a revision, or none if there is no way. The body
  /// may have moved since.
  void take(const MoverGrid& ground, Cell cell, const Route& route, Cost cost, Cell to,
            Revision found_on);

  /// Puts these cells, next first, in place of its next `replaced`. With 0, they replace them all.
  void take_detour(const Grid& grid, Cell from, std::span<const Cell> detour, std::size_t replaced,
                   Cell to);
  bool is_on_detour() const { return kind == Kind::path && cells.size() > rejoins_at; }
  /// Ends a detour that the map or its goal has left behind, and says whether it is still on one.
  bool review_detour(const MoverGrid& ground, Cell cell, Cell to);

  /// The next move, then those that would do as well if somebody is in the way.
  Choices choices(const MoverGrid& ground, Cell from) const;
  bool is_further(const Grid& grid, Cell from, Cell cell) const;
  /// The cell of a path after `skipped` others.
  Cell ahead(const Grid& grid, std::size_t skipped) const {
    return grid.bounds().origin + unpack(cells.all()[cells.size() - 1 - skipped]);
  }
  /// Keeps a path joined to a body that has moved: by way of `from` if it must, and `may_go_back`.
  void note_move(const MoverGrid& ground, Cell from, Cell to, bool may_go_back);

 private:
  bool passes_through(const Grid& grid, Cell cell, const Rect& area) const;
  bool is_legal(const MoverGrid& ground, Cell cell) const;
  void take_in(const MoverGrid& ground, std::span<const MapChange> changes, Cell cell, int span);
  bool join(const MoverGrid& ground, Cell cell, std::size_t within);
};

/// Whether a link or cheap ground may lead between two cells for less than a straight line.
bool may_have_short_cut(const MoverGrid& ground, Cell from, Cell to);

}  // namespace prowl
