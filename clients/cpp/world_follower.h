#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "cpp/client.h"
#include "cpp/replica.h"

namespace prowl {

struct FollowOptions {
  std::optional<v1::Area> area;  ///< Without one, the whole world, or all that a player may see.
  bool omit_grid = false;
  /// Hears of each failure that the follower is about to retry.
  std::function<void(const Error&)> on_retry;
};

/// A subscription that keeps a replica, and resumes by itself. One thread calls `next` and reads
/// the replica; any may call `move_area` and `stop`.
class WorldFollower {
 public:
  WorldFollower(Client client, std::string world_id, FollowOptions options);
  WorldFollower(WorldFollower&&) noexcept;
  WorldFollower& operator=(WorldFollower&&) noexcept;
  ~WorldFollower();

  /// Waits for the next whole frame, and applies it. Once it has had a frame, it outlasts lost
  /// connections, restarts and expired tokens. Before that they are errors, so that a wrong address
  /// is noticed. After an error it may be called again.
  Status next();
  const Replica& replica() const;

  /// Follows this area from a coming frame on. If the server refuses it, the old one stays.
  Status move_area(const v1::Area& area);
  /// Makes `next` fail with `cancelled`, now and from now on.
  void stop();

 private:
  class Subscription;
  std::unique_ptr<Subscription> subscription_;
};

}  // namespace prowl
