// Restoring bodies from what may be any numbers at all. Each description has the ranges of its own
// fields; the checks here tie those to the body's mover and place.
#include "base/text.h"
#include "sim/motion/parts.h"
#include "sim/motion/restore_navigation.h"
#include "sim/state/state_check.h"

namespace prowl {
namespace {

/// Longer than any step, hop or effect lasts.
constexpr Tick kMaxWait = Tick{1} << 31U;

/// Judges one saved body and its parts.
struct Inspection {
  const SavedMotion& saved;
  std::size_t i;
  const MoverGrid& ground;
  const Bodies& bodies;  ///< For the settings and the tick.
  StateCheck& check;

  Cell cell() const { return saved.bodies.cell[i]; }
  const Rect& bounds() const { return ground.grid().bounds(); }

  bool is_on_map(Cell anchor) const {
    return bounds().contains(anchor) &&
           !ground.any_body_cell(anchor, [&](Cell part) { return !bounds().contains(part); });
  }
  static bool is_in(Cell cell, Vec2 point) {
    return point.x >= cell.x && point.x < cell.x + 1.0 && point.y >= cell.y &&
           point.y < cell.y + 1.0;
  }
  /// Takes a point on the hazards' plane.
  bool is_near(Vec2 point) const {
    return length(point - centre_on_plane(ground.grid().topology(), cell())) <= kMaxSpan;
  }
  bool is_near(const std::optional<Cell>& other) const {
    return !other || length(as_point(*other) - as_point(cell())) <= kMaxSpan;
  }

  // A player that the game moves stays where it is when an edit buries it.
  Status check_place() const {
    if (!is_on_map(cell())) return invalid("{} is off the map", cell());
    if (!is_placed(saved.drivers[i]) && !ground.fits(cell())) {
      return invalid("it does not fit at {}", cell());
    }
    if (bodies.settings.continuous && !is_in(cell(), saved.bodies.position[i])) {
      return invalid("its position is not in {}", cell());
    }
    return {};
  }

  Status check_motion() const {
    PROWL_TRY(check.of(RowOf<const SavedBodies>{saved.bodies, i}));
    if (!saved.round_bodies.empty()) PROWL_TRY(check.of(saved.round_bodies[i]));
    if (!saved.dodge_states.empty()) PROWL_TRY(check.of(saved.dodge_states[i]));
    const Post& post = saved.bodies.post[i];
    const bool is_sound = (post.state != Post::State::beside || is_on_map(post.cell)) &&
                          is_between(length(saved.bodies.facing[i]), 0.5, 1.5) &&
                          saved.bodies.ready_at[i] <= moment_of(bodies.tick + kMaxWait) &&
                          (bodies.settings.continuous ? fits(saved.round_bodies[i])
                                                      : fits(saved.bodies.blocked[i])) &&
                          (saved.dodge_states.empty() || fits(saved.dodge_states[i]));
    return is_sound ? Status() : invalid("how it moves makes no sense");
  }

  bool fits(const BlockedState& blocked) const {
    for (const Direction direction : blocked.wishes) {
      if (!is_on_map(ground.grid().neighbor(cell(), direction))) return false;
    }
    return saved.drivers[i] != Driver::brain || saved.bodies.last_move[i].pace <= 1;
  }

  bool fits(const RoundBody& round_body) const {
    const SteerTarget& aim = round_body.aim;
    const LastMove& last_move = saved.bodies.last_move[i];
    const bool can_be_vetoed = last_move.began != 0 && saved.drivers[i] == Driver::brain;
    return (is_near(aim.point) || (!aim.is_set() && aim.point == Vec2{})) &&
           (!can_be_vetoed || is_in(last_move.from, round_body.previous));
  }

  bool fits(const Dodging::DodgeState& state) const {
    return (!state.bound_for || is_near(*state.bound_for)) &&
           (!state.barrier || (is_near(state.barrier->at) && is_near(state.barrier->rejoin)));
  }

  bool fits(const PathCorridor& corridor) const {
    const auto is_inside = [&](std::uint32_t packed) {
      return bounds().contains(bounds().origin + unpack(packed));
    };
    return saved.bodies.move_goal[i].has_corridor && check.of(corridor) &&
           (corridor.kind != PathCorridor::Kind::straight ||
            ground.grid().steps_between(corridor.start, corridor.goal) <=
                PathCorridor::kMaxLineSteps) &&
           std::ranges::all_of(corridor.cells.all(), is_inside);
  }

