#include "runtime/runtime.h"

#include <algorithm>
#include <latch>
#include <random>
#include <set>
#include <thread>

#include "base/text.h"
#include "brain/read/load_order.h"
#include "runtime/queries/indexer.h"
#include "runtime/rewind/past.h"
#include "sim/warnings.h"

namespace prowl {
namespace {

constexpr std::chrono::milliseconds kMemoryWatchPause{100};

int thread_count(const RuntimeOptions& options) {
  if (options.workers > 0) return options.workers;
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

std::uint64_t scope_of(std::string_view verb, const std::string& world) {
  return Hasher().add(verb).add(world).value();
}

WorldInfo info_of(const std::string& id, const Result<std::shared_ptr<HostedWorld>>& entry) {
  return entry ? (*entry)->info() : WorldInfo{.id = id, .fault = entry.error()};
}

}  // namespace

std::string Runtime::new_epoch() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}{:08x}", entropy(), entropy(), entropy());
}

Error no_such_world(const std::string& id) {
  if (id.empty()) return invalid("world_id: this field is required");
  return failure(Code::not_found, "world_id: there is no world {}", quote(id));
}

Status check_saved(std::size_t unsaved_worlds) {
  if (unsaved_worlds == 0) return {};
  return failure(Code::data_loss,
                 "{} of the worlds could not be saved, and will go back to what was last stored",
                 unsaved_worlds);
}

void trim_warnings(std::vector<std::string>& warnings) {
  if (warnings.size() <= kMaxWarnings) return;
  const std::size_t more = warnings.size() - kMaxWarnings;
  warnings.resize(kMaxWarnings);
  warnings.push_back(fmt::format("and {} more warnings", more));
}

Runtime::Runtime(const RuntimeOptions& options)
    : options_(options),
      capacity_(options, caches()),
      indexer_(std::make_unique<Indexer>(options, capacity_)),
      deliveries_(thread_count(options)),
      ticks_(thread_count(options), {.has_slow_lane = true, .name = "prowl-tick"}),
      queries_(thread_count(options), {.niceness = options.query_niceness, .name = "prowl-query"}),
      packers_(thread_count(options)),
      lease_(std::make_shared<Lease>(options.is_node ? TimePoint::min() : TimePoint::max())) {
  if (options.store != nullptr)
    storage_ = std::make_unique<Storage>(options.store, options.storage_retry);
  memory_watch_.emplace(kMemoryWatchPause, [this] { watch_memory(); });
}

// NOLINTNEXTLINE(bugprone-exception-escape): a runtime that cannot stop has to end the process
Runtime::~Runtime() { std::ignore = stop(); }

Status Runtime::stop() {
  if (std::exchange(has_stopped_, true)) return {};
  memory_watch_.reset();
  queries_.join();
  {
    const std::scoped_lock changing(change_mutex_);
    is_stopping_ = true;
  }
  const auto running = std::make_shared<std::latch>(std::ssize(worlds_));
  const Task done = [running] { running->count_down(); };
  for (const auto& [id, world] : worlds_) {
    world ? (*world)->stop(failure(Code::unavailable, "the server is stopping"), done) : done();
  }
  running->wait();
  if (storage_ != nullptr) storage_->stop();
  packers_.join();
  ticks_.join();
  deliveries_.join();
  return check_saved(std::ranges::count_if(
      worlds_, [](const auto& entry) { return entry.second && (*entry.second)->info().fault; }));
}

Result<World> Runtime::build_world(const WorldSpec& spec, std::vector<std::string>& warnings) {
  PROWL_TRY(check_name(spec.id).at("world_id"));
  PROWL_TRY(check_range(static_cast<double>(spec.tick_rate), 1, kMaxTickRate).at("tick_rate"));
  if (spec.paused && spec.clock == Clock::stepped) {
    return invalid("paused: a stepped world has no timer to stop");
  }
  const WorldSettings settings{
      .seed = spec.seed,
      .tick_rate = static_cast<int>(spec.tick_rate),
      .max_entities = options_.max_entities,
      .continuous = spec.continuous,
      .stacking = static_cast<int>(std::min<std::int64_t>(spec.stacking, INT32_MAX)),
      .path_budget = spec.path_budget};
  auto grid = PROWL_TRY(grids_.get(spec.map.grid).at("map"));
  PROWL_TRY(check_settings(*grid, settings));
  World world(std::move(grid), settings, spec.map.places);
  if (!spec.places.empty()) PROWL_TRY(world.apply(PlacesEdit{.add = spec.places}).at("places"));

  std::set<std::string> names;
  PROWL_TRY(check_count(spec.brains.size(), kMaxBrains).at("brains"));
  for (const File* file : bases_first(spec.brains)) {
    const auto brain = PROWL_TRY(world.compile(*file));
    if (!names.insert(brain->name).second) {
      return invalid("brains: two are named {}", quote(brain->name));
    }
    PROWL_TRY(world.load_brain(brain));
  }
  for (std::size_t i = 0; const Spawn& spawn : spec.spawns) {
    const Status status = world.apply(spawn);
    if (!status) return status.error().at(fmt::format("spawns[{}]", i));
    ++i;
  }
  warnings = PROWL_TRY(world.start_spawners(spec.spawners));
  PROWL_TRY(world.set_script(spec.script));
  std::ranges::move(world_warnings(world, spec.spawns, spec.script), std::back_inserter(warnings));
  return world;
}

