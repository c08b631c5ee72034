#include "sim/hazards/dodging.h"

#include "sim/hazards/zone_search.h"
#include "sim/spatial/wall_cast.h"

namespace prowl {
namespace {

/// A body on tiles does not touch what only reaches the edge of its cells.
constexpr double kTileInset = 0.05;
/// How much farther than it must a gliding body keeps from zones.
constexpr double kZoneMargin = 0.05;
/// One that goes round a zone may brush it this deep, and keep going.
constexpr double kBrush = 0.3;
/// From deeper in a zone than this, a search for the way out is dear.
constexpr double kDeep = 4;
/// How far along a route to look for the other side of a zone.
constexpr std::size_t kMaxCrossing = 28;
/// How long to wait at a zone before looking at the route again, if the goal does not move.
constexpr Tick kWaitsForZoneSeconds = 5;
constexpr double kMaxSkirtTicks = 1e9;
/// Nearer than this to where it was bound, a body has no route left to hold to.
constexpr double kAlmostThere = 1.5;

double search_radius(const Dodger& body) { return body.radius + (body.glides ? kZoneMargin : 0); }

Vec2 centre_at(const Dodger& body, Cell cell) {
  return centre_on_plane(body.ground->grid().topology(), cell) + body.offset;
}

/// How far a body may search in this tick.
enum class Effort : std::uint8_t { glance, brief, full };

/// It tries what is cheap first. A straight line that is much longer than the depth may cross the
/// whole zone, so it is the last resort.
std::optional<Cell> find_way_out(const ZoneSearch& search, double depth, Effort effort) {
  constexpr int kFewExpansions = 16;
  constexpr int kBriefExpansions = 64;
  constexpr double kGoodHeadway = 8;
  if (depth <= kDeep) {
    if (const auto [near, left] = search.way_out(kFewExpansions); left == 0) return near;
  } else if (const auto direct = search.straight_way_out((1.1 * depth) + 2)) {
    return direct;
  }
  const auto straight = search.straight_way_out();
  if (effort == Effort::glance) return straight;
  const auto [found, left] = search.way_out(
      straight && effort == Effort::brief ? kBriefExpansions : ZoneSearch::kMaxExpansions);
  return left == 0 || left < depth - kGoodHeadway || !straight ? found : straight;
}

int steps_along(Cell delta) { return std::max(std::abs(delta.x), std::abs(delta.y)); }

}  // namespace

void Dodging::add() {
  is_exposed_.append();
  states_.emplace_back();
}

void Dodging::remove(std::size_t index) {
  is_exposed_.swap_out(index);
  swap_out(states_, index);
}

std::vector<Dodging::DodgeState> Dodging::save() const {
  std::vector<DodgeState> states;
  is_exposed_.for_each([&](std::size_t index) {
    if (state(index) == nullptr) return;
    states.resize(states_.size());
    states[index] = *states_[index];
  });
  return states;
}

void Dodging::restore(std::span<const DodgeState> states) {
  has_exposed_ = true;
  for (std::size_t index = 0; index < bodies_.count(); ++index) {
    add();
    const DodgeState saved = states.empty() ? DodgeState() : states[index];
    if (saved == DodgeState() && !bodies_.move_status[index].in_danger) continue;
    is_exposed_.add(index);
    states_[index] = std::make_unique<DodgeState>(saved);
  }
}

void Dodging::begin_tick(ParallelFor& parallel,
                         const std::function<Dodger(std::size_t)>& dodger_of) {
  constexpr std::size_t kWordsPerTask = 16;
  if (bodies_.last_revision != bodies_.grid->revision()) hazards_.set_grid(*bodies_.grid);
  hazards_.begin_tick(*bodies_.grid);
  if (!std::exchange(has_exposed_, !hazards_.empty()) && hazards_.empty()) return;
  const IndexSet before = is_exposed_;
  is_exposed_.clear();
  for (const std::uint32_t index : exposure_.find(bodies_, hazards_)) is_exposed_.add(index);

  IndexSet is_inside = before;
  is_inside.clear();
  for_each_index(parallel, before.word_count(), kWordsPerTask, [&](std::size_t place) {
    for_each_bit(place, before.word(place) | is_exposed_.word(place), [&](std::size_t index) {
      bool& in_danger = bodies_.move_status[index].in_danger;
      const bool was_in_danger = std::exchange(in_danger, false);
      if (!minds(index)) {
        states_[index] = nullptr;
      } else {
        if (states_[index] == nullptr) states_[index] = std::make_unique<DodgeState>();
        is_inside.set(index, watch(index, dodger_of(index)));
      }
      in_danger == was_in_danger ? bodies_.agenda.wake(index) : bodies_.disturb(index);
    });
  });
  inside_count_ = is_inside.count();
}

Dodger Dodging::on_tiles(std::size_t index) const {
  const Topology& topology = bodies_.grid->topology();
  const int size = bodies_.size(index);
  const bool hex = topology.shape() == Shape::hex;
  const double half = hex ? 0 : 0.5 * (size - 1);
  Dodger body{.ground = &bodies_.ground(index),
              .cell = bodies_.cell[index],
              .offset = {half, half},
              .radius = (hex ? size - 0.5 : 0.5 * size) - kTileInset};
  body.centre = centre_at(body, body.cell);
  const Moment now = moment_of(bodies_.tick);
  if (bodies_.ready_at[index] > now) {
    body.delay = static_cast<double>(bodies_.ready_at[index] - now) / moment_of(1);
  }
  const LastMove& last_move = bodies_.last_move[index];
  if (last_move.ends + 1 >= bodies_.tick && last_move.pace > 0) {
    const Vec2 velocity = on_plane(topology, cell_under(bodies_.facing[index])) * last_move.pace;
    body.pace = length(velocity);
    body.bound_for = body.centre + (velocity * hazards_.horizon());
  }
  return body;
}

bool Dodging::is_under_fire(std::size_t index, const Dodger& body) {
  DodgeState& state = *states_[index];
  const bool has_route = body.bound_for && !state.barrier;
  const Sidestep sidestep(hazards_, body);
  if (sidestep.is_under_fire()) {
    std::optional<double> hit =
        has_route && body.glides ? sidestep.hit_going(*body.bound_for) : sidestep.hit_standing();
    if (hit) {
      // Later shots do not prolong this, so that steady fire leaves chances to go on.
      if (state.alarmed_until < bodies_.tick) state.alarmed_until = bodies_.tick + round_down(*hit);
      return true;
    }
    if (has_route && !body.glides && sidestep.hit_going(*body.bound_for)) return true;
  }
  if (!state.dodges || !has_route || length(*body.bound_for - body.centre) < kAlmostThere) {
    state.alarmed_until = 0;
  }
  return state.alarmed_until >= bodies_.tick;
}

bool Dodging::watch(std::size_t index, Dodger body) {
  DodgeState& state = *states_[index];
  if (state.dodges) {
    body.bound_for = state.bound_for;
    body.pace = state.pace;
  } else {
    state.bound_for = body.bound_for;
    state.pace = body.pace;
  }
  if (state.barrier &&
      (bodies_.tick > state.barrier->holds_until || state.barrier->rejoin == body.cell ||
       hazards_.depth_in_zones(state.barrier->at, body.radius) == 0)) {
    state.barrier.reset();
    state.waypoint.reset();
  }
  const bool under_fire = is_under_fire(index, body);
  const double depth = hazards_.depth_in_zones(body.centre, body.radius);
  bodies_.move_status[index].in_danger = under_fire || state.barrier || depth > 0;
  return depth > 0;
}

void Dodging::note_request(std::size_t index, const MoveRequest& request) {
  const Intent& intent = request.intent;
  DodgeState& state = *states_[index];
  state.dodges = intent.movement == Movement::dodge;
  if (state.dodges) {
    const Tick ready = bodies_.settings.continuous ? 0 : bodies_.ready_at[index] >> kMomentBits;
    state.may_stand_until = std::max(ready, bodies_.tick) + bodies_.settings.tick_rate + 1;
    return;
  }
  state.waypoint.reset();
  state.searches_at = 0;
  if (intent.movement == Movement::idle || request.is_new) state.barrier.reset();
  const bool nears = intent.movement == Movement::go_to || intent.movement == Movement::chase;
  state.goal_distance =
      nears ? bodies_.grid->steps_between(bodies_.cell[index], intent.goal) - intent.near - 1 : 0;
}

Dodging::Barrier Dodging::barrier_at(Vec2 at, const MoveRequest& request, const Dodger& body,
                                     std::span<const Cell> way) const {
  const Tick second = bodies_.settings.tick_rate;
  const bool goal_stays = request.intent.movement == Movement::go_to;
  Barrier barrier{at, std::nullopt,
                  bodies_.tick + (second * (goal_stays ? kWaitsForZoneSeconds : 1))};
  const auto is_safe = [&](Cell cell) {
    return hazards_.depth_in_zones(centre_at(body, cell), search_radius(body)) == 0;
  };
  auto cell = std::ranges::min_element(
      way, {}, [&](Cell on_way) { return squared(centre_at(body, on_way) - at); });
  for (; cell != way.end() && !barrier.rejoin; ++cell) {
    if (!is_safe(*cell)) continue;
    if (cell + 1 != way.end()) ++cell;
    if (is_safe(*cell)) barrier.rejoin = *cell;
  }
  if (barrier.rejoin && body.pace > 0) {
    // Time enough for half a circle, in a crowd.
    const double ticks = 3 * length(centre_at(body, *barrier.rejoin) - body.centre) / body.pace;
    barrier.holds_until += static_cast<Tick>(std::min(ticks, kMaxSkirtTicks));
  }
  return barrier;
}

bool Dodging::mind_route(std::size_t index, const MoveRequest& request, const Dodger& body,
                         std::span<const Vec2> ahead, const Trace& trace) {
  DodgeState& state = *states_[index];
  const auto in_zone = [&](Vec2 at) { return hazards_.depth_in_zones(at, body.radius) > 0; };
  const auto barred = std::ranges::find_if(ahead, in_zone);
  if (barred == ahead.end() || in_zone(body.centre)) {
    state.barrier.reset();
    return false;
  }
  if (!state.barrier) {
    std::array<Cell, kMaxCrossing> way;
    const std::size_t size = trace(way);
    if (size == 0) return state.may_stand_until >= bodies_.tick;
    state.barrier = barrier_at(*barred, request, body, {way.data(), size});
  }
  return std::exchange(state.may_stand_until, 0) >= bodies_.tick;
}

bool Dodging::holds_waypoint(const DodgeState& state, const Dodger& body) const {
  if (!state.waypoint) return false;
  if (body.glides) {
    // The way is clear of zones only from centre to centre. One that turns slowly has to cut it.
    const Vec2 position = body.centre - body.offset;
    const Vec2 waypoint = middle_of(*state.waypoint);
    return length(waypoint - position) > (body.turn > 0 ? 0.5 : 0.1) &&
           is_passable(*body.ground, position, waypoint);
  }
  if (*state.waypoint == body.cell) return false;
  const Cell delta = bodies_.grid->topology().delta(body.cell, *state.waypoint);
  const bool in_line = delta.x == 0 || delta.y == 0 || std::abs(delta.x) == std::abs(delta.y);
  return in_line && body.ground->moves(body.cell).has(direction_of(delta));
}

// When many are in zones they take turns, so that their long searches do not all fall in one tick.
Tick Dodging::search_period() const {
  constexpr std::size_t kSearchesPerTick = 16;
  return std::clamp<Tick>(inside_count_ / kSearchesPerTick, 1, bodies_.settings.tick_rate);
}

// In a throng even the first, quick look is spread over a few ticks.
Tick Dodging::reaction_period() const {
  constexpr std::size_t kLooksPerTick = 32;
  constexpr Tick kLongest = 6;
  return std::min(search_period(), std::clamp<Tick>(inside_count_ / kLooksPerTick, 1, kLongest));
}

/// Returns whether zones decide where it goes: to its waypoint, or nowhere if it has none.
bool Dodging::steer_by_zones(std::size_t index, const Dodger& body) {
  DodgeState& state = *states_[index];
  const double depth = hazards_.depth_in_zones(body.centre, body.radius);
  const bool skirts = state.barrier && state.barrier->rejoin;
  const bool escapes = depth > (skirts && state.waypoint && body.glides ? kBrush : 0);
  if (!escapes && !skirts) {
    state.waypoint.reset();
    return state.barrier.has_value();
  }
  if (holds_waypoint(state, body) && bodies_.tick < state.searches_at) return true;
  if (state.waypoint || bodies_.tick >= state.searches_at) {
    const ZoneSearch search{hazards_,    *body.ground,        body.cell,
                            body.offset, search_radius(body), body.glides};
    const std::uint64_t turn = bodies_.tick + scramble(number(bodies_.id[index]));
    const bool may_search = turn % search_period() == 0;
    if (escapes && !state.waypoint && !may_search && turn % reaction_period() != 0) return true;
    const Effort in_turn = reaction_period() > 1 ? Effort::brief : Effort::full;
    state.waypoint = escapes ? find_way_out(search, depth, may_search ? in_turn : Effort::glance)
                             : search.way_round(*state.barrier->rejoin);
    if (escapes && !state.waypoint && !may_search) {
      state.searches_at = 0;
      return true;
    }
    // Zones come and go, so a way is kept for only so long, and so is the lack of one.
    state.searches_at = bodies_.tick + ((bodies_.settings.tick_rate + 1) / 2);
    // One that only sticks out of a safe cell keeps to its way round.
    if (skirts && state.waypoint == body.cell && body.glides) {
      state.waypoint = search.way_round(*state.barrier->rejoin).value_or(body.cell);
    }
  }
  return true;
}

std::optional<Swerve> Dodging::swerve(std::size_t index, Dodger body) {
  const DodgeState& state = *states_[index];
  body.bound_for = state.bound_for;
  if (steer_by_zones(index, body)) {
    body.bound_for.reset();
    if (state.waypoint) body.bound_for = centre_at(body, *state.waypoint);
  } else if (body.bound_for) {
    const Vec2 way = no_longer_than(*body.bound_for - body.centre, kLookAhead);
    const Vec2 position = body.centre - body.offset;
    if (hazards_.depth_in_zones(body.centre + way, body.radius) > 0 ||
        hazards_.depth_in_zones(body.centre + (way * 0.25), body.radius) > 0 ||
        !is_passable(*body.ground, position, position + way)) {
      body.bound_for.reset();
    }
  }
  return Sidestep(hazards_, body).swerve(body.bound_for);
}

Choices Dodging::step(std::size_t index, Dodger body) {
  DodgeState& state = *states_[index];
  const Topology& topology = bodies_.grid->topology();
  body.bound_for = state.goal_distance >= 1 ? state.bound_for : std::nullopt;
  Direction wish = 0;
  int steps = 0;
  if (steer_by_zones(index, body)) {
    body.bound_for.reset();
    // To stand until its turn also takes a throng out of step, and so spreads its later searches.
    const bool awaits_turn = !state.waypoint && bodies_.tick >= state.searches_at;
    if (awaits_turn && !Sidestep(hazards_, body).is_under_fire()) return {};
    if (state.waypoint && *state.waypoint != body.cell) {
      const Cell delta = topology.delta(body.cell, *state.waypoint);
      wish = direction_of(delta);
      steps = steps_along(delta);
    }
  } else if (body.bound_for) {
    const Vec2 way = *body.bound_for - body.centre;
    double best = 0.8 * length(way);
    for (const Direction direction : body.ground->moves(body.cell)) {
      const double along = dot(unit(on_plane(topology, kLatticeSteps[direction])), way);
      if (along <= best) continue;
      best = along;
      wish = direction;
      steps = round_down(std::min(along, state.goal_distance));
    }
  }
  const Choices choices = Sidestep(hazards_, body).step(wish, steps);
  if (!choices.empty() && state.goal_distance >= 1) state.goal_distance -= 1;
  return choices;
}

Choices Dodging::amend(std::size_t index, const MoveRequest& request, const Navigator& navigator,
                       Choices choices) {
  const bool dodges = request.intent.movement == Movement::dodge;
  if (!dodges && !hazards_.has_zones()) return choices;
  Dodger body = on_tiles(index);
  const double pace = bodies_.speed(index, request) / bodies_.settings.tick_rate;
  body.pace = std::min(1.0, pace / to_steps(cost_of_cell(*body.ground, body.cell)));
  if (dodges) return step(index, body);

  std::array<Cell, kLookAhead> cells;
  std::array<Vec2, kLookAhead> ahead;
  const auto trace = [&](std::span<Cell> way) { return navigator.trace(index, request, way); };
  const bool is_near = hazards_.depth_in_zones(body.centre, body.radius + (1.5 * kLookAhead)) > 0;
  const std::size_t size = is_near ? trace(cells) : 0;
  for (std::size_t n = 0; n < size; ++n) ahead[n] = centre_at(body, cells[n]);
  const bool stands = mind_route(index, request, body, {ahead.data(), size}, std::cref(trace));
  return stands ? Choices() : choices;
}

}  // namespace prowl
