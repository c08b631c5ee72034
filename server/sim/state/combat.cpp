#include "sim/state/combat.h"

#include <algorithm>
#include <numbers>

namespace prowl {

void ThreatTable::make_room() {
  if (entries_.size() == kMaxAttackers)
    entries_.erase(std::ranges::min_element(entries_, {}, &Entry::threat));
}

void ThreatTable::add(const Entry& hit) {
  Entry entry = hit;
  entry.threat += threat_of(hit.attacker, hit.generation);
  drop_if([&](const Entry& known) { return known.attacker == hit.attacker; });
  make_room();
  entries_.push_back(entry);
}

void ThreatTable::set(const Entry& entry) {
  const auto known = std::ranges::find(entries_, entry.attacker, &Entry::attacker);
  if (known != entries_.end()) {
    *known = entry;
    return;
  }
  make_room();
  entries_.insert(entries_.begin(), entry);
}

void ThreatTable::scale(double factor) {
  for (Entry& entry : entries_) entry.threat *= factor;
}

const ThreatTable::Entry* ThreatTable::find(EntityId attacker, Generation generation) const {
  const auto entry = std::ranges::find(entries_, attacker, &Entry::attacker);
  return entry == entries_.end() || entry->generation != generation ? nullptr : &*entry;
}

double ThreatTable::highest() const {
  return entries_.empty() ? 0 : std::ranges::max(entries_, {}, &Entry::threat).threat;
}

// By its series, since the library's `exp` may differ between machines.
double Combat::share_left(std::uint32_t half_life, Tick now) const {
  constexpr Tick kMostHalvings = 200;
  if (half_life == 0) return 1;
  const Tick elapsed = now - decayed_at;
  const double exponent = -std::numbers::ln2 * static_cast<double>(elapsed % half_life) / half_life;
  double sum = 0;
  double term = 1;
  for (int n = 1; n < 20; ++n) sum += std::exchange(term, term * exponent / n);
  return std::ldexp(sum, -static_cast<int>(std::min(elapsed / half_life, kMostHalvings)));
}

}  // namespace prowl
