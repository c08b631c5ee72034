#include "brain/run/leaves.h"

#include "brain/retrace.h"
#include "brain/variables.h"

namespace prowl {
namespace {

using TargetUse = ActionType::TargetUse;

std::uint8_t rank_of(const ActionType& type) {
  if (type.is_act) return 3;
  return type.move == nullptr ? 1 : 2;
}

}  // namespace

void Leaves::perform(const Behavior& node) {
  if (node.kind == Kind::set) {
    for (const auto& [variable, value] : node.as<std::vector<Assignment>>()) {
      assign(brain_.variables[variable], scope.memory, scope.value(value));
    }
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

Verdict Leaves::probe(const Behavior& node) {
  const ActionType& type = *node.action_type;
  const Verdict verdict = type.probe == nullptr ? Verdict::running : type.probe(run_of(node));
  if (verdict == Verdict::running) return verdict;
  trace(node, verdict);
  return end(node, verdict);
}

void Leaves::start(const Behavior& node) {
  const ActionType& type = *node.action_type;
  if (type.start != nullptr) type.start(run_of(node));
  if (type.is_act || is_tracing_) tell(node, BrainEvent::What::started);
  offer(node, true);
}

Verdict Leaves::carry_on(const Behavior& node) {
  const ActionType& type = *node.action_type;
  const auto step = type.carry_on != nullptr ? type.carry_on : type.probe;
  const Verdict verdict = step == nullptr ? Verdict::running : step(run_of(node));
  if (verdict == Verdict::running) {
    offer(node, false);
    return verdict;
  }
  if (type.is_act || is_tracing_) tell_end(node, verdict);
  return end(node, verdict);
}

void Leaves::halt(const Behavior& node) {
  const ActionType& type = *node.action_type;
  if (type.halt != nullptr && choice.mover != node.id) type.halt(run_of(node));
  if (type.is_act || is_tracing_) tell(node, BrainEvent::What::halted);
}

void Leaves::intend(const Behavior& node) {
  const ActionRun run = run_of(node);
  choice.mover = node.id;
  choice.intent = node.action_type->move(run);
  choice.intent.gait = &run.action.gait;
  if (!scope.world.bounds.contains(choice.intent.goal)) choice.intent = {};
}

void Leaves::offer(const Behavior& node, bool is_new) {
  const ActionType& type = *node.action_type;
  const auto& action = node.as<Action>();
  const std::uint8_t rank = rank_of(type);
  choice.ignores_targets |= action.ignores_targets;
  if (rank > choice.rank) {
    choice.rank = rank;
    choice.label = &action.label(Verdict::running);
    choice.names_target = type.target != TargetUse::none;
  }
  if (choice.mover != 0) return;
  if (type.move != nullptr) {
    intend(node);
    choice.is_new = is_new;
  } else {
    choice.intent.stands_firm |= type.is_act;
  }
}

Verdict Leaves::end(const Behavior& node, Verdict verdict) {
  const ActionType& type = *node.action_type;
  excuse(node.as<Action>().label(verdict));
  if (choice.rank == 0) choice.names_target = type.target == TargetUse::needs;
  if (type.lingers && verdict == Verdict::success) lingering_ = &node;
  return verdict;
}

void Leaves::excuse(const Label& label) {
  if (choice.rank > 0) return;
  choice.label = &label;
  choice.names_target = false;
  lingering_ = nullptr;
}

const Choice& Leaves::conclude() {
  if (choice.label == nullptr) choice.label = &brain_.aimless;
  if (choice.rank == 0 && lingering_ != nullptr) intend(*lingering_);
  return choice;
}

void Leaves::tell_end(const Behavior& node, Verdict verdict) {
  // The jump tables test the simplest conditions themselves, and not through `Scope::holds`.
  if (scope.retrace != nullptr && node.kind == Kind::check)
    scope.retrace->note_test(scope, node.amount, verdict == Verdict::success);
  tell(node, verdict == Verdict::success ? BrainEvent::What::succeeded : BrainEvent::What::failed);
}

}  // namespace prowl
