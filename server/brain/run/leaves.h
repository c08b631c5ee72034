#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "brain/actions/action_type.h"
#include "brain/brain.h"

namespace prowl {

/// What a brain has settled on for this tick. The pointers are into the brain.
struct Choice {
  const Label* label = nullptr;
  Verdict verdict = Verdict::running;  ///< Of the whole brain.
  Intent intent;
  NodeId mover = 0;           ///< Whose intent it is.
  bool is_new = false;        ///< Whether the mover, or else an act, started in this tick.
  bool names_target = false;  ///< Whether the label is about the target.
  bool ignores_targets = false;
  /// Of the label. Where several actions run, the most telling one names it.
  std::uint8_t rank = 0;
  bool moves_by_who = false;  ///< Whether the intent is about `pursued`, in place of the target.
  std::uint32_t pursued = kNobody;
  std::uint32_t named = kNobody;  ///< Whom the label is about, if its action has a `who`.
  double pace = 0;                ///< If not 0, in place of the NPC's speed.

  static constexpr std::uint8_t kRankOfAct = 3;
  /// Whether the label is that of an act with neither `who` nor `at`.
  bool is_plain_act() const { return rank == kRankOfAct && names_target; }
};

inline bool is_act(const Behavior& node) {
  return is_action(node.kind) && node.action_type->is_act;
}

/// The leaves of one NPC's brain in one tick, whatever runs the tree above them.
///
/// An action is first probed, which may end it at once with no effect. Otherwise it is started, and
/// then carried on in each later tick until it ends or is halted.
class Leaves {
 public:
  Leaves(const Brain& brain, const Scope& within, BrainEvents& brain_events)
      : scope(within),
        brain_(brain),
        brain_events_(brain_events),
        is_tracing_(brain_events.of_every_leaf) {}

  bool check(const Behavior& node) {
    const bool holds = scope.holds(node.amount);
    trace(node, holds ? Verdict::success : Verdict::failure);
    return holds;
  }
  /// Any other leaf that takes no time. These always succeed.
  void perform(const Behavior& node);

  Verdict probe(const Behavior& node);
  void start(const Behavior& node);
  Verdict carry_on(const Behavior& node);
  void halt(const Behavior& node);

  void trace(const Behavior& node, Verdict verdict) {
    if (is_tracing_) [[unlikely]]
      tell_end(node, verdict);
  }
  void tell(const Behavior& node, BrainEvent::What what) {
    brain_events_.list.push_back({&node, what});
    if (is_action(node.kind) && node.action_type->holds_aim)
      brain_events_.list.back().aim = scope.memory.get(node.as<Action>().aim);
  }

  /// Names the tick, unless an action runs in it.
  void excuse(const Label& label);
  /// The choice, once the brain has run.
  const Choice& conclude();

  Scope scope;
  Choice choice;
  Events raised = 0;

 private:
  ActionRun run_of(const Behavior& node, bool has_begun = true) {
    const auto& action = node.as<Action>();
    return {node, action, scope, brain_events_,
            action.who.empty() ? kNobody : find_who(node, has_begun)};
  }
  std::uint32_t find_who(const Behavior& node, bool has_begun) const;
  void intend(const ActionRun& run);
  void offer(const ActionRun& run, bool is_new);
  Verdict end(const ActionRun& run, Verdict verdict);
  void tell_end(const Behavior& node, Verdict verdict);

  const Brain& brain_;
  BrainEvents& brain_events_;
  bool is_tracing_;
  const Behavior* lingering_ = nullptr;  // an action that lingers, and has just succeeded
};

}  // namespace prowl
