#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "store/event_records.h"

namespace prowl {

/// The acts under way in a world, as its frames tell of them. Not thread-safe.
class Acts {
 public:
  Acts() = default;
  explicit Acts(std::span<const Act> acts);

  /// Takes the frame of each tick.
  void note(const Frame& frame);

  /// Oldest first.
  std::span<const Act> of(EntityId id) const;
  /// By entity.
  std::vector<Act> all() const;

 private:
  // An entity keeps its list until it leaves, so that a blow allocates nothing.
  std::unordered_map<EntityId, std::vector<Act>> by_entity_;
};

}  // namespace prowl
