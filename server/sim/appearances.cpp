// What frames say of an entity, and who is hidden from players.
#include <algorithm>

#include "base/text.h"
#include "sim/snapshot.h"
#include "sim/spatial/plane.h"
#include "sim/state/bodies.h"
#include "sim/state/facing.h"

namespace prowl {

std::shared_ptr<const Appearance> World::appearance_of(std::size_t index) const {
  const std::shared_ptr<const Appearance>& plain = faction_names_.plain(entities_.faction[index]);
  const EntityTraits* traits = entities_.traits.find(index);
  if (traits == nullptr) return plain;
  return std::make_shared<Appearance>(
      Appearance{traits->look, plain->faction, traits->tags, traits->hidden});
}

EntityState World::state_of(std::size_t index) const {
  const Cell cell = motion_.cells()[index];
  EntityState state{entities_.id[index],
                    entities_.kind[index],
                    cell,
                    entities_.decision[index],
                    offset_of(motion_.position(index), cell),
                    entities_.body_size[index],
                    heading_of(grid_->topology(), motion_.facing(index)),
                    {},
                    appearance_of(index)};
  const LastMove& last = motion_.last_move(index);
  if (last.began != 0 && last.ends > std::max(tick_, last.began)) {
    const auto ticks = static_cast<std::uint32_t>(last.ends - last.began);
    const Offset start = offset_of(motion_.last_position(index), last.from);
    state.move = {
        last.from, ticks, static_cast<std::uint32_t>(std::min<Tick>(last.ends - tick_, ticks)),
        std::min(start.x, start.y) < 0 ? Offset() : start};  // an old snapshot may lack it
  }
  return state;
}

void World::note_traits(std::size_t index, std::string_view own_faction) {
  const EntityId id = entities_.id[index];
  if (faction_names_.has_many_more_than(entities_.size())) {
    std::vector<Faction> in_use = entities_.faction;
    entities_.traits.for_each([&](std::size_t /*index*/, const EntityTraits& traits) {
      if (traits.former_faction) in_use.push_back(*traits.former_faction);
    });
    faction_names_.prune(in_use);
  }
  if (!entities_.own_faction[index]) {
    const bool is_player = entities_.kind[index] == EntityKind::player;
    if (entities_.kind[index] != EntityKind::object)
      faction_names_.add(is_player ? kPlayerFaction
                                   : entities_.loaded_brain[index]->brain->faction);
  }
  faction_names_.add(own_faction);
  if (entities_.is_hidden(index)) {
    hidden_.insert(id);
  } else {
    hidden_.erase(id);
  }
  give_passes(index);
}

void World::note_update(std::size_t index) {
  if (entities_.dirty[index] != Dirty::entered) updated_.insert(entities_.id[index]);
}

std::optional<Heading> World::heading_to(std::size_t index, const Reference& aim) const {
  const auto other = aim.is_to_entity() ? entities_.find(EntityId{aim.key}) : std::nullopt;
  const Cell cell = other ? cells()[*other] : aim.cell();
  if (!grid_->levels().are_on_one(cells()[index], cell)) return std::nullopt;
  const Topology& topology = grid_->topology();
  const Cell way = between_middles(topology, {cells()[index], entities_.body_size[index]},
                                   {cell, other ? entities_.body_size[*other] : 1});
  return way == Cell() ? std::nullopt : std::optional(heading_of(topology, as_point(way)));
}

// One that moves meanwhile looks where it goes.
void World::turn(const Turning& turning) {
  const std::size_t index = turning.index;
  if (entities_.move_request[index].intent.movement != Movement::idle) return;
  const std::optional<Heading> heading =
      turning.aim.empty() ? turning.heading : heading_to(index, turning.aim);
  if (!heading || heading == heading_of(grid_->topology(), motion_.facing(index))) return;
  motion_.set_facing(index, *heading);
  motion_.wake(index);
  wake_list_.stir(index);
  if (!turning.has_entered) updated_.insert(entities_.id[index]);
}

void World::publish_appearances() {
  frame_.updated.clear();
  for (const EntityId id : updated_) frame_.updated.push_back(state_of(*entities_.find(id)));
  updated_.clear();
  if (hidden_.empty()) return;
  for (Event& event : frame_.events) event.is_hidden |= hidden_.contains(event.id);
}

// A snapshot of an older release has no names, but its brains may have the same.
Status World::restore_appearances(const Snapshot& snapshot) {
  for (const std::string& name : snapshot.faction_names) {
    PROWL_TRY(check_name(name).at("faction"));
    faction_names_.add(name);
  }
  if (snapshot.faction_names.empty() && entities_.size() > 0) {
    faction_names_.add(kPlayerFaction);
    for (const auto& [name, loaded] : loaded_brains_) {
      faction_names_.add(loaded.brain->faction);
      for (const std::string& enemy : loaded.brain->perception.enemies) faction_names_.add(enemy);
    }
  }
  entities_.traits.for_each([&](std::size_t index, const EntityTraits& traits) {
    if (traits.hidden) hidden_.insert(entities_.id[index]);
  });
  for (const EntityId id : snapshot.updated) {
    PROWL_TRY(find_entity(id).at("updated"));
    updated_.insert(id);
  }
  return {};
}

}  // namespace prowl
