#include "grid/layer/layer_chunk.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

#include "grid/mover.h"
#include "grid/moves.h"
#include "grid/rects.h"

namespace prowl {
namespace {

using ByDirection = std::array<ChunkBits, 8>;
using EdgeMasks = std::array<CellMask, 8>;

/// Calls `visit(value, x, length)` for each run of equal bytes.
template <class Byte, class Visit>
void for_each_run(std::span<const Byte> bytes, Visit visit) {
  const int size = static_cast<int>(bytes.size());
  for (int begin = 0, end = 0; begin < size; begin = end) {
    const std::uint64_t same = std::bit_cast<std::uint8_t>(bytes[begin]) * 0x0101'0101'0101'0101U;
    for (std::uint64_t word = same; end + 8 <= size && word == same;) {
      std::memcpy(&word, &bytes[end], sizeof word);
      end += std::countr_zero(word ^ same) / 8;
    }
    while (end < size && bytes[end] == bytes[begin]) ++end;
    visit(bytes[begin], begin, end - begin);
  }
}

/// Bit d of each cell's byte comes from plane d.
void interleave(const ByDirection& planes, ChunkArray<Directions>& cells) {
  for (int y = 0; y < kChunkSide; ++y) {
    std::array<Lanes, 8> words;
    for (Direction d = 0; d < 8; ++d) words[d] = planes[d][y];
    // This transposes each 8 by 8 block of bits. Byte b of word w is then cell 8b + w.
    for (unsigned place = 0; place < 3; ++place) {
      const unsigned half = 1U << place;
      for (unsigned i = 0; i < 8; i = (i + half + 1) & ~half) {
        const Lanes swapped = ((words[i] >> half) ^ words[i + half]) & kLowHalves[place];
        words[i] ^= swapped << half;
        words[i + half] ^= swapped;
      }
    }
    const auto bytes = std::bit_cast<std::array<Directions, kChunkSide>>(words);
    Directions* const row = &cells[slot_of({0, y})];
#pragma GCC unroll 64
    for (int x = 0; x < kChunkSide; ++x) row[x] = bytes[((x % 8) * 8) + (x / 8)];
  }
}

class ChunkDeriver {
 public:
  ChunkDeriver(const MoverGrid& mover, Cell chunk, LayerChunk& made)
      : mover_(mover),
        grid_(mover.grid()),
        frame_(grid_.topology(), corner_of(grid_.bounds(), chunk)),
        made_(made) {}

  void run(const Obstacles& obstacles, bool for_jumps) {
    read_cells();
    if (!obstacles.walls.empty()) fits_ -= mask_of(obstacles.walls, 0);
    if (mover_.size() > 1) fit_body();
    for (int y = 0; y < kChunkSide; ++y) made_.fits[y] = fits_.word(y);
    for (const Direction d : grid_.topology().neighbors()) open_[d] = frame_.bits_beside(fits_, d);
    find_moves();
    if (!for_jumps) return;
    find_stops(obstacles.tolls);
    fill_tables();
  }

 private:
  struct Priced {
    StepCosts costs;
    CellMask cells;
  };

  CellMask mask_of(std::span<const Rect> areas, int margin) const {
    CellMask mask;
    for (const Rect& area : areas) {
      mask.add(grown({area.origin - frame_.corner(), area.width, area.height}, margin));
    }
    return mask;
  }

  CellMask& cells_costing(const StepCosts& costs) {
    for (Priced& priced : prices_) {
      if (priced.costs.straight == costs.straight) return priced.cells;
    }
    return prices_.emplace_back(Priced{costs, {}}).cells;
  }

  void read_cells() {
    const Cell corner = frame_.corner();
    const Rect wanted =
        grown({corner, kChunkSide, kChunkSide}, layer_margin(grid_.topology(), mover_.size()));
    const Rect window{corner + CellMask::kWindow.origin, CellMask::kWindow.width,
                      CellMask::kWindow.height};
    made_.terrains.reset();
    grid_.for_each_row(
        *overlap(*overlap(wanted, window), grid_.bounds()),
        [&](Cell first, std::span<const TerrainId> terrain, std::span<const Directions> closed) {
          const Cell at = first - corner;
          for_each_run(terrain, [&](TerrainId id, int x, int length) {
            made_.terrains[id] = true;
            if (!mover_.can_enter(id)) return;
            made_.sample = id;
            cells_costing(mover_.costs_of(id)).add_run(at.y, at.x + x, length);
          });
          if (!grid_.has_closed_edges()) return;
          for_each_run(closed, [&](Directions edges, int x, int length) {
            if (!edges.empty() && !closed_) closed_ = std::make_unique<EdgeMasks>();
            for (const Direction edge : edges) (*closed_)[edge].add_run(at.y, at.x + x, length);
          });
        });
    for (const Priced& priced : prices_) fits_ |= priced.cells;
    made_.has_even_costs = prices_.size() <= 1;
  }

  /// Applies `join` to the masks seen from each cell of a body of size 2. A body one size larger is
  /// made of such bodies, one on each of the smaller one's cells.
  template <class Join>
  void over_small_body(CellMask& mask, Join join) const {
    if (grid_.topology().shape() == Shape::hex) {
      const CellMask centres = mask;
      for (const Direction d : grid_.topology().edges()) join(mask, frame_.beside(centres, d));
    } else {
      for (const Direction d : {0U, 2U}) join(mask, frame_.beside(mask, d));
    }
  }

