// Its counter is the stop that it is bound for.
#include "brain/actions/action_type.h"

namespace prowl {

namespace {

std::vector<ActionSetting> patrol_settings(Action& action) {
  action.gait.passes_through = true;
  return {
      {.key = "waypoints", .target = &action.waypoints, .is_shorthand = true},
      {.key = "steps",
       .target = &action.steps,
       .about = "Compass headings.",
       .excludes = "waypoints",
       .conflict = "a patrol has `waypoints` or `steps`, not both"},
  };
}

std::size_t stops_of(const Action& action, std::size_t route_size) {
  const std::size_t own = action.steps.size() + action.waypoints.size();
  return own > 0 ? own : route_size;
}

bool is_sound_patrol(const Action& action, Memory memory, std::size_t route_size, bool is_running) {
  const std::uint32_t stop = memory.get(action.counter);
  return stop < stops_of(action, route_size) || (stop == 0 && !is_running);
}

Verdict probe_patrol(const ActionRun& run) {
  return runs_unless(stops_of(run.action, run.senses().route.size()) == 0, Verdict::failure);
}

// A pattern of steps waits for whoever is in the way, so that it never shifts.
void advance_patrol(const ActionRun& run) {
  const Senses& senses = run.senses();
  const Action& action = run.action;
  const bool gives_up =
      senses.moved_by == run.node.id && senses.move_status.stuck && action.steps.empty();
  if (run.progress() == Progress::underway && !gives_up) return;
  const Memory memory = run.scope.memory;
  memory.set(action.counter,
             (memory.get(action.counter) + 1) % stops_of(action, senses.route.size()));
}

Verdict patrol_on(const ActionRun& run) {
  advance_patrol(run);
  return Verdict::running;
}

Intent patrol_move(const ActionRun& run) {
  const Action& action = run.action;
  const std::uint32_t stop = run.scope.memory.get(action.counter);
  if (!action.steps.empty()) {
    return {.movement = Movement::step, .heading = action.steps[stop], .goal = run.senses().home};
  }
  return {.movement = Movement::go_to,
          .goal = action.waypoints.empty() ? run.senses().route[stop] : action.waypoints[stop]};
}

}  // namespace

extern const ActionType patrol_action = {
    .name = "patrol",
    .about = "Loops over waypoints, steps, or the spawn's route.",
    .reasons = {.failure = "it has no route", .running = "walking its route"},
    .settings = patrol_settings,
    .never_ends = true,
    .counter_name = "stop",
    .is_sound = is_sound_patrol,
    .probe = probe_patrol,
    .carry_on = patrol_on,
    .halt = advance_patrol,
    .move = patrol_move,
};

}  // namespace prowl
