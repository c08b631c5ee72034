#include "brain/actions/action_type.h"

namespace prowl {

namespace {

std::vector<ActionSetting> keep_distance_settings(Action& action) {
  using Number = ActionSetting::Number;
  return {
      {.key = "min",
       .target = Number{&action.near, 1, kMaxSafeDistance},
       .about = "In steps.",
       .is_required = true},
      {"max", Number{.value = &action.far, .min = 1, .max = kMaxSight, .at_least = &action.near},
       "In steps. The default is `min`."},
  };
}

Intent keep_distance_move(const ActionRun& run) {
  const std::int32_t near = run.near(1, kMaxSafeDistance);
  return {.movement = Movement::keep_distance,
          .near = near,
          .far = run.far(near, kMaxSight),
          .goal = run.last_known()};
}

}  // namespace

extern const ActionType keep_distance_action = {
    .name = "keep_distance",
    .about = "Stays in a band around its target, and in sight of it.",
    .reasons = {.failure = "there is no target", .running = "keeping its distance from *"},
    .settings = keep_distance_settings,
    .target = ActionType::TargetUse::needs,
    .minds_other_enemies = true,
    .probe = probe_subject,
    .move = keep_distance_move,
};

}  // namespace prowl
