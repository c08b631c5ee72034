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
class Mind {
 public:
  Mind(const Brain& brain, const Scope& scope, Deeds& deeds, Plans& plans)
      : brain_(brain), leaves_(brain, scope, deeds), plans_(plans) {}

  /// Runs the brain for one tick. The choice lasts as long as the mind.
  const Choice& decide();
  /// Halts all that is running, and leaves every state.
  void stop();
  /// Halts the running actions, but stays in its states.
  void interrupt();

 private:
  /// A pass through the tables that is under way, and the op that it is at.
  struct Pass {
    const Pass* outer;
    Thread thread;
    OpId at;
  };

  const Scope& scope() const { return leaves_.scope; }
  Memory memory() const { return leaves_.scope.memory; }

  // tree.cpp
  Verdict run(Thread thread, NodeId root);
  Verdict run_on(Thread thread, NodeId root);
  OpId follow(const Op& op);
  bool leaves_loop(const Behavior& node);
  Verdict run_lasting(const Behavior& node, bool is_resumed);
  Verdict run_parallel(const Behavior& node, bool is_resumed);
  void claim(const Pass* pass);
  void halt(Thread thread);
  void interrupt(Thread thread);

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

/// The threads of a node, if it has any.
std::span<const Thread> threads_of(const Behavior& node);

/// Calls `visit` on the running node of a thread, and on those of that node's own threads.
template <class Visit>
void for_each_running(const Brain& brain, Memory memory, Thread thread, Visit visit) {
  if (memory.get(thread) == 0) return;
  const Behavior& node = *brain.tables.ops[memory.get(thread)].node;
  visit(node);
  for (const Thread inner : threads_of(node)) for_each_running(brain, memory, inner, visit);
}

/// Has a running act end in the next tick. Unless `started` is 0, it must have started then.
Status finish_act(const Brain& brain, Memory memory, std::string_view name, bool success,
                  Tick started);

}  // namespace prowl
