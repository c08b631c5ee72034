#include "brain/actions/action_type.h"

namespace prowl {

namespace {

std::vector<ActionSetting> wander_settings(Action& action) {
  return {
      {"radius", ActionSetting::Number{&action.far, 1, kMaxIntentRange},
       "From home, or from `around`."},
      {"around", ActionSetting::Where{&action.goal, &action.who}},
      {.key = "within",
       .target = &action.gait.within,
       .about = "A named region.",
       .excludes = "radius around who",
       .conflict = "a wanderer has `radius` or `within`, not both"},
      {"pause", ActionSetting::Duration{&action.duration},
       "How long it stands between walks. With `walk` alone, as long as that."},
      {.key = "walk",
       .target = ActionSetting::Duration{.value = &action.stint, .usual = "random(1s, 3s)"},
       .about = "How long it walks between pauses. The default is from 1s to 3s."},
  };
}

Intent wander_move(const ActionRun& run) {
  return {.movement = Movement::wander, .far = run.far(0, kMaxIntentRange), .goal = run.goal()};
}

// One that pauses has a counter, which is 1 while it does.
void begin_stint(const ActionRun& run, bool pauses) {
  const Expression& length = pauses ? run.action.duration : run.action.stint;
  run.scope.memory.set(run.action.counter, pauses ? 1 : 0);
  run.set_timer({run.scope.now(), run.scope.ticks(length)});
}

Verdict stroll_on(const ActionRun& run) {
  const Timer timer = run.timer();
  if (run.scope.is_past(timer.started + timer.length))
    begin_stint(run, run.scope.memory.get(run.action.counter) == 0);
  return Verdict::running;
}

Intent stroll_move(const ActionRun& run) {
  if (run.scope.memory.get(run.action.counter) == 0) return wander_move(run);
  return {.goal = run.senses().home};
}

const ActionType strolling_action = {
    .name = "wander",
    .reasons = {.running = "roaming at random, with pauses"},
    .never_ends = true,
    .has_timer = true,
    .counter_name = "pauses",
    .start = [](const ActionRun& run) { begin_stint(run, false); },
    .carry_on = stroll_on,
    .move = stroll_move,
};

const ActionType* refine_wander(Action& action) {
  constexpr double kRadiusAroundEntity = 3;
  if (!action.who.empty() && action.far.text.empty())
    action.far.code[0].constant = kRadiusAroundEntity;
  if (action.duration.empty() && action.stint.line != 0) action.duration = action.stint;
  return action.duration.empty() ? nullptr : &strolling_action;
}

}  // namespace

extern const ActionType wander_action = {
    .name = "wander",
    .about = "Roams for ever.",
    .reasons = {.running = "roaming at random"},
    .settings = wander_settings,
    .refine = refine_wander,
    .never_ends = true,
    .move = wander_move,
};

}  // namespace prowl
