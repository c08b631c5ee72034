// Worlds that come to a node of a cluster, and leave it.
#include <algorithm>
#include <latch>

#include <spdlog/spdlog.h>

#include "base/text.h"
#include "runtime/runtime.h"

namespace prowl {

void Runtime::set_lease(std::shared_ptr<Lease> lease) {
  const std::scoped_lock lock(mutex_);
  lease_ = std::move(lease);
}

std::shared_ptr<Lease> Runtime::lease() const {
  const std::scoped_lock lock(mutex_);
  return lease_;
}

void Runtime::drop_lapsed() {
  drop_if([](const std::string&, const Entry& entry) { return has_lapsed(entry); },
          failure(Code::unavailable, "the world has stopped, since {}", kLeaseEnded));
}

void Runtime::drop_if(const std::function<bool(const std::string& id, const Entry& entry)>& is_lost,
                      const Error& reason) {
  const std::scoped_lock lock(mutex_);
  const std::size_t dropped = std::erase_if(worlds_, [&](const auto& world) {
    const auto& [id, entry] = world;
    if (!is_lost(id, entry)) return false;
    if (entry) (*entry)->close(reason);
    return true;
  });
  if (dropped > 0) spdlog::warn("dropped {} worlds: {}", dropped, reason.message);
}

Status Runtime::follow_store() {
  std::vector<std::string> ids;
  {
    const std::scoped_lock changing(change_mutex_);  // so that no world is half made or deleted
    if (is_stopping_ || !lease()->is_held()) return {};
    ids = PROWL_TRY(storage_->read([](Store& store) { return store.world_ids(); }));
    drop_if(
        [&](const std::string& id, const Entry& entry) {
          return has_lapsed(entry) || !std::ranges::binary_search(ids, id);
        },
        failure(Code::unavailable, "the world is no longer this node's"));
    const std::scoped_lock lock(mutex_);
    std::erase_if(ids, [&](const std::string& id) { return worlds_.contains(id); });
  }
  packers_.run(ids.size(), 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) adopt(ids[i]);
  });
  return {};
}

void Runtime::adopt(const std::string& id) {
  Result<Restored> restored = restore(id);
  if (!restored && may_pass(restored.error())) return;
  if (restored)
    spdlog::info("took over world {} at tick {}", quote(id), restored->world->info().tick);
  const std::scoped_lock changing(change_mutex_);
  start_restored(id, std::move(restored));
}

std::vector<ReleasedWorld> Runtime::release(std::size_t most) {
  std::map<std::string, Entry> leaving;
  {
    const std::scoped_lock locks(change_mutex_, mutex_);
    is_stopping_ = true;
    while (leaving.size() < most && !worlds_.empty())
      leaving.insert(worlds_.extract(worlds_.begin()));
  }
  const auto running = std::make_shared<std::latch>(std::ssize(leaving));
  const Task done = [running] { running->count_down(); };
  for (const auto& [id, world] : leaving) {
    world ? (*world)->stop(absence_of(id), done) : done();
  }
  running->wait();

  std::vector<ReleasedWorld> released;
  released.reserve(leaving.size());
  for (const auto& [id, world] : leaving) {
    const bool is_whole = world && (*world)->has_lease() && !(*world)->info().fault;
    released.push_back({id, is_whole ? (*world)->epoch() : "", world.ok()});
  }
  return released;
}

}  // namespace prowl
