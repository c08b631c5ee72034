#pragma once

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "base/ids.h"
#include "brain/brain.h"

namespace prowl {

/// Who holds a slot of what. The claims themselves are in their holders' memory, so this is no part
/// of a world's state. One on an entity that has left is in nobody's way.
class Claims {
 public:
  struct Change {
    Reference claim;
    EntityId holder{};
    bool is_taken = false;
  };

  void apply(const Change& change) {
    if (change.claim.empty()) return;
    std::vector<EntityId>& holders = holders_[change.claim];
    if (change.is_taken) return holders.push_back(change.holder);
    holders.erase(std::ranges::find(holders, change.holder));
    if (holders.empty()) holders_.erase(change.claim);
  }
  /// For all that one NPC's memory holds.
  void apply(const Brain& brain, Memory memory, EntityId holder, bool are_taken) {
    for (const std::size_t index : brain.claimers)
      apply({memory.get(*brain.variables[index].claim), holder, are_taken});
  }

  /// How many claims there are on something, apart from those of one NPC.
  std::size_t of_others(const Reference& claim, EntityId but) const {
    const auto found = holders_.find(claim);
    if (found == holders_.end()) return 0;
    return found->second.size() - std::ranges::count(found->second, but);
  }
  /// How many things are claimed.
  std::size_t size() const { return holders_.size(); }

 private:
  struct Hash {
    std::size_t operator()(const Reference& claim) const { return scramble(claim.key); }
  };

  std::unordered_map<Reference, std::vector<EntityId>, Hash> holders_;  // looked up, never walked
};

}  // namespace prowl
