#include "sim/motion/pilot.h"

#include "grid/sight.h"

namespace prowl {
namespace {

using Kind = Mark::Kind;

constexpr double kLongestLine = 128;
constexpr double kNearEnough = 1e-6;

// Gaps between the rims of a chaser and its target.
constexpr double kStopsAt = 0.1;
constexpr double kReach = 0.25;
constexpr double kCloseBy = 3;
/// A target draws away while the chaser moves, so reach grows by its step in a tick, up to this.
constexpr double kMaxHeadStart = 1.5;

bool stops_on_goal(const Intent& intent) {
  return intent.movement == Movement::go_to && intent.near == 0 && !intent.gait->passes_through;
}

bool hunts(const Motive& motive) {
  return motive.intent.movement == Movement::chase && motive.intent.near <= 1 &&
         motive.target != kNobody;
}

bool is_at(Point position, Point point) {
  return squared(point - position) < kNearEnough * kNearEnough;
}

}  // namespace

double Pilot::gap_between(std::size_t from, std::size_t to) const {
  return length(centre_of(bodies_, to) - centre_of(bodies_, from)) - gliders_[from].radius -
         gliders_[to].radius;
}

double Pilot::reach_for(std::size_t to) const {
  return kReach + std::min(kMaxHeadStart, length(velocity_of(bodies_, to)));
}

bool Pilot::touch(std::size_t from, std::size_t to) const {
  return gap_between(from, to) <= reach_for(to) && can_close_on(from, to);
}

bool Pilot::can_close_on(std::size_t from, std::size_t to) const {
  const Point centre = centre_of(bodies_, from);
  const Point other = centre_of(bodies_, to);
  const Rect& bounds = bodies_.grid->bounds();
  if (!bounds.contains(cell_under(centre)) || !bounds.contains(cell_under(other)) ||
      !line_of_sight(*bodies_.grid, cell_under(centre), cell_under(other))) {
    return false;
  }
  const double gap = gap_between(from, to);
  const Point position = bodies_.position[from];
  return gap <= kReach ||
         is_passable(bodies_.ground(from), position,
                     position + (unit(other - centre) * (gap + gliders_[from].clearance())));
}

bool Pilot::brakes(std::size_t i, const Motive& motive) const {
  return gliders_[i].aim.kind == Kind::goal && stops_on_goal(motive.intent);
}

/// Drops an aim that is reached, out of date or walled off.
void Pilot::check_aim(std::size_t i, const Motive& motive) {
  Mark& aim = gliders_[i].aim;
  const Intent& intent = motive.intent;
  if (motive.is_new || aim.movement != intent.movement || aim.goal != intent.goal) {
    aim = {.goal = intent.goal, .movement = intent.movement};
    return;
  }
  const Point position = bodies_.position[i];
  const bool is_in_its_cell = cell_under(aim.point) == bodies_.cell[i];
  if (aim.kind == Kind::corner && is_in_its_cell) {
    aim.point = middle_of(aim.beyond);
    aim.kind = intent.movement == Movement::step ? Kind::goal : Kind::course;
  } else if ((aim.kind == Kind::course && is_in_its_cell) ||
             (aim.kind == Kind::goal && is_at(position, aim.point)) ||
             (aim.kind == Kind::quarry && !hunts(motive))) {
    aim.kind = Kind::none;
  }
  if (!std::exchange(aim.in_doubt, false) || !aim.is_set()) return;
  const bool holds = aim.kind == Kind::quarry && gap_between(i, motive.target) < kCloseBy
                         ? can_close_on(i, motive.target)
                         : is_passable(bodies_.ground(i), position, aim.point);
  if (!holds) aim.kind = Kind::none;
}

bool Pilot::sees_quarry(std::size_t i, const Motive& motive) const {
  const double gap = gap_between(i, motive.target);
  if (gap < kCloseBy || guidance_.is_there(i, motive, bodies_.cell[i])) {
    return can_close_on(i, motive.target);
  }
  if (motive.intent.gait->cuts_off || gap > kLongestLine) return false;
  const MoverGrid& ground = bodies_.ground(i);
  const Cost dearest = std::min(cost_of_cell(ground, bodies_.cell[i]),
                                cost_of_cell(ground, bodies_.cell[motive.target]));
  return is_shortcut(ground, bodies_.position[i], bodies_.position[motive.target],
                     gliders_[i].clearance(), dearest);
}

void Pilot::pursue(std::size_t i, const Motive& motive) {
  Mark& aim = gliders_[i].aim;
  const std::size_t target = motive.target;
  const Point position = bodies_.position[i];
  const Point apart = centre_of(bodies_, target) - centre_of(bodies_, i);
  const double distance = length(apart);
  const double gap = distance - gliders_[i].radius - gliders_[target].radius;
  aim.in_reach = gap <= reach_for(target);
  aim.point = position;
  if (gap <= kStopsAt) return;
  aim.point = position + (apart * ((gap - (kStopsAt / 2)) / distance));

  if (motive.intent.gait->lead == 0 || aim.in_reach) return;
  const double own_pace = bodies_.speed(i, motive) / bodies_.settings.tick_rate;
  const double ticks = std::min<double>(motive.intent.gait->lead, gap / own_pace);
  const Point run = velocity_of(bodies_, target) * ticks;
  // A target that comes this way is met, and not backed away from.
  const Point ahead = aim.point + no_longer_than(run, kLongestLine);
  if (dot(ahead - position, apart) > 0.5 * gap * distance &&
      is_passable(bodies_.ground(i), position, ahead)) {
    aim.point = ahead;
  }
}

bool Pilot::aim_at_goal(std::size_t i, const Intent& intent, Cost dearest) {
  const Point position = bodies_.position[i];
  const Point way = middle_of(intent.goal) - position;
  const double distance = length(way);
  const double wanted = distance - std::max(0, intent.near - 1);
  if (wanted < 1 || distance > kLongestLine) return false;
  const Point end =
      intent.near <= 1 ? middle_of(intent.goal) : position + (way * (wanted / distance));
  Glider& glider = gliders_[i];
  if (!is_shortcut(bodies_.ground(i), position, end, glider.clearance(), dearest)) return false;
  glider.aim.point = end;
  glider.aim.kind = Kind::goal;
  return true;
}

void Pilot::review(std::size_t i, const Motive& motive) {
  Mark& aim = gliders_[i].aim;
  const Intent& intent = motive.intent;
  check_aim(i, motive);
  bool asks = intent.movement != Movement::idle && intent.movement != Movement::dodge &&
              gliders_[i].busy_until < bodies_.tick;
  if (asks && aim.kind == Kind::none) {
    const Cost cheapest = bodies_.ground(i).cheapest_steps().straight;
    if (hunts(motive) && sees_quarry(i, motive)) {
      aim.kind = Kind::quarry;
    } else if (intent.movement == Movement::go_to && bodies_.grid->link_steps().empty()) {
      // No way is quicker than a straight line over the cheapest terrain.
      aim_at_goal(i, intent, cheapest);
    }
  }
  if (aim.kind == Kind::quarry) pursue(i, motive);
  asks &= !aim.is_set();
  bodies_.ready_at[i] = moment_of(asks ? bodies_.tick : bodies_.tick + 1);
}

std::optional<Leg> Pilot::follow(std::size_t i, const Motive& motive, const Course& course) {
  const MoverGrid& ground = bodies_.ground(i);
  const Point position = bodies_.position[i];
  const Cell cell = bodies_.cell[i];
  Mark& aim = gliders_[i].aim;

  // The part of the course before any link, and the dearest terrain up to each cell of it.
  std::array<Cost, Course::kMaxCells> dearest{};
  std::size_t size = 0;
  for (Cell from = cell; size < course.size; from = course.cells[size++]) {
    if (!ground.grid().links_from(from).empty()) {
      const std::optional<Leg> leg = leg_between(ground, from, course.cells[size]);
      if (leg && leg->direction == kByLink && size == 0) return leg;
      if (leg && leg->direction == kByLink) break;
    }
    const Cost cost = cost_of_cell(ground, course.cells[size]);
    dearest[size] = size == 0 ? cost : std::max(cost, dearest[size - 1]);
  }

  // A course that makes for the goal shows that no road or link elsewhere is worth the detour.
  const Intent& intent = motive.intent;
  if (intent.movement == Movement::go_to && size == Course::kMaxCells) {
    const Point goal = middle_of(intent.goal);
    const Point last = middle_of(course.cells.back());
    if (length(goal - position) - length(goal - last) > 0.7 * length(last - position) &&
        aim_at_goal(i, intent, std::min(dearest.front(), cost_of_cell(ground, cell_under(last))))) {
      return std::nullopt;
    }
  }

  const auto aim_at = [&](Cell to, Kind kind) {
    aim.point = middle_of(to);
    aim.kind = kind;
    return std::nullopt;
  };
  const auto kind_at = [&](std::size_t count) {
    const bool stops = course.ends && count == course.size && stops_on_goal(intent);
    return stops || intent.movement == Movement::step ? Kind::goal : Kind::course;
  };
  for (std::size_t count = size; count > 0; count = count * 2 / 3) {
    const Cell to = course.cells[count - 1];
    if (is_shortcut(ground, position, middle_of(to), gliders_[i].clearance(), dearest[count - 1])) {
      return aim_at(to, kind_at(count));
    }
  }
  const Cell next = course.cells.front();
  const Direction direction = direction_of(next - cell);
  if (gliding_moves(ground, cell).has(direction)) return aim_at(next, kind_at(1));
  for (const int side : {-1, 1}) {
    if (can_go_round(ground, cell, turned(direction, side), turned(direction, -side))) {
      aim.beyond = next;
      return aim_at(cell + kLatticeSteps[turned(direction, side)], Kind::corner);
    }
  }
  return leg_toward(ground, cell, direction);
}

std::optional<Leg> Pilot::steer(std::size_t i, const Motive& motive) {
  Mark& aim = gliders_[i].aim;
  const Intent& intent = motive.intent;
  if (aim.kind == Kind::quarry || (aim.is_set() && intent.movement == Movement::step)) {
    return std::nullopt;
  }
  if (bodies_.headway[i].progress == Progress::arrived) {
    if (aim.kind == Kind::rest) return std::nullopt;
    const bool centres = intent.movement == Movement::go_to && intent.near == 0;
    aim.point = middle_of(bodies_.cell[i]);
    aim.kind = centres ? Kind::goal : Kind::none;
    return std::nullopt;
  }
  if (aim.kind == Kind::rest) aim.kind = Kind::none;
  if (!bodies_.is_ready(i)) return std::nullopt;
  const Course course = guidance_.course(i, motive);
  return course.size == 0 ? std::nullopt : follow(i, motive, course);
}

void Pilot::report(std::size_t i, const Motive& motive) {
  Glider& glider = gliders_[i];
  Mark& aim = glider.aim;
  Progress& progress = bodies_.headway[i].progress;
  const Point position = bodies_.position[i];
  if (aim.kind == Kind::quarry) {
    progress = aim.in_reach ? Progress::arrived : Progress::underway;
  } else if (motive.intent.movement == Movement::step && aim.is_set()) {
    const bool is_done = aim.kind == Kind::goal && is_at(position, aim.point);
    progress = is_done ? Progress::arrived : Progress::underway;
  } else if (aim.is_set() && progress == Progress::arrived && stops_on_goal(motive.intent)) {
    // Another may have the very centre.
    const bool is_blocked = 4 * glider.held_for > bodies_.settings.tick_rate;
    if (is_blocked || is_at(position, middle_of(bodies_.cell[i]))) {
      aim.kind = Kind::rest;
    } else {
      progress = Progress::underway;
    }
  }
}

std::vector<Cell> Pilot::way_ahead(std::size_t i, const Motive& motive,
                                   std::size_t max_cells) const {
  const Mark& aim = gliders_[i].aim;
  if (aim.kind != Kind::goal && aim.kind != Kind::quarry) {
    return guidance_.way_ahead(i, motive, max_cells);
  }
  std::vector<Cell> way;
  for_each_crossing(bodies_.position[i], aim.point, [&](const Crossing& crossing) {
    const Cell next = crossing.cell + kLatticeSteps[crossing.edge];
    const Cell before = way.size() < 2 ? bodies_.cell[i] : way[way.size() - 2];
    // Two edges round a corner are one step, where the grid has that step.
    if (!way.empty() && next.x != before.x && next.y != before.y &&
        std::abs(next.x - before.x) == 1 && std::abs(next.y - before.y) == 1 &&
        bodies_.ground(i).moves(before).has(direction_of(next - before))) {
      way.pop_back();
    }
    if (way.size() == max_cells || !bodies_.ground(i).fits(next)) return false;
    way.push_back(next);
    return true;
  });
  return way;
}

}  // namespace prowl
