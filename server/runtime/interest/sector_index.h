#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "runtime/interest/sectors.h"

namespace prowl {

/// Makes a `SectorFrame` of each frame of a world, and keeps the latest. Not thread-safe.
class SectorIndex {
 public:
  static constexpr std::size_t kMaxBytes = std::size_t{32} << 20U;

  SectorIndex(const FramePtr& keyframe, std::size_t max_ticks);

  /// Takes the delta that follows the latest frame. It costs as much as the sectors that changed.
  /// `grid` may be null if the delta has no edits.
  void push(const FramePtr& delta, const std::shared_ptr<const Grid>& grid = nullptr);
  /// Forgets the oldest frames until the rest take no more than this. The latest always stays.
  void trim_to(std::size_t max_bytes);
  /// Of the frames before the latest.
  std::size_t past_bytes() const { return bytes_ - entries_.back().bytes; }

  const std::shared_ptr<const SectorFrame>& latest() const { return entries_.back().frame; }
  /// Null if the delta of that tick is gone, yet to come, or from before the keyframe.
  std::shared_ptr<const SectorFrame> find_delta(Tick tick) const;
  /// The frame before one that `find_delta` finds.
  std::shared_ptr<const SectorFrame> find_earlier(Tick tick) const;
  /// Where an entity was at the tick of any frame that these give.
  std::optional<Cell> locate(EntityId id, Tick tick);

 private:
  struct Record {
    EntityState state;
    Tick move_ends = 0;
    EntityDelta delta;  // while `is_touched`
    bool is_touched = false;
    bool is_present = false;
  };
  struct Origin {
    EntityId id{};
    std::optional<Cell> from;
  };
  struct Entry {
    std::shared_ptr<const SectorFrame> frame;
    std::size_t bytes = 0;
    std::vector<Origin> origins;  // of all that it touched
    bool is_sorted = false;
    std::shared_ptr<const SectorFrame> earlier;
  };

  Record& touch(EntityId id);
  void apply(const Frame& frame, std::vector<std::uint32_t>& next_event);
  std::vector<std::uint32_t> rehouse();
  std::shared_ptr<const Sector> build_sector(std::uint32_t index, Tick tick);

  std::size_t max_ticks_;
  SectorLayout layout_;
  std::unordered_map<EntityId, Record> records_;  // looked up, never walked
  std::vector<std::vector<Record*>> members_;     // by sector
  std::vector<Record*> touched_;
  std::deque<Entry> entries_;
  std::size_t bytes_ = 0;
};

}  // namespace prowl
