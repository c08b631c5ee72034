#pragma once

#include <cstdint>
#include <span>

#include "brain/run/leaves.h"

namespace prowl {

/// The plain way to run a behaviour tree: from the root, by recursion, in every tick. It says what
/// the jump tables must do, and `prowl bench brains` times them against it. It shares the leaves
/// with them, and knows no machine, planner, mix or utility.
class TreeWalker {
 public:
  /// An NPC has one of each for every node, all zero at first.
  struct Marks {
    /// 0 if the node is not running. Otherwise its running child, or else itself.
    std::span<NodeId> running;
    /// A count of rounds, a time, or how a child of a parallel ended.
    std::span<std::uint32_t> notes;
  };

  TreeWalker(const Brain& brain, const Scope& scope, BrainEvents& brain_events, Marks marks)
      : nodes_(brain.nodes), leaves_(brain, scope, brain_events), marks_(marks) {}

  const Choice& decide();
  void stop() { halt(kRootNode); }

 private:
  Verdict tick(NodeId id);
  Verdict tick_action(const Behavior& node);
  Verdict tick_list(const Behavior& node, Verdict goes_on, bool is_reactive);
  Verdict tick_random(const Behavior& node);
  Verdict tick_loop(const Behavior& node);
  Verdict tick_timeout(const Behavior& node);
  Verdict tick_cooldown(const Behavior& node);
  Verdict tick_parallel(const Behavior& node);
  Verdict end(const Behavior& node, Verdict verdict);
  void begin_running(NodeId id, NodeId child);
  void halt(NodeId id);

  std::span<const Behavior> nodes_;
  Leaves leaves_;
  Marks marks_;
};

}  // namespace prowl
