#include "grid/links/borders.h"

#include "grid/mover.h"
#include "grid/rects.h"

namespace prowl {
namespace {

/// The step to the right or downward that runs along a border.
Cell along_border(Cell heading) { return {std::abs(heading.y), std::abs(heading.x)}; }

bool is_wall_at(const Grid& grid, Cell cell) {
  return grid.terrain(cell).blocks_movement && grid.terrain(cell).blocks_sight;
}

/// Whether an area reaches into so many of its level's outermost lines.
bool touches_rim(const Grid& grid, const Rect& area, int lines = 1) {
  const Rect level = grid.bounds_at(area.origin);
  return !level.contains(area.origin - Cell{lines, lines}) ||
         !level.contains(area.last() + Cell{lines, lines});
}

bool is_at_corner(const Grid& grid, Cell cell) {
  const Rect level = grid.bounds_at(cell);
  return (cell.x == level.origin.x || cell.x == level.last().x) &&
         (cell.y == level.origin.y || cell.y == level.last().y);
}

Cell steps_along(Cell heading, int count) { return {heading.x * count, heading.y * count}; }

}  // namespace

void Borders::add_steps(LinkStep step, std::vector<LinkStep>& steps) const {
  step.terrain = grid_.terrain_id(step.to);
  steps.push_back(step);
  const Directions headings = headings_across(grid_, step.from, step.to);
  for (const Direction heading : headings) {
    const Crossing crossing{step, kLatticeSteps[heading], headings.size() == 1};
    add_wide_steps(crossing, steps);
    if (grid_.diagonals().rule == DiagonalRule::never) continue;
    const Cell along = along_border(crossing.heading);
    for (const Cell side : {along, Cell() - along}) {
      add_diagonals(step, side, steps);
      add_corner_diagonal(crossing, side, steps);
    }
  }
}

std::optional<OpenBorder> Borders::open_at(Cell cell) const {
  for (const LinkStep& step : crossings_.from(cell)) {
    const Directions headings = headings_across(grid_, step.from, step.to);
    if (headings.size() != 1 || step.limit != 0 || is_wall_at(grid_, cell)) continue;
    const Cell heading = kLatticeSteps[*headings.begin()];
    const Cell along = along_border(heading);
    const auto is_open_from = [&](const LinkStep& middle, Cell offset) {
      const LinkStep* const link = find_beside(middle, offset);
      if (link == nullptr || link->length != kUnitCost) return false;
      const Directions closed = grid_.closed_edges(link->from);
      return grid_.terrain_id(link->from) == grid_.terrain_id(cell) &&
             !closed.has(direction_of(along)) && !closed.has(direction_of(Cell() - along));
    };
    const auto is_open = [&](Cell offset) {
      return is_open_from(step, offset) && is_open_from({step.to, step.from}, offset);
    };
    if (is_open({}) && is_open(along) && is_open(Cell() - along))
      return OpenBorder{step.to, heading};
  }
  return std::nullopt;
}

// A body lies to the right of its link and below it, so a link's steps rest on more cells that way.
// A diagonal at a corner also rests on cells that are one more link away.
void Borders::add_links_resting_on(std::span<const Rect> areas,
                                   std::vector<std::uint32_t>& links) const {
  std::vector<Cell> cells;
  for (const Rect& area : areas) {
    const int back = touches_rim(grid_, area) ? kMaxMoverSize - 1 : slant_reach(kMaxSlantingSize);
    const Rect near = rect_between(area.origin - Cell{back, back},
                                   area.last() + Cell{kMaxSlantingSize, kMaxSlantingSize});
    crossings_.for_each_end(near, [&](Cell cell) { cells.push_back(cell); });
    if (cells.size() > 4 * crossings_.size()) sort_each_once(cells);
  }
  sort_each_once(cells);
  const auto for_each_link_at = [&](Cell cell, const auto& visit) {
    for (const LinkStep& step : crossings_.from(cell)) visit(step, step.to);
    for (const LinkStep& step : crossings_.into(cell)) visit(step, step.from);
  };
  for (const Cell cell : cells) {
    for_each_link_at(cell, [&](const LinkStep& step, Cell far_end) {
      links.push_back(step.link);
      if (!is_at_corner(grid_, far_end)) return;
      for_each_link_at(far_end, [&](const LinkStep& next, Cell) { links.push_back(next.link); });
    });
  }
}

const LinkStep* Borders::find_beside(const LinkStep& step, Cell offset) const {
  const LinkStep* cheapest = nullptr;
  for (const LinkStep& other : crossings_.from(step.from + offset)) {
    if (other.to != step.to + offset || other.limit != step.limit) continue;
    if (cheapest == nullptr || other.length < cheapest->length) cheapest = &other;
  }
  return cheapest;
}

const LinkStep* Borders::find_toward(Cell from, Cell heading, std::uint64_t limit) const {
  const LinkStep* first = nullptr;
  for (const LinkStep& step : crossings_.from(from)) {
    const Directions headings = headings_across(grid_, from, step.to);
    if (headings.size() != 1 || !headings.has(direction_of(heading)) || step.limit != limit)
      continue;
    if (first == nullptr || std::tie(step.to, step.length) < std::tie(first->to, first->length))
      first = &step;
  }
  return first;
}

std::optional<Cell> Borders::cell_toward(Cell from, Cell heading, std::uint64_t limit) const {
  if (is_on_level_of(from + heading, from)) {
    if (grid_.closed_edges(from).has(direction_of(heading))) return std::nullopt;
    return from + heading;
  }
  const LinkStep* const link = find_toward(from, heading, limit);
  return link != nullptr ? std::optional(link->to) : std::nullopt;
}

bool Borders::is_on_level_of(Cell cell, Cell other) const {
  return grid_.bounds_at(other).contains(cell);
}

bool Borders::is_clear(Cell side, Cell from, Cell to) const {
  if (!is_on_level_of(from, side) || !is_on_level_of(to, side)) return false;
  return !grid_.closed_edges(from).has(direction_of(to - from)) &&
         may_pass(side, side == from ? to : from);
}

// A boat that can be at that end can also pass the water beside it.
bool Borders::may_pass(Cell side, Cell end) const {
  return grid_.diagonals().rule == DiagonalRule::always || !grid_.terrain(side).blocks_movement ||
         grid_.terrain_id(side) == grid_.terrain_id(end);
}

void Borders::add_diagonal(const LinkStep& step, Cell from, Cell to,
                           std::vector<LinkStep>& steps) const {
  if (is_wall_at(grid_, from) || is_wall_at(grid_, to)) return;
  LinkStep diagonal{.from = from,
                    .to = to,
                    .limit = step.limit,
                    .link = step.link,
                    .size = 1,
                    .terrain = grid_.terrain_id(to)};
  diagonal.length = multiply(step.length, grid_.step_lengths().diagonal);
  steps.push_back(diagonal);
}

// A diagonal has two ways round it: along the border and then across, or across and then along.
void Borders::add_diagonals(const LinkStep& step, Cell along, std::vector<LinkStep>& steps) const {
  const auto can_go_along_first = [&](const LinkStep* link) {
    return link != nullptr && is_clear(link->from, link->from - along, link->from);
  };
  const auto can_go_across_first = [&](const LinkStep* link) {
    return link != nullptr && is_clear(link->to, link->to, link->to + along);
  };
  const bool needs_both = grid_.diagonals().rule == DiagonalRule::strict;
  if (can_go_along_first(&step) &&
      (!needs_both || can_go_across_first(find_beside(step, Cell() - along)))) {
    add_diagonal(step, step.from - along, step.to, steps);
  }
  if (!needs_both && can_go_across_first(&step) && !can_go_along_first(find_beside(step, along))) {
    add_diagonal(step, step.from, step.to + along, steps);
  }
}

// Where three or four levels meet, one way round a diagonal crosses two borders.
void Borders::add_corner_diagonal(const Crossing& crossing, Cell along,
                                  std::vector<LinkStep>& steps) const {
  const LinkStep& step = crossing.step;
  if (!crossing.is_sure || is_on_level_of(step.to + along, step.to)) return;
  const LinkStep* const second = find_toward(step.to, along, step.limit);
  if (second == nullptr || !may_pass(step.to, second->to)) return;
  if (grid_.diagonals().rule == DiagonalRule::strict) {
    const std::optional<Cell> side = cell_toward(step.from, along, step.limit);
    if (!side || !may_pass(*side, second->to) ||
        cell_toward(*side, crossing.heading, step.limit) != second->to)
      return;
  }
  LinkStep dearer = step;
  dearer.length = std::max(step.length, second->length);
  add_diagonal(dearer, step.from, second->to, steps);
}

// The anchor is at the body's top left, so only the end on the left or upper level moves inward.
void Borders::add_wide_steps(const Crossing& crossing, std::vector<LinkStep>& steps) const {
  const LinkStep& step = crossing.step;
  const Cell heading = crossing.heading;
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
    wide.length += step.length;
    steps.push_back(wide);
    if (wide.size <= kMaxSlantingSize && grid_.diagonals().rule != DiagonalRule::never)
      add_slants(crossing, wide, steps);
  }
}

