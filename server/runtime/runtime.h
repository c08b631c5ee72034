#pragma once

#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "maps/map.h"
#include "runtime/host/grid_cache.h"
#include "runtime/host/hosted_world.h"
#include "runtime/limits/capacity.h"
#include "runtime/options.h"
#include "runtime/persistence/import.h"
#include "runtime/persistence/storage.h"
#include "runtime/temporary_worlds.h"
#include "runtime/threads/executors.h"
#include "runtime/threads/repeater.h"
#include "sim/inputs/spawn_list.h"

namespace prowl {

/// All that it takes to make a world.
struct WorldSpec {
  std::string id;
  Map map;
  Clock clock = Clock::real_time;
  bool paused = false;
  std::uint64_t seed = 0;
  std::int64_t tick_rate = WorldSettings().tick_rate;
  std::vector<File> brains;
  SpawnList spawns;
  bool continuous = false;
  std::int64_t stacking = WorldSettings().stacking;
  std::uint64_t path_budget = WorldSettings().path_budget;
  std::vector<Cue> script;
  std::vector<Place> places;  ///< Besides the map's own.
  std::vector<Spawner> spawners;
};

struct CreatedWorld : WorldInfo {
  std::vector<std::string> brain_warnings;
};

struct ImportedWorld : WorldInfo {
  Tick first_tick = 0;
  std::uint64_t checked_ticks = 0;
  std::uint64_t hash = 0;
};

struct WorldCounts {
  std::size_t worlds = 0;
  std::size_t npcs = 0;
  std::size_t players = 0;
  std::size_t navigation_bytes = 0;
};

/// A world that a node has stopped running.
struct ReleasedWorld {
  std::string id;
  std::string epoch;     ///< Empty unless all of it is stored.
  bool has_run = false;  ///< False if it could not be restored here.
};

Error no_such_world(const std::string& id);
/// What a stop comes to.
Status check_saved(std::size_t unsaved_worlds);

inline constexpr std::size_t kMaxWarnings = 100;

/// Puts a count in place of the warnings past `kMaxWarnings`.
void trim_warnings(std::vector<std::string>& warnings);

/// The worlds of one server, and the threads that they run on. Thread-safe.
///
/// Ticks, queries, deliveries and snapshots each have a pool, so that a queue of one never holds up
/// another. Whoever holds one of its worlds must let go before the runtime is destroyed.
class Runtime {
 public:
  explicit Runtime(const RuntimeOptions& options);
  ~Runtime();

  /// Closes and stores every world, and waits for the work in hand. It fails if a world could not
  /// be stored. Only the destructor may follow, which stops the runtime if nobody has.
  Status stop();

  /// Brings back what the store has. Call it first. A world that cannot be restored is left in the
  /// store, and listed with its fault.
  Status recover();

  // These wait for the store, and take as long as the world is large, so call them from
  // `queries()`.

  Result<CreatedWorld> create_world(const WorldSpec& spec, const RequestKey& key = {});
  /// Takes an import from `begin_import`, once it has had all its bytes.
  Result<ImportedWorld> import_world(Import& import);
  Status delete_world(const std::string& id, const RequestKey& key = {});

  Result<std::unique_ptr<Import>> begin_import(const ImportSpec& spec);
  /// A snapshot of a world, as it stands or as it was by the tick `from`, and what happens from
  /// then until `ticks` ticks from now.
  Result<std::shared_ptr<ArchiveFeed>> export_world(const std::string& id, std::uint64_t ticks,
                                                    std::optional<Tick> from = std::nullopt);

  /// Unlike `find`, it answers for a world that could not be restored. On a node, both fail with
  /// `aborted` for a world that is not here.
  Result<WorldInfo> describe(const std::string& id) const;
  Result<std::shared_ptr<HostedWorld>> find(const std::string& id) const;
  /// Up to `limit` worlds whose ids sort after `after`, and pass `filter` if there is one.
  std::vector<WorldInfo> list(const std::string& after, std::size_t limit,
                              const std::function<bool(const std::string& id)>& filter = {}) const;
  std::size_t world_count() const;
  /// It looks at every world.
  WorldCounts counts() const;

  // For a node of a cluster. Call `follow_store` and `release` from one thread.

  /// Worlds that come here from now on run for as long as this is held.
  void set_lease(std::shared_ptr<Lease> lease);
  /// Closes and forgets the worlds whose lease has ended. It never waits for the store.
  void drop_lapsed();
  /// Restores the worlds that the store has given this node, and drops those that it has not.
  Status follow_store();
  /// Stores and forgets up to so many worlds. From the first call on, none is added.
  std::vector<ReleasedWorld> release(std::size_t most);

