// What others read of a world between its ticks.
#include <algorithm>

#include "sim/world.h"

namespace prowl {

Frame World::keyframe() const {
  Frame frame{tick_, frame_.hash, grid_->revision(), grid_};
  frame.inputs = accepted_inputs_;
  frame.places_version = places_version();
  frame.continuous = settings_.continuous;
  frame.entered.reserve(entities_.size());
  for (std::size_t i = 0; i < entities_.size(); ++i) frame.entered.push_back(state_of(i));
  if (!std::ranges::is_sorted(entities_.id)) std::ranges::sort(frame.entered, {}, &EntityState::id);
  return frame;
}

Result<BodyInfo> World::body_info(EntityId id) const {
  const std::size_t i = PROWL_TRY(find_entity(id));
  const bool is_player = entities_.kind[i] == EntityKind::player;
  return BodyInfo{entities_.kind[i],      cells()[i],
                  motion_.position(i),    entities_.speed_of(i),
                  entities_.body_size[i], is_player ? mover_with_passes(i) : motion_.mover(i)};
}

Result<bool> World::is_barred(EntityId id, Cell cell, Vec2 position) const {
  const std::size_t mover = PROWL_TRY(find_entity(id));
  return std::ranges::any_of(motion_.bodies_in_way(mover, cell, position), [&](std::size_t i) {
    if (entities_.is_hidden(i)) return false;
    const StandingOrder* standing = entities_.overriding_order(i);
    return entities_.kind[i] == EntityKind::object ||
           (standing != nullptr && standing->order.kind == OrderKind::hold) ||
           (entities_.kind[i] == EntityKind::npc && entities_.move_request[i].intent.stands_firm);
  });
}

std::vector<std::string> World::brain_names() const {
  std::vector<std::string> names;
  names.reserve(loaded_brains_.size());
  for (const auto& [name, loaded_brain] : loaded_brains_) names.push_back(name);
  return names;
}

std::size_t World::npcs_with_a_target() const {
  return std::ranges::count_if(entities_.target_memory, &TargetMemory::has_target);
}

}  // namespace prowl
