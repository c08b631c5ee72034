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
  Cost cost = 0;
  std::uint32_t link = 0;   ///< Its place in the grid's list.
  std::uint64_t limit = 0;  ///< A hash of those that it is limited to, or 0 if it is for all.
  int size = 0;             ///< Of the only movers that it is for, or 0 if it is for any.

  bool suits_size(int of_mover) const { return size == 0 || size == of_mover; }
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
/// or a cell of a border.
class LinkTable {
 public:
  /// It reads the levels, cells and edges of the grid.
  LinkTable(std::vector<Link> links, const Grid& grid);

  std::span<const Link> all() const { return links_; }
  std::span<const LinkStep> steps() const { return by_from_; }
  std::uint64_t content_hash() const { return hash_; }
  /// All that some link is limited to, whether or not that is enabled.
  const Passes& passes() const { return passes_; }
  bool has_borders() const { return has_borders_; }

  /// In the order of `all()`.
  std::span<const LinkStep> from(Cell cell) const { return find(by_from_, cell, &LinkStep::from); }
  /// By where they come from, and then by cost.
  std::span<const LinkStep> into(Cell cell) const { return find(by_to_, cell, &LinkStep::to); }

  /// Calls `visit(cell)` for each end of a step that is in an area, with repeats. With a
  /// `size`, only the steps that suit it count.
  template <class Visit>
  void for_each_end(const Rect& area, Visit visit, int size = 0) const {
    const auto look = [&](std::span<const LinkStep> steps, Cell LinkStep::* end) {
      for (auto step = std::ranges::lower_bound(steps, area.origin, {}, end);
           step != steps.end() && ((*step).*end).x <= area.last().x; ++step) {
        if (area.contains((*step).*end) && (size == 0 || step->suits_size(size)))
          visit((*step).*end);
      }
    };
    look(by_from_, &LinkStep::from);
    look(by_to_, &LinkStep::to);
  }

  /// The steps that the other table does not have at the same cost, for the same movers.
  std::vector<LinkStep> steps_not_in(const LinkTable& other) const;

 private:
  std::size_t bucket_of(Cell cell) const {
    const std::uint32_t mixed = (static_cast<std::uint32_t>(cell.x) * 0x9e37'79b1U) +
                                (static_cast<std::uint32_t>(cell.y) * 0x85eb'ca6bU);
    return (std::uint64_t{mixed} * has_end_.size()) >> 32U;
  }

  std::span<const LinkStep> find(std::span<const LinkStep> steps, Cell cell,
                                 Cell LinkStep::* end) const {
    if (steps.empty() || !has_end_[bucket_of(cell)]) return {};
    return std::ranges::equal_range(steps, cell, {}, end);
  }

  std::vector<Link> links_;
  std::uint64_t hash_;
  Passes passes_;
  bool has_borders_ = false;
  std::vector<LinkStep> by_from_;
  std::vector<LinkStep> by_to_;
  std::vector<bool> has_end_;  // by bucket: spares nearly every cell the binary search
};

/// The links as they are after an edit.
Result<std::vector<Link>> edit_links(const Rect& bounds, std::span<const Link> links,
                                     const GridEdit& edit);

}  // namespace prowl
