#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "maps/map.h"
#include "runtime/capacity.h"
#include "runtime/executors.h"
#include "runtime/grid_cache.h"
#include "runtime/hosted_world.h"
#include "runtime/options.h"
#include "runtime/storage_stats.h"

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
  std::vector<Spawn> spawns;
  bool continuous = false;
  std::int64_t stacking = WorldSettings().stacking;
  std::uint64_t path_budget = WorldSettings().path_budget;
  std::vector<Cue> script;
};

struct CreatedWorld : WorldInfo {
  std::vector<std::string> brain_warnings;
};

inline constexpr std::size_t kMaxWarnings = 100;

/// Puts a count in place of the warnings past `kMaxWarnings`.
void trim_warnings(std::vector<std::string>& warnings);

/// The worlds of one server, and the threads that they run on. Thread-safe.
///
/// Ticks, queries and deliveries each have a pool, so that a queue of one never holds up another.
/// Whoever holds one of its worlds must let go before the runtime is destroyed.
class Runtime {
 public:
  explicit Runtime(const RuntimeOptions& options);
  /// Closes every world, and waits for the work in hand.
  ~Runtime();

  /// Takes as long as the map is large, so call it from `queries()`.
  Result<CreatedWorld> create_world(const WorldSpec& spec, const RequestKey& key = {});
  Status delete_world(const std::string& id, const RequestKey& key = {});

  Result<std::shared_ptr<HostedWorld>> find(const std::string& id) const;
  /// Up to `limit` worlds whose ids sort after `after`, and pass `filter` if there is one.
  std::vector<WorldInfo> list(const std::string& after, std::size_t limit,
                              const std::function<bool(const std::string& id)>& filter = {}) const;

  std::size_t world_count() const;

  Capacity& capacity() { return capacity_; }
  StorageStats storage_stats() const { return {}; }

  /// For path queries, and for reading maps and brains.
  Pool& queries() { return queries_; }

  /// Wraps a reply that has real work to do, such as encoding a frame, so that it runs on the pool
  /// for deliveries and not on the world's strand.
  template <class Callback>
  auto off_strand(const Callback& callback) {
    return [this, callback](auto result) {
      deliveries_.post([callback, result = std::move(result)] { callback(result); });
    };
  }

 private:
  Result<World> build_world(const WorldSpec& spec, std::vector<std::string>& warnings);
  Status check_vacancy(const std::string& id) const;

  RuntimeOptions options_;
  Capacity capacity_;
  Pool deliveries_;  // first, since a world that a task of `ticks_` holds has a strand here too
  Pool ticks_;
  Pool queries_;
  GridCache grids_;

  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<HostedWorld>> worlds_;
  RequestWindow<CreatedWorld> creations_;
  RequestWindow<std::monostate> deletions_;
};

}  // namespace prowl
