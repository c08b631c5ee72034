#include "path/search/estimate.h"

#include <array>

namespace prowl {

GoalEstimate::GoalEstimate(const GoalSet& goals, const StepCosts& costs, const MoverGrid* mover)
    : goals_(&goals), costs_(costs), mouths_(goals.grid(), {}) {
  if (mover == nullptr || mover->grid().link_steps().empty()) return;
  // The mouths in each sector of the map share a box, so the tree is small however many there are.
  constexpr int kSectors = 8;
  std::array<std::optional<Rect>, std::size_t{kSectors} * kSectors> boxes;
  const Grid& grid = goals.grid();
  const Rect& bounds = grid.bounds();
  grid.link_steps().for_each([&](const LinkStep& link) {
    const Cost cost = mover->cost_of(link);
    if (cost >= grid.open_cost(link.from, link.to, costs)) return;
    if (cost < from_mouth_)
      from_mouth_ = cost + goals.open_cost(link.to, costs, from_mouth_ - cost);
    const auto [x, y] = link.from - bounds.origin;
    auto& box = boxes[(y * kSectors / bounds.height * kSectors) + (x * kSectors / bounds.width)];
    box = hull(box.value_or(Rect{link.from}), Rect{link.from});
  });
  std::vector<GoalPart> mouths;
  for (const auto& box : boxes) {
    if (box) mouths.push_back({*box});
  }
  mouths_ = GoalSet(grid, std::move(mouths));
}

}  // namespace prowl
