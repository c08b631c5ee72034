#include "brain/actions/action_type.h"

namespace prowl {

namespace {

std::vector<ActionSetting> chase_settings(Action& action) {
  return {
      {.key = "style", .target = &action.gait.style, .is_shorthand = true},
      {"range", ActionSetting::Number{&action.near, 1, kMaxSight},
       "Near enough. The default, 1, is within reach."},
      {"lead", ActionSetting::Ticks{&action.gait.lead},
       "Aim up to this far ahead of a moving target."},
      {"cut_off", &action.gait.cuts_off,
       "Spread over the target's exits with the rest of the pack."},
  };
}

Verdict probe_chase(const ActionRun& run) {
  const Senses::Target& target = run.senses().target;
  if (!target.exists) return Verdict::failure;
  const std::int32_t range = run.near(1, kMaxSight);
  const bool is_near = range == 1 ? target.in_reach : target.distance <= range;
  return runs_unless(target.visible && is_near, Verdict::success);
}

Intent chase_move(const ActionRun& run) {
  return {.movement = Movement::chase, .near = run.near(1, kMaxSight), .goal = run.last_known()};
}

}  // namespace

extern const ActionType chase_action = {
    .name = "chase",
    .about = "Closes in on its target.",
    .reasons = {"there is no target", "it has caught up with *", "closing in on *"},
    .settings = chase_settings,
    .target = ActionType::TargetUse::needs,
    .lingers = true,  // so that others push it only round its target
    .probe = probe_chase,
    .move = chase_move,
};

}  // namespace prowl