  Capacity& capacity() { return capacity_; }
  StorageStats storage_stats() const;
  /// What the worlds' path indexes take.
  std::size_t index_bytes() const;
  /// It looks at every world.
  MemoryUse memory_use() const;

  /// For path queries, and for reading maps and brains.
  Pool& queries() { return queries_; }
  /// For health checks.
  Pool& ticks() { return ticks_; }
  TemporaryWorlds& temporary_worlds() { return temporary_worlds_; }

  /// Wraps a reply that has real work to do, such as encoding a frame, so that it runs on the pool
  /// for deliveries and not on the world's strand.
  template <class Callback>
  auto off_strand(const Callback& callback) {
    return [this, callback](auto result) {
      deliveries_.post([callback, result = std::move(result)] { callback(result); });
    };
  }

 private:
  /// A world that runs, or why it could not be restored.
  using Entry = Result<std::shared_ptr<HostedWorld>>;
  struct Restored {
    std::shared_ptr<HostedWorld> world;
    LogWriterStart stored;
    std::vector<std::string> receipts;  ///< Of its name, from other nodes.
  };
  /// A world as the store has it, which does not run yet.
  struct Loaded;

  // Making and deleting worlds: runtime.cpp.
  Result<World> build_world(const WorldSpec& spec, std::vector<std::string>& warnings);
  Status check_vacancy(const std::string& id) const;
  Result<WorldInfo> add_world(const std::string& id, WorldState state, const RequestKey& key);
  Status commit(StoreWrite write, const Receipt& receipt);
  Result<ReceiptPtr> find_receipt(const std::string& id, const Receipt& receipt);
  std::shared_ptr<HostedWorld> host(const std::string& id, WorldState state,
                                    std::shared_ptr<Lease> lease,
                                    std::optional<Handover> handover = std::nullopt);
  void remember(const ReceiptPtr& receipt);
  void bar_earlier_tokens(const std::string& id, const HostedWorld& world);
  Error absence_of(const std::string& id) const;
  void install(const std::string& id, Entry entry);

  // Bringing them back: recovery.cpp.
  static bool may_pass(const Error& error) {
    return error.code == Code::unavailable || error.code == Code::aborted;
  }
  void add_receipts(const std::vector<std::string>& packed);
  Result<Loaded> load(const std::string& id);
  std::future<Status> void_handover(const std::string& id, const Loaded& loaded);
  Restored host_loaded(const std::string& id, Loaded loaded);
  Result<Restored> restore(const std::string& id);
  void start_restored(const std::string& id, Result<Restored> restored);
  LogWriterStart place_in_store(const std::shared_ptr<HostedWorld>& world, std::string incarnation);
  static std::string new_epoch();
  void undo(const std::string& id, const std::string& epoch, const Error& cause, const Task& then);

  // Coming and going in a cluster: tenancy.cpp.
  static bool has_lapsed(const Entry& entry) { return entry && !(*entry)->has_lease(); }
  std::shared_ptr<Lease> lease() const;
  void adopt(const std::string& id);
  void drop_if(const std::function<bool(const std::string& id, const Entry& entry)>& is_lost,
               const Error& reason);

  // Counting and shedding their caches: shedding.cpp.
  std::vector<std::shared_ptr<HostedWorld>> running_worlds() const;
  Caches caches();
  void watch_memory();

  RuntimeOptions options_;
  Capacity capacity_;
  std::unique_ptr<Indexer> indexer_;
  Pool deliveries_;  // first, since a world that a task of `ticks_` holds has a strand here too
  Pool ticks_;
  Pool queries_;
  Pool packers_;  // for snapshots
  std::unique_ptr<Storage> storage_;
  GridCache grids_;
  TemporaryWorlds temporary_worlds_;

  // Held, first, by whoever changes `worlds_`, and for as long as the store takes to agree.
  std::mutex change_mutex_;
  RequestWindow requests_;
  std::map<std::string, TokenExpiries> deleted_tokens_;  // by the world that they had opened
  bool is_stopping_ = false;
  bool has_stopped_ = false;

  mutable std::mutex mutex_;
  std::map<std::string, Entry> worlds_;
  std::shared_ptr<Lease> lease_;

  TimePoint swept_at_;  // the memory watch's own
  std::optional<Repeater> memory_watch_;
};

}  // namespace prowl
