#include "path/search/goal_set.h"

#include <algorithm>
#include <tuple>

#include "grid/sight.h"

namespace prowl {

std::vector<GoalPart> parts_of(std::span<const Goal> goals) {
  std::vector<GoalPart> parts;
  for (std::uint32_t i = 0; i < goals.size(); ++i) {
    const Goal& goal = goals[i];
    const int range = std::min(goal.range, kMaxStepsApart);
    if (goal.area.empty()) parts.push_back({Rect{goal.cell}, range, goal.line_of_sight, i});
    for (const Rect& area : goal.area) parts.push_back({area, range, goal.line_of_sight, i});
  }
  return parts;
}

GoalSet::GoalSet(const Grid& grid, std::vector<GoalPart> parts, SearchMeter* meter)
    : grid_(&grid), meter_(meter) {
  if (parts.empty()) return;
  nodes_.reserve((2 * parts.size()) - 1);
  build(parts);
}

void GoalSet::build(std::span<GoalPart> parts) {
  GoalPart whole = parts[0];
  for (const GoalPart& part : parts) {
    whole.area = hull(whole.area, part.area);
    whole.range = std::max(whole.range, part.range);
    whole.goal = std::min(whole.goal, part.goal);
  }
  whole.is_hull = parts.size() > 1;
  const std::size_t node = nodes_.size();
  nodes_.push_back({whole});
  if (parts.size() == 1) return;

  // The order is total, so every standard library builds the same tree.
  const bool wide = whole.area.width > whole.area.height;
  const std::size_t half = parts.size() / 2;
  std::ranges::nth_element(
      parts, parts.begin() + std::ssize(parts) / 2, {}, [&](const GoalPart& part) {
        const Cell centre = part.area.origin + part.area.last();
        return std::tuple(wide ? centre.x : centre.y, part.area.origin, centre, part.goal);
      });
  build(parts.first(half));
  nodes_[node].second = nodes_.size();
  build(parts.subspan(half));
}

std::int64_t GoalSet::squared_distance(Cell cell) const {
  const Topology& topology = grid_->topology();
  const auto measure = [&](Cell offset) { return squared_length(topology, offset); };
  return least(kInfiniteCost, [&](const GoalPart& part) {
    return is_on_level_of(part, cell) ? nearest_in(topology, cell, part.area, measure).first
                                      : kInfiniteCost;
  });
}

bool GoalSet::in_range(Cell cell) const {
  return least(1, [&](const GoalPart& part) {
           return is_on_level_of(part, cell) ? cost_to(part, cell, {1, 1}) : 1;
         }) == 0;
}

std::optional<std::uint32_t> GoalSet::goal_at(Cell cell, std::uint32_t below) {
  std::optional<std::uint32_t> goal;
  any_under(
      0,
      [&](const GoalPart& part) { return part.goal < below && cost_to(part, cell, {1, 1}) == 0; },
      [&](const GoalPart& part) {
        if (is_on_level_of(part, cell) && (!part.line_of_sight || sees(cell, part)))
          goal = part.goal;
        return goal.has_value();
      });
  return goal;
}

std::optional<std::uint32_t> GoalSet::first_goal_at(Cell cell) {
  allow_sight(kMaxSightWork);
  std::optional<std::uint32_t> first;
  while (const auto goal = goal_at(cell, first.value_or(kMaxGoals))) first = goal;
  return first;
}

bool GoalSet::sees(Cell cell, const GoalPart& part) {
  const auto is_seen = [&](Cell target) {
    std::int64_t crossed = 1;
    const bool seen = grid_->steps_between(cell, target) <= part.range &&
                      line_of_sight(*grid_, cell, target, crossed);
    sight_work_ += crossed;
    charge(crossed);
    return seen;
  };
  if (out_of_sight_work()) return false;
  const Cell likeliest = clamped(cell, part.area);
  if (is_seen(likeliest)) return true;
  const Rect targets = *overlap(part.area, box_around(grid_->topology(), Rect{cell}, part.range));
  for (int y = 0; y < targets.height; ++y) {
    for (int x = 0; x < targets.width; ++x) {
      if (out_of_sight_work()) return false;
      const Cell target = targets.origin + Cell{x, y};
      if (target != likeliest && is_seen(target)) return true;
    }
  }
  return false;
}

Rect GoalSet::box_of(const GoalPart& part, std::optional<int> margin) const {
  return margin ? grown(part.area, *margin) : box_around(grid_->topology(), part.area, part.range);
}

bool GoalSet::any_near(const CellTest& worth_a_look, const CellTest& test,
                       std::optional<int> margin) const {
  if (nodes_.empty()) return false;
  const Cell origin = grid_->bounds().origin;
  const Rect box = *overlap(box_of(nodes_[0].part, margin), grid_->bounds());
  const Rect chunks = rect_between(chunk_of(box.origin - origin), chunk_of(box.last() - origin));
  for (int y = chunks.origin.y; y <= chunks.last().y; ++y) {
    for (int x = chunks.origin.x; x <= chunks.last().x; ++x) {
      const Rect block =
          *overlap({origin + Cell{x * kChunkSide, y * kChunkSide}, kChunkSide, kChunkSide}, box);
      charge(SearchMeter::kGlancesPerStep);
      if (worth_a_look(block.origin) && any_in(block, test, margin)) return true;
    }
  }
  return false;
}

bool GoalSet::any_in(const Rect& block, const CellTest& test, std::optional<int> margin) const {
  constexpr int kSmallBlock = 32;
  const auto touches = [&](const GoalPart& part) {
    return overlap(box_of(part, margin), block).has_value();
  };
  if (!any_under(0, touches, [](const GoalPart&) { return true; })) return false;
  if (block.area() <= kSmallBlock) {
    charge(2 * block.area());
    bool found = false;
    block.for_each([&](Cell cell) { found = found || test(cell); });
    return found;
  }
  const Cell half =
      block.width > block.height ? Cell{block.width / 2, 0} : Cell{0, block.height / 2};
  const Rect rest = rect_between(block.origin + half, block.last());
  const Rect first{block.origin, half.x > 0 ? half.x : block.width,
                   half.y > 0 ? half.y : block.height};
  return any_in(first, test, margin) || any_in(rest, test, margin);
}

}  // namespace prowl
