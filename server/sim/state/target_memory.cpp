#include "sim/state/target_memory.h"

#include <algorithm>

namespace prowl {

void ThreatTable::add(const Entry& hit) {
  Entry entry = hit;
  const auto known = std::ranges::find(entries_, hit.attacker, &Entry::attacker);
  if (known != entries_.end()) {
    if (known->generation == hit.generation) entry.threat += known->threat;
    entries_.erase(known);
  } else if (entries_.size() == kMaxAttackers) {
    entries_.erase(std::ranges::min_element(entries_, {}, &Entry::threat));
  }
  entries_.push_back(entry);
}

double ThreatTable::threat_of(EntityId attacker) const {
  const auto held = all();
  const auto entry = std::ranges::find(held, attacker, &Entry::attacker);
  return entry == held.end() ? 0 : entry->threat;
}

}  // namespace prowl
