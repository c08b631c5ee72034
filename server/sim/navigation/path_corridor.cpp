#include "sim/navigation/path_corridor.h"

#include "grid/distance.h"

namespace prowl {
namespace {

/// How many cells of a path a body that has left it can rejoin it at.
constexpr std::size_t kRejoinWithin = 16;
/// Past this, it is cheaper to look up the links that are near than to weigh every portal.
constexpr std::size_t kFewPortals = 16;
/// Room for most paths, so that a body's memory seldom grows twice.
constexpr std::size_t kUsualCells = 32;
/// A way is good enough if no other is cheaper by this part of it.
constexpr Cost kSlackPart = 21;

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

/// Takes what a line would cost on the usual terrain, and is sure only when it says no.
bool may_be_beaten(const MoverGrid& ground, const CostFloor& floor, Cell from, Cost cost) {
  const Grid& grid = ground.grid();
  const auto may_help = [&](const LinkStep& link) {
    return floor.walk(grid, from, link.from) + ground.cost_of(link) < cost;
  };
  if (floor.least(cost) < cost - (cost / kSlackPart)) return true;
  if (floor.portals().size() <= kFewPortals) return std::ranges::any_of(floor.portals(), may_help);
  const auto steps =
      static_cast<int>(std::min<Cost>(cost / floor.usual().straight, kMaxStepsApart));
  bool is_found = false;
  grid.for_each_link_end(box_around(grid.topology(), {from}, steps), [&](Cell end) {
    is_found = is_found || std::ranges::any_of(grid.links_from(end), may_help);
  });
  return is_found;
}

/// Whether the straight way meets the aim, on nothing dearer than the usual terrain.
bool is_line_best(const MoverGrid& ground, Footprint body, const Aim& aim) {
  const Grid& grid = ground.grid();
  const Beeline line(grid, body.anchor, aim.goal.anchor);
  const CostFloor* const floor =
      ground.layer() != nullptr ? &ground.layer()->cost_floor() : nullptr;
  if (line.steps() > PathCorridor::kMaxLineSteps ||
      (floor == nullptr && !grid.link_steps().empty()))
    return false;
  const StepCosts& usual = floor != nullptr ? floor->usual() : ground.cheapest_steps();
  const bool is_even = floor != nullptr && floor->is_even();
  const int span = aim.span(body.size);
  Cell cell = body.anchor;
  Cost cost = 0;
  for (int taken = 0; taken < line.steps(); ++taken) {
    const Direction direction = line.step_after(taken);
    if (!ground.moves(cell).has(direction)) return false;
    cell = grid.neighbor(cell, direction);
    if (!is_even && ground.step_costs(cell).straight > usual.straight) return false;
    cost += grid.is_diagonal(direction) ? usual.diagonal : usual.straight;
    if (line.steps() - taken - 1 <= span && aim.is_met(ground, {cell, body.size})) {
      return floor == nullptr || !may_be_beaten(ground, *floor, body.anchor, cost);
    }
  }
  return false;
}

}  // namespace

bool may_have_short_cut(const MoverGrid& ground, Cell from, Cell to) {
  if (ground.layer() == nullptr) return true;
  const CostFloor& floor = ground.layer()->cost_floor();
  return (!floor.is_even() && ground.step_costs(from).straight > floor.usual().straight) ||
         may_be_beaten(ground, floor, from, ground.grid().open_cost(from, to, floor.usual()));
}

void PathCorridor::drop() {
  CellStack room;
  if (cells.capacity() <= 4 * kUsualCells) std::swap(room, cells);
  room.clear();
  *this = {.cells = std::move(room)};
}

bool PathCorridor::passes_through(const Grid& grid, Cell cell, const Rect& area) const {
  const Rect local{area.origin - grid.bounds().origin, area.width, area.height};
  unsigned count = 0;
  for (const std::uint32_t packed : cells.all())
    count += static_cast<unsigned>(local.contains(unpack(packed)));
  return count > 0 || area.contains(cell);
}

bool PathCorridor::is_legal(const MoverGrid& ground, Cell cell) const {
  const Grid& grid = ground.grid();
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Cell next = ahead(grid, i);
    const Direction direction = direction_of(grid.topology().delta(cell, next));
    const bool is_step =
        grid.neighbor(cell, direction) == next && ground.moves(cell).has(direction);
    if (!is_step && !arc_between(ground, cell, next)) return false;
    cell = next;
  }
  return true;
}

