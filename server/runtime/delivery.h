#pragma once

#include <memory>
#include <optional>
#include <string>

#include "runtime/published_frame.h"

namespace prowl {

struct SectorFrame;

/// The last frame that a reader applied.
struct Cursor {
  std::string epoch;
  Tick tick = 0;
  std::optional<Rect> area;  ///< The cells that it covered, if not the whole world.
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
  Rect before;  ///< Of no use in a keyframe.
  Rect after;
  std::shared_ptr<const SharedGrid> map;  ///< In a keyframe only.
  bool is_for_player = false;
};

/// A reader's next frame. With a window, `reason` alone says whether to make a keyframe of it.
struct Delivery {
  FramePtr frame;
  KeyframeReason reason = KeyframeReason::none;
  std::optional<Window> window;

  /// For a reader of the whole world that expects a delta.
  static Delivery of(const FramePtr& frame) {
    return {frame, frame->is_keyframe() ? KeyframeReason::behind : KeyframeReason::none};
  }
};

}  // namespace prowl
