// The input that changes what an entity is.
#include "base/enums.h"
#include "base/text.h"
#include "brain/knowledge/tuning.h"
#include "sim/world.h"

namespace prowl {
namespace {

/// With no name, it goes back to the side that it had before.
void change_sides(Entities& entities, std::size_t index, const std::string& name,
                  EntityTraits& traits) {
  std::optional<Faction>& own = entities.own_faction[index];
  const Faction first = traits.former_faction.value_or(entities.faction[index]);
  const bool was_own = traits.former_faction ? traits.was_faction_own : own.has_value();
  if (name.empty()) {
    own = was_own ? std::optional(first) : std::nullopt;
  } else {
    own = faction_named(name);
  }
  entities.set_brain(index, *entities.loaded_brain[index]);
  const bool is_turned = !name.empty() && first != entities.faction[index];
  traits.former_faction = is_turned ? std::optional(first) : std::nullopt;
  traits.was_faction_own = is_turned && was_own;
}

}  // namespace

Status World::handle(const SetTraits& set, bool insists) {
  const std::size_t i = PROWL_TRY(find_entity(set.id));
  const EntityTraits* old = entities_.traits.find(i);
  EntityTraits traits = PROWL_TRY(changed(old == nullptr ? EntityTraits() : *old, set));
  if (set.faction && !set.faction->empty()) PROWL_TRY(check_name(*set.faction).at("faction"));
  if (set.speed && *set.speed != 0)
    PROWL_TRY(check_range(*set.speed, kMinSpeed, kMaxSpeed).at("speed"));
  if (set.facing && !is_enumerator(*set.facing)) return invalid("facing: it is no heading");
  const std::shared_ptr<const Appearance> appearance = appearance_of(i);
  if (set.mover) PROWL_TRY(check_entity_mover(*set.mover));
  if (set.mover) PROWL_TRY(motion_.set_mover(i, *set.mover, insists).at("mover"));

  if (set.mover && std::exchange(entities_.body_size[i], set.mover->size) != set.mover->size)
    entities_.dirty[i] = Dirty::entered;
  if (set.facing) motion_.set_facing(i, *set.facing);
  if (set.speed && *set.speed != 0) {
    traits.former_speed = traits.former_speed.value_or(entities_.speed[i].value_or(0));
    entities_.speed[i] = set.speed;
  } else if (set.speed && traits.former_speed) {
    const double former = *std::exchange(traits.former_speed, std::nullopt);
    entities_.speed[i] = former == 0 ? std::nullopt : std::optional(former);
  }
  const Faction before = entities_.faction[i];
  if (set.faction) change_sides(entities_, i, *set.faction, traits);
  if (set.faction || set.speed) PROWL_TRY(traits.settle());
  entities_.set_traits(i, std::move(traits), cells()[i]);
  note_traits(i, set.faction.value_or(""));
  if (set.facing || *appearance_of(i) != *appearance) note_update(i);
  if (entities_.faction[i] == before) return {};

  entities_.forget_target(i);
  entities_.list(i, cells()[i]);
  tune(i);
  wake_list_.note_crossing(*grid_, entities_, i, cells()[i], motion_.anchor_slack());
  return {};
}

void World::tune(std::size_t index) {
  const LoadedBrain& loaded_brain = *entities_.loaded_brain[index];
  const EntityTraits* traits = entities_.traits.find(index);
  const Faction own = entities_.faction[index];
  const Brain& brain = *loaded_brain.brain;
  const bool is_turned = traits != nullptr && traits->former_faction;
  const bool has_joined_enemies =
      (is_turned || brain.spares_allies) && std::ranges::count(loaded_brain.enemies, own) > 0;
  const Memory memory = entities_.memory(index);
  const bool is_tuned = !brain.tuned.empty() && memory.get(brain.given) != 0;
  if (!has_joined_enemies && !is_tuned && entities_.tuning.find(index) == nullptr) return;
  wake_list_.renew(index);
  if (!has_joined_enemies && !is_tuned) return entities_.tuning.reset(index);

  Tuning tuning{brain.perception, loaded_brain.enemies, brain.speed};
  apply_tuning(brain, memory, tuning.perception, tuning.speed);
  if (has_joined_enemies) {
    std::erase(tuning.enemies, own);
    if (is_turned && std::ranges::count(tuning.enemies, *traits->former_faction) == 0)
      tuning.enemies.push_back(*traits->former_faction);
  }
  wake_list_.add_brain(tuning.perception, tuning.enemies);
  entities_.tuning.set(index, std::move(tuning));
}

}  // namespace prowl