  /// The anchors of the bodies of size 2 that have a walled edge inside.
  CellMask astride_walls() const {
    const auto walled = [&](Direction edge) {
      CellMask cells = frame_.beside((*closed_)[opposite(edge)], edge);
      return cells &= (*closed_)[edge];
    };
    CellMask anchors;
    if (grid_.topology().shape() == Shape::hex) {
      const JumpRules& rules = grid_.jump_rules();
      for (const Direction d : grid_.topology().edges()) {
        anchors |= walled(d);
        anchors |= frame_.beside(walled(rules.sides(rules.sides(d)[1])[1]), d);
      }
      return anchors;
    }
    for (const Direction d : {0U, 2U}) (anchors |= walled(d)) |= frame_.beside(walled(d), 2 - d);
    return anchors;
  }

  void fit_body() {
    for (int size = 2; size <= mover_.size(); ++size) {
      over_small_body(fits_, [](CellMask& all, const CellMask& part) { all &= part; });
      if (!closed_) continue;
      if (size == 2) fits_ -= astride_walls();
      for (const Direction edge : grid_.topology().edges()) {
        over_small_body((*closed_)[edge], [](CellMask& any, const CellMask& part) { any |= part; });
      }
    }
  }

  void write_steps(const EdgeMasks* closed, ChunkArray<Directions>& cells) const {
    const Topology& topology = grid_.topology();
    std::array<std::array<ChunkBits, 2>, 8> beyond;  // by the first edge, then by the side
    for (const Direction first : closed != nullptr ? topology.edges() : Directions{}) {
      beyond[first] = {frame_.bits_beside((*closed)[turned(first, -2)], first),
                       frame_.bits_beside((*closed)[turned(first, 2)], first)};
    }
    ByDirection planes;
    for (int y = 0; y < kChunkSide; ++y) {
      const auto steps = legal_steps<Lanes>(
          topology, grid_.diagonals().rule, [&](Direction d) { return open_[d][y]; },
          [&](Direction edge) { return closed != nullptr ? (*closed)[edge].word(y) : 0; },
          [&](Direction first, Direction edge) {
            return closed != nullptr ? beyond[first][edge == turned(first, 2) ? 1 : 0][y] : 0;
          });
      for (Direction d = 0; d < 8; ++d) planes[d][y] = steps[d] & made_.fits[y];
    }
    interleave(planes, cells);
  }

  // A step in is a step out on the map whose one-way edges are all turned round.
  void find_moves() {
    write_steps(closed_.get(), made_.moves);
    made_.entries.reset();
    if (!closed_) return;
    const auto turned_round = std::make_unique<EdgeMasks>();
    for (const Direction edge : grid_.topology().edges()) {
      (*turned_round)[edge] = frame_.beside((*closed_)[opposite(edge)], edge);
    }
    auto entries = std::make_shared<ChunkArray<Directions>>();
    write_steps(turned_round.get(), *entries);
    made_.entries = std::move(entries);
  }

  void find_stops(std::span<const Rect> tolls) {
    made_.rough = {};
    const auto add_rough = [&](const ChunkBits& near, const CellMask& among) {
      for (int y = 0; y < kChunkSide; ++y)
        made_.rough[y] |= near[y] & among.word(y) & made_.fits[y];
    };
    for (const Priced& priced : made_.has_even_costs ? std::span<Priced>() : prices_) {
      CellMask others = fits_;
      add_rough(frame_.bits_near(others -= priced.cells), priced.cells);
    }
    if (closed_ || !tolls.empty()) {
      CellMask odd = mask_of(tolls, 0);
      for (const Direction edge : closed_ ? grid_.topology().edges() : Directions{}) {
        odd |= (*closed_)[edge];
      }
      add_rough(frame_.bits_near(odd), fits_);
    }
    ChunkBits ends{};
    mover_.for_each_link_end({frame_.corner(), kChunkSide, kChunkSide}, [&](Cell end) {
      const auto [x, y] = end - frame_.corner();
      ends[y] |= (Lanes{1} << x) & made_.fits[y];
      made_.has_links = true;
    });
    if (made_.has_links) made_.link_ends = std::make_shared<const ChunkBits>(ends);
    for (int y = 0; y < kChunkSide; ++y) made_.stops[y] = made_.rough[y] | ends[y];
    made_.has_stops = std::ranges::any_of(made_.stops, [](Lanes row) { return row != 0; });
  }

  void fill_tables() {
    if (!grid_.topology().is_shifted()) {
      return fill_sweep_tables(fits_, made_.stops, grid_.diagonals().rule,
                               std::get<SweepTables>(made_.tables));
    }
    const JumpRules& rules = grid_.jump_rules();
    ChunkArray<Directions> open;
    if (rules.looks_behind()) interleave(open_, open);
    fill_scan_tables(frame_, rules, made_.moves, rules.looks_behind() ? open : made_.moves,
                     made_.stops, made_.tables.emplace<ScanTables>());
  }

  const MoverGrid& mover_;
  const Grid& grid_;
  ChunkFrame frame_;
  LayerChunk& made_;
  std::vector<Priced> prices_;
  CellMask fits_;
  std::unique_ptr<EdgeMasks> closed_;  // null if no edge is
  ByDirection open_{};
};

}  // namespace

int layer_margin(const Topology& topology, int size) { return size * topology.step_reach(); }

void derive_chunk(const MoverGrid& mover, Cell chunk, const Obstacles& obstacles, bool for_jumps,
                  LayerChunk& made) {
  ChunkDeriver(mover, chunk, made).run(obstacles, for_jumps);
}

}  // namespace prowl
