#include "brain/actions/action_type.h"

namespace prowl {

namespace {

std::vector<ActionSetting> wander_settings(Action& action) {
  return {
      {"radius", ActionSetting::Number{&action.far, 1, kMaxIntentRange},
       "From home, or from `around`."},
      {"around", ActionSetting::Where{&action.goal}},
      {.key = "within",
       .target = &action.gait.within,
       .about = "A named region.",
       .excludes = "radius around",
       .conflict = "a wanderer has `radius` or `within`, not both"},
  };
}

Intent wander_move(const ActionRun& run) {
  return {.movement = Movement::wander, .far = run.far(0, kMaxIntentRange), .goal = run.goal()};
}

}  // namespace

extern const ActionType wander_action = {
    .name = "wander",
    .about = "Roams for ever.",
    .reasons = {.running = "roaming at random"},
    .settings = wander_settings,
    .never_ends = true,
    .move = wander_move,
};

}  // namespace prowl
