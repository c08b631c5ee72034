#include "grid/layer/jump_rules.h"

namespace prowl {

constexpr Directions JumpRules::find_forced(Direction arrival, Directions open) const {
  const bool sweeps = leading_.has(arrival);
  Directions forced;
  for (const int hand : {0, 1}) {
    const int way = hand == 0 ? -1 : 1;
    const auto has = [&](int eighths) { return open.has(turned(arrival, eighths * way)); };
    const Direction side = sides_[arrival][hand];
    if (form_ == Form::cutting) {
      const int turn = sweeps ? 2 : 1;
      if (has(turn) && !has(turn + 1)) forced.add(turned(arrival, turn * way));
    } else if (form_ == Form::hex) {
      if (!sweeps && open.has(side) && !open.has(sides_[side][hand])) forced.add(side);
    } else if (!sweeps && has(2) && !has(3)) {
      forced.add(side);
    }
  }
  return forced;
}

constexpr JumpRules::JumpRules(Form form)
    : form_(form), leading_{0b1010'1010}, trailing_{0b0101'0101} {
  if (form == Form::four_way) {
    leading_ = {0b0100'0100};
    trailing_ = {0b0001'0001};
  } else if (form == Form::hex) {
    leading_ = {0b0100'1001};
    trailing_ = {0b1001'0100};
  }
  const auto next = [&](Direction direction, int way) {
    direction = turned(direction, way);
    return leading_.has(direction) || trailing_.has(direction) ? direction : turned(direction, way);
  };
  for (Direction direction = 0; direction < 8; ++direction) {
    sides_[direction] = {next(direction, -1), next(direction, 1)};
  }
  for (Direction eighth = 0; eighth < 8; ++eighth) {
    const Direction after = sides_[eighth][1];
    const Direction before = sides_[after][0];
    wedges_[sector_of(kLatticeSteps[eighth] + kLatticeSteps[turned(eighth, 1)])] =
        leading_.has(before) ? std::array{before, after} : std::array{after, before};
    for (unsigned bits = 0; bits < 256; ++bits) {
      forced_[eighth][bits] = find_forced(eighth, Directions::of(bits));
      if (!Directions::of(bits).has(eighth)) continue;
      with_scans_[bits].add(eighth);
      if (!leading_.has(eighth)) continue;
      for (const Direction side : sides_[eighth]) with_scans_[bits].add(side);
    }
  }
}

const JumpRules& JumpRules::of(const Topology& topology, DiagonalRule rule) {
  static constexpr std::array kRules = {JumpRules(Form::four_way), JumpRules(Form::strict),
                                        JumpRules(Form::cutting), JumpRules(Form::hex)};
  Form form = rule == DiagonalRule::strict ? Form::strict : Form::cutting;
  if (rule == DiagonalRule::never) form = Form::four_way;
  return kRules[static_cast<std::size_t>(topology.shape() == Shape::hex ? Form::hex : form)];
}

}  // namespace prowl
