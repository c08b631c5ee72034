#include "path/flee_field.h"

#include "path/legs.h"

namespace prowl {

void FleeField::aim(const Grid& grid, Cell threat, int safe_distance) {
  if (threat == threat_ && safe_distance == safe_distance_ && grid.revision() == revision_) return;
  threat_ = threat;
  safe_distance_ = safe_distance;
  revision_ = grid.revision();
  measure_threat(grid);
  relax(grid);
}

// Leaves the threat's walking distance in `danger_`, for each of `cells_`.
void FleeField::measure_threat(const Grid& grid) {
  cells_.clear();
  danger_.reset(threat_);
  danger_.set(threat_, 0);
  open_.push(0, 0, danger_.id_of(threat_));
  while (!open_.empty()) {
    const OpenList::Entry entry = open_.pop();
    const Cell cell = danger_.cell_of(entry.id);
    if (entry.f != danger_[cell]) continue;
    if (cell != threat_) cells_.push_back(cell);
    if (entry.f >= safe_distance_ * kUnitCost) continue;
    for_each_leg_from(grid, cell, [&](const Leg& leg) {
      const Cost distance = entry.f + leg.length;
      if (!danger_.covers(leg.to) || distance >= danger_[leg.to]) return;
      danger_.set(leg.to, distance);
      open_.push(distance, 0, danger_.id_of(leg.to));
    });
  }
}

void FleeField::relax(const Grid& grid) {
  danger_.set(threat_, kInfiniteCost);
  for (const Cell cell : cells_) {
    const Cost shortfall = std::max(Cost{0}, (safe_distance_ * kUnitCost) - danger_[cell]);
    danger_.set(cell, shortfall + (shortfall / 5));
    open_.push(danger_[cell], 0, danger_.id_of(cell));
  }
  while (!open_.empty()) {
    const OpenList::Entry entry = open_.pop();
    const Cell cell = danger_.cell_of(entry.id);
    if (entry.f != danger_[cell]) continue;
    for_each_leg_into(grid, cell, [&](const Leg& leg) {
      const Cost danger = entry.f + leg.length;
      if (danger_[leg.from] == kInfiniteCost || danger >= danger_[leg.from]) return;
      danger_.set(leg.from, danger);
      open_.push(danger, 0, danger_.id_of(leg.from));
    });
  }
}

}  // namespace prowl
