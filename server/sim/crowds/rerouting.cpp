#include "sim/crowds/rerouting.h"

#include <tuple>

#include "sim/crowds/resting.h"

namespace prowl {
namespace {

constexpr std::size_t kMaxObstacles = 256;
constexpr unsigned kLooksAgainEvery = 64;

/// Joins cells into runs along their rows, and runs of one width into blocks.
std::vector<Rect> blocks_of(std::vector<Cell> cells) {
  std::ranges::sort(cells, {}, [](Cell cell) { return std::tuple(cell.y, cell.x); });
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  std::vector<Rect> blocks;
  for (auto cell = cells.begin(); cell != cells.end();) {
    Rect run{*cell};
    for (++cell; cell != cells.end() && *cell == run.origin + Cell{run.width, 0}; ++cell)
      ++run.width;
    const auto above = std::ranges::find_if(blocks, [&](const Rect& block) {
      return block.width == run.width && block.origin + Cell{0, block.height} == run.origin;
    });
    if (above == blocks.end()) {
      blocks.push_back(run);
    } else {
      ++above->height;
    }
  }
  return blocks;
}

}  // namespace

std::vector<std::uint32_t> Rerouting::firm_in(const Rect& area,
                                              std::span<const MoveRequest> requests) const {
  std::vector<std::uint32_t> firm;
  bodies_.for_each_near(area, [&](std::uint32_t i) {
    if (keeps_its_ground(bodies_, i, requests[i])) firm.push_back(i);
  });
  std::ranges::sort(firm);
  return firm;
}

// Those who stand shoulder to shoulder with a known obstacle are part of it.
std::vector<std::uint32_t> Rerouting::list_all(std::size_t blocker,
                                               std::span<const MoveRequest> requests) {
  const Cell cell = bodies_.cell[blocker];
  std::erase_if(known_, [&](const Known& known) {
    return known.cell == cell || firm_in({known.cell}, requests).empty();
  });
  if (known_.size() >= kMaxKnown) known_.erase(known_.begin());
  known_.push_back({cell});

  std::vector<std::uint32_t> all;
  const auto add = [&](const Rect& area) {
    for (const std::uint32_t i : firm_in(area, requests)) {
      if (all.size() < kMaxObstacles && std::ranges::count(all, i) == 0) all.push_back(i);
    }
  };
  std::size_t next = 0;
  for (std::size_t k = known_.size(); k-- > 0;) {
    for (add({known_[k].cell}); next < all.size(); ++next) {
      add(box_around(bodies_.grid->topology(), {bodies_.cell[all[next]]},
                     2 * bodies_.size(all[next])));
    }
  }
  return all;
}

// An NPC may have been nudged off the cell for a moment, or be on its beat.
void Rerouting::review_way(std::size_t index, std::span<const MoveRequest> requests) const {
  constexpr int kNudge = 3;
  constexpr int kBeat = 16;
  PathFollower follower = navigator_.follower(index, requests[index]);
  const Cell obstacle = *follower.corridor->obstacle;
  const Grid& grid = *bodies_.grid;
  bool is_there = false;
  const auto look = [&](std::uint32_t other) {
    const MoveRequest& request = requests[other];
    const bool is_npc = bodies_.driver[other] == Driver::brain;
    if (other == index || (is_npc && request.intent.movement == Movement::go_to &&
                           !is_going_back(request) && !bodies_.is_firm(other, request))) {
      return;
    }
    int slack = bodies_.settings.continuous ? 1 : 0;
    if (is_npc) slack = request.intent.movement == Movement::step ? kBeat : kNudge;
    is_there |= steps_apart(grid, {bodies_.cell[other], bodies_.size(other)}, {obstacle}) <= slack;
  };
  for (const int slack : {kNudge, kBeat}) {
    bodies_.for_each_near(
        box_around(grid.topology(), {obstacle}, slack + bodies_.movers.largest_size()), look);
    if (is_there) return;
  }
  follower.corridor->drop();
}

bool Rerouting::plan_round(std::size_t index, std::size_t blocker, unsigned stalls,
                           std::span<const MoveRequest> requests, const BodyMap& map) {
  const MoveRequest& request = requests[index];
  // A place in the front row of a fight seldom stays taken for long.
  const bool is_in_fight = is_pursuing(request) && bodies_.driver[blocker] == Driver::brain &&
                           requests[blocker].target != kNobody;
  const int wait = is_in_fight ? 3 * bodies_.settings.tick_rate : bodies_.settings.tick_rate / 2;
  const bool has_waited = std::cmp_greater_equal(stalls, wait) &&
                          (stalls < kLooksAgainEvery || stalls % kLooksAgainEvery == 0);
  const bool finds_own_way = request.intent.movement == Movement::go_to ||
                             (is_pursuing(request) && request.intent.gait->style == Style::smart);
  if (!has_waited || !finds_own_way || searches_left_ == 0 ||
      bodies_.driver[index] != Driver::brain ||
      !(keeps_its_ground(bodies_, blocker, requests[blocker]) ||
        is_nudged_enough(bodies_, blocker, requests[blocker], index))) {
    return false;
  }
  --searches_left_;
  const Reroute outcome = search_round(index, blocker, requests, map);
  return outcome == Reroute::found || outcome == Reroute::under_way;
}

std::uint32_t Rerouting::obstacle_past_brink(std::size_t index,
                                             std::span<const MoveRequest> requests,
                                             const BodyMap& map) const {
  constexpr int kMostSteps = 256;
  const PathFollower follower = navigator_.follower(index, requests[index]);
  std::uint32_t obstacle = kNobody;
  int steps = 0;
  follower.follow([&](Cell cell) {
    if (steps == 0 && arc_between(follower.ground(), cell, bodies_.cell[index])) return false;
    for (const std::uint32_t other : map.in_way(index, cell)) {
      if (keeps_its_ground(bodies_, other, requests[other]) && bodies_.is_standing(other))
        obstacle = other;
    }
    return obstacle == kNobody && ++steps < kMostSteps;
  });
  return obstacle;
}

// The way round one may lead to another.
Rerouting::Leap Rerouting::look_before_leaping(std::size_t index,
                                               std::span<const MoveRequest> requests,
                                               const BodyMap& map) {
  Leap leap = Leap::go;
  for (std::uint32_t last = kNobody;;) {
    const std::uint32_t obstacle = obstacle_past_brink(index, requests, map);
    if (obstacle == kNobody || obstacle == std::exchange(last, obstacle)) return leap;
    if (searches_left_at_brinks_ == 0) return Leap::wait;
    --searches_left_at_brinks_;
    const Reroute outcome = search_round(index, obstacle, requests, map);
    if (outcome != Reroute::found) return outcome == Reroute::none ? leap : Leap::wait;
    leap = Leap::turn;
  }
}

Reroute Rerouting::search_round(std::size_t index, std::size_t blocker,
                                std::span<const MoveRequest> requests, const BodyMap& map) {
  const MoveRequest& request = requests[index];
  std::vector<Cell> cells;
  map.list_cells(blocker, cells);
  for (const std::uint32_t other : list_all(blocker, requests)) {
    if (other != index) map.list_cells(other, cells);
  }
  if (request.target != kNobody && is_pursuing(request)) map.list_cells(request.target, cells);
  const Footprint own{bodies_.cell[index], bodies_.size(index)};
  std::erase_if(cells, [&](Cell cell) {
    return !bodies_.grid->bounds().contains(cell) || steps_apart(*bodies_.grid, own, {cell}) == 0;
  });
  return cells.empty() ? Reroute::none
                       : navigator_.reroute(index, request, blocks_of(std::move(cells)));
}

}  // namespace prowl
