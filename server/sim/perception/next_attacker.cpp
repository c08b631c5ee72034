#include "sim/perception/next_attacker.h"

#include "sim/perception/look.h"

namespace prowl {

bool take_next_attacker(const Perceiver& perceiver, std::size_t index) {
  Entities& entities = perceiver.entities;
  const Perception& perception = entities.perception(index);
  const ThreatTable* threats = entities.threats(index);
  if (threats == nullptr || perception.preference != Preference::most_threat) return false;
  std::optional<std::tuple<double, int, EntityId, std::size_t>> best;
  for (const auto& [id, threat, generation] : threats->all()) {
    const auto other = entities.find(id, generation);
    if (!other) continue;
    const int steps = perceiver.grid.steps_between(perceiver.cells[index], perceiver.cells[*other]);
    const std::tuple rank(-threat, steps, id, std::size_t{*other});
    if (steps > kMaxSight || (best && *best < rank) || is_friend(entities, index, *other) ||
        is_hidden_from(entities, perception, *other, steps) ||
        (perception.filters_targets && !perceiver.accepts(index, *other))) {
      continue;
    }
    best = rank;
  }
  if (!best) return false;
  const std::size_t other = std::get<std::size_t>(*best);
  entities.target_memory[index].learn(entities.id[other], entities.generation[other],
                                      perceiver.cells[other], perceiver.tick);
  return true;
}

}  // namespace prowl
