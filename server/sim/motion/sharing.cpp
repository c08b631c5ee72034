#include "sim/motion/sharing.h"

#include "grid/distance.h"

namespace prowl {
namespace {

/// A pack takes at most so many ways to its target.
constexpr std::uint8_t kWings = 3;
/// Few, so that chasers who aim ahead still share fields.
constexpr std::array kLeads = {2, 4, 8, 12, 16, 24, 32};

/// How many steps ahead of its target a chaser aims. It is never so far that it would
/// be there first.
int steps_of_lead(const Bodies& bodies, std::size_t index, const Motive& motive) {
  const Stride& stride = bodies.stride[motive.target];
  const double pace = stride.pace;
  const double ticks_since = static_cast<double>(bodies.tick) - static_cast<double>(stride.began);
  if ((ticks_since - 1) * pace > 1.5) return 0;
  const Grid& grid = *bodies.grid;
  const Cell offset = grid.topology().delta(bodies.cell[index], motive.intent.goal);
  const Cell step = kLatticeSteps[nearest_direction(bodies.facing[motive.target])];
  const double own_pace = bodies.speed(index, motive) / bodies.settings.tick_rate;
  const double most = std::min<double>(pace * motive.intent.gait->lead,
                                       grid.steps_between(bodies.cell[index], motive.intent.goal));
  int lead = 0;
  for (const int steps : kLeads) {
    const Cell ahead = offset + Cell{step.x * steps, step.y * steps};
    const double walk = to_steps(cost_to_range(grid, ahead, 0, grid.step_lengths()));
    if (steps > most || walk * pace < steps * own_pace) break;
    lead = steps;
  }
  return lead;
}

}  // namespace

FieldKey chase_key(const Bodies& bodies, std::size_t index, const Motive& motive) {
  const Gait& gait = *motive.intent.gait;
  FieldKey key{.cells = {motive.intent.goal},
               .mover = bodies.mover[index],
               .other_mover = bodies.mover[motive.target],
               .is_pack = gait.cuts_off};
  // A pack's members must share one field to know which of them leads.
  if (gait.lead > 0 && !gait.cuts_off) key.steps = steps_of_lead(bodies, index, motive);
  if (key.steps > 0) key.direction = nearest_direction(bodies.facing[motive.target]);
  return key;
}

FieldKey flee_key(const Bodies& bodies, std::size_t index, const Motive& motive) {
  return flee_key(bodies, index, motive.intent.goal, motive.target, motive.threats,
                  safe_distance_of(motive.intent));
}

Field* Sharing::ask_to_flee(const FieldKey& key, std::uint32_t threat, std::size_t index,
                            bool is_read) {
  if (key.count == 0) return nullptr;
  Field* field = fields_.ask(key, threat != kNobody && bodies_.driver[threat] != Driver::brain);
  if (field != nullptr && is_read && field->wanted.empty()) {
    field->wanted.push_back(bodies_.cell[index]);
  }
  return field;
}

Field* Sharing::ask_to_chase(std::size_t index, const Motive& motive) {
  const FieldKey key = chase_key(bodies_, index, motive);
  Field* field = fields_.ask(key, bodies_.driver[motive.target] != Driver::brain);
  if (field == nullptr) return nullptr;
  if (key.is_pack) pack_.push_back(static_cast<std::uint32_t>(index));
  if (key.is_pack || bodies_.is_ready(index)) field->wanted.push_back(bodies_.cell[index]);
  return field;
}

void Sharing::hand_out(std::span<const Motive> motives, std::span<Errand> errands, Corners& corners,
                       ParallelFor& parallel) {
  fields_.begin_tick();
  goers_.clear();
  pack_.clear();
  for (std::size_t i = 0; i < motives.size(); ++i) {
    const Motive& motive = motives[i];
    const Movement movement = motive.intent.movement;
    const bool is_cornered = corners.has(i);
    if (is_cornered && movement != Movement::evade) {
      corners.field(i) = ask_to_flee(corners.key(i), corners.threat(i), i, true);
    }
    if (movement == Movement::idle) continue;
    Field* field = nullptr;
    if (is_hunting(motive)) {
      field = ask_to_chase(i, motive);
    } else if (movement == Movement::evade && motive.intent.gait->style == Style::smart) {
      field = ask_to_flee(flee_key(bodies_, i, motive), motive.target, i,
                          is_cornered || bodies_.is_ready(i));
    } else if (movement == Movement::go_to) {
      goers_.push_back(static_cast<std::uint32_t>(i));
    }
    errands[i].field = field;
  }
  if (goers_.size() >= kRallySize) gather_rallies(motives, errands);
  fields_.build(parallel);
  for (std::uint8_t wing = 1; wing < kWings && !pack_.empty(); ++wing) {
    split_packs(errands, wing);
    fields_.build(parallel);
  }
}

// Each tally is a majority vote among the goals that hash to it, so its count is never too high.
// It may miss a rally, but depends on nothing but the motives.
void Sharing::gather_rallies(std::span<const Motive> motives, std::span<Errand> errands) {
  tallies_.assign(std::min<std::size_t>(std::bit_ceil(4 * goers_.size()), 1U << 14U), {});
  const auto tally_of = [&](Cell goal) -> Tally& {
    return tallies_[(Digest().add(goal).value() >> 40U) & (tallies_.size() - 1)];
  };
  for (const std::uint32_t i : goers_) {
    const Cell goal = motives[i].intent.goal;
    Tally& tally = tally_of(goal);
    if (tally.votes == 0) tally.goal = goal;
    tally.votes = tally.goal == goal ? tally.votes + 1 : tally.votes - 1;
  }
  for (const std::uint32_t i : goers_) {
    const Intent& intent = motives[i].intent;
    const Tally& tally = tally_of(intent.goal);
    if (tally.goal != intent.goal || tally.votes < kRallySize) continue;
    const FieldKey key{.cells = {intent.goal},
                       .steps = std::clamp(intent.near, 0, Fields::kRallyRadius),
                       .kind = FieldKey::Kind::rally,
                       .mover = bodies_.mover[i]};
    Field* field = errands[i].field = fields_.ask(key, false);
    if (field != nullptr && bodies_.is_ready(i)) field->wanted.push_back(bodies_.cell[i]);
  }
}

// The nearest member keeps to the field that it has, and the rest get one in which its way is dear.
// Once a member has come round to be the nearest, the others shun a way that they are not on, so
// nobody turns back. In a large pack, a share follow each leader.
void Sharing::split_packs(std::span<Errand> errands, std::uint8_t wing) {
  const auto rank = [&](std::uint32_t i) {
    return std::pair(errands[i].field->chase.levels()[bodies_.cell[i]], bodies_.id[i]);
  };
  std::erase_if(pack_, [&](std::uint32_t i) { return rank(i).first == kBeyond; });
  for (const std::uint32_t i : pack_) {
    std::uint32_t& leader = errands[i].field->leader;
    if (leader == kNobody || rank(i) < rank(leader)) leader = i;
  }
  std::erase_if(pack_, [&](std::uint32_t i) {
    Field* const own = errands[i].field;
    const bool follows = own->wanted.size() > std::size_t{2} * kWings &&
                         scramble(number(bodies_.id[i])) % kWings == wing - 1U;
    if (own->leader == i || follows) return true;
    FieldKey key = own->key;
    key.cells[key.count++] = bodies_.cell[own->leader];
    Field* const other = fields_.ask(key, true);
    if (other == nullptr) return true;
    other->parent = own;
    other->wanted.push_back(bodies_.cell[i]);
    errands[i].field = other;
    return false;
  });
}

}  // namespace prowl
