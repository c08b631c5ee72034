#include "sim/state/target_memory.h"

#include <algorithm>

namespace prowl {

void ThreatTable::add(EntityId attacker, double threat) {
  const double total = threat_of(attacker) + threat;
  const std::span held(entries_.data(), size_);
  auto dropped = std::ranges::find(held, attacker, &Entry::attacker);
  if (dropped == held.end() && size_ == kMaxAttackers) {
    dropped = std::ranges::min_element(held, {}, &Entry::threat);
  }
  if (dropped == held.end()) {
    ++size_;
  } else {
    std::shift_left(dropped, held.end(), 1);
  }
  entries_[size_ - 1] = {attacker, total};
}

double ThreatTable::threat_of(EntityId attacker) const {
  const auto held = all();
  const auto entry = std::ranges::find(held, attacker, &Entry::attacker);
  return entry == held.end() ? 0 : entry->threat;
}

}  // namespace prowl
