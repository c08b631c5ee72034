// Bringing worlds back from the store: at the start, and after a write that failed.
#include <spdlog/spdlog.h>

#include "base/text.h"
#include "runtime/runtime.h"

namespace prowl {
namespace {

Result<Replay> replay(SavedWorld saved, const StoredWorld& stored, const ReplayHost& host) {
  Replay world = PROWL_TRY(Replay::begin(std::move(saved), host).at("its snapshot"));
  std::uint64_t sequence = stored.snapshot.sequence;
  for (const StoredPage& page : stored.log) {
    const std::string place = fmt::format("page {} of its log", ++sequence);
    if (page.sequence != sequence) return failure(Code::data_loss, "{} is missing", place);
    const std::vector<LogEntry> entries = PROWL_TRY(unpack_page(page.bytes).at(place));
    for (const LogEntry& entry : entries) PROWL_TRY(world.apply(entry));
  }
  return world;
}

}  // namespace

struct Runtime::Loaded {
  Replay replay;
  std::shared_ptr<Lease> lease;
  std::string incarnation;
  std::uint64_t lease_epoch = 0;
  std::uint64_t sequence = 0;
  bool has_log = false;
  bool may_be_copy = false;
  std::string handed_epoch;
  std::optional<Handover> handover;  ///< If it is as a clean stop left it.
  bool keeps_epoch = false;          ///< Whether it is sure to go on from that stop only this once.
};

Status Runtime::recover() {
  if (storage_ == nullptr || options_.is_node) return {};
  const auto ids = PROWL_TRY(storage_->read([](Store& store) { return store.world_ids(); }));
  add_receipts(PROWL_TRY(storage_->read([](Store& store) { return store.receipts(); })));
  std::vector<std::optional<Result<Loaded>>> worlds(ids.size());
  queries_.run(ids.size(), 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) worlds[i].emplace(load(ids[i]));
  });
  // These writes are all begun first, so that they share their commits.
  std::vector<std::future<Status>> voided(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Result<Loaded>& world = *worlds[i];
    if (world && world->handover && !world->may_be_copy) voided[i] = void_handover(ids[i], *world);
  }
  for (std::size_t i = 0; i < ids.size(); ++i) {
    Result<Loaded> world = *std::move(worlds[i]);
    if (voided[i].valid() && voided[i].get()) {
      ++world->sequence;
      world->keeps_epoch = true;
    }
    const std::scoped_lock changing(change_mutex_);
    start_restored(ids[i], world ? Result(host_loaded(ids[i], *std::move(world))) : world.error());
  }
  spdlog::info("worlds in the store: {}", ids.size());
  return {};
}

// Readers are about to see ticks that are not stored yet. If a crash loses those, the world must
// not come back in this epoch again, so an empty page is put after its snapshot first.
std::future<Status> Runtime::void_handover(const std::string& id, const Loaded& loaded) {
  StoreWrite write{.world = id,
                   .incarnation = loaded.incarnation,
                   .log = {{loaded.sequence + 1, pack(std::span<const LogEntryPtr>())}}};
  const auto written = std::make_shared<std::promise<Status>>();
  std::future<Status> outcome = written->get_future();
  storage_->write([write = std::move(write)]() mutable { return std::move(write); },
                  [written](const Status& status) { written->set_value(status); });
  return outcome;
}

void Runtime::add_receipts(const std::vector<std::string>& packed) {
  for (const std::string& bytes : packed) {
    if (const Result<ReceiptPtr> receipt = unpack_receipt(bytes)) {
      remember(*receipt);
    } else {
      spdlog::warn("the receipt of a creation or deletion is lost: {}", receipt.error().message);
    }
  }
}

