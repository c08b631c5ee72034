#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "base/result.h"
#include "prowl/v1/frame_service.pb.h"

namespace prowl {

/// Adds the next part of a grid to those before it.
void append_part(v1::Grid part, v1::Grid& whole);

/// A client's copy of a world, kept up by the frames of a subscription.
class Replica {
 public:
  /// Takes a frame or a part of one, and says whether that completed a tick. Until then the replica
  /// stays as it was. A delta that does not follow on is an error, and changes nothing.
  Result<bool> apply(v1::Frame part);

  /// The request that goes on from here after a lost connection. It drops any unfinished frame.
  v1::SubscribeRequest resume(const std::string& world_id);

  const std::string& epoch() const { return epoch_; }
  std::uint64_t tick() const { return tick_; }
  std::uint64_t hash() const { return hash_; }
  std::uint64_t revision() const { return revision_; }
  /// Empty if the subscription omits it. The edges are in no particular order.
  const v1::Grid& grid() const { return grid_; }
  const std::map<std::uint64_t, v1::Entity>& entities() const { return entities_; }

 private:
  Status check(const v1::Frame& frame) const;
  void apply_whole(v1::Frame frame);

  std::string epoch_;
  std::uint64_t tick_ = 0;
  std::uint64_t hash_ = 0;
  std::uint64_t revision_ = 0;
  v1::Grid grid_;
  std::map<std::uint64_t, v1::Entity> entities_;
  v1::Frame unfinished_;
};

}  // namespace prowl
