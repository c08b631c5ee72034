#include "path/fields/flee_field.h"

#include "grid/distance.h"
#include "path/fields/dead_ends.h"

namespace prowl {

Rect FleeField::area_for(const Grid& grid, const Plan& plan) {
  Rect area{plan.threats.front()};
  for (const Cell threat : plan.threats) area = hull(area, {threat});
  return *overlap(box_around(grid.topology(), area, horizon_for(plan.safe_distance) + 1),
                  grid.bounds());
}

unsigned FleeField::danger_of_staying(unsigned walk) const {
  if (walk < safe_) return kUnsafe + (6 * (safe_ - walk));
  return walk < horizon_ ? kDeadEnd + (4 * (horizon_ - walk)) : 0;
}

void FleeField::build(const MoverGrid& ground, const MoverGrid& threat_ground, const Plan& plan,
                      Flood& flood) {
  const Grid& grid = ground.grid();
  const Rect area = area_for(grid, plan);
  const LevelScale scale;
  length_ = {kStride, scale(grid.step_lengths().diagonal)};
  safe_ = plan.safe_distance * kStride;
  horizon_ = horizon_for(plan.safe_distance) * kStride;

  walk_.reset(area);
  for (const Cell threat : plan.threats) flood.open(walk_, threat, 0);
  flood.spread<Flood::Way::from>(
      threat_ground, walk_, scale, [&](Cell) { return length_; },
      [&](std::size_t level) { return level >= horizon_; });

  // What the threats do not reach stays at 0, and so do the barred cells until the end, which keeps
  // the flood out of both.
  const auto is_barred = [&](Cell cell) {
    return std::ranges::find(plan.barred, cell) != plan.barred.end();
  };
  const bool has_links = grid.has_link_end_in(area);
  const bool has_own_ways = &ground != &threat_ground || has_links;
  DeadEnds dead_ends(ground, walk_, horizon_);
  danger_.reset(area, 0);
  area.for_each([&](Cell cell) {
    const unsigned walk = walk_.at(cell);
    if (walk == kBeyond || (has_own_ways && (!ground.fits(cell) || is_barred(cell)))) return;
    unsigned danger = walk < safe_ ? kBeyond : danger_of_staying(walk);
    if (walk >= horizon_)
      danger = kDeadEnd - (kDeadEnd * dead_ends.room_from(cell) / DeadEnds::kAmple);
    if (has_own_ways && danger > 0 &&
        (!(ground.moves(cell) - threat_ground.moves(cell)).empty() ||
         (has_links && !grid.links_from(cell).empty()))) {
      for_each_arc_from(ground, cell, [&](const Arc& arc) {
        if (walk_[arc.to] == kBeyond && !is_barred(arc.to)) {
          danger = std::min(danger, rise(grid, arc));
        }
      });
    }
    danger_.at(cell) = kBeyond;
    flood.open(danger_, cell, danger);
  });
  for (const Cell cell : plan.barred) {
    if (area.contains(cell)) danger_.at(cell) = 0;
  }
  const auto rise_at = [&](Cell cell) {
    return Rise{length_.straight + toll(cell), length_.diagonal + toll(cell)};
  };
  const auto never = [](std::size_t) { return false; };
  flood.spread<Flood::Way::to>(ground, danger_, scale, rise_at, never);

  // Only where there is no way out does it matter which corner is best.
  area.for_each([&](Cell cell) {
    if (danger_.at(cell) == kBeyond) flood.open(danger_, cell, danger_of_staying(walk_.at(cell)));
  });
  flood.spread<Flood::Way::to>(ground, danger_, scale, rise_at, never);
  for (const Cell cell : plan.barred) {
    if (area.contains(cell)) danger_.at(cell) = kBeyond;
  }
}

}  // namespace prowl
