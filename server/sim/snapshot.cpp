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
                 .motion = motion_.save(),
                 .has_renumbered = has_renumbered_,
                 .noises = noises_,
                 .calls = calls_,
                 .edits = edits_,
                 .left = left_,
                 .events = events_,
                 .backlog = backlog_,
                 .journal = journal_};

  std::unordered_map<const Breed*, std::uint32_t> place_of;
  const auto add = [&](const Breed& breed, std::optional<BuiltIn> which) {
    place_of[&breed] = static_cast<std::uint32_t>(saved.brains.size());
    saved.brains.push_back({breed.brain, which});
  };
  for (const auto& [name, breed] : breeds_) add(breed, std::nullopt);
  for (const auto& [which, breed] : built_ins_) add(breed, which);

  const Entities& all = entities_;
  saved.entities.reserve(all.size());
  saved.memory.reserve(all.word_count());
  for (std::uint32_t i = 0; i < all.size(); ++i) {
    saved.entities.push_back({all.id[i], place_of[all.breed[i]], all.novelty[i], all.speed[i],
                              all.has_own_faction[i] ? std::optional(all.faction[i]) : std::nullopt,
                              all.health[i], all.random[i], all.attention[i], all.wakefulness[i],
                              all.decision[i], all.senses[i], all.motive[i]});
    saved.entities.back().senses.route = {};
    saved.entities.back().motive.intent.gait = nullptr;
    saved.memory.insert(saved.memory.end(), all.words(i).begin(), all.words(i).end());
    if (!all.route[i].empty()) saved.routes.push_back({i, all.route[i]});
    if (all.order[i] != nullptr) saved.orders.push_back({i, *all.order[i]});
    if (all.grudges[i] == nullptr) continue;
    for (const Grudges::Grudge& grudge : all.grudges[i]->all())
      saved.grudges.push_back({i, grudge});
  }
  return saved;
}

}  // namespace prowl
