// `chase`, and `follow`, which goes on once it has caught up.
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

std::vector<ActionSetting> follow_settings(Action& action) {
  return {{.key = "who",
           .target = ActionSetting::Who{&action.who},
           .about = "The entity to keep near. The default is the target.",
           .is_shorthand = true},
          {"range", ActionSetting::Number{&action.near, 1, kMaxSight, 2},
           "Near enough. The default is 2."}};
}

Verdict probe_chase(const ActionRun& run) {
  if (!run.has_subject()) return Verdict::failure;
  return runs_unless(run.is_near_subject(run.near(1, kMaxSight)), Verdict::success);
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

extern const ActionType follow_action = {
    .name = "follow",
    .about = "Keeps near an entity for as long as that exists.",
    .reasons = {.failure = "there is nobody to follow", .running = "keeping near *"},
    .settings = follow_settings,
    .target = ActionType::TargetUse::needs,
    .probe = probe_subject,
    .move = chase_move,
};

}  // namespace prowl
