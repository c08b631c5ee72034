#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string_view>

namespace prowl {

enum class KeyframeReason : std::uint8_t;

enum class Limit : std::uint8_t {
  worlds,
  cells,
  entities,
  batch_inputs,
  batch_queries,
  query_work,
  player_query_work,
  batch_work,
  queued_queries,
  queued_commands,
  memory
};

/// The setting of each.
inline constexpr std::array<std::string_view, 11> kLimitNames = {"max_worlds",
                                                                 "max_cells",
                                                                 "max_entities",
                                                                 "max_batch_inputs",
                                                                 "max_batch_queries",
                                                                 "max_query_work",
                                                                 "max_player_query_work",
                                                                 "max_batch_work",
                                                                 "max_queued_queries",
                                                                 "max_queued_commands",
                                                                 "max_memory"};

/// What a server gives up when memory is short, in that order.
enum class Shedding : std::uint8_t { frames, layers, past, readers };

inline constexpr std::array<std::string_view, 4> kSheddingNames = {"frames", "layers", "past",
                                                                   "readers"};

enum class QueryKind : std::uint8_t { path, grid };

inline constexpr std::array<std::string_view, 2> kQueryKindNames = {"path", "grid"};
inline constexpr std::array<std::string_view, 4> kPhaseNames = {"sense", "decide", "move",
                                                                "publish"};

/// Hears what a runtime does, from any of its threads, and must be quick. This one ignores it all.
class Monitor {
 public:
  using Seconds = std::chrono::duration<double>;
  using Phases = std::array<Seconds, kPhaseNames.size()>;

  virtual ~Monitor() = default;

  virtual void note_tick(const Phases& /*phases*/) {}
  /// For a tick of a real-time world. It is late if it began a whole period after it was due.
  virtual void note_lateness(Seconds /*lateness*/, bool /*is_late*/) {}
  virtual void note_query(QueryKind /*kind*/, Seconds /*time*/) {}
  /// While a search runs, and not only once it is done.
  virtual void note_search_steps(std::int64_t /*steps*/) {}
  /// For each path index that was built, or given up on.
  virtual void note_index(bool /*is_built*/, Seconds /*cpu_time*/) {}
  virtual void note_subscribers(int /*change*/) {}
  virtual void note_delivery(KeyframeReason /*reason*/) {}
  virtual void note_refusal(Limit /*limit*/) {}
  virtual void note_shedding(Shedding /*what*/, std::size_t /*bytes*/) {}
};

}  // namespace prowl