// A change off the path matters only if the way by it, with no walls, would be much the cheaper.
void PathCorridor::take_in(const MoverGrid& ground, std::span<const MapChange> changes, Cell cell,
                           int span) {
  const Grid& grid = ground.grid();
  const int margin = layer_margin(grid.topology(), ground.size());
  const StepCosts& least =
      ground.layer() != nullptr ? ground.layer()->cost_floor().usual() : ground.cheapest_steps();
  const double left = static_cast<double>(cost_per_cell) * static_cast<double>(cells.size());
  bool is_touched = false;
  for (auto change = changes.begin(); change != changes.end(); ++change) {
    const auto is_same = [&](const MapChange& other) {
      return other.area == change->area && other.eases >= change->eases;
    };
    if (std::any_of(changes.begin(), change, is_same)) continue;
    const Rect area = grown(change->area, margin);
    const bool touches = passes_through(grid, cell, area);
    const auto cost_from = [&](Cell tip, int range) {
      return nearest_in(grid.topology(), tip, area,
                        [&](Cell offset) { return cost_to_range(grid, offset, range, least); })
          .first;
    };
    is_touched |= touches;
    is_dated |= change->eases &&
                (touches || static_cast<double>(cost_from(cell, 0) + cost_from(goal, span)) <
                                left - (left / kSlackPart));
  }
  if (!is_touched || is_legal(ground, cell)) return;
  is_dated = true;
  patience = 0;
}

bool PathCorridor::review(const MoverGrid& ground, const ChangeLog& changes, Footprint body,
                          const Aim& aim, int slack) {
  const Grid& grid = ground.grid();
  const Cell cell = body.anchor;
  if (kind == Kind::path && (cells.empty() || !arc_between(ground, cell, ahead(grid, 0)) ||
                             (end == End::nearest && changes.eases_since(revision)))) {
    kind = Kind::none;
  }
  if (kind == Kind::path) {
    const Revision known = std::exchange(revision, grid.revision());
    if (known != revision) take_in(ground, changes.since(known), cell, aim.span(body.size));
    if (grid.steps_between(goal, aim.goal.anchor) <= slack && (!is_dated || patience > 0))
      return true;
  } else if (kind == Kind::hopeless && goal == aim.goal.anchor) {
    if (!changes.eases_since(revision)) return true;
  } else if (kind == Kind::straight && goal == aim.goal.anchor) {
    const Beeline line(grid, start, goal);
    const int taken = grid.steps_between(start, cell);
    const Rect box = grown(hull({start}, {goal}), 1 + layer_margin(grid.topology(), body.size));
    if (taken < line.steps() && line.offset_after(taken) == grid.topology().delta(start, cell) &&
        (revision == grid.revision() ||
         (!changes.touches(box, revision) &&
          !(changes.eases_since(revision) && may_have_short_cut(ground, cell, goal))))) {
      revision = grid.revision();
      return true;
    }
  }
  if (!is_line_best(ground, body, aim)) {
    if (kind != Kind::path) kind = Kind::none;
    return false;
  }
  drop();
  kind = Kind::straight;
  goal = aim.goal.anchor;
  start = cell;
  revision = grid.revision();
  return true;
}

