#pragma once

#include <optional>

#include "runtime/host/grid_cache.h"
#include "runtime/persistence/world_state.h"

namespace prowl {

/// What restoring a world needs of its server.
struct ReplayHost {
  GridCache& grids;
  ParallelFor& parallel;
  std::size_t max_entities = 0;
};

/// A world that is being brought back from a snapshot and its log.
///
/// Under the simulation version that wrote them, it goes exactly as it did. Under another, or once
/// it has diverged, every command still applies, and an NPC that is in the way is put nearby.
class Replay {
 public:
  static Result<Replay> begin(SavedWorld saved, const ReplayHost& host);

  Status apply(const LogEntry& entry);

  WorldState& state() { return state_; }
  bool is_same_version() const { return is_same_version_; }
  /// The first sign that it went otherwise than the log says, under the same version.
  const std::optional<Error>& divergence() const { return divergence_; }
  std::uint64_t checked_ticks() const { return checked_ticks_; }

 private:
  Replay(WorldState state, ParallelFor& parallel, bool is_same_version)
      : state_(std::move(state)), parallel_(&parallel), is_same_version_(is_same_version) {}

  bool is_exact() const { return is_same_version_ && !divergence_; }

  Status redo(const std::vector<Input>& inputs);
  Status redo(const File& brain);
  Status redo(const SetTimer& timer);
  Status redo(const Ticked& ticked);
  Status redo(const ReceiptPtr& receipt);
  Status redo(const TokenUse& use) const;
  Status redo_input(const Input& input);

  WorldState state_;
  ParallelFor* parallel_;
  bool is_same_version_;
  std::optional<Error> divergence_;
  std::uint64_t checked_ticks_ = 0;
};

}  // namespace prowl
