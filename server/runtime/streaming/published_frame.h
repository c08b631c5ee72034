#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "runtime/threads/memo.h"
#include "sim/state/frame.h"
#include "store/event_records.h"

namespace prowl {

/// When a tick ran, by the wall clock.
struct Timing {
  std::chrono::system_clock::time_point due;
  std::chrono::system_clock::time_point started;
  std::chrono::system_clock::time_point published;
};

/// A frame that has left its world, and that all its readers share.
struct PublishedFrame : Frame {
  explicit PublishedFrame(Frame frame) : Frame(std::move(frame)) {}

  /// About how much memory it takes, once it has been encoded too.
  std::size_t bytes() const;

  std::optional<Timing> timing;  ///< If the timer ran it.
  std::vector<Act> acts;         ///< In a keyframe, those under way.
  Memo encoded_grid;
  Memo encoded_acts;
  Memo encoded_lists;
  Memo encoded_edits;
  Memo encoded_labels;
};

using FramePtr = std::shared_ptr<const PublishedFrame>;

}  // namespace prowl