Status Runtime::check_vacancy(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  if (worlds_.contains(id)) {
    return failure(Code::already_exists, "world_id: a world named {} already exists", quote(id));
  }
  return capacity_.check_vacancy(worlds_.size());
}

Result<CreatedWorld> Runtime::create_world(const WorldSpec& spec, const RequestKey& key) {
  std::vector<std::string> warnings;
  World world = PROWL_TRY(build_world(spec, warnings));
  trim_warnings(warnings);
  WorldInfo info = PROWL_TRY(add_world(spec.id, {std::move(world), spec.clock, spec.paused}, key));
  return CreatedWorld{std::move(info), std::move(warnings)};
}

Result<std::unique_ptr<Import>> Runtime::begin_import(const ImportSpec& spec) {
  PROWL_TRY(check_name(spec.id).at("world_id"));
  if (spec.request_id.empty()) PROWL_TRY(check_vacancy(spec.id));
  return std::make_unique<Import>(spec, ReplayHost{grids_, queries_, options_.max_entities},
                                  capacity_, std::make_shared<Past>(options_, capacity_));
}

Result<ImportedWorld> Runtime::import_world(Import& import) {
  Replay replay = PROWL_TRY(import.finish());
  const std::uint64_t hash = replay.state().world.latest_hash();
  WorldInfo info = PROWL_TRY(add_world(import.spec().id, std::move(replay.state()), import.key()));
  return ImportedWorld{std::move(info), import.first_tick(), replay.checked_ticks(), hash};
}

// A retry builds the same world again, so all that its receipt needs is the first one's epoch.
Result<WorldInfo> Runtime::add_world(const std::string& id, WorldState state,
                                     const RequestKey& key) {
  StoreWrite write{.kind = StoreWrite::Kind::create, .world = id};
  if (storage_ != nullptr) write.snapshot.emplace().bytes = PROWL_TRY(pack(state.save(queries_)));
  const auto world = host(id, std::move(state), lease());
  WorldInfo info = world->info();

  const std::scoped_lock changing(change_mutex_);
  const Receipt receipt{.scope = scope_of("create", id), .key = key, .epoch = info.epoch};
  if (const ReceiptPtr known = PROWL_TRY(find_receipt(id, receipt))) {
    info.epoch = known->epoch;
    return info;
  }
  if (is_stopping_ || !world->has_lease())
    return failure(Code::aborted, "this node takes no worlds");
  PROWL_TRY(check_vacancy(id));
  bar_earlier_tokens(id, *world);
  write.incarnation = info.epoch;
  Status stored = commit(std::move(write), receipt);
  // In a cluster, the first try may have just succeeded on another node.
  if (!stored && stored.error().code == Code::already_exists) {
    const ReceiptPtr known = PROWL_TRY(find_receipt(id, receipt));
    if (known == nullptr) return stored.error();
    info.epoch = known->epoch;
    return info;
  }
  PROWL_TRY(std::move(stored).at("the world could not be stored"));
  world->start(storage_ != nullptr ? std::optional(place_in_store(world, info.epoch))
                                   : std::nullopt);
  install(id, world);
  return info;
}

Status Runtime::delete_world(const std::string& id, const RequestKey& key) {
  const std::scoped_lock changing(change_mutex_);
  Receipt receipt{.scope = scope_of("delete", id), .key = key, .world = id};
  if (PROWL_TRY(find_receipt(id, receipt)) != nullptr) return {};
  PROWL_TRY(describe(id));
  if (const auto world = find(id)) receipt.tokens = (*world)->tokens().uses();
  for (auto& [name, tokens] : deleted_tokens_) forget_expired(tokens);
  std::erase_if(deleted_tokens_, [](const auto& entry) { return entry.second.empty(); });
  PROWL_TRY(commit({.kind = StoreWrite::Kind::erase, .world = id}, receipt)
                .at("the deletion could not be stored"));
  std::unique_lock lock(mutex_);
  const auto entry = worlds_.extract(id);
  lock.unlock();
  if (entry && entry.mapped()) {
    (*entry.mapped())->close(failure(Code::not_found, "the world {} was deleted", quote(id)));
  }
  return {};
}

Result<ReceiptPtr> Runtime::find_receipt(const std::string& id, const Receipt& receipt) {
  if (options_.is_node && check_name(id)) {
    add_receipts(
        PROWL_TRY(storage_->read([&](Store& store) { return store.others_receipts(id); })));
  }
  return requests_.find(receipt.scope, receipt.key);
}

