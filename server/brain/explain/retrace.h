#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "brain/brain.h"
#include "brain/explain/explanation.h"

namespace prowl {

class Plans;

/// Runs a brain on a copy of an NPC, and notes all that it finds on the way.
///
/// An NPC's memory after a run cannot tell what the brain saw: it has drawn random numbers, set
/// variables, and left the state whose condition made it leave. Noting that in every real run would
/// slow every world, so the run is repeated when somebody asks.
class Retrace {
 public:
  /// Without `keeps_values` it notes only where the run went, which is quicker.
  Retrace(const Brain& brain, bool keeps_values);

  /// Changes the scope's memory and random stream as the real run did, and gives its label.
  const Label* run(Scope scope, Plans& plans);
  /// Forgets the run, which has turned out not to be the real one.
  void discard();
  /// Counts the nodes that are running in this memory as reached.
  void add_running(Memory memory);

  /// Puts what the run found in place of what `explain` has worked out afterwards.
  void amend(Reasoning& reasoning) const;
  /// Whether it ran, or something inside it did. A condition is reached if it held.
  bool has_reached(NodeId node) const { return marks_[node] != Mark::none; }
  /// Whether it is an action that started, or a state that a transition led to.
  bool has_begun(NodeId node) const { return marks_[node] == Mark::begun; }

  // The run calls these.

  void note_test(const Scope& scope, const Expression& test, bool holds);
  void note_score(const Options::Option& option, double score);
  void note_transition(const Machine& machine, std::uint32_t from, const Machine::Transition& way);

 private:
  enum class Mark : std::uint8_t { none, reached, begun };
  struct Finding {
    const Expression* test = nullptr;
    Reasoning::Condition condition;
  };

  void mark(NodeId node, Mark how);
  void amend_conditions(Reasoning& reasoning) const;
  void amend_scores(Reasoning& reasoning) const;

  const Brain& brain_;
  bool keeps_values_;
  std::vector<Mark> marks_;                     // by node
  std::map<const Expression*, NodeId> owners_;  // looked up, never walked
  std::vector<Finding> findings_;
  std::vector<std::pair<const Options::Option*, double>> scores_;
  std::vector<Reasoning::Transition> transitions_;
};

}  // namespace prowl
