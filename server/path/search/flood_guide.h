// A guide for ground with many costs, where jumps are short and the distance says little.
//
// It floods the map from the start toward the ends, with each step's cost rounded down to a few
// bits, and with no closed edges. That makes it several times quicker than a search, since it takes
// a whole tile (see tile.h) at a time. Its costs are so nearly true that the search which follows
// keeps to the cheapest routes.
//
// Neighbouring tiles share their outermost lines, so every step lies within a tile. A tile is
// visited again whenever one of those lines gains. The order is that of A*.
#pragma once

#include <vector>

#include "path/search/route_search.h"
#include "path/search/tile.h"

namespace prowl {

/// Keeps its memory from one flood to the next, and no flood sees the one before.
class FloodGuide final : public Guide {
 public:
  /// Whether it can suit any part of a layer.
  static bool may_suit(const Grid& grid, const CostFloor& floor) {
    return !grid.topology().is_shifted() && !floor.is_even();
  }
  /// Whether so much of the ground between two cells is rough that a flood would save time.
  static bool suits(Ground& ground, Cell start, Cell end);

  /// Floods until it is past an end or the request's limit on cost, and gives how many visits to
  /// tiles that took. The map's lines must not be shifted, and the mover must fit at the start.
  std::uint64_t flood(Ground& ground, const RouteRequest& request, std::uint64_t max_visits);

  Cost least_to(Cell cell) override;
  bool is_quick() const override { return true; }

 private:
  /// A cost that was divided by `tick_`, and rounded down.
  using Ticks = std::int64_t;

  struct Tile {
    TileLines columns{};
    /// The top, bottom, left and right lines, as the neighbours know them.
    std::array<TileLine, 4> sides{};
    Ticks since = 0;  // the queue's floor when it was made
    Ticks base = 0;   // the cost that full credit stands for
    Ticks key = 0;    // in the queue, while any side is new
    Cell corner;
    std::uint32_t older = 0;  // knows the cells that have full credit
    std::uint16_t terrain = 0;
    std::uint8_t new_sides = 0;  // a bit for each
  };
  /// Only the tiles that were visited lately have one.
  struct TileTerrain {
    TileSteps by_rows;
    TileSteps by_columns;
    std::uint32_t place = 0;
  };

  // Cells here are relative to the grid's origin.

  void begin(Ground& ground, const RouteRequest& request);
  void set_prices();
  Ticks walk(int across, int down) const;
  /// No path from an area to an end costs less.
  Ticks rest_from(Cell first, Cell last, Cell on_level) const;
  Ticks rest_from(Cell cell) const { return rest_from(cell, cell, cell); }
  /// Of the cheapest path that the flood has found to a cell.
  Ticks ticks_to(Cell cell) const;

  std::uint32_t place_of(Cell cell) const;
  /// Ready to take credit. Other tiles may move.
  Tile& tile_at(std::uint32_t place, Cell corner);
  void renew(std::uint32_t place, Cell corner);
  void enqueue(Tile& tile, std::uint32_t place, unsigned sides, Ticks key);
  void offer(Cell cell, Ticks ticks);

  void add_walls(Cell corner, TileLines& rows);
  void read_terrain(Cell corner, TileTerrain& terrain);
  void visit(std::uint32_t place);
  template <int Side>
  void share(std::uint32_t place, TileLine line);
  void follow_links(Cell corner);
  void follow_links_from(Cell cell);

  Ground* ground_ = nullptr;
  Cell origin_;
  Rect map_;
  const Stitching* stitching_ = nullptr;
  bool is_stitched_ = false;
  Rect goal_;  // around the ends, after stitching
  Cost tick_ = 1;
  std::array<std::int16_t, kMaxTerrains> prices_{};  // of a straight step
  std::uint16_t slant_ = 0;                          // what a diagonal adds, in 128ths
  Ticks straight_ = 0;                               // as the estimate takes them
  Ticks diagonal_ = 0;
  Ticks horizon_ = 0;  // each cell has its cost, unless no path through it costs less than this

  std::uint32_t pitch_ = 0;
  std::vector<std::uint32_t> numbers_;  // by place: of its latest tile, or 0
  std::vector<Tile> tiles_;
  std::vector<TileTerrain> terrains_;  // a ring
  std::size_t terrains_read_ = 0;
  BucketQueue<std::uint32_t> queue_;  // of places
};

}  // namespace prowl
