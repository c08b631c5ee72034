#include "sim/navigation/path_follower.h"

#include "grid/distance.h"
#include "grid/sight.h"
#include "sim/navigation/straight_ways.h"

namespace prowl {

Aim PathFollower::aim() const {
  const Intent& intent = request.intent;
  const auto steps = [](std::int32_t given) { return std::clamp(given, 0, kMaxStepsApart); };
  switch (intent.movement) {
    case Movement::wander: return {{home_of(intent)}};
    case Movement::keep_distance: return {goal(), steps(intent.far), Aim::Need::sight};
    case Movement::chase:
      if (request.target == kNobody && ground().fits(intent.goal)) return {goal()};
      if (intent.near <= 1) return {goal(), 1, Aim::Need::reach};
      return {goal(), steps(intent.near), Aim::Need::sight};
    default:
      if (intent.near > 0 && intent.movement == Movement::go_to && intent.gait->needs_sight)
        return {{intent.goal}, steps(intent.near), Aim::Need::sight};
      if (intent.near <= 0 && bodies.size(index) > 1 && ground().fits(intent.goal))
        return {{intent.goal}, 0, Aim::Need::anchor};
      return {{intent.goal}, steps(intent.near)};
  }
}

// To list every cell with a view of the target costs far more than the search, so it makes for the
// target itself where it can, as it would by a field.
Aim PathFollower::aim_of_route() const {
  const Aim own = aim();
  const Regions* regions = ground().regions();
  if (own.need != Aim::Need::sight || ground().steps() == nullptr ||
      bodies.grid->has_one_way_edges() || !bodies.grid->link_steps().empty() ||
      !ground().fits(own.goal.anchor)) {
    return own;
  }
  const Cell origin = bodies.grid->bounds().origin;
  const bool is_joined =
      regions->of(own.goal.anchor - origin) == regions->of(here().anchor - origin);
  return is_joined ? Aim{own.goal, 1, Aim::Need::reach} : own;
}

Retreat PathFollower::retreat() const {
  using enum Retreat::Manner;
  const Intent& intent = request.intent;
  if (intent.movement == Movement::keep_distance) {
    return {in_sight, intent.goal, {}, intent.near, goal().size, heading()};
  }
  constexpr std::array kByStyle = {any_way, direct, line};
  return {kByStyle[static_cast<std::size_t>(intent.gait->style)], intent.goal, move_goal.line_start,
          safe_distance_of(intent)};
}

// Out of sight, it must come round to where it can see before it backs off.
bool PathFollower::is_too_near(Cell cell) const {
  return request.intent.movement == Movement::keep_distance &&
         steps_apart(*bodies.grid, at(cell), goal()) < request.intent.near &&
         are_in_sight(*bodies.grid, at(cell), goal());
}

bool PathFollower::is_in_region(Cell cell) const {
  return std::ranges::any_of(request.intent.region->area, [&](const Rect& part) {
    return bodies.grid->steps_between(cell, clamped(cell, part)) <= request.intent.near;
  });
}

bool PathFollower::is_there(Cell cell) const {
  switch (request.intent.movement) {
    case Movement::go_to:
      if (cell == bodies.cell[index] && !is_going_back(request) &&
          bodies.move_status[index].has_reached(request.intent.goal, request.intent.near)) {
        return true;
      }
      if (request.intent.region != nullptr && is_in_region(cell)) return true;
      [[fallthrough]];
    case Movement::chase: return aim().is_met(ground(), at(cell));
    case Movement::keep_distance: return aim().is_met(ground(), at(cell)) && !is_too_near(cell);
    case Movement::evade:
      if (move_goal.means == Means::bolt) return cell == move_goal.refuge;
      if (move_goal.reads_field) return move_goal.field->flee.is_safe(cell);
      return bodies.grid->steps_between(cell, request.intent.goal) >=
             safe_distance_of(request.intent);
    default: return false;
  }
}

bool PathFollower::is_hopeless() const {
  return move_goal.has_corridor &&
         (corridor->kind == PathCorridor::Kind::hopeless ||
          (corridor->kind == PathCorridor::Kind::path &&
           corridor->end == PathCorridor::End::nearest)) &&
         corridor->goal == request.intent.goal && !bodies.changes.eases_since(corridor->revision) &&
         request.intent.movement != Movement::wander;
}

bool PathFollower::keeps_detour() {
  if (!move_goal.has_corridor || corridor->rejoins_at == PathCorridor::kNoDetour ||
      !corridor->review_detour(ground(), bodies.cell[index], request.intent.goal)) {
    return false;
  }
  move_goal.means = Means::corridor;
  return true;
}

int PathFollower::steps_left() const {
  const Grid& grid = *bodies.grid;
  const Cell cell = bodies.cell[index];
  if (move_goal.means == Means::chase_field)
    return static_cast<int>(move_goal.field->chase.levels()[cell] / kStride);
  if (move_goal.means != Means::corridor || corridor->kind != PathCorridor::Kind::path ||
      corridor->cells.empty()) {
    return grid.steps_between(cell, request.intent.goal);
  }
  const std::size_t size = corridor->cells.size();
  return static_cast<int>(size) +
         grid.steps_between(corridor->ahead(grid, size - 1), request.intent.goal);
}

SlicedSearch::Question PathFollower::question() const {
  const Place* region = request.intent.region;
  return {.grid = bodies.grid,
          .start = bodies.cell[index],
          .aim = aim_of_route(),
          .has_layer = bodies.movers.layer(bodies.mover[index]) != nullptr,
          .or_nearest = is_pursuing(request),
          .goal_areas = region != nullptr ? region->area : std::vector<Rect>()};
}

// Close by, a field is cheap, and spreads a pack round its target.
bool PathFollower::takes_straight_way() {
  constexpr int kCloseSteps = 3;
  const Gait& gait = *request.intent.gait;
  if (gait.lead > 0 || gait.cuts_off || steps_apart(*bodies.grid, here(), goal()) <= kCloseSteps ||
      is_too_near(here().anchor) ||
      !is_straight_way_best(ground(), here().anchor, request.intent.goal)) {
    return false;
  }
  drop_corridor();
  move_goal.means = Means::straight;
  return true;
}

bool PathFollower::takes_bolt(const FieldKey& key) {
  const std::optional<Cell> refuge = find_bolt(bodies, key, bodies.cell[index]);
  if (!refuge) return false;
  move_goal.refuge = *refuge;
  move_goal.means = Means::bolt;
  return true;
}

void PathFollower::choose_means() {
  if (move_goal.means != Means::none || keeps_detour()) return;
  const Intent& intent = request.intent;
  const Cell cell = bodies.cell[index];
  switch (intent.movement) {
    case Movement::step: move_goal.means = Means::step; break;
    case Movement::evade:
      move_goal.means = move_goal.reads_field ? Means::flee_field : Means::retreat;
      break;
    case Movement::wander:
      if (!is_near_home(*bodies.grid, intent, cell)) return approach();
      drop_corridor();
      move_goal.means = Means::roam;
      break;
    default:
      if (!is_too_near(cell)) return approach();
      move_goal.means = Means::retreat;
  }
}

bool PathFollower::is_led_by_field() const {
  const Field& field = *move_goal.field;
  if (field.leads_all) return true;
  // At 0 it has come to where it aimed ahead of its target.
  const Cell cell = bodies.cell[index];
  const Level level = field.chase.levels()[cell];
  if (level == kBeyond || level == 0) return false;
  if (field.is_from_afar) {
    // The field may be older than the map, so one that has had to find its own way keeps to that.
    const bool has_own_way =
        move_goal.has_corridor && (corridor->kind == PathCorridor::Kind::path ||
                                   corridor->kind == PathCorridor::Kind::straight);
    return !has_own_way && !descend(ground(), field.chase, cell, request.intent.goal).empty();
  }
  // A longer way than this might be beaten by one that leaves the field.
  return field.key.kind != FieldKey::Kind::flow || level <= 3 * kStride * Fields::kChaseRadius / 2;
}

PathCorridor& PathFollower::own_corridor() {
  if (!std::exchange(move_goal.has_corridor, true)) corridor = std::make_unique<PathCorridor>();
  return *corridor;
}

// Out of sight it has no field, and would turn back to where it last saw its target.
void PathFollower::keep_to_flank() {
  std::array<Cell, Fields::kChaseRadius> cells;
  std::size_t count = 0;
  follow([&](Cell cell) {
    cells[count++] = cell;
    return count < cells.size() && !are_in_sight(*bodies.grid, at(cell), goal());
  });
  if (count > 1) take_detour(std::span(cells).first(count), std::nullopt);
}

void PathFollower::approach() {
  const Intent& intent = request.intent;
  const bool is_pursuit = is_pursuing(request);
  if (is_pursuit && intent.gait->style != Style::smart) {
    move_goal.means = intent.gait->style == Style::line ? Means::line : Means::direct;
    return;
  }
  if (move_goal.reads_field && is_led_by_field()) {
    drop_corridor();
    move_goal.means = Means::chase_field;
    if (move_goal.field->key.count > 1) keep_to_flank();
    return;
  }
  // From afar, a path to where the goal was a while ago is as good as a new one.
  const int slack = static_cast<int>(own_corridor().cells.size() / 4);
  const bool may_drift = is_pursuit || request.target != kNobody;
  move_goal.wants_search =
      !corridor->review(ground(), bodies.changes, here(), aim_of_route(), may_drift ? slack : 0) &&
      !move_goal.awaits_field;
  take_corridor_or_else();
}

void PathFollower::take_corridor_or_else() {
  if (corridor->kind == PathCorridor::Kind::path ||
      corridor->kind == PathCorridor::Kind::straight) {
    move_goal.means = Means::corridor;
  } else if (request.intent.movement == Movement::wander) {
    move_goal.means = move_goal.wants_search ? Means::none : Means::roam;
  } else {
    // One whose search is under way stays where that began.
    const bool stands = request.intent.movement == Movement::go_to || is_at_nearest() ||
                        corridor->wait == PathCorridor::Wait::searching;
    move_goal.means = stands ? Means::none : Means::direct;
  }
}

bool PathFollower::take_route(SlicedSearch& search) {
  const Route route = search.route();
  corridor->take(ground(), bodies.cell[index], route, search.cost_of(route),
                 search.question().aim.goal.anchor, search.question().grid->revision());
  if (search.falls_short() && corridor->kind != PathCorridor::Kind::none)
    corridor->end = PathCorridor::End::nearest;
  if (std::exchange(move_goal.wants_search, false)) take_corridor_or_else();
  return is_hopeless();
}

bool PathFollower::take_reroute(SlicedSearch& search) {
  const Route route = search.route();
  if (route.size() < 2 || is_searching()) return false;
  PathCorridor found;
  found.take(ground(), bodies.cell[index], route, search.cost_of(route),
             search.question().aim.goal.anchor, search.question().grid->revision());
  if (found.kind != PathCorridor::Kind::path) return false;
  found.rejoins_at = 0;
  const Cell from = here().anchor;
  const Rect nearest = std::ranges::min(search.question().obstacles, {}, [&](const Rect& area) {
    return bodies.grid->steps_between(from, clamped(from, area));
  });
  found.obstacle = clamped(from, nearest);
  own_corridor() = std::move(found);
  move_goal.wants_search = false;
  if (move_goal.means != Means::none) move_goal.means = Means::corridor;
  return true;
}

void PathFollower::take_detour(std::span<const Cell> cells, std::optional<std::size_t> skipped) {
  const bool has_path =
      move_goal.means == Means::corridor && corridor->kind == PathCorridor::Kind::path;
  own_corridor().take_detour(*bodies.grid, bodies.cell[index], cells,
                             has_path && skipped ? *skipped + 1 : 0, request.intent.goal);
  move_goal.means = Means::corridor;
}

Choices PathFollower::choices(Cell from) const {
  const Intent& intent = request.intent;
  const Topology& topology = bodies.grid->topology();
  Choices one;
  switch (move_goal.means) {
    case Means::none: break;
    case Means::chase_field: {
      const Field& field = *move_goal.field;
      const bool leads = field.key.kind == FieldKey::Kind::chase && field.key.steps > 0;
      return descend(ground(), field.chase, from, leads ? field.aim : intent.goal);
    }
    case Means::flee_field:
      return descend(ground(), move_goal.field->flee, from, intent.goal, heading());
    case Means::corridor: return corridor->choices(ground(), from);
    case Means::straight: return step_straight(ground(), from, intent.goal);
    case Means::bolt: return step_on_bolt(ground(), from, move_goal.refuge, intent.goal);
    case Means::direct: {
      const Choices all = step_directly(ground(), from, topology.delta(from, intent.goal));
      if (intent.gait->style != Style::smart) return all;
      // It knows no way, and so does not know what lies below a ledge.
      const Directions two_way = two_way_moves(ground(), from);
      return all.without([&](CellExit exit) { return !two_way.has(exit); });
    }
    case Means::line: return step_on_line(ground(), from, move_goal.line_start, intent.goal);
    case Means::retreat: return step_away(ground(), from, retreat());
    case Means::roam: return roam(ground(), from, intent, heading(), move_goal.draw);
    case Means::step:
      const auto direction = topology.direction_of(intent.heading);
      if (direction && ground().moves(from).has(*direction)) one.add(*direction);
  }
  return one;
}

bool PathFollower::is_further(Cell cell) const {
  const Cell from = bodies.cell[index];
  switch (move_goal.means) {
    case Means::chase_field:
      return move_goal.field->chase.levels()[cell] < move_goal.field->chase.levels()[from];
    case Means::flee_field:
      return move_goal.field->flee.danger(cell) < move_goal.field->flee.danger(from);
    case Means::corridor: return corridor->is_further(*bodies.grid, from, cell);
    case Means::straight:
    case Means::bolt: {
      const Grid& grid = *bodies.grid;
      const Cell end = move_goal.means == Means::bolt ? move_goal.refuge : request.intent.goal;
      return grid.open_cost(cell, end, grid.step_lengths()) <
             grid.open_cost(from, end, grid.step_lengths());
    }
    default: return false;
  }
}

void note_no_way(Bodies& bodies, const PathFollower& follower) {
  MoveStatus& move_status = bodies.move_status[follower.index];
  move_status.progress = Progress::unreachable;
  move_status.hopeless = follower.request.intent.goal;
  if (is_pursuing(follower.request) && !move_status.stuck && bodies.is_ready(follower.index) &&
      follower.choices(follower.here().anchor).empty()) {
    move_status.stuck = bodies.dirty[follower.index].stuck = true;
  }
}

}  // namespace prowl
