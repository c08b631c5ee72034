#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/result.h"
#include "brain/run/leaves.h"
#include "brain/run/plans.h"

namespace prowl {

/// In one tick, for all the machines of a brain together.
inline constexpr int kMaxTransitions = 32;

/// Runs one NPC's brain. It lasts for one call; all that outlives it is in the scope's memory.
class BrainRunner {
 public:
  BrainRunner(const Brain& brain, const Scope& scope, BrainEvents& brain_events, Plans& plans)
      : brain_(brain), leaves_(brain, scope, brain_events), plans_(plans) {}

  /// Runs the brain for one tick. The choice lasts as long as the mind.
  const Choice& decide();
  /// Of all that it has read.
  const Outlook& outlook() const { return scope().outlook; }
  /// Halts all that is running, and leaves every state.
  void stop();
  /// Halts the running actions, but stays in its states.
  void interrupt();

 private:
  /// A pass through the tables that is under way, and the op that it is at.
  struct Pass {
    const Pass* outer;
    Fiber fiber;
    OpId at;
  };

  const Scope& scope() const { return leaves_.scope; }
  Memory memory() const { return leaves_.scope.memory; }

  void free_abandoned_claims();

  // tree.cpp
  Verdict run(Fiber fiber, NodeId root);
  Verdict run_on(Fiber fiber, NodeId root);
  OpId follow(const Op& op);
  bool leaves_loop(const Behavior& node);
  Verdict run_lasting(const Behavior& node, bool is_resumed);
  Verdict run_parallel(const Behavior& node, bool is_resumed);
  void claim(const Pass* pass);
  void halt(Fiber fiber);
  void interrupt(Fiber fiber);

  // choices.cpp
  std::size_t draw(const Options& options);
  Verdict run_mix(const Behavior& node, bool is_resumed);
  Verdict run_utility(const Behavior& node, bool is_resumed);
  Verdict try_option(const Behavior& node, std::size_t option);

  // machine.cpp
  Verdict run_machine(const Behavior& node, bool is_resumed);
  Verdict run_states(const Behavior& node);
  const Machine::Transition* find_transition(const Machine& machine, std::uint32_t state,
                                             Events events, bool only_events);
  void take(const Machine& machine, const Machine::Transition& transition);
  void enter(const Machine& machine, std::uint32_t outermost, std::uint32_t target);
  void leave(const Machine& machine, std::uint32_t outermost);
  void halt_machine(const Machine& machine);

  // planner.cpp
  Verdict run_planner(const Behavior& node, bool is_resumed);
  Verdict update_agenda(const Planner& planner, Planner::Agenda& agenda);

  const Brain& brain_;
  Leaves leaves_;
  Plans& plans_;
  const Pass* pass_ = nullptr;
  int transitions_ = 0;
  int plan_steps_ = 0;
};

/// The fibers of a node, if it has any.
std::span<const Fiber> fibers_of(const Behavior& node);

/// Calls `visit` on the running node of a fiber, and on those of that node's own fibers.
template <class Visit>
void for_each_running(const Brain& brain, Memory memory, Fiber fiber, Visit visit) {
  if (memory.get(fiber) == 0) return;
  const Behavior& node = *brain.tables.ops[memory.get(fiber)].node;
  visit(node);
  for (const Fiber inner : fibers_of(node)) for_each_running(brain, memory, inner, visit);
}

/// Has a running act end in the next tick. Unless `started` is 0, it must have started then.
Status finish_act(const Brain& brain, Memory memory, std::string_view name, bool success,
                  Tick started);

}  // namespace prowl
