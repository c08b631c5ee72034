// Saving bodies, and restoring them from what may be any numbers at all. The checks hold each value
// to what the code that reads it relies on.
#include "sim/motion/saved_motion.h"

#include <numbers>

#include "base/text.h"
#include "sim/motion/parts.h"
#include "sim/motion/saved_navigation.h"

namespace prowl {
namespace {

/// Farther than any two points of a map are apart.
constexpr double kMaxSpan = 4.0 * kMaxSide;
/// Longer than any step, hop or effect lasts.
constexpr Tick kMaxWait = Tick{1} << 31U;

/// Judges one saved body and its parts.
struct Inspection {
  const MoverGrid& ground;
  const SavedBody& body;
  const Bodies& bodies;  ///< For the settings and the tick.
  std::size_t count;     ///< Of all bodies.

  const Rect& bounds() const { return ground.grid().bounds(); }

  bool is_on_map(Cell anchor) const {
    return bounds().contains(anchor) &&
           !ground.any_body_cell(anchor, [&](Cell cell) { return !bounds().contains(cell); });
  }
  static bool is_in(Cell cell, Vec2 point) {
    return point.x >= cell.x && point.x < cell.x + 1.0 && point.y >= cell.y &&
           point.y < cell.y + 1.0;
  }
  /// Takes a point on the hazards' plane.
  bool is_near(Vec2 point) const {
    return length(point - centre_on_plane(ground.grid().topology(), body.cell)) <= kMaxSpan;
  }
  bool is_near(const std::optional<Cell>& cell) const {
    return !cell || length(as_point(*cell) - as_point(body.cell)) <= kMaxSpan;
  }
  bool is_body(std::uint32_t index) const { return index < count || index == kNobody; }

  // A player that the game moves stays where it is when an edit buries it.
  Status check_place() const {
    if (!is_on_map(body.cell)) return invalid("{} is off the map", body.cell);
    if (body.driver != Driver::game && !ground.fits(body.cell)) {
      return invalid("it does not fit at {}", body.cell);
    }
    if (bodies.settings.continuous && !is_in(body.cell, body.position)) {
      return invalid("its position is not in {}", body.cell);
    }
    return {};
  }

  bool fits(const LastMove& last_move) const {
    const bool takes_steps = !bodies.settings.continuous && body.driver == Driver::brain;
    return is_usable(bounds(), last_move.from, last_move.began != 0) &&
           is_between(last_move.pace, 0, takes_steps ? 1 : kMaxSpan);
  }
  bool fits(const MoveGoal& move_goal) const {
    const bool is_used = move_goal.movement != Movement::idle;
    return move_goal.movement <= Movement::dodge && is_usable(bounds(), move_goal.goal, is_used) &&
           is_usable(bounds(), move_goal.line_start, is_used);
  }
  bool fits(const BlockedState& blocked_state) const {
    for (const Direction direction : blocked_state.wishes) {
      if (!is_on_map(ground.grid().neighbor(body.cell, direction))) return false;
    }
    return blocked_state.first_wish < kLatticeSteps.size();
  }
  bool fits_motion() const {
    const MoveFlags& move_flags = body.move_flags;
    return length(body.facing) > 0.5 && length(body.facing) < 1.5 &&
           std::max(std::abs(body.facing.x), std::abs(body.facing.y)) < 1.01 &&
           body.ready_at <= moment_of(bodies.tick + kMaxWait) && fits(body.last_move) &&
           is_between(body.effects.slow_factor, kMinSlowFactor, 1) &&
           (move_flags.pending || (!move_flags.held && !move_flags.slowed)) &&
           is_usable(bounds(), body.move_status) && fits(body.move_goal) &&
           fits(body.blocked_state);
  }