void PathCorridor::take(const MoverGrid& ground, Cell cell, const Route& route, Cost cost, Cell to,
                        Revision found_on) {
  const Grid& grid = ground.grid();
  const bool was_dated = kind == Kind::path && is_dated;
  drop();
  kind = route.size() < 2 ? Kind::hopeless : Kind::path;
  goal = to;
  start = cell;
  revision = found_on;
  if (kind == Kind::hopeless) return;
  cells.assign(std::max(kUsualCells, route_length(grid, route)), [&](auto add) {
    for_each_move(grid.topology(), route,
                  [&](Cell next, Direction) { add(pack(next - grid.bounds().origin)); });
  });
  cost_per_cell = cost / std::ssize(cells.all());
  if (was_dated) patience = cells.size() / 4;
  if (cell != route[0].cell && !join(ground, cell, cells.size())) drop();
}

void PathCorridor::take_detour(const Grid& grid, Cell from, std::span<const Cell> detour,
                               std::size_t replaced, Cell to) {
  if (replaced == 0) {
    drop();
    kind = Kind::path;
    end = End::midway;
    goal = to;
    start = from;
    revision = grid.revision();
  }
  cells.truncate(cells.size() - replaced);
  rejoins_at = std::min<std::uint32_t>(rejoins_at, cells.size());
  for (std::size_t i = detour.size(); i-- > 0;) cells.push(pack(detour[i] - grid.bounds().origin));
}

bool PathCorridor::review_detour(const MoverGrid& ground, Cell cell, Cell to) {
  constexpr int kStepsPerDrift = 3;
  const Grid& grid = ground.grid();
  const int left = std::max(static_cast<int>(cells.size()), grid.steps_between(cell, to));
  if (is_on_detour() && kStepsPerDrift * grid.steps_between(goal, to) <= left &&
      arc_between(ground, cell, ahead(grid, 0))) {
    return true;
  }
  rejoins_at = kNoDetour;
  if (end == End::midway) drop();
  return false;
}

Choices PathCorridor::choices(const MoverGrid& ground, Cell from) const {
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
        ranking.add(exit, static_cast<std::uint32_t>(arc_by(ground, from, exit).cost >> 16));
      } else if (after != next && exit < kByLink && grid.steps_between(to, after) == 1 &&
                 ground.moves(to).has(direction_of(grid.topology().delta(to, after)))) {
        ranking.add(exit, UINT32_MAX);
      }
    });
  }
  return ranking.choices();
}

bool PathCorridor::is_further(const Grid& grid, Cell from, Cell cell) const {
  if (kind == Kind::straight)
    return grid.steps_between(cell, goal) < grid.steps_between(from, goal);
  if (kind != Kind::path) return false;
  const auto near = cells.all().last(std::min(cells.size(), kRejoinWithin));
  return std::ranges::find(near, pack(cell - grid.bounds().origin)) != near.end();
}

/// Drops the cells that a body has passed, if it is on or beside one of the next so many.
bool PathCorridor::join(const MoverGrid& ground, Cell cell, std::size_t within) {
  const Grid& grid = ground.grid();
  const std::size_t near = std::min(cells.size(), within);
  for (std::size_t skipped = 0; skipped < near; ++skipped) {
    if (ahead(grid, skipped) != cell) continue;
    cells.truncate(cells.size() - skipped - 1);
    return true;
  }
  for (std::size_t skipped = near; skipped-- > 0;) {
    const Cell next = ahead(grid, skipped);
    if (grid.steps_between(cell, next) != 1 || !arc_between(ground, cell, next)) continue;
    cells.truncate(cells.size() - skipped);
    return true;
  }
  return false;
}

void PathCorridor::note_move(const MoverGrid& ground, Cell from, Cell to, bool may_go_back) {
  if (kind != Kind::path) return;
  if (patience > 0) --patience;
  if (!join(ground, to, kRejoinWithin) && may_go_back)
    cells.push(pack(from - ground.grid().bounds().origin));
}

}  // namespace prowl
