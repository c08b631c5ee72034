#include "sim/state/entities.h"

#include "sim/state/state_hasher.h"

namespace prowl {

template <class Visit>
void Entities::for_each_field(Visit visit) {
  const auto each = [&](auto&... fields) { (visit(fields), ...); };
  each(loaded_brain, route, order, threat_table, kind, body_size, faction, route_hash_, block_);
  for_each_column(*this, visit);
}

std::optional<std::size_t> Entities::find(EntityId entity) const {
  const auto found = index_.find(entity);
  return found == index_.end() ? std::nullopt : std::optional(found->second);
}

std::size_t Entities::add(EntityId entity) {
  for_each_field([](auto& field) { field.emplace_back(); });
  id.back() = entity;
  return index_[entity] = size() - 1;
}

void Entities::remove(std::size_t index) {
  index_[id.back()] = index;
  index_.erase(id[index]);
  dead_words_ += block_[index].size;
  for_each_field([index](auto& field) {
    using std::swap;
    swap(field[index], field.back());
    field.pop_back();
  });
}

void Entities::set_route(std::size_t index, std::vector<Cell> waypoints) {
  route_hash_[index] = waypoints.empty() ? 0 : StateHasher().add(waypoints).value();
  senses[index].route = route[index] = std::move(waypoints);
}

void Entities::set_brain(std::size_t index, const LoadedBrain& brain) {
  loaded_brain[index] = &brain;
  const bool is_player = kind[index] == EntityKind::player;
  faction[index] =
      own_faction[index].value_or(faction_named(is_player ? kPlayerFaction : brain.brain->faction));
}

std::optional<EntityId> Entities::restore(EntityColumns columns) {
  EntityColumns::operator=(std::move(columns));
  for_each_field([count = size()](auto& field) { field.resize(count); });
  for (std::size_t i = 0; i < size(); ++i) {
    senses[i].route = {};
    move_request[i].intent.gait = nullptr;
    if (!index_.emplace(id[i], i).second) return id[i];
  }
  return std::nullopt;
}

std::uint64_t Entities::hash(ParallelFor& parallel) const {
  const auto add_the_rest = [this](std::size_t i, std::uint64_t& hash) {
    Digest digest(hash);
    digest.add(loaded_brain[i]->hash + route_hash_[i]);
    for (const std::uint32_t word : words(i)) digest.add(word);
    if (const auto& standing = order[i]) {
      digest.add(MessageHasher().add(standing->order).add(standing->is_reported).value());
      for (const std::uint32_t word : standing->memory) digest.add(word);
    }
    if (const auto& threats = threat_table[i]) {
      for (const auto& entry : threats->all()) digest.add(StateHasher().add(entry).value());
    }
    hash = digest.value();
  };
  return hash_rows(parallel, size(), [&](RowHashes& rows) {
    describe(*this, rows);
    rows.for_each(add_the_rest);
  });
}

void Entities::set_memory(std::size_t index, std::span<const std::uint32_t> words) {
  dead_words_ += std::exchange(block_[index], {}).size;
  if (2 * dead_words_ > words_.size()) {
    std::vector<std::uint32_t> live;
    live.reserve(words_.size() - std::exchange(dead_words_, 0));
    for (Block& block : block_) {
      const auto kept =
          std::span(words_).subspan(std::exchange(block.start, live.size()), block.size);
      live.insert(live.end(), kept.begin(), kept.end());
    }
    words_ = std::move(live);
  }
  block_[index] = {words_.size(), words.size()};
  words_.insert(words_.end(), words.begin(), words.end());
}

}  // namespace prowl
