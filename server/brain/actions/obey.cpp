#include "brain/actions/action_type.h"
#include "brain/duty.h"

namespace prowl {

namespace {

Verdict end_duty(Duty& duty, bool has_arrived) {
  duty.has_arrived = has_arrived;
  return has_arrived ? Verdict::success : Verdict::failure;
}

Verdict probe_obey(const ActionRun& run) {
  Duty* duty = run.scope.duty;
  if (duty == nullptr) return Verdict::failure;
  if (duty->task == Duty::Task::attack)
    return run.is_near_subject(duty->near) ? Verdict::success : probe_subject(run);
  if (duty->task == Duty::Task::hold || duty->is_waypoint) return Verdict::running;
  if (run.scope.steps_between(run.scope.cell(), duty->goal) <= duty->near ||
      run.senses().move_status.has_reached(duty->goal, duty->near)) {
    return end_duty(*duty, true);
  }
  return run.senses().move_status.hopeless == duty->goal ? end_duty(*duty, false)
                                                         : Verdict::running;
}

// A body that moves by the pixel is in its goal's cell before it has arrived.
Verdict obey_on(const ActionRun& run) {
  Duty* duty = run.scope.duty;
  if (duty == nullptr || duty->task != Duty::Task::go || duty->is_waypoint) return probe_obey(run);
  const Progress progress = run.progress();
  return progress == Progress::underway ? Verdict::running
                                        : end_duty(*duty, progress == Progress::arrived);
}

Intent obey_move(const ActionRun& run) {
  const Duty& duty = *run.scope.duty;
  switch (duty.task) {
    case Duty::Task::go: return {.movement = Movement::go_to, .near = duty.near, .goal = duty.goal};
    case Duty::Task::attack:
      return {.movement = Movement::chase, .near = duty.near, .goal = run.last_known()};
    default: return {.stands_firm = true, .goal = run.scope.cell()};
  }
}

}  // namespace

extern const ActionType obey_action = {
    .name = "obey",
    .about =
        "Carries out the NPC's order, and fails if it has none. A brain that has this keeps "
        "running under orders.",
    .reasons = {"it has no order that it can carry out", "it is where it was ordered",
                "carrying out its order"},
    .takes_who = false,
    .probe = probe_obey,
    .carry_on = obey_on,
    .move = obey_move,
};

}  // namespace prowl
