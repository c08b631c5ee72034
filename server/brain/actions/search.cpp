// Its spot is the cell that it searches. Its timer is open-ended on the way there, and runs while
// it looks around.
#include "brain/actions/action_type.h"

namespace prowl {

namespace {

std::vector<ActionSetting> search_settings(Action& action) {
  return {
      {"radius", ActionSetting::Number{&action.far, 1, kMaxIntentRange, 3}, "The default is 3."},
      {"for", ActionSetting::Duration{&action.duration, 3}, "The default is 3s."},
  };
}

Verdict probe_search(const ActionRun& run) {
  if (run.has_who()) return runs_unless(run.of_who(Attribute::visible) != 0, Verdict::success);
  if (run.senses().target.visible) return Verdict::success;
  return runs_unless(!run.senses().last_known, Verdict::failure);
}

void start_search(const ActionRun& run) {
  run.scope.memory.set(run.action.spot, run.last_known());
  run.set_timer({});
}

Verdict search_on(const ActionRun& run) {
  if (const Verdict verdict = probe_search(run); verdict != Verdict::running) return verdict;
  const Scope& scope = run.scope;
  const Timer timer = run.timer();
  if (scope.memory.get(run.action.spot) != run.last_known()) {
    start_search(run);
  } else if (timer.length == Timer::kOpenEnded) {
    if (run.progress() != Progress::underway || run.senses().move_status.stuck) {
      run.set_timer({scope.now(), scope.ticks(run.action.duration)});
    }
  } else if (scope.is_past(timer.started + timer.length)) {
    if (!run.has_who()) run.forget_target();
    return Verdict::failure;
  }
  return Verdict::running;
}

Intent search_move(const ActionRun& run) {
  if (run.timer().length == Timer::kOpenEnded)
    return {.movement = Movement::go_to, .goal = run.last_known()};
  return {
      .movement = Movement::wander, .far = run.far(1, kMaxIntentRange), .goal = run.last_known()};
}

}  // namespace

extern const ActionType search_action = {
    .name = "search",
    .about = "Goes to the last known position, and looks around.",
    .reasons = {"it has nowhere to look", "it sees *", "searching where it last knew of someone"},
    .settings = search_settings,
    .target = ActionType::TargetUse::names,
    .has_timer = true,
    .spot_name = "searched",
    .probe = probe_search,
    .start = start_search,
    .carry_on = search_on,
    .move = search_move,
};

}  // namespace prowl
