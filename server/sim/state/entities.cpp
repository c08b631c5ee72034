#include "sim/state/entities.h"

#include "path/prefetch.h"
#include "sim/state/state_hasher.h"

namespace prowl {
namespace {

[[gnu::noinline]] std::uint64_t hash_of_order(const StandingOrder& standing) {
  MessageHasher hasher;
  hasher.add(standing.order).add(standing.is_reported).add(standing.state).add(standing.queue);
  Digest digest(hasher.value());
  for (const std::uint32_t word : standing.memory) digest.add(word);
  return digest.value();
}

[[gnu::noinline]] std::uint64_t hash_of_combat(const Combat& combat) {
  StateHasher hasher;
  for (const ThreatTable::Entry& entry : combat.threats.all()) hasher.add(entry);
  return hasher.add(combat).value();
}

}  // namespace

template <class Visit>
void Entities::for_each_field(Visit visit) {
  const auto each = [&](auto&... fields) { (visit(fields), ...); };
  each(loaded_brain, order, combat, kind, body_size, faction, route_, block_);
  for_each_column(*this, visit);
}

std::optional<std::size_t> Entities::find(EntityId entity) const {
  const auto found = index_.find(entity);
  return found == index_.end() ? std::nullopt : std::optional(found->second);
}

std::size_t Entities::add(EntityId entity) {
  for_each_field([](auto& field) { field.emplace_back(); });
  id.back() = entity;
  by_faction.add();
  running_hash.add();
  return index_[entity] = size() - 1;
}

void Entities::remove(std::size_t index) {
  index_[id.back()] = index;
  index_.erase(id[index]);
  dead_words_ += block_[index].size;
  by_faction.remove(index);
  running_hash.remove(index);
  unlist_tags(index);
  traits.remove(index, size());
  tuning.remove(index, size());
  if (const EntityTraits* moved = traits.find(index)) {
    for (const std::uint32_t entry : moved->listings) objects.renumber(entry, index);
  }
  for_each_field([index](auto& field) {
    using std::swap;
    swap(field[index], field.back());
    field.pop_back();
  });
}

void Entities::unlist_tags(std::size_t index) {
  if (const EntityTraits* own = traits.find(index)) {
    for (const std::uint32_t entry : own->listings) objects.unlist(entry);
  }
}

void Entities::set_traits(std::size_t index, EntityTraits settled, Cell cell) {
  unlist_tags(index);
  if (settled.is_blank()) return traits.reset(index);
  EntityTraits& own = traits.set(index, std::move(settled));
  own.listings.clear();
  if (kind[index] != EntityKind::object) return;
  for (const NameKey tag : own.tag_keys)
    own.listings.push_back(objects.list(index, static_cast<TagIndex::Group>(tag), cell));
}

void Entities::set_route(std::size_t index, std::vector<Cell> waypoints) {
  if (waypoints.empty()) return;
  const std::uint64_t hash = StateHasher().add(waypoints).value();
  route_[index] = std::make_unique<Route>(Route{std::move(waypoints), hash});
  senses[index].route = route_[index]->waypoints;
}

Faction Entities::usual_faction(std::size_t index) const {
  if (kind[index] == EntityKind::npc) return faction_named(loaded_brain[index]->brain->faction);
  return faction_named(kind[index] == EntityKind::player ? kPlayerFaction : "");
}

void Entities::set_brain(std::size_t index, const LoadedBrain& brain) {
  loaded_brain[index] = &brain;
  faction[index] = own_faction[index].value_or(usual_faction(index));
}

std::optional<EntityId> Entities::restore(EntityColumns columns) {
  EntityColumns::operator=(std::move(columns));
  for_each_field([count = size()](auto& field) { field.resize(count); });
  for (std::size_t i = 0; i < size(); ++i) {
    by_faction.add();
    running_hash.add();
    senses[i].route = {};
    move_request[i].intent.gait = nullptr;
    if (!index_.emplace(id[i], i).second) return id[i];
  }
  return std::nullopt;
}

[[gnu::flatten]] std::uint64_t Entities::hash_of(std::size_t index) const {
  RowHasher hasher(index);
  describe(*this, hasher);
  Digest digest;
  digest.add(loaded_brain[index]->hash + (route_[index] == nullptr ? 0 : route_[index]->hash));
  for (const std::uint32_t word : words(index)) digest.add(word);
  if (const auto& standing = order[index]) digest.add(hash_of_order(*standing));
  if (const auto& fights = combat[index]) digest.add(hash_of_combat(*fights));
  if (const EntityTraits* own = traits.find(index)) digest.add(own->hash);
  return digest.add(hasher.value()).value();
}

void Entities::prefetch(std::size_t index) const {
  const auto fetch = [index](const auto&... columns) { (prefetch_all_of(columns[index]), ...); };
  for_each_column(*this, fetch);
  fetch(loaded_brain, order, combat, faction, route_);
  prefetch_memory(running_hash.address_of(index));
  prefetch_memory(words(index).data());
}

void Entities::set_memory(std::size_t index, std::span<const std::uint32_t> words) {
  dead_words_ += std::exchange(block_[index], {}).size;
  if (2 * dead_words_ > words_.size()) {
    std::vector<std::uint32_t> live;
    live.reserve(words_.size() - std::exchange(dead_words_, 0));
    for (Block& block : block_) {
      const auto kept = std::span(words_).subspan(block.start, block.size);
      block.start = live.size();
      live.insert(live.end(), kept.begin(), kept.end());
    }
    words_ = std::move(live);
  }
  block_[index] = {words_.size(), words.size()};
  words_.insert(words_.end(), words.begin(), words.end());
}

}  // namespace prowl
