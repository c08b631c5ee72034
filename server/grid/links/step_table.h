#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "grid/chunks.h"
#include "grid/cost.h"
#include "grid/count_bits.h"
#include "grid/spec.h"

namespace prowl {

/// An enabled link, taken in one direction, or a further way across a border (see borders.h).
struct LinkStep {
  Cell from;
  Cell to;
  Cost cost = 0;            ///< Unless it has a `length`. `MoverGrid::cost_of` has either.
  std::uint64_t limit = 0;  ///< A hash of those that it is limited to, or 0 if it is for all.
  Cost length = 0;          ///< Across a border, it costs so many straight steps on `terrain`.
  std::uint32_t link = 0;   ///< For `Grid::link_of`. It is higher for a link that was added later.
  std::int16_t size = 0;    ///< Of the only movers that it is for, or 0 if it is for any.
  TerrainId terrain = 0;
  bool is_slanting = false;  ///< Then the body passes over cells that it covers at neither end.

  bool suits_size(int of_mover) const { return size == 0 || size == of_mover; }
  /// Across a border, for a mover that pays this on `terrain`.
  Cost cost_at(const StepCosts& costs) const {
    return std::clamp(multiply(length, costs.straight), to_cost(Link::kMinCost),
                      to_cost(Link::kMaxCost));
  }

  friend bool operator==(const LinkStep&, const LinkStep&) = default;
};

/// Sorts steps by their starts, and those of one cell as `StepTable::from` has them.
inline constexpr auto kByStart = [](const LinkStep& a, const LinkStep& b) {
  return std::tie(a.from, a.link, a.size, a.to, a.cost, a.length, a.terrain, a.limit) <
         std::tie(b.from, b.link, b.size, b.to, b.cost, b.length, b.terrain, b.limit);
};

template <class T>
void sort_each_once(std::vector<T>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

/// A cell of a border where a search may go on as if the two levels were one map. It, the two
/// beside it and the three across have one terrain, and steps among them cost what they would
/// there. No other link leads to it.
struct OpenBorder {
  Cell across;
  Cell heading;

  friend bool operator==(const OpenBorder&, const OpenBorder&) = default;
};

/// Steps by the cells where they begin and end. A copy costs nothing, and shares with the original
/// each cell's steps until it changes them. Its functions take any cell.
class StepTable {
 public:
  explicit StepTable(const Rect& bounds) : bounds_(bounds), chunks_(bounds) {}

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }

  /// In the order of their links.
  std::span<const LinkStep> from(Cell cell) const {
    const End* const end = find_end(cell);
    return end != nullptr ? end->from() : std::span<const LinkStep>();
  }
  /// By where they come from, and then by cost or length.
  std::span<const LinkStep> into(Cell cell) const {
    const End* const end = find_end(cell);
    return end != nullptr ? end->into() : std::span<const LinkStep>();
  }
  /// Null for any other cell.
  const OpenBorder* open_border_at(Cell cell) const {
    const End* const end = find_end(cell);
    return end != nullptr && end->open_border ? &*end->open_border : nullptr;
  }

  /// Calls `visit(cell)` once for each cell of an area where a step begins or ends. With a `size`,
  /// only the steps that suit it count.
  template <class Visit>
  void for_each_end(const Rect& area, Visit visit, int size = 0) const {
    if (empty() || !overlap(area, bounds_)) return;
    const std::uint32_t sizes = size == 0 ? ~0U : 1U | (1U << size);
    chunks_under(bounds_, area).for_each([&](Cell place) {
      const Chunk& chunk = chunks_[place];
      const int left = corner_of(bounds_, place).x;
      const int first = chunk.before[std::max(area.origin.x - left, 0)];
      const int last = chunk.before[std::min(area.last().x - left + 1, kChunkSide)];
      for (int i = first; i < last; ++i) {
        const Entry& entry = chunk.entries[i];
        if (area.contains(entry.cell) && (entry.sizes & sizes) != 0) visit(entry.cell);
      }
    });
  }
  /// Calls `visit(step)` for each step, or with a `size` for each that suits it.
  template <class Visit>
  void for_each(Visit visit, int size = 0) const {
    const auto visit_cell = [&](Cell cell) {
      for (const LinkStep& step : from(cell)) {
        if (size == 0 || step.suits_size(size)) visit(step);
      }
    };
    for_each_end(bounds_, visit_cell, size);
  }

  // These take another table of the same map, and cost what the two do not share.

  /// In rising order. Any other cell has the same steps in both.
  std::vector<Cell> cells_apart_from(const StepTable& other) const;
  /// The steps that the other table does not have at the same cost, for the same movers.
  std::vector<LinkStep> steps_not_in(const StepTable& other) const;

  /// It must have each of the `removed`.
  void change(std::vector<LinkStep> removed, std::vector<LinkStep> added);
  /// A cell loses it with its last step.
  void set_open_border(Cell cell, const std::optional<OpenBorder>& border);

 private:
  struct End {
    std::vector<LinkStep> steps;  // those from it, and then those into it
    std::size_t outward = 0;
    std::optional<OpenBorder> open_border;

    std::span<const LinkStep> from() const { return std::span(steps).first(outward); }
    std::span<const LinkStep> into() const { return std::span(steps).subspan(outward); }
  };
  struct Entry {
    Cell cell;
    std::uint32_t sizes = 0;  // a bit for the `size` of each step
    std::shared_ptr<const End> end;
  };
  struct Chunk {
    std::array<std::uint64_t, kChunkSide> columns{};     // a bit for each entry
    std::array<std::uint16_t, kChunkSide + 1> before{};  // the entries left of each column
    std::vector<Entry> entries;                          // column by column

    /// Of the entry of a cell relative to the grid's origin, or else of the next.
    std::size_t place_of(Cell local) const {
      const int x = local.x & (kChunkSide - 1);
      return before[x] + count_bits(columns[x] & (bit_of(local) - 1));
    }
    bool has(Cell local) const {
      return (columns[local.x & (kChunkSide - 1)] & bit_of(local)) != 0;
    }
  };

  static std::uint64_t bit_of(Cell local) {
    return std::uint64_t{1} << (local.y & (kChunkSide - 1));
  }
  const End* find_end(Cell cell) const {
    if (empty() || !bounds_.contains(cell)) return nullptr;
    const Cell local = cell - bounds_.origin;
    const Chunk& chunk = chunks_[chunk_of(local)];
    return chunk.has(local) ? chunk.entries[chunk.place_of(local)].end.get() : nullptr;
  }
  void put(Cell cell, End end);

  Rect bounds_;
  ChunkTable<Chunk> chunks_;
  std::size_t size_ = 0;
};

}  // namespace prowl
