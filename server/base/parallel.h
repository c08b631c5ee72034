#pragma once

#include <cstddef>
#include <functional>

namespace prowl {

/// Runs a loop on as many threads as its owner offers, so that the core needs none of its own.
class ParallelFor {
 public:
  using Body = std::function<void(std::size_t begin, std::size_t end)>;

  virtual ~ParallelFor() = default;

  /// Calls `body` on ranges that together cover 0 to `count` once, and returns when all are done.
  /// A range is worth sending to another thread if it has `grain` items.
  virtual void run(std::size_t count, std::size_t grain, const Body& body) = 0;
};

/// Runs the whole loop on the calling thread.
class SerialFor final : public ParallelFor {
 public:
  void run(std::size_t count, std::size_t /*grain*/, const Body& body) override { body(0, count); }
};

}  // namespace prowl
