// The world does the looking. This decides when to look, and keeps the answer.
#include "brain/actions/action_type.h"
#include "brain/variables.h"

namespace prowl {

namespace {

using Answer = Pick::Answer;

std::vector<ActionSetting> pick_settings(Action& action) {
  Pick& pick = action.pick;
  return {
      {.key = "among", .target = &pick.among, .is_required = true},
      {.key = "into",
       .target = ActionSetting::Into{&pick},
       .about = "The variable that gets the choice.",
       .is_required = true},
      {"within", ActionSetting::Number{&action.far, 0, kMaxIntentRange, kFarAway},
       "In steps. The default is 8 for cells, and otherwise any distance."},
      {"where", ActionSetting::OfIt{&pick.where, Type::boolean}, "What `it` must be."},
      {"least", ActionSetting::OfIt{&pick.least, Type::number},
       "Takes the one for which this is least. The default is the nearest."},
      {.key = "most",
       .target = ActionSetting::OfIt{&pick.most, Type::number},
       .about = "Takes the one for which this is most.",
       .excludes = "least",
       .conflict = "a pick has `least` or `most`, not both"},
      {"claim", &pick.claims, "Takes one of its slots, and passes over what has none free."},
      {"every", ActionSetting::Duration{&action.duration},
       "How long its answer stands. By default a failure stands for 250ms."},
  };
}

/// Whether the variable still has something that the pick would accept.
bool still_fits(const ActionRun& run) {
  const Pick& pick = run.action.pick;
  const Variable& variable = *pick.variable;
  if (pick.claims && run.scope.memory.get(*variable.claim).empty()) return false;
  if (pick.among == Among::places && variable.type == Type::cell) {
    return to_cell(run.scope.memory.get(variable.slot)) != kNowhere;
  }
  const double it = value_in(variable, run.scope);
  const auto read = [&](Attribute attribute) {
    return run.scope.read(variable.type, it, attribute);
  };
  if (read(Attribute::exists) == 0) return false;
  if (pick.among == Among::enemies && read(Attribute::visible) == 0) return false;
  run.scope.it = it;
  return (pick.among == Among::cells || read(Attribute::distance) <= run.far(0, kFarAway)) &&
         run.scope.allows(pick.where);
}

Verdict probe_pick(const ActionRun& run) {
  const Scope& scope = run.scope;
  const Pick& pick = run.action.pick;
  const Pick::State last = scope.memory.get(pick.state);
  if (last.answer != Answer::none_yet && !scope.is_past(last.due)) {
    if (last.answer == Answer::nothing) return Verdict::failure;
    if (still_fits(run)) return Verdict::success;
  }

  scope.outlook.end_within(1);
  const Picked picked = scope.knowledge().pick(run.action, scope);
  if (picked.must_wait) {
    // Its last answer stands while it can, so that a busy world halts nobody's action.
    const auto overdue = static_cast<std::int32_t>(scope.now() - last.due);
    scope.outlook.pick_wait =
        std::max<std::uint32_t>(scope.outlook.pick_wait, 1U + std::max(overdue, 0));
    scope.outlook.is_void |= pick.is_instant;
    if (last.answer == Answer::nothing || pick.is_instant) return Verdict::failure;
    return runs_unless(
        last.answer == Answer::found && pick.among != Among::cells && still_fits(run),
        Verdict::success);
  }

  const bool is_found = !picked.best.empty();
  std::int32_t stands = is_found ? 0 : pick.ticks_after_failure;
  if (!run.action.duration.empty()) stands = scope.ticks(run.action.duration);
  scope.memory.set(pick.state, {scope.now() + stands, is_found ? Answer::found : Answer::nothing});
  release(*pick.variable, scope.memory);
  if (!is_found) return Verdict::failure;

  HeldValue held{.reference = picked.best};
  if (picked.best.to == Reference::To::cell) {
    held = {from_cell(picked.best.cell())};
  } else if (pick.variable->type == Type::cell) {
    held = {scope.read(Type::place, scope.knowledge().find(picked.best, scope), Attribute::cell)};
  }
  hold(*pick.variable, scope.memory, held);
  if (pick.claims) scope.memory.set(*pick.variable->claim, picked.best);
  return Verdict::success;
}

}  // namespace

extern const ActionType pick_action = {
    .name = "pick",
    .about = "Chooses an ally, an enemy, an object, a place or a cell. Fails if none fits.",
    .reasons = {"nothing fits", "it has picked", "waiting its turn to pick"},
    .settings = pick_settings,
    .takes_who = false,
    .probe = probe_pick,
};

}  // namespace prowl
