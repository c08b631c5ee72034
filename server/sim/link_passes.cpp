// Who may take which links, and who has. An entity's mover has those of its tags and its faction
// that some link names, so entities that can take the same links share their fields. One that the
// game moves needs no field, so its passes are worked out on demand and use up no mover.
#include <algorithm>

#include "base/text.h"
#include "path/route.h"
#include "sim/crowds/landing.h"
#include "sim/world.h"

namespace prowl {
namespace {

/// Empty if it is not there. A world from an older release may not know the faction's `name`.
std::string name_among(const std::set<std::string>& names, Faction faction,
                       const std::string& name) {
  const auto found =
      name.empty() ? std::ranges::find(names, faction, faction_named) : names.find(name);
  return found == names.end() ? "" : *found;
}

bool is_moved_by_game(const Entities& entities, std::size_t index) {
  return entities.kind[index] != EntityKind::npc && !entities.has_route(index);
}

/// Between neighbours, a body takes whichever of a step and a link is the cheaper. If the far end
/// is taken, it may land up to `aside` steps from there.
const LinkStep* link_taken(const MoverGrid& ground, Cell from, Cell to, int aside) {
  if (const std::optional<Arc> arc = arc_between(ground, from, to))
    return arc->direction == kByLink ? cheapest_link(ground, from, to) : nullptr;
  const Grid& grid = ground.grid();
  if (grid.steps_between(from, to) <= 1) return nullptr;
  const LinkStep* nearest = nullptr;
  for (const LinkStep& link : grid.links_from(from)) {
    const int steps = grid.steps_between(link.to, to);
    if (!ground.can_take(link) || steps > aside) continue;
    nearest = &link;
    aside = steps - 1;
  }
  return nearest;
}

}  // namespace

Status check_entity_mover(const Mover& mover) {
  if (mover.tags.empty() && mover.faction.empty()) return {};
  return invalid("mover: its `tags` and `faction` are for queries; an entity goes by its own");
}

Mover World::mover_with_passes(std::size_t index) const {
  const Passes& named = grid_->link_table()->passes();
  Mover mover{motion_.mover(index).terrains, motion_.mover(index).size};
  if (named.empty() || entities_.kind[index] == EntityKind::object) return mover;
  if (const EntityTraits* traits = entities_.traits.find(index)) {
    for (const std::string& tag : traits->tags) {
      if (named.tags.contains(lower_case(tag))) mover.tags.push_back(lower_case(tag));
    }
  }
  mover.faction = name_among(named.factions, entities_.faction[index],
                             faction_names_.plain(entities_.faction[index])->faction);
  return mover;
}

std::map<EntityId, Mover> World::passes_of_players() const {
  std::map<EntityId, Mover> passes;
  if (grid_->link_table()->passes().empty()) return passes;
  for (std::size_t i = 0; i < entities_.size(); ++i) {
    if (entities_.kind[i] != EntityKind::player) continue;
    Mover mover = mover_with_passes(i);
    if (!mover.tags.empty() || !mover.faction.empty()) passes[entities_.id[i]] = std::move(mover);
  }
  return passes;
}

void World::give_passes(std::size_t index) {
  const Mover& old = motion_.mover(index);
  if (is_moved_by_game(entities_, index) ||
      (grid_->link_table()->passes().empty() && old.tags.empty() && old.faction.empty())) {
    return;
  }
  const Mover plain{old.terrains, old.size};
  const Mover mover = mover_with_passes(index);
  if (mover == old) return;

  wake_list_.wake(index);
  const Status status = motion_.set_passes(index, mover);
  if (status) return;
  static_cast<void>(motion_.set_passes(index, plain));
  events_.push_back({entities_.id[index], EventKind::brain_fault, cells()[index],
                     "its tags and faction open no link: " + status.error().message});
  note_backlog(1);
}

void World::publish_links_taken() {
  if (grid_->link_steps().empty()) return;
  const auto publish = [&](EntityId id, Cell to) {
    const std::size_t index = *entities_.find(id);
    const Cell from = motion_.cell_as_sensed(index);
    if (from == to) return;
    const int aside = steps_to_clear(motion_.mover(index).size, motion_.largest_size());
    if (const LinkStep* link = link_taken(motion_.ground(index), from, to, aside))
      frame_.events.push_back({id, EventKind::took_link, to, grid_->link_of(*link).name});
  };
  for (const Move& move : frame_.moves) {
    if (move.ticks == 0 || !grid_->links_into(move.to).empty()) publish(move.id, move.to);
  }
  // A frame has no move for one that it brings in.
  for (const EntityState& entity : frame_.entered) publish(entity.id, entity.cell);
}

}  // namespace prowl
