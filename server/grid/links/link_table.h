#pragma once

#include <memory>

#include "grid/layer/stitching.h"
#include "grid/links/link_list.h"
#include "grid/links/step_table.h"

namespace prowl {

class Grid;

/// A grid's links, and all that follows from them. Revisions share one table until an edit changes
/// a link, or a cell near a border. The next table then derives only the steps of the links nearby.
class LinkTable {
 public:
  /// It reads the levels, cells and edges of the grid.
  LinkTable(std::vector<Link> links, const Grid& grid);
  /// The table for `after`, which has the edit's terrains, cells and edges.
  static Result<std::shared_ptr<const LinkTable>> edited(const Grid& before, const Grid& after,
                                                         const GridEdit& edit);

  const LinkList& list() const { return *list_; }
  const Passes& passes() const { return list_->passes(); }
  const StepTable& steps() const { return steps_; }
  bool has_borders() const { return !crossings_.empty(); }
  const Stitching& stitching() const { return *stitching_; }

 private:
  /// Follows the links of these numbers from an `earlier` list to its own.
  void follow_crossings(const Grid& grid, const LinkList& earlier,
                        std::span<const std::uint32_t> numbers);
  /// Appends all that the link of a number offers, if there is one.
  void derive_steps(const Grid& grid, std::uint32_t number, std::vector<LinkStep>& steps) const;
  void find_open_borders(const Grid& grid, const Link& link);
  void find_open_border(const Grid& grid, Cell cell);

  std::shared_ptr<const LinkList> list_;
  StepTable crossings_;  // only the steps of links that are cells of borders
  StepTable steps_;
  std::shared_ptr<const Stitching> stitching_;
};

}  // namespace prowl
