#pragma once

#include <memory>
#include <mutex>
#include <set>

namespace prowl {

/// A stream that can be asked to send what it owes, and end.
class Drainable {
 public:
  virtual ~Drainable() = default;
  virtual void drain() = 0;
  /// Ends it if its caller may no longer have it.
  virtual void check_caller() {}
};

/// Owns the streams in progress, so that a server that is stopping can end them. Thread-safe.
class OpenStreams {
 public:
  void add(const std::shared_ptr<Drainable>& stream);
  void remove(const std::shared_ptr<Drainable>& stream);

  /// Drains every stream, and each one that is added later.
  void drain();
  /// Call it when the server's keys have changed.
  void check_callers();

 private:
  std::mutex mutex_;
  std::set<std::shared_ptr<Drainable>> streams_;
  bool draining_ = false;
};

}  // namespace prowl
