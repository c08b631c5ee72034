#include "sim/navigation/sliced_search.h"

#include <queue>
#include <unordered_set>

#include "grid/distance.h"
#include "path/query/reachability.h"
#include "sim/navigation/choices.h"

namespace prowl {
namespace {

/// How far a body at `cell` is from a goal, as if there were no walls.
std::pair<int, std::int64_t> gap_between(const MoverGrid& mover, Cell cell, Footprint goal) {
  const Topology& topology = mover.grid().topology();
  return {steps_apart(mover.grid(), {cell, mover.size()}, goal),
          squared_length(topology, topology.delta(cell, goal.anchor))};
}

/// The anchor nearest to a goal, of the first so many that a body comes to as it heads there.
Cell nearest_by_walking(Footprint goal, Ground& ground, Cell start) {
  constexpr int kMostCells = 512;
  const MoverGrid& mover = ground.mover();
  const Grid& grid = mover.grid();
  std::unordered_set<std::size_t> seen(std::size_t{2} * kMostCells);
  seen.insert(grid.bounds().number_of(start));
  std::pair best(gap_between(mover, start, goal), start);
  std::priority_queue<decltype(best), std::vector<decltype(best)>, std::greater<>> open;
  open.push(best);
  for (int count = 0; count < kMostCells && !open.empty(); ++count) {
    const auto next = open.top();
    open.pop();
    if (next.first < best.first) best = next;
    ground.meter().step();
    for_each_exit(mover, next.second, [&](CellExit /*exit*/, Cell to) {
      if (seen.insert(grid.bounds().number_of(to)).second &&
          grid.levels().are_on_one(to, goal.anchor))
        open.emplace(gap_between(mover, to, goal), to);
    });
  }
  return best.second;
}

/// Lists the anchor in the start's region at which a body is nearest to a goal, as if there were
/// no walls. It looks in ever wider squares, and no further than the start is, or off the goal's
/// level.
void list_nearest_ends(Footprint goal, Ground& ground, Cell start, std::vector<PathEnd>& ends) {
  constexpr int kFurthest = 128;
  const Grid& grid = ground.grid();
  const int size = ground.mover().size();
  const Reachability reachable(ground, start);
  const int most = std::min(kFurthest, grid.steps_between(start, goal.anchor) + size + goal.size);
  const auto gap_at = [&](Cell cell) { return gap_between(ground.mover(), cell, goal); };
  const Rect level = grid.bounds_at(goal.anchor);
  for (int steps = 2; steps < 2 * most; steps *= 2) {
    const Rect box =
        *overlap(box_around(grid.topology(), {goal.anchor}, steps + size + goal.size), level);
    std::optional<Cell> best;
    box.for_each([&](Cell cell) {
      if (reachable.has(cell) && (!best || gap_at(cell) < gap_at(*best))) best = cell;
    });
    for (int row = 0; row < box.height; ++row) ground.meter().step();
    if (!best && box == level) return;
    if (!best || (gap_at(*best).first > steps && box != level)) continue;
    return EndLister(ground, start, ends)
        .add_area({gap_at(start) == gap_at(*best) ? start : *best});
  }
}

}  // namespace

void list_ends_of(const Aim& aim, Ground& ground, std::optional<Cell> start,
                  std::vector<PathEnd>& ends) {
  // Within this many steps each cell is tried for sight. Further out, only those of a few rings
  // are.
  constexpr int kMaxStepsToScan = 48;
  const MoverGrid& mover = ground.mover();
  const Grid& grid = mover.grid();
  const int size = mover.size();
  const auto is_met = [&](Cell cell) {
    ground.meter().step();
    return aim.is_met(mover, {cell, size});
  };
  const auto steps = [&](Cell cell) { return steps_apart(grid, {cell, size}, aim.goal); };
  const auto box_for = [&](int near) {
    return box_around(grid.topology(), {aim.goal.anchor}, Aim{aim.goal, near}.span(size));
  };

  EndLister lister(ground, start, ends);
  if (aim.span(size) == 0) return lister.add_area({aim.goal.anchor});
  if (aim.need == Aim::Need::steps && aim.near > 0)
    return lister.add_range(box_for(aim.near), aim.near, steps);
  for (int near = aim.near; near > kMaxStepsToScan; near /= 2)
    lister.add_range(box_for(near), near, steps);
  std::erase_if(ends, [&](const PathEnd& end) { return !is_met(end.cell); });
  for (PathEnd& end : ends) end.inward = {};

  lister.add_each(box_for(std::min(aim.near, kMaxStepsToScan)), is_met);
}

void SlicedSearch::begin(Question question, const MoverGrid& mover,
                         std::shared_ptr<const Layer> layer) {
  question_ = std::move(question);
  layer_ = std::move(layer);
  meter_ = {};
  counted_ = 0;
  std::vector<Avoid> avoid;
  avoid.reserve(question_.obstacles.size());
  for (const Rect& area : question_.obstacles) avoid.push_back({area});
  ground_.emplace(mover, avoid, Ground::Use::jumps, meter_);
  if (question_.goal_areas.empty()) {
    list_ends_of(question_.aim, *ground_, question_.start, ends_);
  } else {
    EndLister lister(*ground_, question_.start, ends_);
    for (const Rect& area : question_.goal_areas) lister.add_area(area);
  }
  falls_short_ = ends_.empty() && question_.or_nearest;
  if (falls_short_) list_nearest_ends(question_.aim.goal, *ground_, question_.start, ends_);
  halt_ = ends_.empty() ? Halt::exhausted : Halt::budget;
  if (!ends_.empty())
    search_.begin(*ground_, {.start = question_.start, .ends = ends_, .may_cost_more = true});
}

// The regions know nothing of ledges and locks. This ends the search, so that is never saved
// midway.
void SlicedSearch::fall_short() {
  constexpr std::uint64_t kMostExpansions = 4'096;
  const Cell nearest = nearest_by_walking(question_.aim.goal, *ground_, question_.start);
  ends_.clear();
  EndLister(*ground_, question_.start, ends_).add_area({nearest});
  if (ends_.empty()) return;
  search_.begin(*ground_, {.start = question_.start, .ends = ends_, .may_cost_more = true});
  falls_short_ = search_.run(kMostExpansions) == Halt::stopped;
  if (falls_short_) halt_ = Halt::stopped;
}

std::int64_t SlicedSearch::run(std::int64_t more) {
  constexpr std::uint64_t kExpansionsAtOnce = 64;
  while (!is_over() && work() < counted_ + more) {
    const std::uint64_t before = expansions();
    halt_ = search_.run(before + kExpansionsAtOnce);
    if (halt_ == Halt::budget && expansions() == before)
      halt_ = Halt::exhausted;  // it can hold no more
    if (halt_ == Halt::exhausted && question_.or_nearest) fall_short();
  }
  return work() - std::exchange(counted_, work());
}

void SlicedSearch::catch_up(std::uint64_t expansions) {
  if (!is_over()) halt_ = search_.run(expansions);
  counted_ = work();
}

void SlicedSearch::end() {
  constexpr std::size_t kMaxBytesToKeep = std::size_t{1} << 20U;
  ground_.reset();
  layer_ = nullptr;
  question_.grid = nullptr;
  if (search_.bytes() > kMaxBytesToKeep) search_ = {};
}

}  // namespace prowl
