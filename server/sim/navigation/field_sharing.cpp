#include "sim/navigation/field_sharing.h"

#include "grid/distance.h"
#include "path/prefetch.h"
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

void give_field(MoveGoal& move_goal, Field* field) {
  move_goal.field = field;
  move_goal.reads_field = field != nullptr;
}

bool hunts_from_afar(const Bodies& bodies, std::size_t index, const MoveRequest& request) {
  constexpr int kNearSteps = 6;
  return is_hunting(request) && request.intent.gait->lead == 0 && !request.intent.gait->cuts_off &&
         !bodies.movers.is_awaited(bodies.mover[index]) &&
         bodies.grid->steps_between(bodies.cell[index], request.intent.goal) > kNearSteps;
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

FieldKey key_of_flight(const Bodies& bodies, std::size_t index, const MoveRequest& request) {
  return flee_key(bodies, index, request.intent.goal, request.target, request.threats,
                  safe_distance_of(request.intent));
}

Field* FieldSharing::ask(const FieldKey& key, std::uint32_t about, std::size_t index) {
  if (key.count == 0) return nullptr;
  Field* field = fields_.ask(key, about);
  if (field == nullptr) return nullptr;
  field->wanted.push_back(bodies_.cell[index]);
  if (key.is_pack) pack_.push_back(static_cast<std::uint32_t>(index));
  return field;
}

void FieldSharing::hand_out(std::span<const std::uint32_t> askers,
                            std::span<const MoveRequest> requests, std::span<MoveGoal> move_goals,
                            Cornering& cornering, bool can_search, ParallelFor& parallel) {
  fields_.begin_tick();
  flow_fields_.drop_unused(goals);
  pack_.clear();
  flankers.clear();
  const auto prefetch = [&](std::size_t i) {
    prefetch_memory(&requests[i].intent);
    prefetch_memory(&requests[i].threats);
    prefetch_memory(&move_goals[i]);
    prefetch_memory(&bodies_.cell[i]);
  };
  // A field from several threats is seldom shared, so when many want one they bolt instead.
  constexpr std::ptrdiff_t kMostBoltsReplaced = 8;
  const auto can_bolt = [&](std::uint32_t i) { return move_goals[i].means == Means::bolt; };
  const bool keeps_bolts = std::ranges::count_if(askers, can_bolt) > kMostBoltsReplaced;
  for_each_prefetched(askers, prefetch, [&](std::size_t i) {
    const MoveRequest& request = requests[i];
    MoveGoal& move_goal = move_goals[i];
    if (keeps_bolts && can_bolt(i)) return;
    move_goal.means = Means::none;
    if (cornering.has(i) && request.intent.movement != Movement::evade)
      cornering.field(i) = ask(cornering.key(i), cornering.threat(i), i);
    if (request.intent.movement == Movement::go_to)
      return offer_flow_field(i, request.intent, move_goal);
    if (!is_hunting(request) && !is_fleeing(request)) return;
    if (can_search && hunts_from_afar(bodies_, i, request)) {
      far_hunters_.emplace_back(request.target, i);
      return;
    }
    const auto key_of = is_hunting(request) ? chase_key : key_of_flight;
    give_field(move_goal, ask(key_of(bodies_, i, request), request.target, i));
  });
  serve_far_hunters(requests, move_goals);
  fields_.build(parallel);
  for (std::uint8_t flanker = 1; flanker < kFlankers && !pack_.empty(); ++flanker) {
    split_packs(move_goals, flanker);
    fields_.build(parallel);
  }
}

void FieldSharing::serve_far_hunters(std::span<const MoveRequest> requests,
                                     std::span<MoveGoal> move_goals) {
  constexpr std::ptrdiff_t kWorthAField = 8;
  std::ranges::sort(far_hunters_);
  for (auto first = far_hunters_.begin(); first != far_hunters_.end();) {
    const std::uint32_t target = first->first;
    const auto end = std::find_if(first, far_hunters_.end(),
                                  [&](const auto& hunter) { return hunter.first != target; });
    for (const auto& [same, i] : std::span(first, end - first < kWorthAField ? first : end)) {
      give_field(move_goals[i], ask(chase_key(bodies_, i, requests[i]), target, i));
    }
    first = end;
  }
  far_hunters_.clear();
}

void FieldSharing::offer_flow_field(std::size_t index, const Intent& intent, MoveGoal& move_goal) {
  move_goal.crowd = std::min<std::uint32_t>(goals.crowd_for(intent.goal), UINT16_MAX);
  if (!bodies_.is_ready(index)) return;
  const FlowFields::Offer offer = flow_fields_.offer_for(index, intent);
  const Cell apart = bodies_.cell[index] - intent.goal;
  const bool is_near =
      std::max({std::abs(apart.x), std::abs(apart.y), intent.near}) <= Fields::kChaseRadius;
  give_field(move_goal, offer.field);
  if (offer.field == nullptr && move_goal.crowd > 0 && is_near) {
    const FieldKey key{.cells = {intent.goal},
                       .steps = std::max(intent.near, 0),
                       .kind = FieldKey::Kind::flow,
                       .mover = bodies_.mover[index]};
    give_field(move_goal, ask(key, kNobody, index));
  }
  move_goal.awaits_field = offer.is_coming;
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
    Field* const other = fields_.ask(key, own->subject);
    if (other == nullptr) return true;
    other->parent = own;
    other->wanted.push_back(bodies_.cell[i]);
    move_goals[i].field = other;
    flankers.push_back({bodies_.id[i], bodies_.cell[own->leader]});
    return false;
  });
}

}  // namespace prowl
