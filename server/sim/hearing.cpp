// How noises and calls for allies reach NPCs. What does not fit in a tick is heard in the next.
#include "brain/knowledge/tuning.h"
#include "grid/distance.h"
#include "sim/perception/perception.h"
#include "sim/world.h"

namespace prowl {

void World::spread_noises() {
  constexpr std::uint32_t kLoudRadius = 16;
  constexpr int kLoudPerTick = 100;
  if (noises_.empty()) return;
  double keenest = 0;
  for (const auto& [name, loaded_brain] : loaded_brains_) {
    const Brain& brain = *loaded_brain.brain;
    const bool may_differ =
        std::ranges::count(brain.tuned, TunedSetting::Which::hearing, &TunedSetting::which) > 0;
    keenest = std::max(keenest, may_differ ? kMaxHearing : brain.perception.hearing);
  }
  int loud = 0;
  for (const Noise& noise : std::exchange(noises_, {})) {
    noise.radius > kLoudRadius && ++loud > kLoudPerTick ? noises_.push_back(noise)
                                                        : spread(noise, keenest);
  }
}

void World::spread(const Noise& noise, double keenest) {
  const auto source = noise.source ? entities_.find(*noise.source) : std::nullopt;
  const Rect area = box_around(grid_->topology(), Rect{noise.cell},
                               static_cast<int>(noise.radius * keenest) + motion_.anchor_slack());
  motion_.nearby().for_each_near(Bodies::kNpcs, area, [&](std::uint32_t npc) {
    const double hearing = entities_.perception(npc).hearing;
    const Footprint body{cells()[npc], entities_.body_size[npc]};
    if (hearing == 0 || steps_apart(*grid_, body, {noise.cell}) > noise.radius * hearing ||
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

// A new call that few can hear is cheap, and so never waits behind those of a throng.
void World::spread_calls() {
  constexpr std::size_t kWorkPerTick = 100'000;
  constexpr std::size_t kWorkPerCall = 10;
  constexpr int kFew = 32;
  const auto is_among_many = [&](const AllyCall& call) {
    int near = 0;
    return entities_.by_faction.any_near(static_cast<SpatialIndex::Group>(call.faction),
                                         box_around(grid_->topology(), {call.cell}, call.radius),
                                         [&](std::uint32_t) { return ++near > kFew; });
  };
  std::size_t work = 0;
  std::size_t kept = 0;
  for (AllyCall& call : calls_) {
    if (work < kWorkPerTick || !(call.is_put_off || is_among_many(call))) {
      work += kWorkPerCall + spread(call);
    } else {
      call.is_put_off = true;
      calls_[kept++] = call;
    }
  }
  calls_.resize(kept);
}

std::size_t World::spread(const AllyCall& call) {
  const TargetMemory& about = call.about;
  const std::optional<std::size_t> caller = entities_.find(call.caller);
  const Footprint from{call.cell, caller ? entities_.body_size[*caller] : 1};
  std::size_t reached = 0;
  const auto hear = [&](std::uint32_t npc, int steps) {
    if (entities_.kind[npc] != EntityKind::npc || npc == caller ||
        (steps > call.radius &&
         steps_apart(*grid_, from, {cells()[npc], entities_.body_size[npc]}) > call.radius)) {
      return;
    }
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
  for_each_within(*grid_, entities_, cells(), call.faction, call.cell,
                  call.radius + motion_.anchor_slack(), hear);
  return reached;
}

// While calls wait their turn, each NPC's latest takes the place of its earlier one.
void World::drop_repeated_calls() {
  std::unordered_map<EntityId, std::size_t> places;
  std::size_t kept = 0;
  for (const AllyCall& call : calls_) {
    const auto [place, is_first] = places.try_emplace(call.caller, kept);
    calls_[place->second] = call;
    kept += is_first ? 1 : 0;
  }
  calls_.resize(kept);
}

}  // namespace prowl
