#include "sim/snapshot.h"

#include <unordered_map>

namespace prowl {

Snapshot World::snapshot() const {
  Snapshot saved{.tick = tick_,
                 .grid = grid_,
                 .settings = settings_,
                 .places = places_,
                 .script = script_,
                 .accepted_inputs = accepted_inputs_,
                 .hash = frame_.hash,
                 .published_revision = frame_.revision,
                 .entities = {entities_},
                 .motion = motion_.save(),
                 .has_renumbered = has_renumbered_,
                 .noises = noises_,
                 .calls = calls_,
                 .edits = edits_,
                 .left = left_,
                 .events = events_,
                 .backlog = backlog_,
                 .decision_log = decision_log_};

  std::unordered_map<const LoadedBrain*, std::uint32_t> place_of;
  const auto add = [&](const LoadedBrain& loaded_brain, std::optional<BuiltIn> which) {
    place_of[&loaded_brain] = static_cast<std::uint32_t>(saved.brains.size());
    saved.brains.push_back({loaded_brain.brain, which});
  };
  for (const auto& [name, loaded_brain] : loaded_brains_) add(loaded_brain, std::nullopt);
  for (const auto& [which, loaded_brain] : built_ins_) add(loaded_brain, which);

  const Entities& all = entities_;
  saved.entities.brain.reserve(all.size());
  saved.memory.reserve(all.word_count());
  for (std::uint32_t i = 0; i < all.size(); ++i) {
    saved.entities.brain.push_back(place_of[all.loaded_brain[i]]);
    saved.memory.insert(saved.memory.end(), all.words(i).begin(), all.words(i).end());
    if (!all.route[i].empty()) saved.routes.push_back({i, all.route[i]});
    if (all.order[i] != nullptr) saved.orders.push_back({i, *all.order[i]});
    if (all.threat_table[i] == nullptr) continue;
    for (const ThreatTable::Entry& entry : all.threat_table[i]->all())
      saved.threat_table.push_back({i, entry});
  }
  return saved;
}

}  // namespace prowl
