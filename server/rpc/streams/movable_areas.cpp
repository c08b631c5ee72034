#include "rpc/streams/movable_areas.h"

#include "base/text.h"

namespace prowl {

std::string MovableAreas::add(const std::string& world, std::weak_ptr<AreaOwner> owner) {
  const std::scoped_lock lock(mutex_);
  std::string id =
      fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy_(), entropy_(), entropy_(), entropy_());
  entries_[id] = {world, std::move(owner)};
  return id;
}

void MovableAreas::remove(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  entries_.erase(id);
}

Status MovableAreas::move(const Caller& caller, const std::string& world, const std::string& id,
                          const Area& area) {
  std::shared_ptr<AreaOwner> owner;
  {
    // A stream calls `add` and `remove` under its own lock, so this one is let go first.
    const std::scoped_lock lock(mutex_);
    const auto entry = entries_.find(id);
    if (entry != entries_.end() && entry->second.world == world) owner = entry->second.owner.lock();
  }
  const auto is_own = [&](const std::optional<PlayerSight>& sight) {
    return sight && sight->entity == caller.sight->entity;
  };
  if (owner == nullptr || (caller.sight && !is_own(owner->subscriber().sight))) {
    return failure(Code::not_found, "subscription_id: this world has no open subscription {}",
                   quote(id));
  }
  return owner->move_area(area);
}

}  // namespace prowl