  bool fits(const Cornering::State& state) const { return check.of(state).ok(); }
};

/// Keeps where a body is, what it is, and what the game has done to it.
void start_afresh(SavedMotion& saved, std::size_t i) {
  SavedBodies& bodies = saved.bodies;
  if (!is_between(bodies.effects[i].slow_factor, kMinSlowFactor, 1))
    bodies.effects[i].slow_factor = 1;
  bodies.move_flags[i] = {.pending = true};
  bodies.facing[i] = {1, 0};
  bodies.ready_at[i] = 0;
  bodies.last_move[i] = {};
  bodies.move_status[i] = {};
  bodies.move_goal[i] = {};
  bodies.post[i] = {};
  if (!bodies.blocked.empty()) bodies.blocked[i] = {};
  if (!saved.dodge_states.empty()) saved.dodge_states[i] = {};
  if (saved.round_bodies.empty()) return;
  RoundBody& round_body = saved.round_bodies[i];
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
  StateCheck check(bodies.grid->bounds(), bodies.tick, count);
  const auto inspect = [&](std::size_t i) {
    return Inspection{saved, i, grounds[saved.bodies.mover[i]], bodies, check};
  };
  const auto review_body = [&](std::size_t i) -> Status {
    if (saved.bodies.mover[i] >= grounds.size()) return invalid("it has no mover");
    const Inspection inspection = inspect(i);
    PROWL_TRY(inspection.check_place());
    Status status = inspection.check_motion();
    if (status || !may_start_afresh) return status;
    start_afresh(saved, i);
    return inspection.check_motion();
  };
  for (std::size_t i = 0; i < count; ++i) {
    const Status status = review_body(i);
    if (!status) return status.error().at(fmt::format("entity {}", number(saved.ids[i])));
  }

  const auto is_unfit = [&](const auto& part) {
    return part.index >= count || !inspect(part.index).fits(part.value);
  };
  const auto is_astray = [&](const auto& part) { return !check.of(part); };
  const auto is_unsound = [&](const PlannedStep& step) {
    return step.index >= count || is_astray(step);
  };
  const std::size_t dropped =
      std::erase_if(saved.corridors, is_unfit) + std::erase_if(saved.cornering, is_unfit) +
      std::erase_if(saved.navigation.flankers, is_astray) +
      std::erase_if(saved.obstacles, is_astray) + std::erase_if(saved.planned_steps, is_unsound);
  if (dropped == 0) return {};
  if (!may_start_afresh)
    return invalid("a path, a cornered body, a flanker or a plan makes no sense");
  for (MoveStatus& status : saved.bodies.move_status) status.cornered = false;
  saved.cornering.clear();
  return {};
}

// From the last index down, a cell's chain of holders is never walked far.
Status set_down_all(const Bodies& bodies, TileMotion& tiles) {
  for (const bool are_npcs : {true, false}) {
    for (std::size_t i = bodies.count(); i-- > 0;) {
      if ((bodies.driver[i] == Driver::brain) != are_npcs) continue;
      if (are_npcs && !tiles.has_room(bodies.ground(i), bodies.cell[i])) {
        return taken(*bodies.grid, bodies.cell[i])
            .at(fmt::format("entity {}", number(bodies.id[i])));
      }
      tiles.set_down(i);
    }
  }
  return {};
}

}  // namespace

Status Motion::restore(SavedMotion saved, Tick tick, bool may_start_afresh) {
  Parts& parts = *parts_;
  Bodies& bodies = parts.bodies;
  bodies.tick = tick;
  const std::size_t count = saved.bodies.size();
  if (saved.round_bodies.size() != (parts.continuous ? count : 0) ||
      (!saved.dodge_states.empty() && saved.dodge_states.size() != count)) {
    return invalid("the parts of the bodies differ in number");
  }
  saved.bodies.position.resize(parts.continuous ? count : 0);
  saved.bodies.blocked.resize(parts.tiles ? count : 0);
  PROWL_TRY(check_count(saved.movers.size(), kMaxMovers).at("movers"));
  PROWL_TRY(review(saved, bodies, may_start_afresh));
  for (const Hazards::Live& live : saved.hazards) {
    const Status status = parts.dodging.hazards().restore(*bodies.grid, live);
    if (!status && !may_start_afresh) {
      return status.error().at(fmt::format("hazard {}", live.hazard.id));
    }
  }

  static_cast<BodyColumns&>(bodies) = std::move(static_cast<BodyColumns&>(saved.bodies));
  bodies.id = std::move(saved.ids);
  bodies.driver = std::move(saved.drivers);
  for (std::size_t i = 0; i < count; ++i) {
    bodies.enrol();
    parts.running_hash.add();
  }
  PROWL_TRY(restore_navigation(saved, bodies, may_start_afresh));
  parts.navigator.restore(saved.bodies.move_goal, std::move(saved.corridors), saved.cornering,
                          std::move(saved.navigation));
  parts.dodging.restore(saved.dodge_states);
  parts.rerouting.restore(std::move(saved.obstacles));
  if (parts.continuous) {
    parts.continuous->restore(std::move(saved.round_bodies));
    return {};
  }
  parts.tiles->restore(std::move(saved.bodies.blocked), std::move(saved.planned_steps));
  return set_down_all(bodies, *parts.tiles);
}

}  // namespace prowl
