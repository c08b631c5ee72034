// `wait`, and `act`, which is a wait that the game hears of and may end.
#include "brain/actions/action_type.h"
#include "brain/variables.h"

namespace prowl {

namespace {

std::vector<ActionSetting> wait_settings(Action& action) {
  return {{.key = "for",
           .target = ActionSetting::Duration{&action.duration},
           .is_required = true,
           .is_shorthand = true}};
}

std::vector<ActionSetting> act_settings(Action& action) {
  return {{"takes", ActionSetting::Duration{&action.duration},
           "Without this, it lasts until the game reports its outcome."},
          {.key = "at",
           .target = ActionSetting::Where{&action.goal, &action.who},
           .about = "The cell or the entity that it stays aimed at.",
           .excludes = "who",
           .conflict = "an act has `who` or `at`, not both"}};
}

void start_timer(const ActionRun& run) {
  const Expression& duration = run.action.duration;
  run.set_timer(
      {run.scope.now(), duration.empty() ? Timer::kOpenEnded : run.scope.ticks(duration)});
}

Verdict probe_aim(const ActionRun& run) {
  return runs_unless(!run.has_who() && !run.scope.world.bounds.contains(run.goal()),
                     Verdict::failure);
}

void start_aimed(const ActionRun& run) {
  const Reference aim = run.has_who() ? held_of(Type::entity, run.who, run.scope).reference
                                      : reference_to(run.goal());
  run.scope.memory.set(run.action.aim, aim);
  start_timer(run);
}

Verdict wait_on(const ActionRun& run) {
  const Timer timer = run.timer();
  if (timer.length == Timer::kOpenEnded) return Verdict::running;
  if (timer.length == Timer::kReportedFailure) return Verdict::failure;
  return runs_unless(
      timer.length == Timer::kReportedSuccess || run.scope.is_past(timer.started + timer.length),
      Verdict::success);
}

const ActionType aimed_act_action = {
    .name = "act",
    .reasons = {"its act failed", "its act is done", "acting"},
    .is_act = true,
    .has_timer = true,
    .holds_aim = true,
    .probe = probe_aim,
    .start = start_aimed,
    .carry_on = wait_on,
};

const ActionType* refine_act(Action& action) {
  return action.who.empty() && action.goal.empty() ? nullptr : &aimed_act_action;
}

}  // namespace

extern const ActionType wait_action = {
    .name = "wait",
    .about = "Stands still for a time.",
    .reasons = {.success = "it has waited", .running = "waiting"},
    .settings = wait_settings,
    .shown = &Action::duration,
    .has_timer = true,
    .start = start_timer,
    .carry_on = wait_on,
};

extern const ActionType act_action = {
    .name = "act",
    .about = "Tells the game of a named intent, such as `swipe`.",
    .reasons = {"its act failed", "its act is done", "acting"},
    .settings = act_settings,
    .refine = refine_act,
    .target = ActionType::TargetUse::names,
    .is_act = true,
    .has_timer = true,
    .start = start_timer,
    .carry_on = wait_on,
};

}  // namespace prowl
