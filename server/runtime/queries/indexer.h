#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

#include "path/index/path_index.h"
#include "runtime/limits/capacity.h"
#include "runtime/threads/executors.h"

namespace prowl {

class WorldLayers;

/// Builds the path indexes of all worlds, one at a time, on a thread of the lowest priority, and
/// counts the memory of their layers and indexes. Thread-safe. It must outlive its worlds' calls.
class Indexer {
 public:
  /// On a map of no more cells than this, a search is as quick.
  static constexpr std::int64_t kSmallMap = std::int64_t{64} * 64;
  /// After it has built an index again, it rests so many times as long.
  static constexpr int kRestPerWork = 9;

  Indexer(const RuntimeOptions& options, Capacity& capacity);
  /// Stops the build in hand.
  ~Indexer();

  /// Of all the layers and indexes that are in use.
  std::size_t bytes() const { return *bytes_; }

 private:
  friend class WorldLayers;
  using IndexPtr = std::shared_ptr<const PathIndex>;

  /// The same, counted for as long as it lives.
  template <class T>
  std::shared_ptr<const T> counted(std::unique_ptr<T> made) {
    const std::size_t size = made->bytes();
    *bytes_ += size;
    return {made.release(), [total = bytes_, size](const T* unused) {
              *total -= size;
              delete unused;
            }};
  }
  /// Null if there is no room for so many more bytes.
  Reservation make_room(std::size_t more);

  IndexPtr find(const Grid& grid, const Mover& mover);
  /// Has a world's `attend` called on the thread, no sooner than then.
  void call_on(std::weak_ptr<WorldLayers> world, TimePoint when);
  void serve_next();
  /// Null if the server has no room for it, at first or later. One that is past its own budget
  /// holds nothing.
  IndexPtr build(const std::shared_ptr<const MoverLayer>& layer,
                 const std::weak_ptr<WorldLayers>& world);

  const RuntimeOptions options_;
  Capacity& capacity_;
  const std::shared_ptr<std::atomic<std::size_t>> bytes_ =
      std::make_shared<std::atomic<std::size_t>>();
  std::atomic<bool> is_stopping_ = false;

  std::mutex mutex_;
  std::multimap<const Grid*, std::weak_ptr<const PathIndex>>
      shared_;  // an index keeps its grid alive

  // The strand's own.
  std::multimap<TimePoint, std::weak_ptr<WorldLayers>> waiting_;
  TimePoint rested_;

  Pool thread_;
  Strand strand_;
};

}  // namespace prowl
