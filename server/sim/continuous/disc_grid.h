#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/rects.h"
#include "sim/spatial/plane.h"
#include "sim/state/agenda.h"

namespace prowl {

/// What others can expect of a body.
enum class Stance : std::uint8_t {
  idle,      ///< It gives way to one who leans on it.
  going,     ///< It goes round others.
  slipping,  ///< It has been held up, so it and those who come the other way squeeze past.
  settled,   ///< It is where it wants to be, and moves only to undo an overlap.
  waiting,   ///< The same, in a queue. Only those who come the other way squeeze past it.
  firm,      ///< Nothing moves it.
};

struct Disc {
  Vec2 centre;
  float radius = 0;
  std::uint32_t index = 0;
  Stance stance = Stance::idle;
  std::int8_t facing_x = 0;  ///< In hundredths.
  std::int8_t facing_y = 0;
  bool is_jostled = false;

  Vec2 facing() const { return {facing_x * 0.01, facing_y * 0.01}; }
};

/// The bodies that are due, as they stood at the start of a tick, sorted into small squares. Only
/// the tiles of the map that have some take any time, and threads sort those apart.
class DiscGrid {
 public:
  static constexpr double kSquareSide = 2;
  /// A disc of up to this radius is listed only in the square of its centre.
  static constexpr double kSmallRadius = 0.5;

  explicit DiscGrid(const Rect& bounds);

  static Rect squares_around(Vec2 centre, double reach) {
    return rect_between(cell_under((centre - Vec2{reach, reach}) * (1 / kSquareSide)),
                        cell_under((centre + Vec2{reach, reach}) * (1 / kSquareSide)));
  }

  void begin(std::size_t bodies);
  /// In order, from the thread that has the body's batch.
  void add(const Disc& disc);
  void sort(const Agenda& agenda, ParallelFor& parallel);

  const Disc& disc(std::size_t index) const { return discs_[index]; }
  /// Those of a square, and of the next in its row unless that is past `last_x` or in another
  /// tile. It advances `square` past them.
  std::span<const Disc> take_row(Cell& square, int last_x) const {
    const Cell local = square - first_square_;
    const int count = square.x < last_x && (local.x & kTileMask) != kTileMask ? 2 : 1;
    square.x += count;
    const std::uint32_t* const start = start_of(local);
    return {sorted_.data() + start[0], sorted_.data() + start[count]};
  }
  /// Starts to fetch where those around a point are listed.
  void prefetch(Vec2 point) const;
  /// Starts to fetch those around a body that comes a little after this one, once that is done.
  void prefetch_after(std::size_t index) const;

 private:
  static constexpr int kTileBits = 4;
  static constexpr int kTileMask = (1 << kTileBits) - 1;
  static constexpr std::size_t kSquaresPerTile = std::size_t{1} << (2 * kTileBits);

  struct Entry {
    std::uint32_t index;
    std::uint32_t square;  // numbered tile by tile
  };
  struct alignas(64) Batch {
    std::vector<Entry> entries;
  };
  struct Tile {
    std::uint32_t number = 0;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
  };
  using Starts = std::array<std::uint32_t, kSquaresPerTile + 2>;

  std::uint32_t number_of(Cell local) const {
    const int tile = ((local.y >> kTileBits) * tiles_across_) + (local.x >> kTileBits);
    return (tile << (2 * kTileBits)) | ((local.y & kTileMask) << kTileBits) | (local.x & kTileMask);
  }
  const std::uint32_t* start_of(Cell local) const {
    const std::uint32_t number = number_of(local);
    return &starts_[slots_[number / kSquaresPerTile]][number % kSquaresPerTile];
  }
  Cell first_square_near(Vec2 point) const;
  void sort_tile(std::size_t slot);

  Cell first_square_;
  int tiles_across_ = 0;
  std::vector<Disc> discs_;  // by body
  std::vector<Batch> batches_;
  std::vector<std::uint32_t> slots_;  // by tile; the first slot stays empty
  std::vector<Tile> tiles_;           // by slot
  std::vector<Starts> starts_;        // by slot
  std::vector<Entry> by_tile_;
  std::vector<Disc> sorted_;
};

}  // namespace prowl
