#include "grid/borders.h"

#include "grid/mover.h"

namespace prowl {
namespace {

std::tuple<Cell, Cell, std::uint64_t> ends_and_limit(const LinkStep& step) {
  return {step.from, step.to, step.limit};
}

/// The step to the right or downward that runs along a border.
Cell along_border(Cell heading) { return {std::abs(heading.y), std::abs(heading.x)}; }

bool is_wall_at(const Grid& grid, Cell cell) {
  return grid.terrain(cell).blocks_movement && grid.terrain(cell).blocks_sight;
}

bool touches_rim(const Grid& grid, const Rect& area) {
  const Rect level = grid.bounds_at(area.origin);
  return !level.contains(area.origin - Cell{1, 1}) || !level.contains(area.last() + Cell{1, 1});
}

}  // namespace

Borders::Borders(const Grid& grid, std::span<const LinkStep> steps) : grid_(grid) {
  if (!grid.levels().are_several() || grid.topology().is_shifted()) return;
  for (const LinkStep& step : steps) {
    if (grid.levels().are_on_one(step.from, step.to)) continue;
    for (const Direction direction : grid.topology().edges()) {
      const Cell heading = kLatticeSteps[direction];
      if (!is_on_level_of(step.from + heading, step.from) &&
          !is_on_level_of(step.to - heading, step.to)) {
        crossings_.push_back({step, heading});
      }
    }
  }
  std::ranges::stable_sort(crossings_, {}, [](const Crossing& crossing) {
    return std::pair(ends_and_limit(crossing.step), crossing.step.cost);
  });
}

void Borders::add_further_steps(std::vector<LinkStep>& steps) const {
  for (const Crossing& crossing : crossings_) {
    add_wide_steps(crossing, steps);
    if (grid_.diagonals().rule == DiagonalRule::never) continue;
    const Cell along = along_border(crossing.heading);
    add_diagonals(crossing.step, along, steps);
    add_diagonals(crossing.step, Cell() - along, steps);
  }
}

const LinkStep* Borders::find_beside(const LinkStep& step, Cell offset) const {
  const std::tuple wanted(step.from + offset, step.to + offset, step.limit);
  const auto key = [](const Crossing& crossing) { return ends_and_limit(crossing.step); };
  const auto found = std::ranges::lower_bound(crossings_, wanted, {}, key);
  return found != crossings_.end() && key(*found) == wanted ? &found->step : nullptr;
}

bool Borders::is_on_level_of(Cell cell, Cell other) const {
  return grid_.bounds_at(other).contains(cell);
}

bool Borders::is_clear(Cell side, Cell from, Cell to) const {
  if (!is_on_level_of(from, side) || !is_on_level_of(to, side)) return false;
  return !grid_.closed_edges(from).has(direction_of(to - from)) &&
         (grid_.diagonals().rule == DiagonalRule::always || !grid_.terrain(side).blocks_movement);
}

// A diagonal has two ways round it: along the border and then across, or across and then along.
void Borders::add_diagonals(const LinkStep& step, Cell along, std::vector<LinkStep>& steps) const {
  const auto add = [&](Cell from, Cell to, Cost straight) {
    if (is_wall_at(grid_, from) || is_wall_at(grid_, to)) return;
    const Cost cost = multiply(straight, grid_.step_lengths().diagonal);
    steps.push_back({from, to, std::min(cost, to_cost(Link::kMaxCost)), step.link, step.limit, 1});
  };
  const auto can_go_along_first = [&](const LinkStep* link) {
    return link != nullptr && is_clear(link->from, link->from - along, link->from);
  };
  const auto can_go_across_first = [&](const LinkStep* link) {
    return link != nullptr && is_clear(link->to, link->to, link->to + along);
  };
  const bool needs_both = grid_.diagonals().rule == DiagonalRule::strict;
  if (can_go_along_first(&step) &&
      (!needs_both || can_go_across_first(find_beside(step, Cell() - along)))) {
    add(step.from - along, step.to, step.cost);
  }
  if (!needs_both && can_go_across_first(&step) && !can_go_along_first(find_beside(step, along))) {
    const Cell to = step.to + along;
    // What the link costs beyond a plain step is a toll, which the diagonal pays too.
    const Cost toll = std::max<Cost>(step.cost - grid_.step_costs(step.to).straight, 0);
    add(step.from, to, grid_.step_costs(to).straight + toll);
  }
}

// The anchor is at the body's top left, so only the end on the left or upper level moves inward.
void Borders::add_wide_steps(const Crossing& crossing, std::vector<LinkStep>& steps) const {
  const auto& [step, heading] = crossing;
  const auto is_way = [&](const LinkStep* link) {
    return link != nullptr && !is_wall_at(grid_, link->from) && !is_wall_at(grid_, link->to);
  };
  if (!is_way(&step)) return;
  const bool leads_right_or_down = heading.x + heading.y > 0;
  LinkStep wide = step;
  Cell offset;
  for (wide.size = 2; wide.size <= kMaxMoverSize; ++wide.size) {
    offset = offset + along_border(heading);
    if (leads_right_or_down) {
      wide.from = wide.from - heading;
    } else {
      wide.to = wide.to + heading;
    }
    if (!is_way(find_beside(step, offset)) || !is_on_level_of(wide.from, step.from) ||
        !is_on_level_of(wide.to, step.to)) {
      return;
    }
    wide.cost = std::min(wide.cost + step.cost, to_cost(Link::kMaxCost));
    steps.push_back(wide);
  }
}

bool may_touch_borders(const Grid& grid, const GridEdit& edit) {
  const auto paints_rim = [&](const Paint& paint) { return touches_rim(grid, paint.area); };
  const auto is_on_rim = [&](const Edge& edge) { return touches_rim(grid, {edge.from}); };
  return !edit.terrains.empty() || std::ranges::any_of(edit.paints, paints_rim) ||
         std::ranges::any_of(edit.edges, is_on_rim);
}

bool leads_into_blocked_rim(const MoverGrid& mover, const LinkStep& step) {
  const Grid& grid = mover.grid();
  return grid.link_table()->has_borders() && touches_rim(grid, {step.to}) &&
         !mover.can_enter(grid.terrain_id(step.to));
}

}  // namespace prowl
