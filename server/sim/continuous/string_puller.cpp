#include "sim/continuous/string_puller.h"

#include "grid/sight.h"
#include "sim/crowds/body_map.h"

namespace prowl {
namespace {

using AimKind = SteerTarget::Kind;

constexpr double kLongestLine = 128;
constexpr double kNearEnough = 1e-6;
constexpr int kDistancePerDrift = 3;
/// How near the centre of its cell a body starts to squeeze between two corners.
constexpr double kSqueezesFrom = 0.3;

// Gaps between the rims of a chaser and its target.
constexpr double kStopsAt = 0.1;
constexpr double kReach = 0.25;

/// A target draws away while the chaser moves, so reach grows by its step in a tick, up to this.
constexpr double kMaxHeadStart = 1.5;

bool stops_on_goal(const Intent& intent) {
  return intent.movement == Movement::go_to && intent.near == 0 && !intent.gait->passes_through &&
         intent.region == nullptr;
}

bool hunts(const MoveRequest& request) {
  return request.intent.movement == Movement::chase && request.intent.near <= 1 &&
         request.target != kNobody;
}

bool is_at(Vec2 position, Vec2 point) {
  return squared(point - position) < kNearEnough * kNearEnough;
}

}  // namespace

double StringPuller::reach_for(std::size_t to) const {
  return kReach + std::min(kMaxHeadStart, length(velocity_of(bodies_, to)));
}

bool StringPuller::touch(std::size_t from, std::size_t to) const {
  return may_touch(from, to) && gap_between(from, to) <= reach_for(to) && can_close_on(from, to);
}

bool StringPuller::may_touch(std::size_t from, std::size_t to) const {
  const Vec2 apart = as_point(bodies_.cell[to] - bodies_.cell[from]) + centre_offset(bodies_, to) -
                     centre_offset(bodies_, from);
  const double beyond = std::max(std::abs(apart.x), std::abs(apart.y)) - 1 - kReach - kMaxHeadStart;
  return beyond <= 2 * map_.largest_radius() &&
         beyond <= double{round_bodies_[from].radius} + round_bodies_[to].radius;
}

bool StringPuller::can_close_on(std::size_t from, std::size_t to) const {
  return can_close_on(from, bodies_.position[from], centre_of(bodies_, to),
                      round_bodies_[to].radius);
}

// The answer stays the same all along the line, or else a chaser could be forever turning back.
bool StringPuller::can_close_on(std::size_t i, Vec2 position, Vec2 other, double radius) const {
  const MoverGrid& ground = bodies_.ground(i);
  const Vec2 centre = position + centre_offset(bodies_, i);
  if (is_passable(ground, position, position + (other - centre))) return true;

  // The other may be where it cannot go, such as on the bank of its river.
  const Vec2 direction = unit(other - centre);
  const double gap = length(other - centre) - round_bodies_[i].radius - radius;
  const double run = std::max(0.0, gap - (kStopsAt / 2));
  const double berth = gap > kReach ? round_bodies_[i].clearance() : 0;
  return is_passable(ground, position, position + (direction * (run + berth))) &&
         line_of_sight(*bodies_.grid, cell_under(centre + (direction * run)), cell_under(other));
}

bool StringPuller::brakes(std::size_t i, const MoveRequest& request) const {
  return round_bodies_[i].aim.kind == AimKind::goal && stops_on_goal(request.intent);
}

/// From afar, the way to or from where a target was a moment ago is as good as a new one.
bool StringPuller::tolerates_drift(std::size_t i, const MoveRequest& request) const {
  const SteerTarget& aim = round_bodies_[i].aim;
  const Grid& grid = *bodies_.grid;
  return aim.is_set() && request.target != kNobody &&
         kDistancePerDrift * grid.steps_between(aim.goal, request.intent.goal) <
             grid.steps_between(bodies_.cell[i], request.intent.goal);
}

/// Drops an aim that is reached, out of date or walled off.
void StringPuller::check_aim(std::size_t i, const MoveRequest& request) {
  SteerTarget& aim = round_bodies_[i].aim;
  const Intent& intent = request.intent;
  if (request.is_new || aim.movement != intent.movement ||
      (aim.goal != intent.goal && !tolerates_drift(i, request))) {
    aim = {.goal = intent.goal, .movement = intent.movement};
    return;
  }
  const Vec2 position = bodies_.position[i];
  const bool is_in_its_cell = cell_under(aim.point) == bodies_.cell[i];
  if (aim.kind == AimKind::corner && is_in_its_cell) {
    aim.point = middle_of(aim.beyond);
    aim.kind = intent.movement == Movement::step ? AimKind::goal : AimKind::course;
  } else if ((aim.kind == AimKind::course && is_in_its_cell) ||
             (aim.kind == AimKind::goal && is_at(position, aim.point)) ||
             (aim.kind == AimKind::target && !hunts(request))) {
    aim.kind = AimKind::none;
  }
  if (!std::exchange(aim.in_doubt, false) || !aim.is_set()) return;
  const bool holds = aim.kind == AimKind::target && gap_between(i, request.target) < kCloseBy
                         ? can_close_on(i, request.target)
                         : is_passable(bodies_.ground(i), position, aim.point);
  if (holds) return;
  aim.brushes_walls |= aim.kind == AimKind::target;
  aim.kind = AimKind::none;
}

bool StringPuller::sees_target(std::size_t i, const MoveRequest& request) const {
  const double gap = gap_between(i, request.target);
  if (navigator_.is_there(i, request, bodies_.cell[i])) return can_close_on(i, request.target);
  // Once a straight line has failed it, it keeps to the field, which cannot lead it in a circle.
  if (round_bodies_[i].aim.brushes_walls) return false;
  if (gap < kCloseBy) return can_close_on(i, request.target);
  if (request.intent.gait->cuts_off || gap > kLongestLine) return false;
  const MoverGrid& ground = bodies_.ground(i);
  const Cost dearest = has_even_costs(bodies_, i)
                           ? kInfiniteCost
                           : std::min(cost_of_cell(ground, bodies_.cell[i]),
                                      cost_of_cell(ground, bodies_.cell[request.target]));
  const Vec2 end = centre_of(bodies_, request.target) - centre_offset(bodies_, i);
  return is_shortcut(ground, bodies_.position[i], end, round_bodies_[i].clearance(), dearest);
}

void StringPuller::pursue(std::size_t i, const MoveRequest& request) {
  SteerTarget& aim = round_bodies_[i].aim;
  const std::size_t target = request.target;
  const Vec2 position = bodies_.position[i];
  const Vec2 apart = centre_of(bodies_, target) - centre_of(bodies_, i);
  const double distance = length(apart);
  const double gap = distance - round_bodies_[i].radius - round_bodies_[target].radius;
  aim.in_reach = gap <= reach_for(target);
  aim.point = position;
  if (gap <= kStopsAt) return;
  aim.point = position + (apart * ((gap - (kStopsAt / 2)) / distance));

  if (request.intent.gait->lead == 0 || aim.in_reach) return;
  const double own_pace = bodies_.speed(i, request) / bodies_.settings.tick_rate;
  const double ticks = std::min<double>(request.intent.gait->lead, gap / own_pace);
  const Vec2 run = velocity_of(bodies_, target) * ticks;
  // A target that comes this way is met, and not backed away from.
  const Vec2 ahead = aim.point + no_longer_than(run, kLongestLine);
  if (dot(ahead - position, apart) > 0.5 * gap * distance &&
      is_passable_both_ways(bodies_.ground(i), position, ahead)) {
    aim.point = ahead;
  }
}

bool StringPuller::aim_at_goal(std::size_t i, const Intent& intent, Cost dearest) {
  const Vec2 position = bodies_.position[i];
  const Vec2 way = middle_of(intent.goal) - position;
  const double distance = length(way);
  const double wanted = distance - std::max(0, intent.near - 1);
  if (wanted < 1 || distance > kLongestLine) return false;
  const Vec2 end =
      intent.near <= 1 ? middle_of(intent.goal) : position + (way * (wanted / distance));
  RoundBody& round_body = round_bodies_[i];
  if (!is_shortcut(bodies_.ground(i), position, end, round_body.clearance(), dearest) ||
      !has_way_back(bodies_.ground(i), position, end)) {
    return false;
  }
  round_body.aim.point = end;
  round_body.aim.kind = AimKind::goal;
  return true;
}

bool StringPuller::is_on_detour(std::size_t i) const {
  const PathCorridor* corridor = navigator_.corridor(i);
  return corridor != nullptr && corridor->is_on_detour();
}

// One that is due for help needs its way in cells, to find a detour from.
void StringPuller::review(std::size_t i, const MoveRequest& request) {
  SteerTarget& aim = round_bodies_[i].aim;
  const Intent& intent = request.intent;
  check_aim(i, request);
  bool asks = intent.movement != Movement::idle && intent.movement != Movement::dodge &&
              round_bodies_[i].busy_until < bodies_.tick;
  const bool wants_cells = asks && is_time_for_help(round_bodies_[i].stalls) &&
                           intent.movement != Movement::step &&
                           (!hunts(request) || gap_between(i, request.target) >= kCloseBy);
  if (wants_cells) aim.kind = AimKind::none;
  if (asks && aim.kind == AimKind::none) aim.goal = intent.goal;
  if (asks && aim.kind == AimKind::none && !wants_cells && !is_on_detour(i)) {
    const Cost cheapest = bodies_.ground(i).cheapest_steps().straight;
    if (hunts(request) && sees_target(i, request)) {
      aim.kind = AimKind::target;
    } else if (intent.movement == Movement::go_to && bodies_.grid->link_steps().empty() &&
               !navigator_.is_there(i, request, bodies_.cell[i])) {
      // No way is quicker than a straight line over the cheapest terrain.
      aim_at_goal(i, intent, cheapest);
    }
  }
  aim.in_reach = false;
  if (aim.kind == AimKind::target) pursue(i, request);
  asks &= !aim.is_set();
  bodies_.ready_at[i] =
      intent.movement == Movement::idle ? 0 : moment_of(asks ? bodies_.tick : bodies_.tick + 1);
}

std::optional<Arc> StringPuller::follow(std::size_t i, const MoveRequest& request,
                                        const Course& course) {
  const MoverGrid& ground = bodies_.ground(i);
  const Vec2 position = bodies_.position[i];
  const Cell cell = bodies_.cell[i];
  SteerTarget& aim = round_bodies_[i].aim;

  // The part of the course before any link, and the dearest terrain up to each cell of it.
  std::array<Cost, Course::kMaxCells> dearest{};
  const std::size_t most = is_on_detour(i) ? 1 : course.size;
  std::size_t size = 0;
  for (Cell from = cell; size < most; from = course.cells[size++]) {
    if (!ground.grid().links_from(from).empty()) {
      const std::optional<Arc> arc = arc_between(ground, from, course.cells[size]);
      if (arc && arc->direction == kByLink && size == 0) return arc;
      if (arc && arc->direction == kByLink) break;
    }
    const Cost cost =
        has_even_costs(bodies_, i) ? kInfiniteCost : cost_of_cell(ground, course.cells[size]);
    dearest[size] = size == 0 ? cost : std::max(cost, dearest[size - 1]);
  }

  // A course that makes for the goal shows that no road or link elsewhere is worth the detour.
  const Intent& intent = request.intent;
  if (intent.movement == Movement::go_to && size == Course::kMaxCells) {
    const Vec2 goal = middle_of(intent.goal);
    const Vec2 last = middle_of(course.cells.back());
    if (length(goal - position) - length(goal - last) > 0.7 * length(last - position) &&
        aim_at_goal(i, intent, std::min(dearest.front(), cost_of_cell(ground, cell_under(last))))) {
      return std::nullopt;
    }
  }

  const auto kind_at = [&](std::size_t count) {
    const bool stops = course.ends && count == course.size && stops_on_goal(intent);
    return stops || intent.movement == Movement::step ? AimKind::goal : AimKind::course;
  };
  // It comes up to a one-way edge first, where it looks at what lies beyond.
  for (std::size_t count = size; count > 0; count = count * 2 / 3) {
    const Cell to = course.cells[count - 1];
    if (is_shortcut(ground, position, middle_of(to), round_bodies_[i].clearance(),
                    dearest[count - 1]) &&
        (count == 1 || has_way_back(ground, position, middle_of(to)))) {
      aim.point = middle_of(to);
      aim.kind = kind_at(count);
      return std::nullopt;
    }
  }
  return aim_past_corner(i, course.cells.front(), kind_at(1));
}

/// For a single step that is no plain line from where the body is in its cell.
std::optional<Arc> StringPuller::aim_past_corner(std::size_t i, Cell next, AimKind kind) {
  const MoverGrid& ground = bodies_.ground(i);
  const Cell cell = bodies_.cell[i];
  const Direction direction = direction_of(next - cell);
  SteerTarget& aim = round_bodies_[i].aim;
  const auto aim_at = [&](Vec2 point, AimKind as) {
    aim.point = point;
    aim.kind = as;
    aim.beyond = next;
    return std::nullopt;
  };
  if (!ground.grid().is_diagonal(direction)) return aim_at(middle_of(next), kind);
  if (gliding_moves(ground, cell).has(direction)) {
    // By the very corner, since a cell beside it may be dear.
    return aim_at(middle_of(cell) + (as_point(next - cell) * 0.51), AimKind::corner);
  }
  for (const int side : {-1, 1}) {
    if (can_go_round(ground, cell, turned(direction, side), turned(direction, -side))) {
      return aim_at(middle_of(cell + kLatticeSteps[turned(direction, side)]), AimKind::corner);
    }
  }
  if (length(middle_of(cell) - bodies_.position[i]) > kSqueezesFrom) {
    return aim_at(middle_of(cell), AimKind::course);
  }
  return arc_toward(ground, cell, direction);
}

std::optional<Arc> StringPuller::steer(std::size_t i, const MoveRequest& request) {
  SteerTarget& aim = round_bodies_[i].aim;
  const Intent& intent = request.intent;
  if (aim.kind == AimKind::target || (aim.is_set() && intent.movement == Movement::step)) {
    return std::nullopt;
  }
  if (bodies_.move_status[i].progress == Progress::arrived) {
    if (aim.kind == AimKind::rest) return std::nullopt;
    const bool centres =
        intent.movement == Movement::go_to && intent.near == 0 && intent.region == nullptr;
    aim.point = middle_of(bodies_.cell[i]);
    aim.kind = centres ? AimKind::goal : AimKind::none;
    return std::nullopt;
  }
  if (aim.kind == AimKind::rest) aim.kind = AimKind::none;
  if (!bodies_.is_ready(i)) return std::nullopt;
  const Course course = navigator_.course(i, request);
  return course.size == 0 ? std::nullopt : follow(i, request, course);
}

/// It may have swung wide in this tick, or been pushed off.
bool StringPuller::stays_in_reach(std::size_t i, const MoveRequest& request,
                                  const DiscGrid& discs) const {
  const RoundBody& round_body = round_bodies_[i];
  if (!round_body.aim.in_reach) return false;
  const Disc& target = discs.disc(request.target);
  if (round_body.turn > 0 && !can_close_on(i, bodies_.position[i], target.centre, target.radius))
    return false;
  const double before = length(target.centre - discs.disc(i).centre);
  return length(target.centre - centre_of(bodies_, i)) <=
         std::max(before, kReach + round_body.radius + target.radius);
}

void StringPuller::report(std::size_t i, const MoveRequest& request, const DiscGrid& discs) {
  RoundBody& round_body = round_bodies_[i];
  SteerTarget& aim = round_body.aim;
  Progress& progress = bodies_.move_status[i].progress;
  const Vec2 position = bodies_.position[i];
  if (aim.kind == AimKind::target) {
    progress = stays_in_reach(i, request, discs) ? Progress::arrived : Progress::underway;
    aim.in_doubt |= aim.in_reach && progress != Progress::arrived && round_body.turn > 0;
  } else if (hunts(request) && progress == Progress::arrived) {
    // The rule for tiles holds only once it has found that it can glide no closer from this cell.
    const LastMove& last_move = bodies_.last_move[i];
    const bool has_looked = bodies_.ready_at[i] == moment_of(bodies_.tick) &&
                            (last_move.began != bodies_.tick || last_move.from == bodies_.cell[i]);
    if (!has_looked) progress = Progress::underway;
  } else if (request.intent.movement == Movement::step && aim.is_set()) {
    const bool is_done = aim.kind == AimKind::goal && is_at(position, aim.point);
    progress = is_done ? Progress::arrived : Progress::underway;
  } else if (aim.is_set() && stops_on_goal(request.intent) &&
             (progress == Progress::arrived ||
              (cell_under(aim.point) == bodies_.cell[i] &&
               navigator_.is_there(i, request, bodies_.cell[i])))) {
    // Another may have the very centre.
    const bool is_blocked = 4 * round_body.held_for > bodies_.settings.tick_rate;
    aim.point = middle_of(bodies_.cell[i]);
    aim.kind = is_blocked || is_at(position, aim.point) ? AimKind::rest : AimKind::goal;
    progress = aim.kind == AimKind::rest ? Progress::arrived : Progress::underway;
  }
}

std::size_t StringPuller::trace(std::size_t i, const MoveRequest& request, std::span<Cell> cells) {
  SteerTarget& aim = round_bodies_[i].aim;
  if (aim.kind != AimKind::goal && aim.kind != AimKind::target) {
    if (bodies_.is_ready(i)) return navigator_.trace(i, request, cells);
    aim.kind = AimKind::none;
    return 0;
  }
  const Vec2 position = bodies_.position[i];
  const Vec2 way = aim.point - position;
  const double steps = std::max({1.0, std::abs(way.x), std::abs(way.y)});
  const std::size_t size = std::min(cells.size(), static_cast<std::size_t>(std::ceil(steps)));
  for (std::size_t n = 0; n < size; ++n) {
    cells[n] = cell_under(position + (way * std::min(1.0, static_cast<double>(n + 1) / steps)));
  }
  return size;
}

}  // namespace prowl
