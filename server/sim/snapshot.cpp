#include "sim/snapshot.h"

#include <unordered_map>

namespace prowl {

Snapshot World::snapshot() const {
  SerialFor serial;
  return snapshot(serial);
}

Snapshot World::snapshot(ParallelFor& parallel) const {
  Snapshot saved{.tick = tick_,
                 .grid = grid_,
                 .settings = settings_,
                 .places = places_,
                 .script = script_,
                 .spawners = spawners_.save(),
                 .accepted_inputs = accepted_inputs_,
                 .hash = frame_.hash,
                 .published_revision = frame_.revision,
                 .has_renumbered = has_renumbered_,
                 .usual_pick_work = usual_pick_work_,
                 .noises = noises_,
                 .calls = calls_,
                 .edits = edits_,
                 .left = left_,
                 .updated = {updated_.begin(), updated_.end()},
                 .events = events_,
                 .backlog = backlog_};
  saved.world_variables = world_variables_;
  const auto copy_part = [&](std::size_t part) {
    switch (part) {
      case 0: static_cast<EntityColumns&>(saved.entities) = entities_; break;
      case 1: saved.motion = motion_.save(); break;
      case 2: saved.decision_log = decision_log_; break;
      default: save_minds(saved);
    }
  };
  constexpr std::size_t kParts = 4;
  for_each_index(parallel, kParts, entities_.size() > kBatchSize ? 1 : kParts, copy_part);
  return saved;
}

void World::save_minds(Snapshot& saved) const {
  std::unordered_map<const LoadedBrain*, std::uint32_t> place_of;
  const auto add = [&](const LoadedBrain& loaded_brain, std::optional<BuiltIn> which) {
    place_of[&loaded_brain] = static_cast<std::uint32_t>(saved.brains.size());
    saved.brains.push_back({loaded_brain.brain, which});
  };
  for (const auto& [name, loaded_brain] : loaded_brains_) add(loaded_brain, std::nullopt);
  for (const auto& [which, loaded_brain] : built_ins_) add(loaded_brain, which);

  saved.run_starts = run_starts();
  saved.squads = squads_.save();
  saved.faction_names = faction_names_.all();
  const Entities& all = entities_;
  saved.entities.brain.reserve(all.size());
  saved.memory.reserve(all.word_count());
  for (std::uint32_t i = 0; i < all.size(); ++i) {
    const bool is_like_the_last = i > 0 && all.loaded_brain[i] == all.loaded_brain[i - 1];
    saved.entities.brain.push_back(is_like_the_last ? saved.entities.brain.back()
                                                    : place_of[all.loaded_brain[i]]);
    saved.memory.insert(saved.memory.end(), all.words(i).begin(), all.words(i).end());
    if (all.has_route(i)) {
      const std::span route = all.senses[i].route;
      saved.routes.push_back({i, {route.begin(), route.end()}});
    }
    if (all.order[i] != nullptr) saved.orders.push_back({i, *all.order[i]});
    if (const EntityTraits* traits = all.traits.find(i)) saved.traits.push_back({i, *traits});
    if (all.combat[i] == nullptr) continue;
    saved.combat.push_back({i, *all.combat[i]});
    saved.combat.back().value.threats.clear();
    for (const ThreatTable::Entry& entry : all.combat[i]->threats.all())
      saved.threat_table.push_back({i, entry});
  }
}

}  // namespace prowl
