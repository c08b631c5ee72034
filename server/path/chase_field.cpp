#include "path/chase_field.h"

#include "path/legs.h"

namespace prowl {

void ChaseField::aim(const Grid& grid, Cell target) {
  if (target == target_ && grid.revision() == revision_) return;
  target_ = target;
  revision_ = grid.revision();
  settled_ = 0;
  is_clipped_ = false;
  costs_.reset(target);
  costs_.set(target, 0);
  open_.clear();
  open_.push(0, 0, costs_.id_of(target));
}

Cost ChaseField::reach(const Grid& grid, Cell cell) {
  if (!costs_.covers(cell) || grid.region(cell) != grid.region(target_)) return kInfiniteCost;
  while (!open_.empty() && open_.top().f < costs_[cell]) {
    if (settled_ == kMaxCells) return kInfiniteCost;
    settle_next(grid);
  }
  return costs_[cell];
}

bool ChaseField::is_shut_in(const Grid& grid) {
  constexpr int kPocketCells = 1'024;
  while (!open_.empty() && settled_ <= kPocketCells) settle_next(grid);
  return settled_ <= kPocketCells && !is_clipped_;
}

void ChaseField::settle_next(const Grid& grid) {
  const OpenList::Entry entry = open_.pop();
  const Cell settled = costs_.cell_of(entry.id);
  if (entry.f != costs_[settled]) return;
  ++settled_;
  for_each_leg_into(grid, settled, [&](const Leg& leg) {
    const Cost cost = entry.f + leg.cost;
    is_clipped_ |= !costs_.covers(leg.from);
    if (!costs_.covers(leg.from) || cost >= costs_[leg.from]) return;
    costs_.set(leg.from, cost);
    open_.push(cost, 0, costs_.id_of(leg.from));
  });
}

}  // namespace prowl
