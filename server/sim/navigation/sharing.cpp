#include "sim/navigation/sharing.h"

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

Field* Sharing::ask(const FieldKey& key, std::uint32_t about, std::size_t index) {
  if (key.count == 0) return nullptr;
  Field* field = fields_.ask(key, about != kNobody && bodies_.driver[about] != Driver::brain);
  if (field == nullptr) return nullptr;
  field->wanted.push_back(bodies_.cell[index]);
  if (key.is_pack) pack_.push_back(static_cast<std::uint32_t>(index));
  return field;
}

Sharing::Need Sharing::sift(std::size_t index, const Motive& motive, Errand& errand,
                            bool is_cornered) const {
  const Intent& intent = motive.intent;
  if (intent.movement == Movement::idle) return is_cornered ? Need::ask : Need::nothing;
  errand.reads_field = errand.awaits_field = false;
  errand.crowd = 0;
  if (is_cornered || intent.movement == Movement::go_to) return Need::ask;
  const bool flees = intent.movement == Movement::evade && intent.gait->style == Style::smart;
  if (!flees && !is_hunting(motive)) return Need::nothing;
  if (bodies_.is_ready(index) || intent.gait->cuts_off) {
    return flees && flee_key(bodies_, index, motive).count == 0 ? Need::nothing : Need::ask;
  }
  const Field* const last = errand.field;
  return last != nullptr && !last->is_busy && last->key.cells[0] == intent.goal ? Need::keep
                                                                                : Need::nothing;
}

void Sharing::hand_out(std::span<const Motive> motives, std::span<Errand> errands, Corners& corners,
                       ParallelFor& parallel) {
  fields_.begin_tick();
  goers_.clear();
  pack_.clear();
  wings.clear();
  const auto serve = [&](std::size_t i) {
    if (needs_[i] == Need::keep) return fields_.keep(*errands[i].field);
    const Motive& motive = motives[i];
    if (motive.intent.movement == Movement::go_to) goers_.push_back(static_cast<std::uint32_t>(i));
    const bool evades = motive.intent.movement == Movement::evade;
    if (corners.has(i) && !evades) corners.field(i) = ask(corners.key(i), corners.threat(i), i);
    Field* field = nullptr;
    if (is_hunting(motive)) {
      field = ask(chase_key(bodies_, i, motive), motive.target, i);
    } else if (evades && motive.intent.gait->style == Style::smart) {
      field = ask(flee_key(bodies_, i, motive), motive.target, i);
    }
    errands[i].field = field;
    errands[i].reads_field = field != nullptr;
  };
  needs_.resize(motives.size());
  for_each_index(parallel, motives.size(), kBodiesPerTask, [&](std::size_t i) {
    if (motives[i].intent.movement != Movement::idle) bodies_.hindrance[i].quiet = false;
    needs_[i] = sift(i, motives[i], errands[i], corners.has(i));
  });
  const auto expect = [&](std::size_t i) {
    prefetch(&motives[i].intent);
    prefetch(&motives[i].threats);
    prefetch(&errands[i]);
    prefetch(&bodies_.cell[i]);
  };
  for_each_picked(
      0, motives.size(), [&](std::size_t i) { return needs_[i] != Need::nothing; }, expect, serve);
  if (goers_.size() >= kRallySize || !rallies_.empty()) gather_rallies(motives, errands);
  rallies_.drop_unused();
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
    Errand& errand = errands[i];
    if (tally.goal == intent.goal && tally.votes >= kRallySize)
      errand.crowd = std::min<std::uint32_t>(tally.votes, UINT16_MAX);
    rallies_.note_use(i, intent);
    const Rallies::Offer offer = rallies_.offer_for(i, intent);
    const Cell apart = bodies_.cell[i] - intent.goal;
    const bool is_near =
        std::max({std::abs(apart.x), std::abs(apart.y), intent.near}) <= Fields::kChaseRadius;
    errand.field = offer.field;
    if (offer.field == nullptr && errand.crowd > 0 && is_near) {
      errand.field = fields_.ask({.cells = {intent.goal},
                                  .steps = std::max(intent.near, 0),
                                  .kind = FieldKey::Kind::rally,
                                  .mover = bodies_.mover[i]},
                                 false);
      if (errand.field != nullptr && bodies_.is_ready(i))
        errand.field->wanted.push_back(bodies_.cell[i]);
    }
    errand.reads_field = errand.field != nullptr && bodies_.is_ready(i);
    errand.awaits_field = offer.is_coming;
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
    wings.push_back({bodies_.id[i], bodies_.cell[own->leader]});
    return false;
  });
}

}  // namespace prowl
