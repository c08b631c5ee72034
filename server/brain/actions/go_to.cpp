// `go_to`, and `return_home`, whose goal is where the NPC was spawned.
#include "brain/actions/go_to.h"

namespace prowl {

namespace {

ActionSetting range_setting(Action& action) {
  return {"range", ActionSetting::Number{&action.near, 0, kMaxIntentRange},
          "Near enough, in steps."};
}

std::vector<ActionSetting> go_to_settings(Action& action) {
  return {{.key = "at",
           .target = ActionSetting::Where{&action.goal, &action.who, &action},
           .about = "A cell, a place or an entity. Of places that share a name, the nearest.",
           .is_required = true,
           .is_shorthand = true,
           .excludes = "who",
           .conflict = "give `at` or `who`, not both"},
          range_setting(action),
          {"line_of_sight", &action.gait.needs_sight,
           "It must also see the goal. `range` is then 12 by default."}};
}

std::vector<ActionSetting> return_home_settings(Action& action) {
  action.ignores_targets = true;
  return {range_setting(action),
          {"ignore_targets", &action.ignores_targets, "The default is true."}};
}

bool sees_if_it_must(const ActionRun& run, Cell goal) {
  return !run.action.gait.needs_sight ||
         run.scope.read(Type::cell, from_cell(goal), Attribute::in_sight) != 0;
}

bool is_in(const ActionRun& run, const Place* region) {
  return region != nullptr && std::ranges::any_of(region->area, [&](const Rect& part) {
           return part.contains(run.scope.cell());
         });
}

/// A body also counts as having arrived behind a crowd at its goal, which will not do for an
/// entity.
bool is_arrival_near_enough(const ActionRun& run) {
  return !run.has_who() || run.subject_distance() <= run.near(1, kMaxIntentRange) ||
         run.of_who(Attribute::in_reach) != 0;
}

Verdict probe_toward(const ActionRun& run, Cell goal) {
  const int steps =
      run.has_who() ? run.subject_distance() : run.scope.steps_between(run.scope.cell(), goal);
  const std::int32_t near = run.near(0, kMaxIntentRange);
  const MoveStatus& status = run.senses().move_status;
  if ((steps <= near && sees_if_it_must(run, goal)) ||
      is_in(run, region_at(run.action, run.scope, goal)) ||
      (status.has_reached(goal, near) && is_arrival_near_enough(run))) {
    return Verdict::success;
  }
  const bool is_shut_out = run.has_who() && near <= 1 &&
                           (status.stuck || status.has_reached(goal, near)) &&
                           run.of_who(Attribute::enclosed) != 0;
  return runs_unless(steps == kFarAway || status.hopeless == goal || is_shut_out, Verdict::failure);
}

Verdict probe_go_to(const ActionRun& run) { return probe_toward(run, run.goal()); }

/// The nearest of several places is chosen once, since a detour could make another the nearest.
Cell bound_for(const ActionRun& run) {
  return run.action.goal.is_only(Opcode::nearest_place) ? run.scope.memory.get(run.action.spot)
                                                        : run.goal();
}

// A body that moves by the pixel is in its goal's cell before it has arrived.
Verdict go_on(const ActionRun& run) {
  if (run.progress() == Progress::arrived && is_arrival_near_enough(run)) return Verdict::success;
  const Verdict verdict = probe_toward(run, bound_for(run));
  if (verdict == Verdict::success && run.has_who() && run.near(0, 1) > 0) return verdict;
  return runs_unless(verdict == Verdict::failure || run.progress() == Progress::unreachable,
                     Verdict::failure);
}

Intent go_to_move(const ActionRun& run) {
  const Cell goal = bound_for(run);
  return {.movement = Movement::go_to,
          .near = run.near(0, kMaxIntentRange),
          .goal = goal,
          .region = region_at(run.action, run.scope, goal)};
}

const ActionType go_to_nearest_action = {
    .name = "go_to",
    .reasons = {"there is no way there", "it is there", "on its way to the nearest"},
    .spot_name = "nearest",
    .probe = probe_go_to,
    .start = [](const ActionRun& run) { run.scope.memory.set(run.action.spot, run.goal()); },
    .carry_on = go_on,
    .move = go_to_move,
};

// It ends beside an entity, and not behind a wall from it.
const ActionType* refine_go_to(Action& action) {
  constexpr double kRangeWithSight = 12;
  if (action.near.text.empty() && (action.gait.needs_sight || !action.who.empty()))
    action.near.code[0].constant = action.gait.needs_sight ? kRangeWithSight : 1;
  action.gait.needs_sight |= !action.who.empty();
  return action.goal.is_only(Opcode::nearest_place) ? &go_to_nearest_action : nullptr;
}

}  // namespace

const Place* region_at(const Action& action, const Scope& scope, Cell goal) {
  if (!action.place.empty()) {
    const std::uint32_t index = to_index(scope.value(action.place));
    const Place* place = index == kNobody ? nullptr : scope.knowledge().place(index);
    return place != nullptr && place->kind == PlaceKind::region ? place : nullptr;
  }
  if (action.namesakes != nullptr && !action.gait.needs_sight) return action.namesakes.get();
  const auto found =
      std::ranges::find(action.regions, goal, [](const Place* one) { return one->points.front(); });
  return found == action.regions.end() ? nullptr : *found;
}

extern const ActionType go_to_action = {
    .name = "go_to",
    .about = "Walks to a cell or a place, or to beside an entity.",
    .reasons = {"there is no way there", "it is there", "on its way"},
    .settings = go_to_settings,
    .refine = refine_go_to,
    .probe = probe_go_to,
    .carry_on = go_on,
    .move = go_to_move,
};

extern const ActionType return_home_action = {
    .name = "return_home",
    .about = "Walks to where it was spawned.",
    .reasons = {"there is no way home", "it is home", "going home"},
    .settings = return_home_settings,
    .refine = refine_go_to,
    .probe = probe_go_to,
    .carry_on = go_on,
    .move = go_to_move,
};

}  // namespace prowl
