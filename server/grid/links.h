#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "grid/cost.h"
#include "grid/spec.h"

namespace prowl {

class Grid;

/// An enabled link, taken in one direction, or a further way across a border (see borders.h).
struct LinkStep {
  Cell from;
  Cell to;
  Cost cost = 0;            ///< On foot. `MoverGrid::cost_of` has any mover's.
  std::uint64_t limit = 0;  ///< A hash of those that it is limited to, or 0 if it is for all.
  Cost length = 0;          ///< Across a border, it costs so many straight steps on `terrain`.
  std::uint32_t link = 0;   ///< Its place in the grid's list.
  std::int16_t size = 0;    ///< Of the only movers that it is for, or 0 if it is for any.
  TerrainId terrain = 0;
  bool is_slanting = false;  ///< Then the body passes over cells that it covers at neither end.

  bool suits_size(int of_mover) const { return size == 0 || size == of_mover; }
  /// Across a border, for a mover that pays this on `terrain`.
  Cost cost_at(const StepCosts& costs) const {
    return std::clamp(multiply(length, costs.straight), to_cost(Link::kMinCost),
                      to_cost(Link::kMaxCost));
  }
};

/// A cell of a border where a search may go on as if the two levels were one map. It, the two
/// beside it and the three across have one terrain, and steps among them cost what they would
/// there. No other link leads to it.
struct OpenBorder {
  Cell across;
  Cell heading;
};

/// The names that open limited links. Tags are in lower case, since their case does not count.
struct Passes {
  std::set<std::string> tags;
  std::set<std::string> factions;

  bool empty() const { return tags.empty() && factions.empty(); }
  /// Takes a link that is limited.
  bool open(const Link& link) const;

  friend bool operator==(const Passes&, const Passes&) = default;
};

/// A grid's links, indexed by their ends. Revisions share one table until an edit changes a link,
/// or a cell near a border.
class LinkTable {
 public:
  /// It reads the levels, cells and edges of the grid.
  LinkTable(std::vector<Link> links, const Grid& grid);
  /// The same, and quicker, where only the cells and edges of some areas have changed.
  LinkTable(const LinkTable& earlier, const Grid& grid, std::span<const Rect> changed);

  std::span<const Link> all() const { return links_; }
  std::span<const LinkStep> steps() const { return by_from_; }
  std::uint64_t content_hash() const { return hash_; }
  /// All that some link is limited to, whether or not that is enabled.
  const Passes& passes() const { return passes_; }
  bool has_borders() const { return has_borders_; }

  /// In the order of `all()`.
  std::span<const LinkStep> from(Cell cell) const { return steps_at(by_from_, cell, &End::from); }
  /// By where they come from, and then by cost.
  std::span<const LinkStep> into(Cell cell) const { return steps_at(by_to_, cell, &End::into); }
  /// Null for any other cell.
  const OpenBorder* open_border_at(Cell cell) const {
    const End* const end = find_end(cell);
    return end != nullptr && end->open_border != 0 ? &open_borders_[end->open_border - 1] : nullptr;
  }

  /// Calls `visit(cell)` for each end of a step that is in an area, with repeats. With a
  /// `size`, only the steps that suit it count.
  template <class Visit>
  void for_each_end(const Rect& area, Visit visit, int size = 0) const {
    const auto look = [&](std::span<const LinkStep> steps, Cell LinkStep::* end) {
      constexpr std::ptrdiff_t kLongColumn = 16;  // as along a border, and worth a binary search
      auto step = std::ranges::lower_bound(steps, area.origin, {}, end);
      while (step != steps.end() && ((*step).*end).x <= area.last().x) {
        const Cell cell = (*step).*end;
        if (area.contains(cell)) {
          if (size == 0 || step->suits_size(size)) visit(cell);
        } else if (steps.end() - step > kLongColumn && (step[kLongColumn].*end).x == cell.x) {
          const Cell next{cell.y < area.origin.y ? cell.x : cell.x + 1, area.origin.y};
          step = std::ranges::lower_bound(step, steps.end(), next, {}, end);
          continue;
        }
        ++step;
      }
    };
    look(by_from_, &LinkStep::from);
    look(by_to_, &LinkStep::to);
  }

  /// The steps that the other table does not have at the same cost, for the same movers.
  std::vector<LinkStep> steps_not_in(const LinkTable& other) const;

 private:
  struct Run {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };
  /// A cell where steps begin or end.
  struct End {
    Cell cell;
    Run from;
    Run into;
    std::uint32_t open_border = 0;  // one more than its place, or 0

    bool is_unused() const { return from.count == 0 && into.count == 0; }
  };

  std::size_t bucket_of(Cell cell) const {
    const std::uint32_t mixed = (static_cast<std::uint32_t>(cell.x) * 0x9e37'79b1U) +
                                (static_cast<std::uint32_t>(cell.y) * 0x85eb'ca6bU);
    return (std::uint64_t{mixed} * has_end_.size()) >> 32U;
  }
  /// Of the cell's entry, or else of the unused one that it would take.
  std::size_t slot_for(Cell cell) const;
  const End* find_end(Cell cell) const {
    if (ends_.empty() || !has_end_[bucket_of(cell)]) return nullptr;
    return &ends_[slot_for(cell)];
  }
  std::span<const LinkStep> steps_at(std::span<const LinkStep> steps, Cell cell,
                                     Run End::* run) const {
    const End* const end = find_end(cell);
    return end != nullptr ? steps.subspan((end->*run).first, (end->*run).count)
                          : std::span<const LinkStep>();
  }

  /// Derives the steps of the links that are `redone`, and takes the others from `earlier`.
  void fill(const Grid& grid, const LinkTable* earlier, const std::vector<bool>& redone);
  void index_ends();

  std::vector<Link> links_;
  std::uint64_t hash_;
  Passes passes_;
  bool has_borders_ = false;
  std::vector<LinkStep> by_from_;
  std::vector<LinkStep> by_to_;
  std::vector<End> ends_;      // a hash table
  std::vector<bool> has_end_;  // by bucket: spares nearly every cell a look at that
  std::vector<OpenBorder> open_borders_;
};

/// The links as they are after an edit.
Result<std::vector<Link>> edit_links(const Rect& bounds, std::span<const Link> links,
                                     const GridEdit& edit);

}  // namespace prowl