Result<Runtime::Loaded> Runtime::load(const std::string& id) {
  // A lease that began after the load would not prove that the world is still this node's.
  std::shared_ptr<Lease> held = lease();
  const StoredWorld stored =
      PROWL_TRY(storage_->read([&](Store& store) { return store.load(id); }));
  SavedWorld saved = PROWL_TRY(unpack_world(stored.snapshot.bytes).at("its snapshot"));
  std::optional<Handover> handover = std::move(saved.handover);
  Replay replayed =
      PROWL_TRY(replay(std::move(saved), stored, {grids_, packers_, options_.max_entities}));
  if (const auto& divergence = replayed.divergence()) {
    spdlog::warn("world {} has all its commands, but did not go as before: {}", quote(id),
                 divergence->message);
  }
  if (!stored.log.empty() || !replayed.is_same_version()) handover.reset();
  return Loaded{.replay = std::move(replayed),
                .lease = std::move(held),
                .incarnation = stored.incarnation,
                .lease_epoch = stored.lease_epoch,
                .sequence = stored.snapshot.sequence + stored.log.size(),
                .has_log = !stored.log.empty(),
                .may_be_copy = stored.may_be_copy,
                .handed_epoch = stored.handed_epoch,
                .handover = std::move(handover)};
}

Runtime::Restored Runtime::host_loaded(const std::string& id, Loaded loaded) {
  // Readers may hold ticks of another run from the same stop. The events before it still stand.
  if (loaded.handover && !loaded.keeps_epoch) {
    loaded.handover->parent_epoch = std::exchange(loaded.handover->epoch, new_epoch());
    loaded.handover->began_at = loaded.replay.state().world.current_tick();
  }
  auto world = host(id, std::move(loaded.replay.state()), std::move(loaded.lease),
                    std::move(loaded.handover));
  LogWriterStart start = place_in_store(world, loaded.incarnation);
  start.lease_epoch = loaded.lease_epoch;
  start.sequence = loaded.sequence;
  start.needs_snapshot = loaded.has_log || !loaded.replay.is_same_version();
  start.keeps_epoch = loaded.keeps_epoch;
  return {std::move(world), std::move(start)};
}

// Here an epoch goes on only if the store vouches for it, which a shared one does for one load.
Result<Runtime::Restored> Runtime::restore(const std::string& id) {
  auto receipts =
      PROWL_TRY(storage_->read([&](Store& store) { return store.others_receipts(id); }));
  Loaded loaded = PROWL_TRY(load(id));
  loaded.keeps_epoch = loaded.handover && loaded.handover->epoch == loaded.handed_epoch;
  Restored restored = host_loaded(id, std::move(loaded));
  restored.receipts = std::move(receipts);
  return restored;
}

void Runtime::start_restored(const std::string& id, Result<Restored> restored) {
  if (restored) {
    add_receipts(restored->receipts);
    bar_earlier_tokens(id, *restored->world);
    restored->world->start(std::move(restored->stored));
    return install(id, restored->world);
  }
  const Error fault =
      restored.error().at(fmt::format("the world {} cannot be restored", quote(id)));
  spdlog::error("{}", fault.message);
  install(id, fault);
}

LogWriterStart Runtime::place_in_store(const std::shared_ptr<HostedWorld>& world,
                                       std::string incarnation) {
  const std::string id = world->info().id;
  return {.storage = storage_.get(),
          .packers = &packers_,
          .snapshot_interval = options_.snapshot_interval,
          .world = id,
          .incarnation = std::move(incarnation),
          .undo = [this, id, epoch = world->epoch()](const Error& cause, const Task& then) {
            undo(id, epoch, cause, then);
          }};
}

// While the store cannot be read either, the closed world stays in place, with its fault.
void Runtime::undo(const std::string& id, const std::string& epoch, const Error& cause,
                   const Task& then) {
  packers_.post([=, this] {
    const auto is_current = [&] {
      const Result<WorldInfo> current = describe(id);
      return current && current->epoch == epoch;
    };
    if (!is_current()) return then();
    Result<Restored> restored = restore(id);
    {
      const std::scoped_lock changing(change_mutex_);
      const bool is_wanted = !is_stopping_ && is_current();
      if (is_wanted && !restored && may_pass(restored.error())) {
        storage_->retry_later([=, this] { undo(id, epoch, cause, [] {}); });
      } else if (is_wanted) {
        if (restored) restored->stored.fault = cause;
        start_restored(id, std::move(restored));
      }
    }
    then();
  });
}

}  // namespace prowl
