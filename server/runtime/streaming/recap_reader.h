#pragma once

#include <deque>
#include <map>
#include <vector>

#include "runtime/streaming/delivery.h"

namespace prowl {

/// Unpacks the events that one reader skipped, a tick at a time, and leaves out those that happened
/// where it did not see. Not thread-safe.
class RecapReader {
 public:
  /// `named` are the entities that a player may be told of as targets, in order.
  RecapReader(const Delivery& keyframe, std::vector<EntityId> named);

  bool done() const { return pages_.empty(); }
  /// Those that are yet to be read. `next` takes the first.
  const std::deque<EventPagePtr>& pages() const { return pages_; }
  std::vector<Event> next();

 private:
  std::optional<Cell> center_at(Tick tick) const;
  const Grid& grid_at(Tick tick) const;

  std::deque<EventPagePtr> pages_;
  AreaTrail trail_;
  std::vector<PastGrid> past_grids_;
  std::vector<EntityId> named_;

  // These are for a reader with an area.
  std::shared_ptr<const Grid> grid_;
  std::optional<Around> around_;
  Rect before_ = kNoCells;
  Rect after_ = kNoCells;
  std::map<EntityId, int> sizes_;  // for a player: of the large entities in its keyframe's area
};

}  // namespace prowl
