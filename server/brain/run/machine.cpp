// State machines. A transition always goes in one order: halt the state's behaviour, exit from the
// inside out, run its own `do`, and enter from the outside in. Only then is another considered.
#include "brain/explain/retrace.h"
#include "brain/run/brain_runner.h"

namespace prowl {
namespace {

/// The child of `outer` that is or holds `inner`.
std::uint32_t child_toward(const Machine& machine, std::uint32_t outer, std::uint32_t inner) {
  while (machine.states[inner].parent != outer) inner = machine.states[inner].parent;
  return inner;
}

std::uint32_t state_to_enter(const Machine& machine, std::uint32_t target, Memory memory) {
  for (const Machine::State* state = &machine.states[target]; state->initial != 0;) {
    const std::uint32_t last =
        state->recall == Machine::Recall::none ? 0 : memory.get(state->history);
    if (last == 0) {
      target = state->initial;
    } else {
      target = state->recall == Machine::Recall::deep ? last : child_toward(machine, target, last);
    }
    state = &machine.states[target];
  }
  return target;
}

Events events_of(Verdict verdict) {
  if (verdict == Verdict::running) return 0;
  return kDoneEvent | (verdict == Verdict::success ? kSuccessEvent : kFailureEvent);
}

}  // namespace

// What its states raise and do not use goes on to the machine around it.
Verdict BrainRunner::run_machine(const Behavior& node, bool is_resumed) {
  const auto& machine = node.as<Machine>();
  if (!is_resumed) claim(pass_);
  const Events outer = std::exchange(leaves_.raised, 0);
  if (!is_resumed) {
    memory().set(machine.current, state_to_enter(machine, 0, memory()));
    enter(machine, 0, memory().get(machine.current));
  }
  const Verdict verdict = run_states(node);
  if (verdict != Verdict::running) halt_machine(machine);
  leaves_.raised |= outer;
  return verdict;
}

Verdict BrainRunner::run_states(const Behavior& node) {
  const auto& machine = node.as<Machine>();
  const Choice before = leaves_.choice;
  Events sensed = scope().senses.events;
  Events ended = 0;
  bool has_run = false;
  bool may_run = true;
  for (;;) {
    const std::uint32_t current = memory().get(machine.current);
    const Machine::State& state = machine.states[current];
    if (state.result) return *state.result;

    const Events events = sensed | ended | leaves_.raised;
    const Machine::Transition* transition =
        has_run && events == 0 ? nullptr : find_transition(machine, current, events, has_run);
    if (transition != nullptr && ++transitions_ <= kMaxTransitions) {
      take(machine, *transition);
      leaves_.choice = before;
      sensed &= ~transition->on;
      ended = 0;
      has_run = false;
      may_run = true;
      continue;
    }
    if (transition != nullptr && transitions_ == kMaxTransitions + 1) {
      leaves_.tell(brain_.nodes[state.node], BrainEvent::What::looped);
    }
    if (!may_run) return Verdict::running;

    // As in `run_on`, but a transition comes before starting again.
    const bool was_running = memory().get(machine.fiber) != 0;
    ended = events_of(run(machine.fiber, state.body));
    has_run = true;
    may_run = was_running && ended != 0;
  }
}

// Outer states come first. Within a state the first that applies wins, even one that only says to
// be in a state that is already active; that is how a parent chooses among its children.
const Machine::Transition* BrainRunner::find_transition(const Machine& machine, std::uint32_t state,
                                                        Events events, bool only_events) {
  if (state != 0) {
    const auto* outer = find_transition(machine, machine.states[state].parent, events, only_events);
    if (outer != nullptr) return outer;
  }
  for (const Machine::Transition& transition : machine.states[state].transitions) {
    const bool stays = transition.is_only_guarded() &&
                       machine.contains(transition.to, memory().get(machine.current));
    if (transition.on == 0 ? only_events && !stays : (transition.on & events) == 0) continue;
    if (!transition.after.empty() && !scope().is_past(memory().get(transition.due))) continue;
    if (scope().allows(transition.guard)) return stays ? nullptr : &transition;
  }
  return nullptr;
}

void BrainRunner::take(const Machine& machine, const Machine::Transition& transition) {
  const std::uint32_t from = memory().get(machine.current);
  if (scope().retrace != nullptr) scope().retrace->note_transition(machine, from, transition);
  std::uint32_t kept = machine.states[transition.to].parent;
  while (!machine.contains(kept, from)) kept = machine.states[kept].parent;

  halt(machine.fiber);
  leave(machine, child_toward(machine, kept, from));
  if (transition.effect != 0) run(machine.fiber, transition.effect);
  if (!transition.after.empty()) {
    memory().set(transition.due, scope().now() + scope().ticks(transition.after));
  }
  leaves_.raised = 0;  // they belonged to the old state
  const std::uint32_t target = state_to_enter(machine, transition.to, memory());
  memory().set(machine.current, target);
  enter(machine, child_toward(machine, kept, target), target);
}

void BrainRunner::enter(const Machine& machine, std::uint32_t outermost, std::uint32_t target) {
  const Machine::State& state = machine.states[target];
  if (target != outermost) enter(machine, outermost, state.parent);
  if (state.enter != 0) run(machine.fiber, state.enter);
  for (const Machine::Transition& transition : state.transitions) {
    if (transition.after.empty()) continue;
    memory().set(transition.due, scope().now() + scope().ticks(transition.after));
  }
}

void BrainRunner::leave(const Machine& machine, std::uint32_t outermost) {
  const std::uint32_t innermost = memory().get(machine.current);
  const bool is_final = machine.states[innermost].result.has_value();
  for (std::uint32_t index = innermost;; index = machine.states[index].parent) {
    const Machine::State& state = machine.states[index];
    if (state.recall != Machine::Recall::none)
      memory().set(state.history, is_final ? 0 : innermost);
    if (state.exit != 0) run(machine.fiber, state.exit);
    if (index == outermost) return;
  }
}

void BrainRunner::halt_machine(const Machine& machine) {
  const Events raised = leaves_.raised;
  leave(machine, 0);
  leaves_.raised = raised;
}

}  // namespace prowl
