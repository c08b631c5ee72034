#include "runtime/streaming/acts.h"

#include <algorithm>

namespace prowl {

Acts::Acts(std::span<const Act> acts) {
  for (const Act& act : acts) by_entity_[act.start.id].push_back(act);
}

void Acts::note(const Frame& frame) {
  for (const Event& event : frame.events) {
    if (event.kind > EventKind::act_halted) continue;
    std::vector<Act>& own = by_entity_[event.id];
    const auto is_ended = [&](const Act& act) { return act.start.name == event.name; };
    if (event.kind == EventKind::act_started) {
      own.push_back({frame.tick, event});
    } else if (const auto ended = std::ranges::find_if(own, is_ended); ended != own.end()) {
      own.erase(ended);
    }
  }
  for (const EntityId id : frame.left) {
    if (of(id).empty()) by_entity_.erase(id);
  }
  if (frame.is_keyframe()) {
    std::erase_if(by_entity_, [](const auto& entry) { return entry.second.empty(); });
  }
}

std::span<const Act> Acts::of(EntityId id) const {
  const auto own = by_entity_.find(id);
  return own == by_entity_.end() ? std::span<const Act>() : own->second;
}

std::vector<Act> Acts::all() const {
  std::vector<EntityId> actors;
  for (const auto& [id, own] : by_entity_) {
    if (!own.empty()) actors.push_back(id);
  }
  std::ranges::sort(actors);
  std::vector<Act> acts;
  acts.reserve(actors.size());
  for (const EntityId id : actors) std::ranges::copy(of(id), std::back_inserter(acts));
  return acts;
}

}  // namespace prowl
