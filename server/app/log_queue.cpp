#include "app/log_queue.h"

#include <cerrno>
#include <thread>

#include <poll.h>
#include <unistd.h>

namespace prowl {
namespace {

constexpr std::size_t kMaxQueuedLogBytes = std::size_t{256} << 10U;
constexpr std::chrono::seconds kFlushPatience{1};

bool write_to_standard_error(std::string_view text) {
  while (!text.empty()) {
    const ssize_t size = write(STDERR_FILENO, text.data(), text.size());
    if (size >= 0) {
      text.remove_prefix(size);
    } else if (errno == EAGAIN) {  // whoever started the process may have made it non-blocking
      pollfd output{STDERR_FILENO, POLLOUT};
      poll(&output, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

}  // namespace

LogQueue& LogQueue::instance() {
  static auto* const queue = new LogQueue;
  return *queue;
}

LogQueue::LogQueue() { std::thread(&LogQueue::keep_writing, this).detach(); }

void LogQueue::describe_gaps_with(DescribeGap describe) {
  const std::scoped_lock lock(mutex_);
  describe_gap_ = std::move(describe);
}

void LogQueue::push(std::string line) {
  const std::scoped_lock lock(mutex_);
  if (bytes_ >= kMaxQueuedLogBytes) {
    ++dropped_;
    ++entries_.back().dropped_after;
    return;
  }
  bytes_ += line.size();
  entries_.push_back({std::move(line)});
  pushed_.notify_one();
}

void LogQueue::flush() {
  std::unique_lock lock(mutex_);
  while (!entries_.empty()) {
    const std::uint64_t before = writes_;
    if (!written_.wait_for(lock, kFlushPatience, [&] { return writes_ != before; })) return;
  }
}

std::uint64_t LogQueue::dropped() const {
  const std::scoped_lock lock(mutex_);
  return dropped_;
}

void LogQueue::keep_writing() {
  std::unique_lock lock(mutex_);
  while (true) {
    pushed_.wait(lock, [this] { return !entries_.empty(); });
    Entry& first = entries_.front();  // which stays in its place as a deque grows
    lock.unlock();
    const bool is_written = write_to_standard_error(first.line);
    lock.lock();
    if (!is_written) ++dropped_;
    bytes_ -= first.line.size();
    if (first.dropped_after > 0 && describe_gap_) {
      first = {describe_gap_(first.dropped_after)};
      bytes_ += first.line.size();
    } else {
      entries_.pop_front();
    }
    ++writes_;
    written_.notify_all();
  }
}

}  // namespace prowl
