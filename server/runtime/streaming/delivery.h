#pragma once

#include <memory>
#include <optional>
#include <string>

#include "runtime/interest/seen_cells.h"
#include "runtime/streaming/published_frame.h"

namespace prowl {

struct SectorFrame;

/// The last frame that a reader applied.
struct Cursor {
  std::string epoch;
  Tick tick = 0;
  std::optional<Rect> area;  ///< The cells that it covered, if not the whole world.
  bool is_resumed = false;   ///< Whether an earlier subscription got that frame.
};

enum class KeyframeReason : std::uint8_t { none, initial, behind, new_epoch, new_scope };

/// One revision of a grid, for the keyframes of every tick that has it.
struct SharedGrid {
  std::shared_ptr<const Grid> grid;
  Memo encoded;
};

/// What a reader with an area sees of a frame.
struct Window {
  std::shared_ptr<const SectorFrame> sectors;
  Rect before;
  Rect after;
  std::shared_ptr<const SharedGrid> map;  ///< In a keyframe only.
  std::vector<Act> acts;                  ///< Likewise: those of the entities in `after`.
  std::optional<Around> around;           ///< If the area goes with an entity.

  // These are for a player, and the first two only for a delta.
  std::shared_ptr<const SectorFrame> earlier;  ///< Of the tick before.
  SeenCells seen_before;
  SeenCells seen_after;

  bool is_for_player() const { return around && around->sight; }
};

struct TickRange {
  Tick first = 0;
  Tick last = 0;
};

/// The grid as it was until an edit changed what some player could see.
struct PastGrid {
  Tick replaced_at = 0;
  std::shared_ptr<const Grid> grid;
  std::size_t bytes = 0;  ///< Roughly what keeping it takes.
};

/// The events of the ticks that a keyframe makes its reader skip.
struct Recap {
  std::optional<TickRange> lost;
  std::vector<EventPagePtr> pages;  ///< Of the ticks after those, for the whole world.
  AreaTrail trail;                  ///< Of the entity that the reader's area goes with.
  std::vector<PastGrid> grids;      ///< Oldest first, for a reader that needs lines of sight.
};

/// A reader's next frame. With a window, `reason` alone says whether to make a keyframe of it.
struct Delivery {
  FramePtr frame;
  KeyframeReason reason = KeyframeReason::none;
  std::optional<Window> window;
  Recap recap;

  /// For a reader of the whole world that expects a delta.
  static Delivery of(const FramePtr& frame) {
    return {frame, frame->is_keyframe() ? KeyframeReason::behind : KeyframeReason::none};
  }
};

}  // namespace prowl
