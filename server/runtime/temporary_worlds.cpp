#include "runtime/temporary_worlds.h"

#include <spdlog/spdlog.h>

#include "base/text.h"
#include "runtime/runtime.h"

namespace prowl {
namespace {

constexpr std::chrono::seconds kTimeToTakeHold{5};

bool is_temporary(const std::string& id) { return id.ends_with(kTemporarySuffix); }

}  // namespace

TemporaryWorlds::Hold TemporaryWorlds::hold(const std::string& id) {
  if (!is_temporary(id)) return nullptr;
  const std::scoped_lock lock(mutex_);
  Hold shared = entries_[id].hold.lock();
  if (shared == nullptr) shared = std::make_shared<char>();
  entries_[id] = {shared, TimePoint::min()};
  return shared;
}

void TemporaryWorlds::purge(Runtime& runtime) {
  const std::vector<WorldInfo> worlds = runtime.list("", SIZE_MAX, is_temporary);
  const TimePoint now = TimePoint::clock::now();
  std::vector<std::string> abandoned;
  {
    const std::scoped_lock lock(mutex_);
    std::erase_if(entries_, [&](const auto& entry) {
      return entry.second.hold.expired() &&
             !std::ranges::binary_search(worlds, entry.first, {}, &WorldInfo::id);
    });
    for (const WorldInfo& world : worlds) {
      const Entry& entry =
          entries_.try_emplace(world.id, Entry{{}, now + kTimeToTakeHold}).first->second;
      if (entry.hold.expired() && entry.kept_until <= now) abandoned.push_back(world.id);
    }
  }
  for (const std::string& id : abandoned) {
    if (runtime.delete_world(id)) spdlog::info("deleted the abandoned world {}", quote(id));
  }
}

}  // namespace prowl
