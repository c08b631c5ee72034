#include "sim/orders/march.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "grid/distance.h"
#include "sim/navigation/reach.h"
#include "sim/orders/waypoints.h"
#include "sim/state/bodies.h"

namespace prowl {
namespace {

/// A squad waits for those who are not getting on for the longer of these.
constexpr int kPatienceSeconds = 3;
constexpr int kPatienceCells = 4;

/// A route from the start of its first step that cannot be taken back. It is empty if it has none.
std::span<const Cell> from_brink(const MoverGrid& ground, std::span<const Cell> route) {
  const auto is_one_way = [&](Cell from, Cell to) { return !arc_between(ground, to, from); };
  return {std::ranges::adjacent_find(route, is_one_way), route.end()};
}

}  // namespace

March::March(const SquadScene& scene, Squad& squad, std::span<const EntityId> members)
    : scene_(scene), squad_(squad) {
  const Entities& entities = scene.entities;
  members_.reserve(members.size());
  int widths = 0;
  for (const EntityId id : members) {
    const std::size_t i = *entities.find(id);
    const MoverGrid& ground = scene.motion.ground(i);
    members_.push_back({i, scene.motion.cells()[i], entities.order[i]->state, ground.size()});
    pace_ = std::min(pace_, entities.speed_of(i));
    widths += body_width(scene.grid.topology(), ground.size());
    // One that has terrains of its own may well swim or fly.
    const MoverGrid*& known = grounds_[ground.size()];
    if (known == nullptr || (known->own_terrains().any() && ground.own_terrains().none()))
      known = &ground;
  }
  ground_ = grounds_.rbegin()->second;
  const std::size_t first = members_.front().index;
  order_ = &entities.order[first]->order;
  if (order_->kind == OrderKind::follow)
    leader_ = entities.find(order_->target, order_->generation);
  spacing_ = std::max(widths / static_cast<int>(members.size()),
                      static_cast<int>(order_->spacing.value_or(1)));

  if (order_->formation != Formation::offsets) {
    fit_slots(scene.grid.topology().delta(members_.front().cell, squad.goal));
    return;
  }
  for (const Member& member : members_) {
    const std::vector<FormationOffset>& own = entities.order[member.index]->order.offsets;
    slots_.push_back(own.empty() ? FormationOffset() : own.front());
  }
}

void March::review(PlanningBudget& budget) {
  using enum Squad::Stage;
  if (leader_) track_leader();
  if (squad_.stage == marching) march();
  if (squad_.stage == planning && budget.left <= 0) return;
  if (squad_.stage == planning && leave_out_the_cut_off(budget)) return;
  if (squad_.stage == planning) plan(budget);
  if (squad_.stage == forming) fill_slots();
  set_speeds();
  const auto ticks_per_cell = static_cast<Tick>(scene_.tick_rate / pace_);
  const Tick pause = std::clamp<Tick>(ticks_per_cell, 1, scene_.tick_rate);
  squad_.review_at = squad_.stage == formed && !leader_ ? 0 : scene_.tick + pause;
}

// From afar, the route to where the leader was a while ago is as good as a new one.
void March::track_leader() {
  const Cell cell = scene_.motion.cells()[*leader_];
  const int ahead = static_cast<int>(squad_.route.size()) - static_cast<int>(squad_.at);
  if (scene_.grid.steps_between(cell, squad_.goal) > std::max(1, ahead / 4))
    squad_.stage = Squad::Stage::planning;
  if (squad_.stage == Squad::Stage::planning) squad_.goal = cell;
}

// The cell of the member who is nearest to the mean of those that the squad waits for.
Cell March::middle() const {
  const Topology& topology = scene_.grid.topology();
  const bool counts_all = std::ranges::all_of(
      members_, [](const Member& member) { return member.state.is_straggling; });
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t count = 0;
  for (const Member& member : members_) {
    if (member.state.is_straggling && !counts_all) continue;
    const Cell offset = topology.delta(squad_.goal, member.cell);
    x += offset.x;
    y += offset.y;
    ++count;
  }
  const Cell mean{static_cast<int>(x / count), static_cast<int>(y / count)};
  const auto remoteness = [&](const Member& member) {
    return std::pair(!ground_->fits(member.cell),
                     squared_length(topology, topology.delta(squad_.goal, member.cell) - mean));
  };
  return std::ranges::min_element(members_, {}, remoteness)->cell;
}

// The goal, or a cell beside it if the largest body does not fit there.
Cell March::standing_room() const {
  if (ground_->fits(squad_.goal)) return squad_.goal;
  const Topology& topology = scene_.grid.topology();
  std::pair best(INT64_MAX, squad_.goal);
  box_around(topology, {squad_.goal}, ground_->size()).for_each([&](Cell cell) {
    if (!ground_->fits(cell)) return;
    best = std::min(best, {squared_length(topology, topology.delta(squad_.goal, cell)), cell});
  });
  return best.second;
}

// Members may differ in where they fit, and in the links that they may take. If none has a way,
// each finds that out for itself.
bool March::leave_out_the_cut_off(PlanningBudget& budget) {
  constexpr std::size_t kMostSearches = 8;
  std::vector<std::pair<const MoverGrid*, Cell>> kinds;
  for (const Member& member : members_) {
    const MoverGrid* ground = &scene_.motion.ground(member.index);
    if (kinds.size() < kMostSearches &&
        std::ranges::count(kinds, ground, &decltype(kinds)::value_type::first) == 0)
      kinds.emplace_back(ground, member.cell);
  }
  if (kinds.size() == 1 || order_->kind != OrderKind::move) return false;
  std::vector<const MoverGrid*> cut_off;
  for (const auto& [ground, start] : kinds) {
    const Goal goal{.cell = squad_.goal, .range = ground_->size(), .line_of_sight = true};
    const Result<Path> path = budget.pathfinder.find(
        *ground, {.start = start, .goals = {goal}, .max_expansions = budget.each / kinds.size()});
    budget.left -= static_cast<std::int64_t>(1 + (path ? path->expansions : 0));
    if (path && path->status == PathStatus::unreachable) cut_off.push_back(ground);
  }
  if (cut_off.empty() || cut_off.size() == kinds.size()) return false;
  for (Member& member : members_) {
    if (std::ranges::count(cut_off, &scene_.motion.ground(member.index)) > 0)
      member.state.is_left_out = member.state.is_settled = member.state.has_failed = true;
  }
  return true;
}

// Of the first who stand on a route after a step that cannot be taken back. For those who stand,
// the index is up to date between ticks.
std::vector<Avoid> March::obstacles_past_brink(std::span<const Cell> route) const {
  constexpr std::size_t kMostSteps = 256;
  const Motion& motion = scene_.motion;
  route = from_brink(*ground_, route);
  std::set<Cell> cells;
  for (std::size_t at = 1; at < std::min(route.size(), kMostSteps) && cells.empty(); ++at) {
    const Footprint own{route[at], ground_->size()};
    const Rect near = box_around(scene_.grid.topology(), {own.anchor}, 2 * motion.largest_size());
    for (const auto group : {Bodies::kNpcs, Bodies::kPlayers, Bodies::kSolidObjects}) {
      motion.nearby().for_each_near(group, near, [&](std::uint32_t other) {
        const Footprint body{motion.cells()[other], motion.ground(other).size()};
        if (other == leader_ || steps_apart(scene_.grid, own, body) > 0 ||
            !motion.last_move(other).is_long_over(scene_.tick) ||
            (group == Bodies::kNpcs && !scene_.entities.move_request[other].intent.stands_firm)) {
          return;
        }
        motion.ground(other).any_body_cell(body.anchor,
                                           [&](Cell cell) { return cells.insert(cell), false; });
      });
    }
  }
  std::vector<Avoid> obstacles;
  obstacles.reserve(cells.size());
  for (const Cell cell : cells) obstacles.push_back({{cell}});
  return obstacles;
}

// Members go round an obstacle by themselves, but could not turn back from one below a ledge.
std::vector<Cell> March::find_route(Cell start, PlanningBudget& budget) const {
  constexpr int kMostSearches = 8;
  PathQuery query{.start = start, .goals = {{standing_room()}}, .max_expansions = budget.each};
  std::vector<Cell> by_map;
  for (int search = 0; search < kMostSearches; ++search) {
    Result<Path> path = budget.pathfinder.find(*ground_, query);
    const std::uint64_t expansions = path ? path->expansions : 0;
    budget.left -= static_cast<std::int64_t>(1 + expansions);
    if (!path || path->status != PathStatus::found) break;
    const std::vector<Avoid> obstacles = obstacles_past_brink(path->cells);
    if (obstacles.empty()) return std::move(path->cells);
    if (search == 0) by_map = std::move(path->cells);
    if (expansions >= *query.max_expansions) break;
    *query.max_expansions -= expansions;
    query.avoid.insert(query.avoid.end(), obstacles.begin(), obstacles.end());
  }
  return by_map;
}

// With no route, each member makes for its slot alone, and finds out for itself if there is no way.
void March::plan(PlanningBudget& budget) {
  const Cell start = middle();
  const std::vector<Cell> cells = find_route(start, budget);
  constexpr std::size_t kPairsPerExpansion = 16;
  const std::size_t pairs = members_.size() * members_.size();
  budget.left -= static_cast<std::int64_t>(members_.size() + (pairs / kPairsPerExpansion));

  std::span<const Cell> route = cells;
  squad_.is_route_whole = route.size() <= Squad::kMaxRouteCells;
  route = route.first(std::min(route.size(), Squad::kMaxRouteCells));
  squad_.route.assign(route.begin(), route.end());
  squad_.is_narrow = false;
  for (Member& member : members_) {
    member.state.is_settled = member.state.has_failed = false;
    member.state.facing.reset();
  }

  const auto [rear, front] = std::ranges::minmax(slots_, {}, &FormationOffset::ahead);
  const int at = std::max(2 * kLegCells, -rear.ahead);
  const bool is_far = at + front.ahead + 1 < std::ssize(route);
  Cell way = scene_.grid.topology().delta(start, squad_.goal);
  if (route.size() > 1) way = way_of_route(scene_.grid, route, is_far ? 0 : route.size() - 1);
  rank_members(way);
  is_far ? begin_leg(at) : form_up(way);
}

// Where ranks have closed up, their members must queue, and so cannot all be near their waypoints.
void March::march() {
  const std::int64_t slack = kLegCells + looseness() + (std::int64_t{squad_.squeezed} * spacing_);
  const bool is_stalled = has_stalled();
  bool is_any_near = false;
  bool is_any_behind = false;
  for (Member& member : members_) {
    const int steps = to_go(member);
    bool& is_straggling = member.state.is_straggling;
    if (steps <= 2 * kLegCells && std::exchange(is_straggling, false))
      squad_.least_to_go = UINT64_MAX;
    if (steps > slack && (is_stalled || has_no_way(member))) is_straggling = true;
    is_any_near |= steps <= kLegCells;
    is_any_behind |= steps > slack && !is_straggling;
  }
  const auto is_trying = [&](const Member& member) { return is_under_way(member); };
  if (is_any_near && !is_any_behind) {
    // Somebody may have come to stand beyond a ledge that its next leg would cross.
    const int front = std::ranges::max(slots_, {}, &FormationOffset::ahead).ahead;
    const std::span<const Cell> ahead =
        std::span(squad_.route)
            .subspan(std::clamp<std::int64_t>(std::int64_t{squad_.at} + front, 0,
                                              std::ssize(squad_.route)));
    const auto leg = ahead.first(std::min<std::size_t>(ahead.size(), kLegCells + 1));
    if (!from_brink(*ground_, leg).empty() && !obstacles_past_brink(ahead).empty()) {
      squad_.stage = Squad::Stage::planning;
    } else {
      begin_leg(static_cast<int>(squad_.at) + kLegCells);
    }
  } else if (is_stalled && std::ranges::any_of(members_, is_trying)) {
    squad_.stage = Squad::Stage::planning;
  }
}

void March::begin_leg(int at) {
  const std::span<const Cell> route = squad_.route;
  const auto size = static_cast<int>(route.size());
  const int front = at + std::ranges::max(slots_, {}, &FormationOffset::ahead).ahead;
  const int gap = squad_.is_route_whole ? static_cast<int>(order_->range_or_usual()) : 0;
  const bool is_at_end = front + gap + 1 >= size || at >= size;
  if (is_at_end && squad_.is_route_whole)
    return form_up(way_of_route(scene_.grid, route, route.size() - 1));

  bool holds = !is_at_end;
  for (int cell = std::max(1, at - kLegCells); holds && cell <= front; ++cell)
    holds = arc_between(*ground_, route[cell - 1], route[cell]).has_value();
  if (!holds) {
    squad_.stage = Squad::Stage::planning;
    return;
  }
  const Waypoints waypoints = waypoints_along(*ground_, route, at, slots_, 2 * kLegCells);
  squad_.stage = Squad::Stage::marching;
  squad_.at = at;
  const std::size_t file =
      squad_.is_narrow ? file_before_gap(*ground_, route, at, slots_, spacing_) : 0;
  squad_.squeezed = static_cast<std::uint32_t>(std::max(waypoints.squeezed, file / spacing_));
  squad_.is_narrow = waypoints.is_narrow || file > 0;
  hand_out(waypoints.cells);
}

// Nobody slows down near a gap, where that would hold up all who are behind.
void March::set_speeds() {
  int furthest = 0;
  for (const Member& member : members_) {
    if (!member.state.is_straggling) furthest = std::max(furthest, to_go(member));
  }
  for (Member& member : members_) {
    const int steps = to_go(member);
    double share = 1;
    if (!squad_.is_narrow && !member.state.is_settled && steps <= 3 * kLegCells &&
        furthest - steps > 1 + (looseness() / 2)) {
      share = 2 * steps <= furthest ? 0.5 : 0.75;
    }
    member.state.speed =
        member.state.is_straggling ? kMaxSpeed : std::max(kMinSpeed, pace_ * share);
  }
}

// Of many, somebody is always a little out of place, and most of all where the route bends.
int March::looseness() const {
  return static_cast<int>(std::sqrt(static_cast<double>(members_.size() - 1)));
}

int March::to_go(const Member& member) const {
  return scene_.grid.steps_between(member.cell, member.state.goal);
}

// It may be stunned, or its brain may have something better to do.
bool March::is_under_way(const Member& member) const {
  const Intent& intent = scene_.entities.move_request[member.index].intent;
  const int span = 2 * (scene_.motion.ground(member.index).size() - 1);
  return intent.movement == Movement::go_to &&
         scene_.grid.steps_between(intent.goal, member.state.goal) <= span;
}

bool March::has_no_way(const Member& member) const {
  const std::optional<Cell> hopeless = scene_.motion.move_status(member.index).hopeless;
  return hopeless && member.cell != member.state.goal &&
         hopeless ==
             goal_for_slot(scene_.motion.ground(member.index), member.cell, member.state.goal);
}

bool March::has_stalled() {
  std::uint64_t sum = 0;
  for (const Member& member : members_) {
    const bool counts = squad_.stage == Squad::Stage::forming || !member.state.is_straggling;
    if (counts && !member.state.is_settled) sum += to_go(member);
  }
  const double seconds = std::max<double>(kPatienceSeconds, kPatienceCells / pace_);
  const bool is_stalled =
      sum >= squad_.least_to_go &&
      static_cast<double>(scene_.tick - squad_.got_on_at) >= seconds * scene_.tick_rate;
  if (sum < squad_.least_to_go || is_stalled) {
    squad_.least_to_go = sum;
    squad_.got_on_at = scene_.tick;
  }
  return is_stalled;
}

}  // namespace prowl