bool Borders::is_plain(const Crossing& crossing, int depth, int lane) const {
  const LinkStep& step = crossing.step;
  const Cell offset = steps_along(along_border(crossing.heading), lane);
  const Cell rim = depth < 0 ? step.from : step.to;
  const Cell cell = rim + offset + steps_along(crossing.heading, depth < 0 ? depth + 1 : depth);
  if (!is_on_level_of(cell, rim) || grid_.terrain_id(cell) != grid_.terrain_id(step.from) ||
      !grid_.closed_edges(cell).empty())
    return false;
  if (depth != -1 && depth != 0) return true;
  const LinkStep* const link = find_beside(step, offset);
  return link != nullptr && link->length == step.length;
}

// Each step takes the body one line further across, and up to one lane aside.
void Borders::add_slants(const Crossing& crossing, const LinkStep& wide,
                         std::vector<LinkStep>& steps) const {
  constexpr int kNoWay = 2 * kMaxSlantingSize;
  const int size = wide.size;
  // By line, from the body's back at the start. Bit `size` is the lane of the link.
  std::array<unsigned, std::size_t{2} * kMaxSlantingSize> plain{};
  for (int line = 0; line < 2 * size; ++line) {
    for (int lane = 0; lane < 3 * size; ++lane)
      plain[line] |= static_cast<unsigned>(is_plain(crossing, line - size, lane - size)) << lane;
  }
  const auto fits = [&](int taken, int lane) {
    const unsigned body = ((1U << size) - 1) << lane;
    return std::ranges::all_of(std::span(plain).subspan(taken, size),
                               [&](unsigned line) { return (line & body) == body; });
  };
  if (!fits(0, size)) return;

  const int sides_needed = grid_.diagonals().rule == DiagonalRule::strict ? 2 : 1;
  std::array<int, (2 * kMaxSlantingSize) + 1> diagonals;  // the fewest that lead to each lane
  diagonals.fill(kNoWay);
  diagonals[size] = 0;
  for (int taken = 0; taken < size; ++taken) {
    const auto before = diagonals;
    diagonals.fill(kNoWay);
    for (int lane = size - taken; lane <= size + taken; ++lane) {
      for (const int next : {lane - 1, lane, lane + 1}) {
        const int sides =
            static_cast<int>(fits(taken + 1, lane)) + static_cast<int>(fits(taken, next));
        if (!fits(taken + 1, next) || (next != lane && sides < sides_needed)) continue;
        diagonals[next] = std::min(diagonals[next], before[lane] + std::abs(next - lane));
      }
    }
  }
  const Cost straight = crossing.step.length;
  const Cost more = multiply(straight, grid_.step_lengths().diagonal) - straight;
  for (int lane = 0; lane <= 2 * size; ++lane) {
    if (lane == size || diagonals[lane] == kNoWay) continue;
    LinkStep& slant = steps.emplace_back(wide);
    slant.to = wide.to + steps_along(along_border(crossing.heading), lane - size);
    slant.is_slanting = true;
    slant.terrain = grid_.terrain_id(crossing.step.from);  // it may pass by the link's far end
    slant.length += diagonals[lane] * more;
  }
}

