#include "sim/state/entities.h"

namespace prowl {

template <class Visit>
void Entities::for_each_field(Visit visit) {
  const auto each = [&](auto&... fields) { (visit(fields), ...); };
  each(id, kind, body_size, speed, route, loaded_brain, faction, has_own_faction, health, order,
       random, target_memory, threat_table, sleep, decision, dirty, senses, move_request, block_);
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
