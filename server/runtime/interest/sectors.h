// A world's entities by where they are, so that a reader with an area pays for that area alone.
//
// The map is cut into square sectors. Each tick has a `SectorFrame`, which never changes, and which
// shares with the tick before every sector where nothing happened. A sector holds both its
// entities and how they came to be so. One such frame is therefore enough for a keyframe of any
// rectangle, and for the delta from any rectangle at the tick before to any other.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/streaming/published_frame.h"

namespace prowl {

inline constexpr std::uint32_t kNoEvent = UINT32_MAX;

/// What one frame says of one entity.
struct EntityDelta {
  std::optional<Cell> from;  ///< Where it was at the tick before, if it was in the world.
  std::uint32_t move_ticks = 0;
  std::uint32_t first_event = kNoEvent;
  bool left = false;  ///< With `entered`, its id was used again.
  bool entered = false;
  bool moved = false;
  bool decided = false;
  bool stopped = false;
  bool updated = false;
};

/// An entity that was in a sector at the tick before, and is not now.
struct Departure {
  EntityId id{};
  std::optional<Cell> to;  ///< If its id is still in the world.
  EntityDelta delta;
};

struct Sector {
  Rect bounds;
  Tick tick = 0;                       ///< The one that `deltas` and `departures` are of.
  std::vector<EntityState> residents;  ///< Those with a delta come first.
  std::vector<Cell> cells;             ///< Theirs, at the same indices, and quick to scan.
  std::vector<EntityDelta> deltas;     ///< At the same indices.
  std::vector<Departure> departures;
  Memo encoded;
};

/// How a map is cut into sectors.
class SectorLayout {
 public:
  explicit SectorLayout(const Rect& bounds);

  std::size_t count() const { return static_cast<std::size_t>(columns_) * rows_; }
  /// Of the sector that holds a cell of the map.
  std::uint32_t index_of(Cell cell) const {
    const auto [x, y] = cell - bounds_.origin;
    return ((y >> shift_) * columns_) + (x >> shift_);
  }
  Rect bounds_of(std::uint32_t index) const;

  /// Visits the index of each sector that meets `rect`, which is empty or within the map.
  template <class Visit>
  void for_each(const Rect& rect, Visit visit) const {
    if (rect.width == 0) return;
    const std::uint32_t first = index_of(rect.origin);
    const std::uint32_t across = index_of({rect.last().x, rect.origin.y}) - first;
    for (std::uint32_t row = first, last = index_of(rect.last()); row <= last; row += columns_) {
      for (std::uint32_t i = row; i <= row + across; ++i) visit(i);
    }
  }

 private:
  Rect bounds_;
  int shift_ = 4;
  int columns_ = 0;
  int rows_ = 0;
};

struct SectorFrame {
  FramePtr whole;
  SectorLayout layout;
  std::vector<std::shared_ptr<const Sector>> sectors;  ///< Null where nobody has been.
  /// For each event of `whole`, the index of the same entity's next, or `kNoEvent`.
  std::vector<std::uint32_t> next_event;
  std::shared_ptr<const Grid> grid;  ///< At the end of the tick.
};

/// The lists of a frame for one reader.
struct AreaLists {
  Frame own;
  std::vector<EntityId> out_of_area;
  /// Sectors that the reader sees whole in both ticks. It gets `lists_within` of each, too.
  std::vector<const Sector*> shared;
};

// These rectangles are empty or within the map.

/// Everyone in a rectangle, by id.
AreaLists keyframe_of(const SectorFrame& frame, const Rect& area);
/// For a reader that holds the entities that were in `before` at the tick before.
AreaLists delta_of(const SectorFrame& frame, const Rect& before, const Rect& after);
/// What the frame says of a sector's residents, but for those that came from another sector.
Frame lists_within(const SectorFrame& frame, const Sector& sector);

}  // namespace prowl
