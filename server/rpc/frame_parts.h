#pragma once

#include <memory>
#include <string>
#include <vector>

#include "prowl/v1/frame.pb.h"
#include "rpc/frame_pieces.h"
#include "rpc/rope.h"
#include "rpc/wire.h"
#include "runtime/delivery.h"

namespace prowl {

/// One reader's frame, as messages of about `kPartBytes`. What other readers get too is encoded by
/// the first and shared, so a reader that stalls holds one message and a share in those pieces.
class FrameParts {
 public:
  FrameParts(const Delivery& delivery, const std::string& epoch, bool omit_grid);
  /// For a frame that nobody else reads.
  FrameParts(const Frame& frame, const std::string& epoch);

  bool done() const { return done_; }
  /// Where the reader stands once it has every part.
  Cursor cursor() const;
  /// Appends the next part to a message, as the field of that number.
  void next(int field, Rope& message);

 private:
  void describe(const Frame& frame, const std::string& epoch, KeyframeReason reason);
  void add(const std::shared_ptr<const Pieces>& pieces);
  void add_window(const Window& window, bool is_keyframe);
  void add_player_window(const Window& window, bool is_keyframe);

  v1::Frame head_;
  std::shared_ptr<const LabelBook> book_;
  std::vector<bool> is_label_sent_;
  std::vector<std::shared_ptr<const Piece>> pieces_;
  std::size_t pieces_sent_ = 0;
  bool done_ = false;
};

}  // namespace prowl
