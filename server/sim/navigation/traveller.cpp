#include "sim/navigation/traveller.h"

#include "grid/distance.h"
#include "grid/sight.h"
#include "sim/navigation/trip_search.h"

namespace prowl {

Aim Traveller::aim() const {
  const Intent& intent = motive.intent;
  const auto steps = [](std::int32_t given) { return std::clamp(given, 0, kMaxStepsApart); };
  switch (intent.movement) {
    case Movement::wander: return {{home_of(intent)}};
    case Movement::keep_distance: return {goal(), steps(intent.far), Aim::Need::sight};
    case Movement::chase:
      if (motive.target == kNobody && ground().fits(intent.goal)) return {goal()};
      if (intent.near <= 1) return {goal(), 1, Aim::Need::reach};
      return {goal(), steps(intent.near), Aim::Need::sight};
    default: return {{intent.goal}, steps(intent.near)};
  }
}

Retreat Traveller::retreat() const {
  using enum Retreat::Manner;
  const Intent& intent = motive.intent;
  if (intent.movement == Movement::keep_distance) return {in_sight, intent.goal, {}, intent.near};
  constexpr std::array kByStyle = {any_way, direct, line};
  return {kByStyle[static_cast<std::size_t>(intent.gait->style)], intent.goal, errand.line_start,
          safe_distance_of(intent)};
}

// Out of sight, it must come round to where it can see before it backs off.
bool Traveller::is_too_near(Cell cell) const {
  return motive.intent.movement == Movement::keep_distance &&
         steps_apart(*bodies.grid, at(cell), goal()) < motive.intent.near &&
         line_of_sight(*bodies.grid, cell, motive.intent.goal);
}

bool Traveller::is_there(Cell cell) const {
  switch (motive.intent.movement) {
    case Movement::chase:
    case Movement::go_to: return aim().is_met(ground(), at(cell));
    case Movement::keep_distance: return aim().is_met(ground(), at(cell)) && !is_too_near(cell);
    case Movement::evade:
      if (errand.reads_field) return errand.field->flee.is_safe(cell);
      return bodies.grid->steps_between(cell, motive.intent.goal) >=
             safe_distance_of(motive.intent);
    default: return false;
  }
}

bool Traveller::is_hopeless() const {
  return errand.has_trip && trip.kind == Trip::Kind::hopeless && trip.goal == motive.intent.goal &&
         !bodies.changes.eases_since(trip.revision) && motive.intent.movement != Movement::wander;
}

void Traveller::choose_means() {
  const Intent& intent = motive.intent;
  const Cell cell = bodies.cell[index];
  switch (intent.movement) {
    case Movement::step: errand.means = Means::step; break;
    case Movement::evade:
      errand.means = errand.reads_field ? Means::flee_field : Means::retreat;
      break;
    case Movement::wander:
      if (!is_near_home(*bodies.grid, intent, cell)) return approach();
      drop_trip();
      errand.means = Means::roam;
      break;
    default:
      if (!is_too_near(cell)) return approach();
      errand.means = Means::retreat;
  }
}

bool Traveller::is_led_by_field() const {
  const Field& field = *errand.field;
  if (field.leads_all) return true;
  // At 0 it has come to where it aimed ahead of its target.
  const Cell cell = bodies.cell[index];
  const Level level = field.chase.levels()[cell];
  if (level == kBeyond || level == 0) return false;
  if (field.is_from_afar) {
    // The field may be older than the map, so one that has had to find its own way keeps to that.
    const bool has_own_way = trip.kind == Trip::Kind::path || trip.kind == Trip::Kind::straight;
    return !has_own_way && !descend(ground(), field.chase, cell, motive.intent.goal).empty();
  }
  // A longer way than this might be beaten by one that leaves the field.
  return field.key.kind != FieldKey::Kind::rally || level <= 3 * kStride * Fields::kChaseRadius / 2;
}

void Traveller::approach() {
  const Intent& intent = motive.intent;
  const bool is_pursuit =
      intent.movement == Movement::chase || intent.movement == Movement::keep_distance;
  if (is_pursuit && intent.gait->style != Style::smart) {
    errand.means = intent.gait->style == Style::line ? Means::line : Means::direct;
    return;
  }
  if (errand.reads_field && is_led_by_field()) {
    drop_trip();
    errand.means = Means::chase_field;
    return;
  }
  // From afar, a path to where the goal was a while ago is as good as a new one.
  const int slack = static_cast<int>(trip.cells.size() / 4);
  const bool may_drift = is_pursuit || motive.target != kNobody;
  errand.has_trip = true;
  errand.wants_search =
      !trip.review(ground(), bodies.changes, here(), aim(), may_drift ? slack : 0) &&
      !errand.awaits_field;
  take_trip_or_else();
}

void Traveller::take_trip_or_else() {
  if (trip.kind == Trip::Kind::path || trip.kind == Trip::Kind::straight) {
    errand.means = Means::trip;
  } else if (motive.intent.movement == Movement::wander) {
    errand.means = errand.wants_search ? Means::none : Means::roam;
  } else {
    // One whose search is under way stays where that began.
    const bool stands =
        motive.intent.movement == Movement::go_to || trip.wait == Trip::Wait::searching;
    errand.means = stands ? Means::none : Means::direct;
  }
}

bool Traveller::take_route(TripSearch& search) {
  const Route route = search.route();
  trip.take(ground(), bodies.cell[index], route, search.cost_of(route),
            search.question().aim.goal.anchor, search.question().grid->revision());
  if (std::exchange(errand.wants_search, false)) take_trip_or_else();
  return is_hopeless();
}

Choices Traveller::choices(Cell from) const {
  const Intent& intent = motive.intent;
  const Topology& topology = bodies.grid->topology();
  Choices one;
  switch (errand.means) {
    case Means::none: break;
    case Means::chase_field: return descend(ground(), errand.field->chase, from, intent.goal);
    case Means::flee_field: return descend(ground(), errand.field->flee, from, intent.goal);
    case Means::trip: return trip.choices(ground(), from);
    case Means::direct: return step_directly(ground(), from, topology.delta(from, intent.goal));
    case Means::line: return step_on_line(ground(), from, errand.line_start, intent.goal);
    case Means::retreat: return step_away(ground(), from, retreat());
    case Means::roam:
      return roam(ground(), from, intent, nearest_direction(bodies.facing[index]), errand.draw);
    case Means::step:
      const auto direction = topology.direction_of(intent.heading);
      if (direction && ground().moves(from).has(*direction)) one.add(*direction);
  }
  return one;
}

bool Traveller::is_further(Cell cell) const {
  const Cell from = bodies.cell[index];
  switch (errand.means) {
    case Means::chase_field:
      return errand.field->chase.levels()[cell] < errand.field->chase.levels()[from];
    case Means::flee_field:
      return errand.field->flee.danger(cell) < errand.field->flee.danger(from);
    case Means::trip: return trip.is_further(*bodies.grid, from, cell);
    default: return false;
  }
}

}  // namespace prowl
