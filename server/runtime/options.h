#pragma once

#include <chrono>
#include <cstddef>
#include <memory>

namespace prowl {

class Monitor;
class Store;

inline constexpr int kMaxWorkers = 256;

/// The most that a batch can be allowed, since the errors for all its items must fit in a reply.
inline constexpr std::size_t kMaxInputs = 100'000;
inline constexpr std::size_t kMaxQueries = 10'000;

inline constexpr std::uint32_t kWorldsPerPage = 1'000;

struct RuntimeOptions {
  int workers = 0;                  ///< Threads in each pool, or 0 for one per core.
  std::size_t history_ticks = 256;  ///< How far back a subscriber can resume.
  std::size_t max_worlds = 10'000;
  std::size_t max_entities = 1'000'000;  ///< In each world.
  std::size_t max_cells = 16'777'216;    ///< In each world.
  std::size_t max_batch_inputs = kMaxInputs;
  std::size_t max_batch_queries = kMaxQueries;
  std::size_t max_query_work = 100'000'000;  ///< In a `SearchMeter`'s steps.
  std::size_t max_player_query_work = 2'000'000;
  std::size_t max_batch_work = 1'000'000'000;
  std::size_t max_queued_queries = 10'000;
  std::size_t max_queued_commands = 10'000;  ///< In each world.
  std::size_t max_memory = 0;                ///< Bytes, or 0 for all that the process may have.
  std::size_t max_request_size = 0;          ///< Bytes, or 0 to go by `max_memory`.
  int query_niceness = 0;                    ///< How far the query threads yield to the others.
  Monitor* monitor = nullptr;                ///< If given, it must outlive the runtime.

  std::size_t max_index_memory = std::size_t{140} << 20U;  ///< Of each path index; 0 for none.
  std::chrono::duration<double> max_index_time{60};        ///< Of CPU, to build one.
  std::chrono::milliseconds index_delay{1'000};  ///< From a map's last edit to its next index.
  /// A mover's layer and index last at least this long with no query, and at most twice that.
  std::chrono::milliseconds layer_lifetime{60'000};

  std::chrono::duration<double> rewind{60};  ///< How much of each world's past is kept; 0 for none.
  std::size_t max_rewind_memory = 0;         ///< For each world, or 0 to go by `max_memory`.

  std::shared_ptr<Store> store;                    ///< Without one, worlds live in memory.
  std::size_t snapshot_interval = 1'000;           ///< In entries of a world's log.
  std::chrono::milliseconds storage_retry{1'000};  ///< After a write that failed.
  bool is_node = false;  ///< Whether the store is shared, so that worlds come and go by leases.
};

}  // namespace prowl
