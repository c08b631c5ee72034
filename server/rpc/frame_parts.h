#pragma once

#include <optional>
#include <string>

#include "prowl/v1/frame.pb.h"
#include "rpc/wire_grid.h"
#include "runtime/hosted_world.h"

namespace prowl {

/// Cuts a frame into messages of about `kPartBytes`. It makes them one at a time, so a reader that
/// stalls holds one message and a share in the frame.
class FrameParts {
 public:
  FrameParts(Delivery delivery, std::string epoch, bool omit_grid);

  bool done() const { return done_; }
  Tick tick() const { return delivery_.frame->tick; }
  void next(v1::Frame& message);

 private:
  bool fill_lists(v1::Frame& message);

  Delivery delivery_;
  std::string epoch_;
  std::optional<GridParts> grid_;
  std::size_t edits_sent_ = 0;
  std::size_t left_sent_ = 0;
  std::size_t entered_sent_ = 0;
  std::size_t moves_sent_ = 0;
  std::size_t decisions_sent_ = 0;
  bool done_ = false;
};

}  // namespace prowl
