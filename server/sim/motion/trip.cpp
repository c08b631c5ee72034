#include "sim/motion/trip.h"

#include "grid/distance.h"
#include "path/route.h"

namespace prowl {
namespace {

/// How many cells of a path a body that has left it can rejoin it at.
constexpr std::size_t kRejoinWithin = 16;
/// Past these, it is cheaper to search than to look first.
constexpr std::size_t kMaxLinksToWeigh = 64;
constexpr int kMaxSpanToScan = 16;
/// Room for most paths, so that a body's memory seldom grows twice.
constexpr std::size_t kUsualCells = 32;
/// A* is as quick as jumping over fewer steps, and allocates nothing.
constexpr int kMinStepsToJump = 32;

/// The steps between two cells, which take two adjacent directions, evenly mixed.
class Beeline {
 public:
  Beeline(const Grid& grid, Cell from, Cell to) {
    const Cell delta = grid.topology().delta(from, to);
    const bool is_wide = std::abs(delta.x) >= std::abs(delta.y);
    const Cell longer = is_wide ? Cell{delta.x, 0} : Cell{0, delta.y};
    const bool cuts_corner = grid.directions().has(direction_of(delta));
    major_ = direction_of(longer);
    minor_ = direction_of(cuts_corner ? delta : delta - longer);
    minors_ = std::min(std::abs(delta.x), std::abs(delta.y));
    steps_ = grid.steps_between(from, to);
  }

  int steps() const { return steps_; }
  /// These take a number of steps from the start, less than all.
  Direction step_after(int taken) const {
    return minors_in(taken + 1) > minors_in(taken) ? minor_ : major_;
  }
  Cell offset_after(int taken) const {
    const int minors = minors_in(taken);
    const Cell a = kLatticeSteps[major_];
    const Cell b = kLatticeSteps[minor_];
    return {(a.x * (taken - minors)) + (b.x * minors), (a.y * (taken - minors)) + (b.y * minors)};
  }

 private:
  int minors_in(int taken) const { return ((taken * minors_) + (steps_ / 2)) / steps_; }

