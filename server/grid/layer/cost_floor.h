// What a search may assume that the rest of a path costs at least.
//
// One cell of road must not make every estimate on the map take road for granted. So estimates go
// by the *usual* terrain, and allow for what is cheaper in two ways, of which the higher holds: no
// path saves more than all the cheap cells and short links together, and none is cheaper than their
// lowest rate. Links that save much are *portals*, which an estimate follows one by one.
//
// All distances here are between cells as the stitching has moved them.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "grid/links/link_table.h"

namespace prowl {

class MoverGrid;

class CostFloor {
 public:
  CostFloor() = default;
  /// Takes over what it can from the floor of an earlier revision.
  CostFloor(const MoverGrid& mover, const CostFloor& earlier);

  const StepCosts& usual() const { return usual_; }
  const Stitching& stitching() const { return links_->table->stitching(); }
  /// These two lists have the mover's own costs.
  std::span<const LinkStep> portals() const { return links_->portals; }
  /// The other links that are cheaper than the usual terrain.
  std::span<const LinkStep> short_links() const { return links_->short_links; }
  /// Whether nothing is cheaper than the usual terrain, portals aside.
  bool is_flat() const { return savings_ == 0; }

  /// Whether all the terrain that the mover can enter is the usual one.
  bool is_even() const { return is_even_; }

  /// What a path would cost on the usual terrain, with no walls and no portals.
  Cost walk(const Grid& grid, Cell from, Cell to) const;
  /// The least that a path can cost, if on the usual terrain and with no walls it would cost this.
  Cost least(Cost usually) const { return std::max(usually - savings_, multiply(usually, rate_)); }

 private:
  struct Links {
    std::shared_ptr<const LinkTable> table;
    std::vector<Cost> prices;  // of the terrains, where steps across borders depend on them
    std::vector<LinkStep> portals;
    std::vector<LinkStep> short_links;
    Cost savings = 0;
    Cost rate = kUnitCost;
  };

  /// Keeps what it can of the `earlier` lists, which may be null.
  void sort_links(const MoverGrid& mover, const Links* earlier);

  StepCosts usual_;
  bool is_even_ = true;
  Cost savings_ = 0;
  Cost rate_ = kUnitCost;
  std::shared_ptr<const Links> links_;
};

}  // namespace prowl
