// Who may take which links, and who has. An entity's mover has those of its tags and its faction
// that some link names, so entities that can take the same links share their fields.
#include <algorithm>

#include "base/text.h"
#include "path/route.h"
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

}  // namespace

Status check_entity_mover(const Mover& mover) {
  if (mover.tags.empty() && mover.faction.empty()) return {};
  return invalid("mover: its `tags` and `faction` are for queries; an entity goes by its own");
}

void World::give_passes(std::size_t index) {
  const Passes& named = grid_->link_table()->passes();
  const Mover& old = motion_.mover(index);
  if (entities_.kind[index] == EntityKind::object ||
      (named.empty() && old.tags.empty() && old.faction.empty())) {
    return;
  }
  const Mover plain{old.terrains, old.size};
  Mover mover = plain;
  if (const EntityTraits* traits = entities_.traits.find(index)) {
    for (const std::string& tag : traits->tags) {
      if (named.tags.contains(lower_case(tag))) mover.tags.push_back(lower_case(tag));
    }
  }
  mover.faction = name_among(named.factions, entities_.faction[index],
                             faction_names_.plain(entities_.faction[index])->faction);
  if (mover == old) return;

  wake_list_.wake(index);
  const Status status = motion_.set_passes(index, mover);
  if (status) return;
  static_cast<void>(motion_.set_passes(index, plain));
  events_.push_back({entities_.id[index], EventKind::brain_fault, cells()[index],
                     "its tags and faction open no link: " + status.error().message});
  note_backlog(1);
}

// Between neighbours, a body takes whichever of a step and a link is the cheaper.
void World::publish_links_taken() {
  if (grid_->link_steps().empty()) return;
  for (const Move& move : frame_.moves) {
    if (grid_->links_into(move.to).empty()) continue;
    const std::size_t index = *entities_.find(move.id);
    const Cell from = motion_.cell_as_sensed(index);
    if (from == move.to) continue;
    const MoverGrid& ground = motion_.ground(index);
    const std::optional<Arc> arc = arc_between(ground, from, move.to);
    if (!arc || arc->direction != kByLink) continue;
    const std::string& name = grid_->links()[cheapest_link(ground, from, move.to)->link].name;
    frame_.events.push_back({move.id, EventKind::took_link, move.to, name});
  }
}

}  // namespace prowl