Directions headings_across(const Grid& grid, Cell from, Cell to) {
  Directions headings;
  if (grid.levels().are_on_one(from, to) || grid.topology().is_shifted()) return headings;
  for (const Direction direction : grid.topology().edges()) {
    const Cell step = kLatticeSteps[direction];
    headings.set(direction, !grid.bounds_at(from).contains(from + step) &&
                                !grid.bounds_at(to).contains(to - step));
  }
  return headings;
}

std::vector<Rect> changes_near_borders(const Grid& before, const Grid& after,
                                       const GridEdit& edit) {
  if (!before.link_table()->has_borders()) return {};
  std::vector<Rect> areas;
  for (const Paint& paint : edit.paints) {
    if (touches_rim(after, paint.area, kMaxSlantingSize)) areas.push_back(paint.area);
  }
  for (const Edge& edge : edit.edges) {
    const Rect both = hull({edge.from}, {edge.to});
    if (touches_rim(after, both, kMaxSlantingSize)) areas.push_back(both);
  }
  TerrainSet remade;  // no step holds a terrain's cost
  for (std::size_t id = 0; !edit.terrains.empty() && id < before.terrains().size(); ++id) {
    const Terrain& then = before.terrains()[id];
    const Terrain& now = after.terrains()[id];
    remade[id] =
        now.blocks_movement != then.blocks_movement || now.blocks_sight != then.blocks_sight;
  }
  if (remade.none()) return areas;
  for (const PlacedLevel& level : after.levels().all()) {
    chunks_under(after.bounds(), level.area()).for_each([&](Cell chunk) {
      if ((before.layer().chunk(chunk).terrains & remade).any())
        areas.push_back(*overlap(cells_in_chunk(after.bounds(), chunk), level.area()));
    });
  }
  return areas;
}

}  // namespace prowl
