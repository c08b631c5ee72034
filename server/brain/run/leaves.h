#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "brain/brain.h"

namespace prowl {

/// What a brain has settled on for this tick. The pointers are into the brain.
struct Choice {
  const Label* label = nullptr;
  Verdict verdict = Verdict::running;  ///< Of the whole brain.
  Intent intent;
  NodeId mover = 0;           ///< Whose intent it is.
  bool is_new = false;        ///< Whether the mover started in this tick.
  bool names_target = false;  ///< Whether the label is about the target.
  bool ignores_targets = false;
  std::uint8_t rank =
      0;  ///< Of the label. Where several actions run, the most telling one names it.
};

/// Something that a brain did, for the world to pass on.
struct BrainEvent {
  enum class What : std::uint8_t { started, succeeded, failed, halted, called, forgot, looped };

  const Behavior* node = nullptr;
  What what = What::started;
  std::int32_t radius = 0;  ///< Of a call.

  friend bool operator==(const BrainEvent&, const BrainEvent&) = default;
};

struct BrainEvents {
  std::vector<BrainEvent> list;
  bool of_every_leaf = false;  ///< For tracing. Otherwise only acts tell how they start and end.
};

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
  }

  /// Names the tick, unless an action runs in it.
  void excuse(const Label& label);
  /// The choice, once the brain has run.
  const Choice& conclude();

  Scope scope;
  Choice choice;
  Events raised = 0;

 private:
  Verdict verdict_at_once(const Behavior& node) const;
  Verdict verdict_of_running(const Behavior& node);
  Verdict search_on(const Behavior& node);
  void advance_patrol(const Behavior& node) const;
  Progress progress(const Behavior& node) const;
  Cell goal_of(const Action& action) const;
  void intend(const Behavior& node);
  void offer(const Behavior& node, bool is_new);
  Verdict end(const Behavior& node, Verdict verdict);
  void tell_end(const Behavior& node, Verdict verdict);

  const Brain& brain_;
  BrainEvents& brain_events_;
  bool is_tracing_;
  const Behavior* caught_up_ = nullptr;  // a chase that has just succeeded
};

}  // namespace prowl
