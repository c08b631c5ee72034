#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "prowl/v1/frame.pb.h"
#include "rpc/codec/frame_pieces.h"
#include "rpc/codec/rope.h"
#include "rpc/codec/wire.h"
#include "runtime/limits/held_frames.h"
#include "runtime/streaming/delivery.h"
#include "runtime/streaming/recap_reader.h"

namespace prowl {

/// One reader's frame, as messages of about `kPartBytes`. What other readers get too is encoded by
/// the first and shared, so a reader that stalls holds one message and a share in those pieces.
/// The events that a keyframe makes up for come last, and are encoded as their parts are asked for.
class FrameParts {
 public:
  FrameParts(const Delivery& delivery, const std::string& epoch, Levels levels, bool omit_grid);
  /// For a frame that nobody else reads.
  FrameParts(const Frame& frame, const std::string& epoch, Levels levels);

  bool done() const { return done_; }
  /// What it keeps alive before its first part, if that is enough to count. Otherwise nothing.
  std::vector<HeldFrames::Block> blocks() const;
  /// Where the reader stands once it has every part.
  Cursor cursor() const;
  /// Appends the next part to a message, as the field of that number.
  void next(int field, Rope& message, std::size_t part_bytes = kPartBytes);

 private:
  void describe(const Frame& frame, const std::string& epoch, KeyframeReason reason);
  void add(const std::shared_ptr<const Pieces>& pieces);
  void add_window(const Window& window, bool is_keyframe);
  std::vector<EntityId> add_player_window(const Window& window, bool is_keyframe);
  bool has_piece(std::size_t& unpacked);

  Levels levels_;
  v1::Frame head_;
  std::shared_ptr<const LabelBook> book_;
  std::vector<bool> is_label_sent_;
  std::deque<std::shared_ptr<const Piece>> pieces_;  // that are yet to be sent
  std::optional<RecapReader> recap_;
  bool done_ = false;
};

}  // namespace prowl
