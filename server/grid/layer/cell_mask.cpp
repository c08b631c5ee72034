#include "grid/layer/cell_mask.h"

#include "grid/rects.h"

namespace prowl {

ChunkBits transposed(ChunkBits bits) {
  for (unsigned place = 0; place < kChunkBits; ++place) {
    const unsigned half = 1U << place;
    for (unsigned i = 0; i < kChunkSide; i = (i + half + 1) & ~half) {
      const Lanes swapped = ((bits[i] >> half) ^ bits[i + half]) & kLowHalves[place];
      bits[i] ^= swapped << half;
      bits[i + half] ^= swapped;
    }
  }
  return bits;
}

void CellMask::add(const Rect& area) {
  const auto part = overlap(area, kWindow);
  if (!part) return;
  for (int y = part->origin.y; y <= part->last().y; ++y) add_run(y, part->origin.x, part->width);
}

CellMask& CellMask::operator|=(const CellMask& other) {
  for (std::size_t i = 0; i < rows_.size(); ++i) rows_[i] |= other.rows_[i];
  return *this;
}

CellMask& CellMask::operator&=(const CellMask& other) {
  for (std::size_t i = 0; i < rows_.size(); ++i) rows_[i] &= other.rows_[i];
  return *this;
}

CellMask& CellMask::operator-=(const CellMask& other) {
  for (std::size_t i = 0; i < rows_.size(); ++i) rows_[i] &= ~other.rows_[i];
  return *this;
}

CellMask CellMask::transposed() const {
  ChunkBits inside;
  for (int y = 0; y < kChunkSide; ++y) inside[y] = word(y);
  inside = prowl::transposed(inside);
  CellMask mirror;
  const auto copy = [&](Cell cell) {
    mirror.row(cell.x) |= Row{word(cell.y, cell.x) & 1U} << (cell.y - kWindow.origin.x);
  };
  for (int x = 0; x < kChunkSide; ++x) mirror.row(x) = Row{inside[x]} << -kWindow.origin.x;
  for (int i = -1; i <= kChunkSide; ++i) {
    for (const int rim : {-1, kChunkSide}) {
      copy({i, rim});
      copy({rim, i});
    }
  }
  return mirror;
}

std::array<Cell, 2> ChunkFrame::offsets(Direction direction) const {
  const Cell next = corner_ + Cell{1, 1};
  return {topology_.neighbor(corner_, direction) - corner_,
          topology_.neighbor(next, direction) - next};
}

CellMask ChunkFrame::beside(const CellMask& mask, Direction direction) const {
  using Row = CellMask::Row;
  constexpr Row kEvenColumns = (Row{kLowHalves[0]} << 64U) | kLowHalves[0];
  const auto by_line = offsets(direction);
  CellMask found;
  for (int y = CellMask::kWindow.origin.y + 2; y <= CellMask::kWindow.last().y - 2; ++y) {
    const auto moved = [&](Cell offset) {
      const Row row = mask.row(y + offset.y);
      return offset.x < 0 ? row << -offset.x : row >> offset.x;
    };
    found.row(y) = topology_.shifts_columns()
                       ? (moved(by_line[0]) & kEvenColumns) | (moved(by_line[1]) & ~kEvenColumns)
                       : moved(by_line[y & 1]);
  }
  return found;
}

ChunkBits ChunkFrame::bits_beside(const CellMask& mask, Direction direction) const {
  const auto by_line = offsets(direction);
  ChunkBits found;
  for (int y = 0; y < kChunkSide; ++y) {
    const auto moved = [&](Cell offset) { return mask.word(y + offset.y, offset.x); };
    found[y] = topology_.shifts_columns()
                   ? (moved(by_line[0]) & kLowHalves[0]) | (moved(by_line[1]) & ~kLowHalves[0])
                   : moved(by_line[y & 1]);
  }
  return found;
}

ChunkBits ChunkFrame::bits_near(const CellMask& mask) const {
  ChunkBits found;
  for (int y = 0; y < kChunkSide; ++y) found[y] = mask.word(y);
  for (const Direction direction : topology_.neighbors()) {
    const ChunkBits bits = bits_beside(mask, direction);
    for (int y = 0; y < kChunkSide; ++y) found[y] |= bits[y];
  }
  return found;
}

}  // namespace prowl
