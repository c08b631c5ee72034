// What a game reports about its fights, and how it overrules an NPC.
#include "base/text.h"
#include "brain/knowledge/tuning.h"
#include "brain/variables.h"
#include "grid/distance.h"
#include "sim/motion/placement.h"
#include "sim/perception/perception.h"
#include "sim/world.h"

namespace prowl {
namespace {

constexpr int kAlertSeconds = 5;
constexpr std::uint32_t kLoudRadius = 16;
constexpr int kMaxLoudNoises = 100;

Status check_amount(double amount, double min) {
  return check_range(amount, min, Variable::kMaxNumber);
}

}  // namespace

void World::alert(std::size_t index, Events events) {
  SleepState& sleep = entities_.sleep[index];
  sleep.events |= events;
  sleep.awake_until = tick_ + (Tick{kAlertSeconds} * settings_.tick_rate);
  wake_list_.wake(index);
}

Status World::handle(const SetHealth& set) {
  const std::size_t i = PROWL_TRY(find_entity(set.id));
  PROWL_TRY(check_amount(set.health, -Variable::kMaxNumber).at("health"));
  entities_.health[i] = set.health;
  return {};
}

Status World::handle(const Noise& noise) {
  PROWL_TRY(check_inside(grid_->bounds(), noise.cell).at("cell"));
  PROWL_TRY(check_range(noise.radius, 0, kMaxSight).at("radius"));
  if (noises_.size() == kMaxNoises) {
    return failure(Code::resource_exhausted, "this tick is at its limit of {} noises", kMaxNoises);
  }
  const auto is_loud = [](const Noise& other) { return other.radius > kLoudRadius; };
  if (is_loud(noise) && std::ranges::count_if(noises_, is_loud) == kMaxLoudNoises) {
    return failure(Code::resource_exhausted,
                   "radius: this tick is at its limit of {} noises that carry over {}",
                   kMaxLoudNoises, kLoudRadius);
  }
  noises_.push_back(noise);
  return {};
}

void World::spread_noises() {
  if (noises_.empty()) return;
  double keenest = 0;
  for (const auto& [name, loaded_brain] : loaded_brains_) {
    const Brain& brain = *loaded_brain.brain;
    const bool may_differ =
        std::ranges::count(brain.tuned, TunedSetting::Which::hearing, &TunedSetting::which) > 0;
    keenest = std::max(keenest, may_differ ? kMaxHearing : brain.perception.hearing);
  }
  for (const Noise& noise : noises_) spread(noise, keenest);
  noises_.clear();
}

void World::spread(const Noise& noise, double keenest) {
  const auto source = noise.source ? entities_.find(*noise.source) : std::nullopt;
  const Rect area =
      box_around(grid_->topology(), Rect{noise.cell}, static_cast<int>(noise.radius * keenest));
  motion_.nearby().for_each_near(Bodies::kNpcs, area, [&](std::uint32_t npc) {
    const double hearing = entities_.perception(npc).hearing;
    if (hearing == 0 || grid_->steps_between(cells()[npc], noise.cell) > noise.radius * hearing ||
        (source && entities_.faction[*source] == entities_.faction[npc])) {
      return;
    }
    alert(npc, kNoiseEvent);
    TargetMemory& target_memory = entities_.target_memory[npc];
    if (!target_memory.has_target) {
      target_memory.suspect(noise.cell);
    } else if (!target_memory.sees_target && noise.source == target_memory.target) {
      target_memory.learn(target_memory.target, target_memory.generation, noise.cell, tick_);
    }
  });
}

// Those that do not fit in this tick are heard in the next.
void World::spread_calls() {
  constexpr std::size_t kWorkPerTick = 100'000;
  constexpr std::size_t kWorkPerCall = 10;
  auto call = calls_.begin();
  for (std::size_t work = 0; call != calls_.end() && work < kWorkPerTick; ++call) {
    work += kWorkPerCall + spread(*call);
  }
  calls_.erase(calls_.begin(), call);
}

std::size_t World::spread(const AllyCall& call) {
  const TargetMemory& about = call.about;
  std::size_t reached = 0;
  const auto hear = [&](std::uint32_t npc, int /*steps*/) {
    if (entities_.kind[npc] != EntityKind::npc || entities_.id[npc] == call.caller) return;
    ++reached;
    alert(npc, kCallEvent);
    TargetMemory& target_memory = entities_.target_memory[npc];
    const bool is_news =
        !target_memory.has_target ||
        (!target_memory.sees_target && about.sees_target && target_memory.target == about.target);
    if (is_news && about.has_target && !target_memory.ignores_targets) {
      // Old news stays old, or two allies would remind each other of a lost target for ever.
      target_memory.learn(about.target, about.generation, about.last_known,
                          about.known_at + Tick{1});
    } else if (is_news) {
      target_memory.suspect(about.has_last_known ? about.last_known : call.cell);
    }
  };
  for_each_within(*grid_, entities_, cells(), call.faction, call.cell, call.radius, hear);
  return reached;
}

Status World::handle(const Signal& signal) {
  const std::size_t i = PROWL_TRY(find_npc(signal.id));
  const Brain& brain = *entities_.loaded_brain[i]->brain;
  const Events event = PROWL_TRY(find_event(brain, signal.event).at("event"));
  if (event <= kDoneEvent) {
    return invalid("event: {} is not among the `events` that the brain declares",
                   quote(signal.event));
  }
  alert(i, event);
  return {};
}

Status World::handle(const FinishAct& finish) {
  const std::size_t i = PROWL_TRY(find_npc(finish.id));
  StandingOrder* order = entities_.overriding_order(i);
  PROWL_TRY(finish_act(order ? *order->brain : *entities_.loaded_brain[i]->brain,
                       order ? Memory(order->memory) : entities_.memory(i), finish.act,
                       finish.success, finish.started));
  alert(i, 0);
  return {};
}

Status World::handle(Hazard hazard) {
  auto* projectile = std::get_if<Projectile>(&hazard.shape);
  if (projectile != nullptr && projectile->aimed_at) {
    const auto target = entities_.find(*projectile->aimed_at);
    if (!target) {
      return failure(Code::not_found, "aimed_at: there is no entity {}",
                     number(*projectile->aimed_at));
    }
    const Rect level = grid_->bounds_at(cells()[*target]);
    if (grid_->levels().are_several() && !check_on_map(level, projectile->from)) {
      return failure(Code::failed_precondition, "aimed_at: {} is on another level",
                     number(*projectile->aimed_at));
    }
    projectile->toward = motion_.position(*target);
    projectile->aimed_at.reset();
  }
  return motion_.apply(hazard);
}

Status World::handle(const MovePlayer& move) {
  return motion_.apply(PROWL_TRY(find_entity(move.id)), move);
}

Status World::handle(const Teleport& teleport, bool insists) {
  return motion_.apply(PROWL_TRY(find_npc(teleport.id)), teleport, insists);
}

Status World::handle(const KnockBack& knock_back) {
  return motion_.apply(PROWL_TRY(find_npc(knock_back.id)), knock_back);
}

Status World::handle(const Afflict& afflict) {
  return motion_.apply(PROWL_TRY(find_npc(afflict.id)), afflict);
}

Status World::handle(const Veto& veto) { return motion_.apply(PROWL_TRY(find_npc(veto.id)), veto); }

}  // namespace prowl
