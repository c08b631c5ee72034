#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "cluster/options.h"
#include "runtime/runtime.h"
#include "runtime/threads/repeater.h"
#include "store/postgres/roster.h"

namespace prowl {

/// Keeps a node in its cluster, and its runtime in step with the worlds that it owns.
///
/// It has three threads, so that neither a large restore nor a silent database holds up the others'
/// work: one renews the lease, one watches for its end, and one takes in worlds.
class LeaseKeeper {
 public:
  /// `on_health` hears when the node gains or loses its lease. The runtime must outlive this.
  LeaseKeeper(const NodeOptions& options, Member self, Runtime& runtime,
              std::function<void(bool)> on_health);

  /// Takes a lease, and from then on keeps it.
  Status begin();
  /// Hands its worlds to the other nodes, a few at a time, and leaves. It fails if a world
  /// could not be stored.
  Status end();

 private:
  Status renew();
  void watch();
  Status keep();
  Status hand_over(std::span<const ReleasedWorld> worlds);
  Status place(std::vector<Transfer> transfers);

  const std::chrono::milliseconds lease_time_;
  Runtime& runtime_;
  const std::function<void(bool)> on_health_;
  std::atomic<bool> is_leaving_ = false;
  std::atomic<TimePoint> connected_since_ = TimePoint::max();

  // The renewer's own.
  Member self_;
  Roster renewals_;
  std::string renewal_failure_;  // the latest that was logged, or empty

  // The keeper's own.
  Roster roster_;
  bool is_keeping_up_ = true;

  std::mutex mutex_;
  std::shared_ptr<Lease> lease_ = std::make_shared<Lease>(TimePoint::min());
  bool is_healthy_ = false;

  std::optional<Repeater> renewer_;
  std::optional<Repeater> watcher_;
  std::optional<Repeater> keeper_;
};

}  // namespace prowl