Status Runtime::commit(StoreWrite write, const Receipt& receipt) {
  if (storage_ != nullptr) {
    if (!receipt.key.id.empty() || !receipt.tokens.empty()) write.receipt = pack(receipt);
    std::int64_t seconds = std::chrono::seconds(kRequestMemory).count();
    const std::int64_t now = seconds_since_1970();
    for (const TokenUse& use : receipt.tokens) {
      if (use.expires > now) seconds = std::max(seconds, use.expires - now);
    }
    write.receipt_seconds = std::min<std::int64_t>(seconds, INT32_MAX) + 1;
    PROWL_TRY(storage_->write_and_wait(std::move(write)));
  }
  remember(std::make_shared<const Receipt>(receipt));
  return {};
}

void Runtime::remember(const ReceiptPtr& receipt) {
  requests_.add(receipt);
  for (const TokenUse& use : receipt->tokens) {
    deleted_tokens_[receipt->world][use.digest] = use.expires;
  }
}

void Runtime::bar_earlier_tokens(const std::string& id, const HostedWorld& world) {
  const auto tokens = deleted_tokens_.find(id);
  if (tokens != deleted_tokens_.end()) world.tokens().bar(tokens->second);
}

std::shared_ptr<HostedWorld> Runtime::host(const std::string& id, WorldState state,
                                           std::shared_ptr<Lease> lease,
                                           std::optional<Handover> handover) {
  const Tick tick = state.world.current_tick();
  if (!handover) handover = {.epoch = new_epoch(), .began_at = tick, .first_kept = tick + 1};
  if (state.past == nullptr) state.past = std::make_shared<Past>(options_, capacity_);
  return {new HostedWorld(id, *std::move(handover), std::move(state), options_.history_ticks,
                          ticks_, deliveries_, queries_, capacity_, *indexer_, std::move(lease)),
          [this](const HostedWorld* world) {
            const WorldInfo info = world->info();
            delete world;
            capacity_.note_freed_world(info.bounds.area(), info.entities());
          }};
}

Error Runtime::absence_of(const std::string& id) const {
  if (!options_.is_node || !check_name(id)) return no_such_world(id);
  return failure(Code::aborted, "the world {} is between two nodes", quote(id));
}

void Runtime::install(const std::string& id, Entry entry) {
  const std::scoped_lock lock(mutex_);
  worlds_.insert_or_assign(id, std::move(entry));
}

Result<std::shared_ptr<ArchiveFeed>> Runtime::export_world(const std::string& id,
                                                           std::uint64_t ticks,
                                                           std::optional<Tick> from) {
  constexpr std::size_t kCopiedPerEntity = 1'000;
  constexpr std::size_t kCopiedPerCell = 4;
  const auto world = PROWL_TRY(find(id));
  const WorldInfo info = world->info();
  Reservation room = PROWL_TRY(capacity_.borrow((info.entities() * kCopiedPerEntity) +
                                                (info.bounds.area() * kCopiedPerCell)));
  auto feed = std::make_shared<ArchiveFeed>(packers_, ticks, std::move(room));
  world->record(feed, from);
  return feed;
}

Result<WorldInfo> Runtime::describe(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto entry = worlds_.find(id);
  if (entry == worlds_.end() || has_lapsed(entry->second)) return absence_of(id);
  return info_of(id, entry->second);
}

StorageStats Runtime::storage_stats() const {
  if (storage_ == nullptr) return {};
  StorageStats stats = storage_->stats();
  const std::scoped_lock lock(mutex_);
  stats.faulty_worlds = std::ranges::count_if(worlds_, [](const auto& entry) {
    return info_of(entry.first, entry.second).fault.has_value();
  });
  return stats;
}

std::size_t Runtime::index_bytes() const { return indexer_->bytes(); }

Result<std::shared_ptr<HostedWorld>> Runtime::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto entry = worlds_.find(id);
  if (entry == worlds_.end() || has_lapsed(entry->second)) return absence_of(id);
  return entry->second;
}

std::size_t Runtime::world_count() const {
  const std::scoped_lock lock(mutex_);
  return worlds_.size();
}

WorldCounts Runtime::counts() const {
  const std::scoped_lock lock(mutex_);
  WorldCounts counts{worlds_.size()};
  for (const auto& [id, entry] : worlds_) {
    const WorldInfo info = info_of(id, entry);
    counts.npcs += info.npcs;
    counts.players += info.players;
    counts.navigation_bytes += info.navigation_bytes;
  }
  return counts;
}

std::vector<WorldInfo> Runtime::list(
    const std::string& after, std::size_t limit,
    const std::function<bool(const std::string& id)>& filter) const {
  const std::scoped_lock lock(mutex_);
  std::vector<WorldInfo> page;
  for (auto entry = worlds_.upper_bound(after); entry != worlds_.end() && page.size() < limit;
       ++entry) {
    if (has_lapsed(entry->second)) continue;
    if (!filter || filter(entry->first)) page.push_back(info_of(entry->first, entry->second));
  }
  return page;
}

}  // namespace prowl
