// What the tests of stored worlds share.
#pragma once

#include <future>
#include <memory>
#include <mutex>

#include <spdlog/spdlog.h>

#include "runtime/runtime.h"
#include "store/sqlite_store.h"
#include "support/results.h"
#include "support/scratch_folder.h"

namespace prowl {

/// Starts a call that takes a reply, and gives the future of that reply.
template <class T, class Call>
std::future<Result<T>> later(Call call) {
  const auto promise = std::make_shared<std::promise<Result<T>>>();
  call([promise](Result<T> result) { promise->set_value(std::move(result)); });
  return promise->get_future();
}

inline Spawn player(std::uint64_t id, Cell cell = {}) {
  return {EntityId{id}, EntityKind::player, cell};
}

enum class Mishap : std::uint8_t { none, refusal, lost_reply };

/// A real SQLite store whose commits a test can fail or hold up.
class FlakyStore final : public Store {
 public:
  using Plan = std::function<Mishap(std::span<const StoreWrite>)>;

  explicit FlakyStore(const std::string& folder) : real_(must(open_sqlite_store(folder, false))) {}

  void plan(Plan mishaps) {
    const std::scoped_lock lock(mutex_);
    plan_ = std::move(mishaps);
  }

  Result<std::vector<std::string>> world_ids() override { return real_->world_ids(); }
  Result<std::vector<std::string>> receipts() override { return real_->receipts(); }
  Result<StoredWorld> load(const std::string& world) override {
    const std::scoped_lock lock(mutex_);
    return real_->load(world);
  }

  Status commit(std::span<const StoreWrite> writes) override {
    const std::scoped_lock lock(mutex_);
    const Mishap mishap = plan_ ? plan_(writes) : Mishap::none;
    if (mishap == Mishap::refusal) return failure(Code::resource_exhausted, "the disk is full");
    PROWL_TRY(real_->commit(writes));
    return mishap == Mishap::none ? Status() : failure(Code::unavailable, "the sync failed");
  }

 private:
  std::shared_ptr<Store> real_;
  std::mutex mutex_;
  Plan plan_;
};

/// A runtime that can be stopped, or lose all that it has not stored, and start again.
class Site {
 public:
  explicit Site(std::size_t snapshot_interval = 1'000) {
    spdlog::set_level(spdlog::level::off);
    options.snapshot_interval = snapshot_interval;
    start();
  }

  void start() {
    store->plan(nullptr);
    runtime.emplace(options);
    must(runtime->recover());
  }
  void stop() { runtime.reset(); }
  void crash() {
    store->plan([](auto) { return Mishap::refusal; });
    stop();
    store->plan(nullptr);
  }

  std::shared_ptr<HostedWorld> world(const std::string& id = "w") const {
    return must(runtime->find(id));
  }

  std::future<Result<Outcome>> send(const Command& command, const std::string& request_id = "",
                                    const std::string& id = "w") const {
    return later<Outcome>(
        [&](const auto& reply) { world(id)->submit(command, {request_id}, reply); });
  }

  std::future<Result<Stepped>> step(const StepCommand& command = {},
                                    const std::string& id = "w") const {
    return later<Stepped>([&](const auto& reply) { world(id)->step(command, reply); });
  }

  ScratchFolder folder;
  std::shared_ptr<FlakyStore> store = std::make_shared<FlakyStore>(folder.path("data"));
  RuntimeOptions options{.workers = 2,
                         .history_ticks = 8,
                         .store = store,
                         .storage_retry = std::chrono::milliseconds(1)};
  std::optional<Runtime> runtime;
};

}  // namespace prowl
