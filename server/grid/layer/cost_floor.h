// What a search may assume that the rest of a path costs at least.
//
// One cell of road must not make every estimate on the map take road for granted. So estimates go
// by the *usual* terrain, and allow for what is cheaper in two ways, of which the higher holds: no
// path saves more than all the cheap cells and short links together, and none is cheaper than their
// lowest rate. Links that save much are *portals*, which an estimate follows one by one.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "grid/links.h"

namespace prowl {

class MoverGrid;

class CostFloor {
 public:
  CostFloor() = default;
  /// Takes over what it can from the floor of an earlier revision.
  CostFloor(const MoverGrid& mover, const CostFloor& earlier);

  const StepCosts& usual() const { return usual_; }
  std::span<const LinkStep> portals() const { return links_->portals; }
  /// Whether nothing is cheaper than the usual terrain, portals aside.
  bool is_flat() const { return savings_ == 0; }

  /// Whether all the terrain that the mover can enter is the usual one.
  bool is_even() const { return is_even_; }

  /// The least that a path can cost, if on the usual terrain and with no walls it would cost this.
  Cost least(Cost usually) const { return std::max(usually - savings_, multiply(usually, rate_)); }

 private:
  struct Links {
    std::shared_ptr<const LinkTable> table;
    std::vector<LinkStep> portals;
    Cost savings = 0;
    Cost rate = kUnitCost;
  };

  StepCosts usual_;
  bool is_even_ = true;
  Cost savings_ = 0;
  Cost rate_ = kUnitCost;
  std::shared_ptr<const Links> links_;
};

}  // namespace prowl
