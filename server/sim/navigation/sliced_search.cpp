#include "sim/navigation/sliced_search.h"

#include "grid/distance.h"

namespace prowl {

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
  if (aim.span(size) == 0 && aim.need == Aim::Need::steps)
    return lister.add_area({aim.goal.anchor});
  if (aim.need == Aim::Need::steps && aim.near > 0)
    return lister.add_range(box_for(aim.near), aim.near, steps);
  for (int near = aim.near; near > kMaxStepsToScan; near /= 2)
    lister.add_range(box_for(near), near, steps);
  std::erase_if(ends, [&](const PathEnd& end) { return !is_met(end.cell); });
  for (PathEnd& end : ends) end.inward = {};

  const Rect box = box_for(std::min(aim.near, kMaxStepsToScan));
  lister.add_each(box, is_met);
  // A body is also in reach of one that is a link away.
  grid.for_each_link_end(box_for(0), [&](Cell end) {
    for (const LinkStep& link : grid.links_into(end)) {
      if (!box.contains(link.from)) lister.add_each({link.from}, is_met);
    }
  });
}

void SlicedSearch::begin(Question question, const MoverGrid& mover,
                         std::shared_ptr<const Layer> layer) {
  question_ = std::move(question);
  layer_ = std::move(layer);
  meter_ = {};
  counted_ = 0;
  ground_.emplace(mover, std::span<const Avoid>(), Ground::Use::jumps, meter_);
  list_ends_of(question_.aim, *ground_, question_.start, ends_);
  halt_ = ends_.empty() ? Halt::exhausted : Halt::budget;
  if (!ends_.empty())
    search_.begin(*ground_, {.start = question_.start, .ends = ends_, .may_cost_more = true});
}

std::int64_t SlicedSearch::run(std::int64_t more) {
  constexpr std::uint64_t kExpansionsAtOnce = 64;
  while (!is_over() && work() < counted_ + more) {
    const std::uint64_t before = expansions();
    halt_ = search_.run(before + kExpansionsAtOnce);
    if (halt_ == Halt::budget && expansions() == before)
      halt_ = Halt::exhausted;  // it can hold no more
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
