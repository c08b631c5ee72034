#include "brain/run/leaves.h"

#include "brain/explain/retrace.h"
#include "brain/variables.h"

namespace prowl {
namespace {

using TargetUse = ActionType::TargetUse;

std::uint8_t rank_of(const ActionType& type) {
  if (type.is_act) return Choice::kRankOfAct;
  return type.move == nullptr ? 1 : 2;
}

}  // namespace

void Leaves::perform(const Behavior& node) {
  if (node.kind == Kind::set) {
    for (const auto& [variable, value] : node.as<std::vector<Assignment>>()) {
      assign(brain_.variables[variable], scope, scope.value(value));
    }
  } else if (node.kind == Kind::release) {
    for (const Assignment& released : node.as<std::vector<Assignment>>())
      release(brain_.variables[released.variable], scope.memory);
  } else if (node.kind == Kind::raise) {
    raised |= node.as<Events>();
  } else if (node.kind == Kind::call_allies) {
    brain_events_.list.push_back(
        {&node, BrainEvent::What::called, scope.whole(node.amount, 0, kMaxSight)});
  } else {
    tell(node, BrainEvent::What::forgot);
  }
  trace(node, Verdict::success);
}

std::uint32_t Leaves::find_who(const Behavior& node, bool has_begun) const {
  const auto& action = node.as<Action>();
  if (!has_begun || !node.action_type->holds_aim) return to_index(scope.value(action.who));
  return scope.knowledge().find(scope.memory.get(action.aim), scope);
}

Verdict Leaves::probe(const Behavior& node) {
  const ActionType& type = *node.action_type;
  const ActionRun run = run_of(node, false);
  Verdict verdict = runs_unless(run.has_lost_who(), Verdict::failure);
  if (verdict == Verdict::running && type.probe != nullptr) verdict = type.probe(run);
  if (verdict == Verdict::running) return verdict;
  trace(node, verdict);
  return end(run, verdict);
}

void Leaves::start(const Behavior& node) {
  const ActionType& type = *node.action_type;
  const ActionRun run = run_of(node, false);
  if (type.start != nullptr) type.start(run);
  if (type.is_act || is_tracing_) tell(node, BrainEvent::What::started);
  offer(run, true);
}

Verdict Leaves::carry_on(const Behavior& node) {
  const ActionType& type = *node.action_type;
  const auto step = type.carry_on != nullptr ? type.carry_on : type.probe;
  const ActionRun run = run_of(node);
  Verdict verdict = runs_unless(run.has_lost_who(), Verdict::failure);
  if (verdict == Verdict::running && step != nullptr) verdict = step(run);
  if (verdict == Verdict::running) {
    offer(run, false);
    return verdict;
  }
  if (type.is_act || is_tracing_) tell_end(node, verdict);
  return end(run, verdict);
}

void Leaves::halt(const Behavior& node) {
  const ActionType& type = *node.action_type;
  if (type.halt != nullptr && choice.mover != node.id) type.halt(run_of(node));
  if (type.is_act || is_tracing_) tell(node, BrainEvent::What::halted);
}

void Leaves::intend(const ActionRun& run) {
  choice.mover = run.node.id;
  choice.intent = run.node.action_type->move(run);
  choice.moves_by_who = run.has_who();
  if (run.has_who() && run.is_located() && run.who != scope.self) choice.pursued = run.who;
  if (!run.action.pace.empty()) {
    const double pace = scope.value(run.action.pace);
    choice.pace = pace > kMinSpeed ? std::min(pace, kMaxSpeed) : kMinSpeed;
  }
  choice.intent.gait = &run.action.gait;
  if (!scope.world.bounds.contains(choice.intent.goal)) choice.intent = {};
}

void Leaves::offer(const ActionRun& run, bool is_new) {
  const ActionType& type = *run.node.action_type;
  const Action& action = run.action;
  const std::uint8_t rank = rank_of(type);
  choice.ignores_targets |= action.ignores_targets;
  if (rank > choice.rank) {
    choice.rank = rank;
    choice.label = &action.label(Verdict::running);
    choice.names_target = type.target != TargetUse::none && !run.has_who();
    choice.named = run.who;
  }
  if (choice.mover != 0) return;
  if (type.move != nullptr) {
    intend(run);
    choice.is_new = is_new;
  } else {
    choice.intent.stands_firm |= type.is_act;
    choice.is_new |= type.is_act && is_new;
  }
}

Verdict Leaves::end(const ActionRun& run, Verdict verdict) {
  const ActionType& type = *run.node.action_type;
  excuse(run.action.label(verdict));
  if (choice.rank == 0 && type.target == TargetUse::needs) {
    choice.names_target = !run.has_who();
    choice.named = run.who;
  }
  if (type.lingers && verdict == Verdict::success) lingering_ = &run.node;
  return verdict;
}

void Leaves::excuse(const Label& label) {
  if (choice.rank > 0) return;
  choice.label = &label;
  choice.names_target = false;
  choice.named = kNobody;
  lingering_ = nullptr;
}

const Choice& Leaves::conclude() {
  if (choice.label == nullptr) choice.label = &brain_.aimless;
  if (choice.rank > 0 || lingering_ == nullptr) return choice;
  if (const ActionRun run = run_of(*lingering_); !run.has_lost_who()) intend(run);
  return choice;
}

void Leaves::tell_end(const Behavior& node, Verdict verdict) {
  // The jump tables test the simplest conditions themselves, and not through `Scope::holds`.
  if (scope.retrace != nullptr && node.kind == Kind::check)
    scope.retrace->note_test(scope, node.amount, verdict == Verdict::success);
  tell(node, verdict == Verdict::success ? BrainEvent::What::succeeded : BrainEvent::What::failed);
}

}  // namespace prowl
