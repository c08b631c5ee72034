#include "sim/navigation/field_sharing.h"

#include "grid/distance.h"
#include "sim/state/state_hasher.h"

namespace prowl {
namespace {

/// A pack takes at most so many ways to its target.
constexpr std::uint8_t kFlankers = 3;
/// Few, so that chasers who aim ahead still share fields.
constexpr std::array kLeads = {2, 4, 8, 12, 16, 24, 32};

/// How many steps ahead of its target a chaser aims. It is never so far that it would
/// be there first.
int steps_of_lead(const Bodies& bodies, std::size_t index, const MoveRequest& request) {
  const LastMove& last_move = bodies.last_move[request.target];
  const double pace = last_move.pace;
  const double ticks_since =
      static_cast<double>(bodies.tick) - static_cast<double>(last_move.began);
  if ((ticks_since - 1) * pace > 1.5) return 0;
  const Grid& grid = *bodies.grid;
  const Cell offset = grid.topology().delta(bodies.cell[index], request.intent.goal);
  const Cell step = kLatticeSteps[nearest_direction(bodies.facing[request.target])];
  const double own_pace = bodies.speed(index, request) / bodies.settings.tick_rate;
  const double most = std::min<double>(pace * request.intent.gait->lead,
                                       grid.steps_between(bodies.cell[index], request.intent.goal));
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

FieldKey chase_key(const Bodies& bodies, std::size_t index, const MoveRequest& request) {
  const Gait& gait = *request.intent.gait;
  FieldKey key{.cells = {request.intent.goal},
               .mover = bodies.mover[index],
               .other_mover = bodies.mover[request.target],
               .is_pack = gait.cuts_off};
  // A pack's members must share one field to know which of them leads.
  if (gait.lead > 0 && !gait.cuts_off) key.steps = steps_of_lead(bodies, index, request);
  if (key.steps > 0) key.direction = nearest_direction(bodies.facing[request.target]);
  return key;
}

FieldKey flee_key(const Bodies& bodies, std::size_t index, const MoveRequest& request) {
  return flee_key(bodies, index, request.intent.goal, request.target, request.threats,
                  safe_distance_of(request.intent));
}

Field* FieldSharing::ask(const FieldKey& key, std::uint32_t about, std::size_t index) {
  if (key.count == 0) return nullptr;
  Field* field = fields_.ask(key, about != kNobody && bodies_.driver[about] != Driver::brain);
  if (field == nullptr) return nullptr;
  field->wanted.push_back(bodies_.cell[index]);
  if (key.is_pack) pack_.push_back(static_cast<std::uint32_t>(index));
  return field;
}

FieldSharing::Need FieldSharing::sift(std::size_t index, const MoveRequest& request,
                                      MoveGoal& move_goal, bool is_cornered) const {
  const Intent& intent = request.intent;
  if (intent.movement == Movement::idle) return is_cornered ? Need::ask : Need::nothing;
  move_goal.reads_field = move_goal.awaits_field = false;
  move_goal.crowd = 0;
  if (is_cornered || intent.movement == Movement::go_to) return Need::ask;
  const bool flees = intent.movement == Movement::evade && intent.gait->style == Style::smart;
  if (!flees && !is_hunting(request)) return Need::nothing;
  if (bodies_.is_ready(index) || intent.gait->cuts_off) {
    return flees && flee_key(bodies_, index, request).count == 0 ? Need::nothing : Need::ask;
  }
  const Field* const last = move_goal.field;
  return last != nullptr && !last->is_busy && last->key.cells[0] == intent.goal ? Need::keep
                                                                                : Need::nothing;
}

void FieldSharing::hand_out(std::span<const MoveRequest> requests, std::span<MoveGoal> move_goals,
                            Cornering& cornering, ParallelFor& parallel) {
  fields_.begin_tick();
  goers_.clear();
  pack_.clear();
  flankers.clear();
  const auto serve = [&](std::size_t i) {
    if (needs_[i] == Need::keep) return fields_.keep(*move_goals[i].field);
    const MoveRequest& request = requests[i];
    if (request.intent.movement == Movement::go_to) goers_.push_back(static_cast<std::uint32_t>(i));
    const bool evades = request.intent.movement == Movement::evade;
    if (cornering.has(i) && !evades)
      cornering.field(i) = ask(cornering.key(i), cornering.threat(i), i);
    Field* field = nullptr;
    if (is_hunting(request)) {
      field = ask(chase_key(bodies_, i, request), request.target, i);
    } else if (evades && request.intent.gait->style == Style::smart) {
      field = ask(flee_key(bodies_, i, request), request.target, i);
    }
    move_goals[i].field = field;
    move_goals[i].reads_field = field != nullptr;
  };
  needs_.resize(requests.size());
  for_each_index(parallel, requests.size(), kBodiesPerTask, [&](std::size_t i) {
    if (requests[i].intent.movement != Movement::idle) bodies_.move_flags[i].quiet = false;
    needs_[i] = sift(i, requests[i], move_goals[i], cornering.has(i));
  });
  const auto prefetch = [&](std::size_t i) {
    prefetch_memory(&requests[i].intent);
    prefetch_memory(&requests[i].threats);
    prefetch_memory(&move_goals[i]);
    prefetch_memory(&bodies_.cell[i]);
  };
  for_each_picked(
      0, requests.size(), [&](std::size_t i) { return needs_[i] != Need::nothing; }, prefetch,
      serve);
  if (goers_.size() >= kFlowFieldSize || !flow_fields_.empty())
    gather_flow_fields(requests, move_goals);
  flow_fields_.drop_unused();
  fields_.build(parallel);
  for (std::uint8_t flanker = 1; flanker < kFlankers && !pack_.empty(); ++flanker) {
    split_packs(move_goals, flanker);
    fields_.build(parallel);
  }
}

// Each tally is a majority vote among the goals that hash to it, so its count is never too high.
// It may miss a flow field, but depends on nothing but the move requests.
void FieldSharing::gather_flow_fields(std::span<const MoveRequest> requests,
                                      std::span<MoveGoal> move_goals) {
  tallies_.assign(std::min<std::size_t>(std::bit_ceil(4 * goers_.size()), 1U << 14U), {});
  const auto tally_of = [&](Cell goal) -> Tally& {
    return tallies_[(Digest().add(goal).value() >> 40U) & (tallies_.size() - 1)];
  };
  for (const std::uint32_t i : goers_) {
    const Cell goal = requests[i].intent.goal;
    Tally& tally = tally_of(goal);
    if (tally.votes == 0) tally.goal = goal;
    tally.votes = tally.goal == goal ? tally.votes + 1 : tally.votes - 1;
  }
  for (const std::uint32_t i : goers_) {
    const Intent& intent = requests[i].intent;
    const Tally& tally = tally_of(intent.goal);
    MoveGoal& move_goal = move_goals[i];
    if (tally.goal == intent.goal && tally.votes >= kFlowFieldSize)
      move_goal.crowd = std::min<std::uint32_t>(tally.votes, UINT16_MAX);
    flow_fields_.note_use(i, intent);
    const FlowFields::Offer offer = flow_fields_.offer_for(i, intent);
    const Cell apart = bodies_.cell[i] - intent.goal;
    const bool is_near =
        std::max({std::abs(apart.x), std::abs(apart.y), intent.near}) <= Fields::kChaseRadius;
    move_goal.field = offer.field;
    if (offer.field == nullptr && move_goal.crowd > 0 && is_near) {
      move_goal.field = fields_.ask({.cells = {intent.goal},
                                     .steps = std::max(intent.near, 0),
                                     .kind = FieldKey::Kind::flow,
                                     .mover = bodies_.mover[i]},
                                    false);
      if (move_goal.field != nullptr && bodies_.is_ready(i))
        move_goal.field->wanted.push_back(bodies_.cell[i]);
    }
    move_goal.reads_field = move_goal.field != nullptr && bodies_.is_ready(i);
    move_goal.awaits_field = offer.is_coming;
  }
}

// The nearest member keeps to the field that it has, and the rest get one in which its way is dear.
// Once a member has come round to be the nearest, the others shun a way that they are not on, so
// nobody turns back. In a large pack, a share follow each leader.
void FieldSharing::split_packs(std::span<MoveGoal> move_goals, std::uint8_t flanker) {
  const auto rank = [&](std::uint32_t i) {
    return std::pair(move_goals[i].field->chase.levels()[bodies_.cell[i]], bodies_.id[i]);
  };
  std::erase_if(pack_, [&](std::uint32_t i) { return rank(i).first == kBeyond; });
  for (const std::uint32_t i : pack_) {
    std::uint32_t& leader = move_goals[i].field->leader;
    if (leader == kNobody || rank(i) < rank(leader)) leader = i;
  }
  std::erase_if(pack_, [&](std::uint32_t i) {
    Field* const own = move_goals[i].field;
    const bool follows = own->wanted.size() > std::size_t{2} * kFlankers &&
                         scramble(number(bodies_.id[i])) % kFlankers == flanker - 1U;
    if (own->leader == i || follows) return true;
    FieldKey key = own->key;
    key.cells[key.count++] = bodies_.cell[own->leader];
    Field* const other = fields_.ask(key, true);
    if (other == nullptr) return true;
    other->parent = own;
    other->wanted.push_back(bodies_.cell[i]);
    move_goals[i].field = other;
    flankers.push_back({bodies_.id[i], bodies_.cell[own->leader]});
    return false;
  });
}

}  // namespace prowl
