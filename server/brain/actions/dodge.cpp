#include "brain/actions/action_type.h"

namespace prowl {

namespace {

Verdict probe_dodge(const ActionRun& run) {
  return runs_unless(!run.senses().move_status.in_danger, Verdict::failure);
}

Verdict dodge_on(const ActionRun& run) {
  return runs_unless(!run.senses().move_status.in_danger, Verdict::success);
}

Intent dodge_move(const ActionRun& run) {
  return {.movement = Movement::dodge, .goal = run.scope.cell()};
}

}  // namespace

extern const ActionType dodge_action = {
    .name = "dodge",
    .about = "Gets out of the way of hazards. Fails if there is none.",
    .reasons = {"it is in no danger", "it is out of danger", "getting out of harm's way"},
    .probe = probe_dodge,
    .carry_on = dodge_on,
    .move = dodge_move,
};

}  // namespace prowl
