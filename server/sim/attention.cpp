#include "sim/attention.h"

#include <algorithm>

namespace prowl {

void Grudges::add(EntityId attacker, double threat) {
  const double total = threat_of(attacker) + threat;
  const std::span held(grudges_.data(), size_);
  auto dropped = std::ranges::find(held, attacker, &Grudge::attacker);
  if (dropped == held.end() && size_ == kMaxAttackers) {
    dropped = std::ranges::min_element(held, {}, &Grudge::threat);
  }
  if (dropped == held.end()) {
    ++size_;
  } else {
    std::shift_left(dropped, held.end(), 1);
  }
  grudges_[size_ - 1] = {attacker, total};
}

double Grudges::threat_of(EntityId attacker) const {
  const auto held = all();
  const auto grudge = std::ranges::find(held, attacker, &Grudge::attacker);
  return grudge == held.end() ? 0 : grudge->threat;
}

}  // namespace prowl