  Direction major_;
  Direction minor_;
  int minors_;
  int steps_;
};

/// Takes a line's cost, and is sure only when it says no.
bool may_link_be_cheaper(const MoverGrid& ground, Cell from, Cost cost) {
  const Grid& grid = ground.grid();
  return grid.link_steps().size() > kMaxLinksToWeigh ||
         std::ranges::any_of(grid.link_steps(), [&](const LinkStep& link) {
           return grid.open_cost(from, link.from, ground.cheapest_steps()) + link.cost < cost;
         });
}

/// Whether the straight way meets the aim, over the cheapest terrain all along.
bool is_line_best(const MoverGrid& ground, Footprint body, const Aim& aim) {
  const Grid& grid = ground.grid();
  const Beeline line(grid, body.anchor, aim.goal.anchor);
  if (line.steps() > Trip::kMaxLineSteps) return false;
  const int span = aim.span(body.size);
  Cell cell = body.anchor;
  Cost cost = 0;
  for (int taken = 0; taken < line.steps(); ++taken) {
    const Direction direction = line.step_after(taken);
    if (!ground.moves(cell).has(direction)) return false;
    cell = grid.neighbor(cell, direction);
    if (ground.step_cost(cell, 0) != ground.cheapest_steps().straight) return false;
    cost += grid.is_diagonal(direction) ? ground.cheapest_steps().diagonal
                                        : ground.cheapest_steps().straight;
    if (line.steps() - taken - 1 <= span && aim.is_met(ground, {cell, body.size})) {
      return !may_link_be_cheaper(ground, body.anchor, cost);
    }
  }
  return false;
}

/// Sure only when it says yes.
bool is_cut_off(const MoverGrid& ground, Footprint body, const Aim& aim) {
  const Grid& grid = ground.grid();
  const int span = aim.span(body.size);
  if (span > kMaxSpanToScan) return false;
  const RegionId own = grid.region(body.anchor);
  const auto is_prospect = [&](Cell cell) {
    return ground.fits(cell) && (!ground.keeps_to_regions() || grid.region(cell) == own);
  };
  if (is_prospect(aim.goal.anchor) || !ground.fits(body.anchor)) return false;
  bool found = false;
  box_around(grid.topology(), {aim.goal.anchor}, span).for_each([&](Cell cell) {
    found = found || (is_prospect(cell) &&
                      (aim.is_met(ground, {cell, body.size}) || !grid.links_into(cell).empty()));
  });
  return !found;
}

std::optional<Cell> search_cells(const MoverGrid& ground, Footprint body, const Aim& aim,
                                 Frontier& frontier) {
  const Grid& grid = ground.grid();
  const int span = aim.span(body.size);
  const auto walk_from = [&](Cell cell) {
    return cost_to_range(grid, grid.topology().delta(cell, aim.goal.anchor), span,
                         ground.cheapest_steps());
  };
  // No way that takes a link costs less than the best end of one does.
  Cost by_link = kInfiniteCost;
  for (const LinkStep& link : grid.link_steps()) {
    by_link = std::min(by_link, link.cost + walk_from(link.to));
  }
  const auto estimate = [&](Cell cell) { return std::min(walk_from(cell), by_link); };

  frontier.begin(grid.bounds());
  frontier.offer(body.anchor, 0, body.anchor, 0, estimate);
  while (const auto visit = frontier.close_next()) {
    if (aim.is_met(ground, {visit->cell, body.size})) return visit->cell;
    if (visit->g > kMaxPathCost) break;
    for_each_leg_from(ground, visit->cell, [&](const Leg& leg) {
      frontier.offer(leg.to, visit->g + leg.cost, visit->cell, 0, estimate);
    });
  }
  return std::nullopt;
}

bool should_jump(const MoverGrid& ground, bool is_on_foot, Footprint body, const Aim& aim) {
  const Grid& grid = ground.grid();
  const Cell goal = aim.goal.anchor;
  return can_jump(grid) && is_on_foot &&
         grid.steps_between(body.anchor, goal) >= kMinStepsToJump + (4 * aim.near) &&
         grid.is_open(goal) && grid.region(goal) == grid.region(body.anchor);
}

}  // namespace

bool Trip::review(const MoverGrid& ground, Footprint body, const Aim& aim, int slack) {
  const Grid& grid = ground.grid();
  const Cell cell = body.anchor;
  if (kind == Kind::path && (cells.empty() || !leg_between(ground, cell, ahead(grid, 0)))) {
    kind = Kind::none;
  }
  if (revision == grid.revision()) {
    if (kind == Kind::path && grid.steps_between(goal, aim.goal.anchor) <= slack) return true;
    if (kind == Kind::hopeless && goal == aim.goal.anchor) return true;
    if (kind == Kind::straight && goal == aim.goal.anchor) {
      const Beeline line(grid, start, goal);
      const int taken = grid.steps_between(start, cell);
      if (taken < line.steps() && line.offset_after(taken) == grid.topology().delta(start, cell)) {
        return true;
      }
    }
  }
  if (is_line_best(ground, body, aim)) {
    kind = Kind::straight;
  } else if (is_cut_off(ground, body, aim)) {
    kind = Kind::hopeless;
  } else {
    if (kind != Kind::path) kind = Kind::none;
    return false;
  }
  goal = aim.goal.anchor;
  start = cell;
  revision = grid.revision();
  cells.clear();
  return true;
}

std::uint64_t Trip::search(const MoverGrid& ground, bool is_on_foot, Footprint body, const Aim& aim,
                           TripScratch& scratch) {
  const Grid& grid = ground.grid();
  const auto append = [&](Cell cell) { cells.push_back(pack(cell - grid.bounds().origin)); };
  goal = aim.goal.anchor;
  start = body.anchor;
  revision = grid.revision();
  cells.clear();
  cells.reserve(kUsualCells);
  Frontier& frontier = scratch.frontier;
  const bool jumps = should_jump(ground, is_on_foot, body, aim);
  if (jumps) {
    SearchMeter unwatched;
    const std::vector<Cell> route = scratch.jumps.find(grid, start, goal, unwatched);
    const std::vector<Cell> all = route.empty() ? route : every_cell(grid.topology(), route);
    for (std::size_t i = all.size(); i-- > 1;) append(all[i]);
  } else if (const auto end = search_cells(ground, body, aim, frontier)) {
    for (Cell cell = *end; cell != start; cell = frontier.parent_of(cell)) append(cell);
  }
  kind = cells.empty() ? Kind::hopeless : Kind::path;
  return 1 + (jumps ? scratch.jumps.expansions() : frontier.expansions()) +
         grid.link_steps().size();
}

Choices Trip::choices(const MoverGrid& ground, Cell from) const {
  const Grid& grid = ground.grid();
  Ranking ranking;
  if (kind == Kind::straight && from != goal) {
    const Direction next = Beeline(grid, start, goal).step_after(grid.steps_between(start, from));
    const int steps = grid.steps_between(from, goal);
    for (const Direction direction : ground.moves(from)) {
      const unsigned turn = std::min((direction - next) & 7U, (next - direction) & 7U);
      if (turn <= 2 && grid.steps_between(grid.neighbor(from, direction), goal) < steps) {
        ranking.add(static_cast<CellExit>(direction), turn);
      }
    }
  } else if (kind == Kind::path && !cells.empty()) {
    const Cell next = ahead(grid, 0);
    const Cell after = ahead(grid, cells.size() > 1 ? 1 : 0);
    for_each_exit(ground, from, [&](CellExit exit, Cell to) {
      if (to == next) {
        ranking.add(exit, static_cast<std::uint32_t>(leg_by(ground, from, exit).cost >> 16));
      } else if (after != next && exit < kByLink && grid.steps_between(to, after) == 1 &&
                 ground.moves(to).has(direction_of(grid.topology().delta(to, after)))) {
        ranking.add(exit, UINT32_MAX);
      }
    });
  }
  return ranking.choices();
}

bool Trip::is_further(const Grid& grid, Cell from, Cell cell) const {
  if (kind == Kind::straight)
    return grid.steps_between(cell, goal) < grid.steps_between(from, goal);
  if (kind != Kind::path) return false;
  const auto near = std::span(cells).last(std::min(cells.size(), kRejoinWithin));
  return std::ranges::find(near, pack(cell - grid.bounds().origin)) != near.end();
}

void Trip::note_move(const MoverGrid& ground, Cell from, Cell to, bool may_go_back) {
  if (kind != Kind::path) return;
  const Grid& grid = ground.grid();
  const std::size_t near = std::min(cells.size(), kRejoinWithin);
  for (std::size_t skipped = 0; skipped < near; ++skipped) {
    if (ahead(grid, skipped) == to) return cells.resize(cells.size() - skipped - 1);
  }
  for (std::size_t skipped = near; skipped-- > 0;) {
    const Cell cell = ahead(grid, skipped);
    if (grid.steps_between(to, cell) == 1 && leg_between(ground, to, cell)) {
      return cells.resize(cells.size() - skipped);
    }
  }
  if (may_go_back) cells.push_back(pack(from - grid.bounds().origin));
}

}  // namespace prowl
