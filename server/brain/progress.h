#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "brain/state.h"

namespace prowl {

/// Copies all that an NPC keeps but its variables, such as its states and cooldowns, between two
/// brains that were compiled from one source. Both must outlive it.
class ProgressCopier {
 public:
  ProgressCopier(const Brain& from, const Brain& to);

  /// An action may be running only if it is the same in both. A patrol whose route has become too
  /// short starts over.
  void copy(Memory from, Memory to, std::size_t route_size) const;

 private:
  const Brain& to_;
  std::vector<std::pair<StateField, StateField>> fields_;
};

}  // namespace prowl