  bool fits(const RoundBody& round_body) const {
    const SteerTarget& aim = round_body.aim;
    const bool can_be_vetoed = body.last_move.began != 0 && body.driver == Driver::brain;
    return aim.kind <= SteerTarget::Kind::rest && aim.movement <= Movement::dodge &&
           (is_near(aim.point) || (!aim.is_set() && aim.point == Vec2{})) &&
           is_usable(bounds(), aim.beyond, aim.kind == SteerTarget::Kind::corner) &&
           is_usable(bounds(), aim.goal, false) &&
           (!can_be_vetoed || is_in(body.last_move.from, round_body.previous)) &&
           is_between(round_body.stint, 0, 1);
  }
  bool fits(const Dodging::DodgeState& dodge_state) const {
    return (!dodge_state.bound_for || (is_near(*dodge_state.bound_for) && dodge_state.pace > 0)) &&
           is_between(dodge_state.pace, 0, 2 * kMaxSpan) &&
           is_between(dodge_state.goal_distance, -kMaxSpan, kMaxSpan) &&
           (!dodge_state.barrier ||
            (is_near(dodge_state.barrier->at) && is_near(dodge_state.barrier->rejoin))) &&
           is_usable(bounds(), dodge_state.waypoint);
  }
  bool fits(const PathCorridor& corridor) const {
    const auto is_inside = [&](std::uint32_t packed) {
      return bounds().contains(bounds().origin + unpack(packed));
    };
    return body.move_goal.has_corridor && corridor.kind <= PathCorridor::Kind::hopeless &&
           corridor.wait <= PathCorridor::Wait::queued &&
           is_usable(bounds(), corridor.goal, corridor.kind != PathCorridor::Kind::none) &&
           is_usable(bounds(), corridor.start, corridor.kind != PathCorridor::Kind::none) &&
           (corridor.kind != PathCorridor::Kind::straight ||
            ground.grid().steps_between(corridor.start, corridor.goal) <=
                PathCorridor::kMaxLineSteps) &&
           std::ranges::all_of(corridor.cells, is_inside);
  }
  bool fits(const Cornering::State& state) const {
    return is_body(state.threat) &&
           std::ranges::all_of(state.others, [&](std::uint32_t other) { return is_body(other); }) &&
           bounds().contains(state.cell) && is_between(state.distance, 1, kMaxSafeDistance) &&
           state.manner <= Retreat::Manner::in_sight;
  }
};

/// Keeps where a body is, what it is, and what the game has done to it.
void start_afresh(SavedMotion& saved, std::size_t index) {
  SavedBody& body = saved.bodies[index];
  Effects effects = body.effects;
  if (!is_between(effects.slow_factor, kMinSlowFactor, 1)) effects.slow_factor = 1;
  body = {.id = body.id,
          .driver = body.driver,
          .mover = body.mover,
          .move_flags = {.pending = true},
          .cell = body.cell,
          .position = body.position,
          .effects = effects,
          .random = body.random,
          .dirty = body.dirty};
  if (!saved.dodge_states.empty()) saved.dodge_states[index] = {};
  if (saved.round_bodies.empty()) return;
  RoundBody& round_body = saved.round_bodies[index];
  round_body = {.radius = round_body.radius, .turn = round_body.turn};
}

/// Checks every body, and drops what does not fit if it may.
Status review(SavedMotion& saved, const Bodies& bodies, bool may_start_afresh) {
  std::vector<MoverGrid> grounds;
  grounds.reserve(saved.movers.size());
  for (const Mover& mover : saved.movers) {
    grounds.push_back(PROWL_TRY(MoverGrid::create(*bodies.grid, mover).at("mover")));
  }
  const std::size_t count = saved.bodies.size();
  const auto inspect = [&](std::size_t i) {
    return Inspection{grounds[saved.bodies[i].mover], saved.bodies[i], bodies, count};
  };
  const auto review_body = [&](std::size_t i) -> Status {
    if (saved.bodies[i].mover >= grounds.size()) return invalid("it has no mover");
    const Inspection inspection = inspect(i);
    PROWL_TRY(inspection.check_place());
    if (!saved.round_bodies.empty()) {
      PROWL_TRY(check_range(saved.round_bodies[i].radius, 0, kMaxRadius).at("radius"));
      PROWL_TRY(check_range(saved.round_bodies[i].turn, 0, std::numbers::pi_v<float>).at("turn"));
    }
    if (inspection.fits_motion() &&
        (saved.round_bodies.empty() || inspection.fits(saved.round_bodies[i])) &&
        (saved.dodge_states.empty() || inspection.fits(saved.dodge_states[i]))) {
      return {};
    }
    if (!may_start_afresh) return invalid("how it moves makes no sense");
    start_afresh(saved, i);
    return {};
  };
  for (std::size_t i = 0; i < count; ++i) {
    const Status status = review_body(i);
    if (!status) return status.error().at(fmt::format("entity {}", number(saved.bodies[i].id)));
  }

  const auto is_unfit = [&](const auto& part) {
    return part.index >= count || !inspect(part.index).fits(part.value);
  };
  const auto is_astray = [&](const Flanker& flanker) {
    return !bodies.grid->bounds().contains(flanker.leader);
  };
  const std::size_t dropped = std::erase_if(saved.corridors, is_unfit) +
                              std::erase_if(saved.cornering, is_unfit) +
                              std::erase_if(saved.flankers, is_astray);
  if (dropped == 0) return {};
  if (!may_start_afresh) return invalid("a trip, a corner or a wing of a pack makes no sense");
  for (SavedBody& body : saved.bodies) body.move_status.cornered = false;
  saved.cornering.clear();
  return {};
}

// From the last index down, a cell's chain of holders is never walked far.
Status set_down_all(const Bodies& bodies, TileMotion& tiles) {
  for (const bool are_npcs : {true, false}) {
    for (std::size_t i = bodies.count(); i-- > 0;) {
      if ((bodies.driver[i] == Driver::brain) != are_npcs) continue;
      if (are_npcs && !tiles.has_room(bodies.ground(i), bodies.cell[i])) {
        return taken(bodies.cell[i]).at(fmt::format("entity {}", number(bodies.id[i])));
      }
      tiles.set_down(i);
    }
  }
  return {};
}

Status append(const SavedBody& body, const Mover& mover, Bodies& bodies) {
  const Movers::Id kind = PROWL_TRY(bodies.movers.share(bodies.grid, mover, bodies.tick));
  bodies.add({body.id, body.driver}, kind, body.cell, body.position);
  bodies.facing.back() = body.facing;
  bodies.ready_at.back() = body.ready_at;
  bodies.last_move.back() = body.last_move;
  bodies.effects.back() = body.effects;
  bodies.move_flags.back() = body.move_flags;
  bodies.random.back() = body.random;
  bodies.move_status.back() = body.move_status;
  bodies.dirty.back() = body.dirty;
  return {};
}

}  // namespace

SavedMotion Motion::save() const {
  const Parts& parts = *parts_;
  const Bodies& bodies = parts.bodies;
  SavedMotion saved{.dodge_states = parts.dodging.save(),
                    .hazards = parts.dodging.hazards().live()};
  saved.movers.reserve(bodies.movers.count());
  for (std::size_t id = 0; id < bodies.movers.count(); ++id) {
    saved.movers.push_back(bodies.movers.mover(static_cast<Movers::Id>(id)));
    saved.layers.push_back(bodies.movers.schedule(static_cast<Movers::Id>(id)));
  }
  saved.bodies.reserve(bodies.count());
  for (std::size_t i = 0; i < bodies.count(); ++i) {
    saved.bodies.push_back({bodies.id[i], bodies.driver[i], bodies.mover[i], bodies.move_flags[i],
                            bodies.cell[i], parts.continuous ? bodies.position[i] : Vec2{},
                            bodies.facing[i], bodies.ready_at[i], bodies.last_move[i],
                            bodies.effects[i], bodies.random[i], bodies.move_status[i],
                            bodies.dirty[i], MoveGoal{},
                            parts.tiles ? parts.tiles->blocked_states()[i] : BlockedState{}});
  }
  saved.changes.assign(bodies.changes.all().begin(), bodies.changes.all().end());
  saved.last_revision = bodies.last_revision;
  if (parts.continuous) saved.round_bodies = parts.continuous->round_bodies();
  parts.navigator.save(saved);
  return saved;
}

Status Motion::restore(SavedMotion saved, Tick tick, bool may_start_afresh) {
  Parts& parts = *parts_;
  Bodies& bodies = parts.bodies;
  bodies.tick = tick;
  const std::size_t count = saved.bodies.size();
  if (saved.round_bodies.size() != (parts.continuous ? count : 0) ||
      (!saved.dodge_states.empty() && saved.dodge_states.size() != count)) {
    return invalid("the parts of the bodies differ in number");
  }
  PROWL_TRY(check_count(saved.movers.size(), kMaxMovers).at("movers"));
  PROWL_TRY(review(saved, bodies, may_start_afresh));

  for (const Hazards::Live& live : saved.hazards) {
    const Status status = parts.dodging.hazards().restore(*bodies.grid, live);
    if (!status && !may_start_afresh)
      return status.error().at(fmt::format("hazard {}", live.hazard.id));
  }
  for (const SavedBody& body : saved.bodies)
    PROWL_TRY(append(body, saved.movers[body.mover], bodies));
  PROWL_TRY(restore_navigation(saved, bodies, may_start_afresh));
  parts.navigator.restore(saved);
  parts.dodging.restore(std::move(saved.dodge_states));
  if (parts.continuous) {
    parts.continuous->restore(std::move(saved.round_bodies));
    return {};
  }
  std::vector<BlockedState> blocked_states(count);
  std::ranges::transform(saved.bodies, blocked_states.begin(), &SavedBody::blocked_state);
  parts.tiles->restore(std::move(blocked_states));
  return set_down_all(bodies, *parts.tiles);
}

}  // namespace prowl
