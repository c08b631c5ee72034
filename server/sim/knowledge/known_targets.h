#pragma once

#include <vector>

#include "sim/state/agenda.h"
#include "sim/state/entities.h"

namespace prowl {

inline Reference reference_to_target(const TargetMemory& memory) {
  if (!memory.has_target) return {};
  return {number(memory.target), memory.generation, Reference::To::entity};
}

/// A copy of each NPC's target, for other brains to read while that NPC may be choosing the next.
/// It follows from the target memories, and takes no room until some brain reads a `.target`.
class KnownTargets {
 public:
  /// Before brains run and after. Only those who are due can have changed.
  void refresh(const Entities& entities, const Agenda& agenda) {
    const bool is_first = targets_.empty();
    targets_.resize(entities.size());
    const auto copy = [&](std::size_t i) {
      targets_[i] = reference_to_target(entities.target_memory[i]);
    };
    for (std::size_t i = 0; is_first && i < entities.size(); ++i) copy(i);
    for (const std::size_t batch : agenda.busy_batches())
      agenda.for_each_due(batch, [](std::size_t) {}, copy);
  }
  void clear() { targets_ = std::vector<Reference>(); }

  const Reference& of(std::size_t index) const { return targets_[index]; }

 private:
  std::vector<Reference> targets_;
};

}  // namespace prowl
