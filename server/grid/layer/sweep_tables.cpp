#include "grid/layer/sweep_tables.h"

#include <algorithm>

namespace prowl {
namespace {

Lanes reversed(Lanes bits) {
  for (unsigned place = 0; place < 3; ++place) {
    const unsigned half = 1U << place;
    bits = ((bits & kLowHalves[place]) << half) | ((bits >> half) & kLowHalves[place]);
  }
  return __builtin_bswap64(bits);
}

/// Bit `b` of word `w` becomes what was bit `b` of word `w + b`.
ChunkBits sheared(ChunkBits square) {
  for (unsigned place = 0; place < kChunkBits; ++place) {
    ChunkBits moved;
    std::ranges::rotate_copy(square, square.begin() + (1U << place), moved.begin());
    for (int i = 0; i < kChunkSide; ++i) {
      square[i] = (square[i] & kLowHalves[place]) | (moved[i] & ~kLowHalves[place]);
    }
  }
  return square;
}

/// The open cells across all lanes of a chunk at one place along an axis, and those beside them.
struct Slice {
  Lanes before = 0;
  Lanes here = 0;
  Lanes after = 0;
  Lanes stops = 0;
};

/// The slices of a chunk, and one more at each end.
using Slices = std::array<Slice, kChunkSide + 2>;

Slices read_slices(const CellMask& open, const ChunkBits& stops) {
  Slices slices;
  for (int y = -1; y <= kChunkSide; ++y) {
    slices[y + 1] = {open.word(y, -1), open.word(y), open.word(y, 1)};
  }
  for (int y = 0; y < kChunkSide; ++y) slices[y + 1].stops = stops[y];
  return slices;
}

Slices mirrored(Slices slices, bool along, bool across) {
  if (along) std::ranges::reverse(slices);
  if (!across) return slices;
  for (Slice& slice : slices) {
    slice = {reversed(slice.after), reversed(slice.here), reversed(slice.before),
             slice.stops == 0 ? 0 : reversed(slice.stops)};
  }
  return slices;
}

bool cuts_corners(DiagonalRule rule) {
  return rule == DiagonalRule::one_wall || rule == DiagonalRule::always;
}

/// A path that cannot cut corners turns level with the first open cell after a wall. One that can
/// turns a cell sooner.
Lanes turns_of_scans(DiagonalRule rule, const Slice& last, const Slice& now, const Slice& next) {
  const auto openings = [](const Slice& walls, const Slice& gaps) {
    return (~walls.before & gaps.before) | (~walls.after & gaps.after);
  };
  if (!cuts_corners(rule)) return now.here & openings(last, now);
  return now.here & openings(now, next) & (rule == DiagonalRule::always ? ~Lanes{0} : next.here);
}

Lanes steps_onward(DiagonalRule rule, const Slice& now, const Slice& next) {
  switch (rule) {
    case DiagonalRule::never: return now.after;
    case DiagonalRule::strict: return next.after & next.here & now.after;
    case DiagonalRule::one_wall: return next.after & (next.here | now.after);
    default: return next.after;
  }
}

void fill_scans(const Slices& slices, DiagonalRule rule, int axis, SweepTable& table) {
  ChunkBits stops;
  ChunkBits find;
  ChunkBits pass;
  SweepTable::Scans onward{0, slices.back().here};
  for (int i = kChunkSide; i-- > 0;) {
    const Slice& now = slices[i + 1];
    find[i] = onward.find & ~now.stops;
    pass[i] = onward.pass & ~now.stops;
    const Lanes turns = now.stops | turns_of_scans(rule, slices[i], now, slices[i + 2]);
    stops[i] = turns | ~now.here;
    onward = {turns | (onward.find & ~stops[i]), onward.pass & ~stops[i]};
  }
  table.entering[axis] = onward;
  table.stops[axis] = transposed(stops);
  if (rule != DiagonalRule::never) {
    find = sheared(find);
    pass = sheared(pass);
  }
  for (int i = 0; i < kChunkSide; ++i) {
    table.tracks[axis == 0 ? i : -i & (kChunkSide - 1)].scans[axis] = {find[i], pass[i]};
  }
}

void fill_steps(const Slices& columns, DiagonalRule rule, SweepTable& table) {
  ChunkBits ends;
  ChunkBits turns;
  for (int x = 0; x < kChunkSide; ++x) {
    const auto [last, now, next] = std::array{columns[x], columns[x + 1], columns[x + 2]};
    ends[x] = now.stops | ~steps_onward(rule, now, next);
    turns[x] = now.stops;
    if (cuts_corners(rule)) turns[x] |= (~last.here & last.after) | (~now.before & next.before);
  }
  if (rule != DiagonalRule::never) {
    ends = sheared(ends);
    if (turns != ChunkBits{}) turns = sheared(turns);
  }
  for (int i = 0; i < kChunkSide; ++i) {
    table.tracks[i].ends = ends[i];
    table.tracks[i].turns = turns[i];
  }
}

}  // namespace

void fill_sweep_tables(const CellMask& open, const ChunkBits& stops, DiagonalRule rule,
                       SweepTables& tables) {
  const Slices along_x = read_slices(open.transposed(), transposed(stops));
  const Slices along_y = read_slices(open, stops);
  for (Quadrant quadrant = 0; quadrant < tables.size(); ++quadrant) {
    const bool flips_x = (quadrant & 1U) != 0;
    const bool flips_y = (quadrant & 2U) != 0;
    const Slices slices = mirrored(along_x, flips_x, flips_y);
    fill_steps(slices, rule, tables[quadrant]);
    fill_scans(slices, rule, 0, tables[quadrant]);
    if (rule != DiagonalRule::never) {
      fill_scans(mirrored(along_y, flips_y, flips_x), rule, 1, tables[quadrant]);
    }
  }
}

}  // namespace prowl
