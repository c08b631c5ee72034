#pragma once

#include <chrono>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/threads/executors.h"

namespace prowl {

/// Counts the memory that readers keep alive by being part of the way through a large frame, and
/// cuts off those that have stalled when it passes a budget. Thread-safe, and it must outlive its
/// holds.
class HeldFrames {
 public:
  /// A reader that has taken no message for this long has stalled.
  static constexpr std::chrono::seconds kPatience{1};

  /// Bytes that count once, however many readers hold them.
  struct Block {
    const void* address = nullptr;
    std::size_t bytes = 0;
  };
  /// One reader's claim on its blocks, for as long as a copy lives.
  using Hold = std::shared_ptr<void>;

  explicit HeldFrames(std::size_t budget) : budget_(budget) {}

  /// `cut_off` must be brief, and see to it that the hold is dropped. It is called at most once,
  /// on any thread; without one the reader is never cut off. A null result means that the others
  /// leave no room.
  Hold hold(std::vector<Block> blocks, Task cut_off, TimePoint now);
  /// Notes that the reader has taken a message.
  void note_progress(const Hold& hold, TimePoint now);
  /// Cuts off every reader that has stalled, whatever the budget. Gives the bytes that this frees.
  std::size_t cut_off_stalled(TimePoint now);
  std::size_t bytes() const;

 private:
  struct Reader {
    std::vector<Block> blocks;
    Task cut_off;
    TimePoint active_at;
  };

  struct Count {
    std::size_t holders = 0;
    std::size_t bytes = 0;  // as first told, since a block that was sent may lose its address
  };

  void cut_down_to(std::size_t most, TimePoint now);
  void release(Reader& reader);

  const std::size_t budget_;
  mutable std::mutex mutex_;
  std::list<Reader> readers_;
  std::map<const void*, Count> counts_;
  std::size_t bytes_ = 0;
};

}  // namespace prowl
