#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <string>

namespace prowl {

/// Lines on their way to standard error. A thread of its own writes them, so that a reader that
/// stalls holds up nobody else. Thread-safe.
class LogQueue {
 public:
  /// Makes the line that stands in for so many dropped ones.
  using DescribeGap = std::function<std::string(std::uint64_t lines)>;

  /// It is never destroyed, since its thread may be stuck in a write when the process exits.
  static LogQueue& instance();

  void describe_gaps_with(DescribeGap describe);

  /// Never waits. It drops the line if the queue is full.
  void push(std::string line);
  /// Waits until all is written, or until standard error has taken nothing for a second.
  void flush();

  /// The lines that found the queue full, or whose write failed.
  std::uint64_t dropped() const;

 private:
  struct Entry {
    std::string line;
    std::uint64_t dropped_after = 0;
  };

  LogQueue();
  void keep_writing();

  mutable std::mutex mutex_;
  std::condition_variable pushed_;
  std::condition_variable written_;
  std::deque<Entry> entries_;  // the first stays while it is written
  std::size_t bytes_ = 0;
  std::uint64_t writes_ = 0;
  std::uint64_t dropped_ = 0;
  DescribeGap describe_gap_;
};

}  // namespace prowl
