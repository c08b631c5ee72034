// Describing an entity as the spawn that would make it again.
#include "sim/world.h"

namespace prowl {

Result<Respawn> World::spawn_of(EntityId id) const {
  const std::size_t i = PROWL_TRY(find_entity(id));
  const BodySpec body = motion_.spec_of(i);
  const EntityState state = state_of(i);
  const Senses& senses = entities_.senses[i];
  Spawn spawn{.id = id,
              .kind = entities_.kind[i],
              .cell = body.cell,
              .speed = entities_.speed[i],
              .route = {senses.route.begin(), senses.route.end()},
              .health = entities_.health[i],
              .facing = state.facing,
              .mover = {body.mover.terrains, body.mover.size},
              .position = body.position,
              .radius = body.radius,
              .turn_rate = body.turn_rate};
  if (spawn.kind == EntityKind::npc) spawn.brain = entities_.loaded_brain[i]->brain->name;
  if (entities_.own_faction[i]) spawn.faction = state.appearance->faction;
  if (const EntityTraits* traits = entities_.traits.find(i)) {
    spawn.tags = traits->tags;
    spawn.facts = traits->facts;
    spawn.look = traits->look;
    spawn.hidden = traits->hidden;
    spawn.solid = traits->solid;
    if (traits->slots != EntityTraits().slots) spawn.slots = traits->slots;
  }
  return Respawn{std::move(spawn), senses.home};
}

}  // namespace prowl
