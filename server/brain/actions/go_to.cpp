// `go_to`, and `return_home`, whose goal is where the NPC was spawned.
#include "brain/actions/action_type.h"

namespace prowl {

namespace {

ActionSetting range_setting(Action& action) {
  return {"range", ActionSetting::Number{&action.near, 0, kMaxIntentRange},
          "Near enough, in steps."};
}

std::vector<ActionSetting> go_to_settings(Action& action) {
  return {{.key = "at",
           .target = ActionSetting::Where{&action.goal},
           .is_required = true,
           .is_shorthand = true},
          range_setting(action)};
}

std::vector<ActionSetting> return_home_settings(Action& action) {
  action.ignores_targets = true;
  return {range_setting(action),
          {"ignore_targets", &action.ignores_targets, "The default is true."}};
}

Verdict probe_go_to(const ActionRun& run) {
  const Cell goal = run.goal();
  const int steps = run.scope.steps_between(run.scope.cell(), goal);
  if (steps <= run.near(0, kMaxIntentRange)) return Verdict::success;
  return runs_unless(steps == kFarAway || run.senses().move_status.hopeless == goal,
                     Verdict::failure);
}

// A body that moves by the pixel is in its goal's cell before it has arrived.
Verdict go_on(const ActionRun& run) {
  if (run.progress() == Progress::arrived) return Verdict::success;
  return runs_unless(
      probe_go_to(run) == Verdict::failure || run.progress() == Progress::unreachable,
      Verdict::failure);
}

Intent go_to_move(const ActionRun& run) {
  const Cell goal = run.goal();
  return {.movement = Movement::go_to, .near = run.near(0, kMaxIntentRange), .goal = goal};
}

}  // namespace

extern const ActionType go_to_action = {
    .name = "go_to",
    .about = "Walks to a cell.",
    .reasons = {"there is no way there", "it is there", "on its way"},
    .settings = go_to_settings,
    .probe = probe_go_to,
    .carry_on = go_on,
    .move = go_to_move,
};

extern const ActionType return_home_action = {
    .name = "return_home",
    .about = "Walks to where it was spawned.",
    .reasons = {"there is no way home", "it is home", "going home"},
    .settings = return_home_settings,
    .probe = probe_go_to,
    .carry_on = go_on,
    .move = go_to_move,
};

}  // namespace prowl
