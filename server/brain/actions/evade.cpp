#include "brain/actions/action_type.h"

namespace prowl {

namespace {

std::vector<ActionSetting> evade_settings(Action& action) {
  return {
      {.key = "style", .target = &action.gait.style, .is_shorthand = true},
      {"distance", ActionSetting::Number{&action.far, 1, kMaxSafeDistance, 20},
       "How far is safe. The default is 20."},
  };
}

Verdict probe_evade(const ActionRun& run) {
  if (!run.has_subject()) return Verdict::failure;
  if (run.subject_distance() >= run.far(1, kMaxSafeDistance)) return Verdict::success;
  return runs_unless(run.senses().move_status.cornered, Verdict::failure);
}

Verdict evade_on(const ActionRun& run) {
  return run.progress() == Progress::arrived ? Verdict::success : probe_evade(run);
}

Intent evade_move(const ActionRun& run) {
  return {
      .movement = Movement::evade, .far = run.far(1, kMaxSafeDistance), .goal = run.last_known()};
}

}  // namespace

extern const ActionType evade_action = {
    .name = "evade",
    .about = "Runs from its target.",
    .reasons = {"it has no threat, or no way out", "it is safe", "keeping away from *"},
    .settings = evade_settings,
    .target = ActionType::TargetUse::needs,
    .minds_other_enemies = true,
    .probe = probe_evade,
    .carry_on = evade_on,
    .move = evade_move,
};

}  // namespace prowl
