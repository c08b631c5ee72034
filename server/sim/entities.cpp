#include "sim/entities.h"

namespace prowl {

template <class Visit>
void Entities::for_each_field(Visit visit) {
  const auto each = [&](auto&... fields) { (visit(fields), ...); };
  each(id, kind, home, speed, route, brain, cell, ready_at, random, memory, trip, decision, news,
       target, intent);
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
  for_each_field([index](auto& field) {
    std::swap(field[index], field.back());
    field.pop_back();
  });
}

}  // namespace prowl
