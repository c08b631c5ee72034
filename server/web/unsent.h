#pragma once

#include <chrono>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <utility>

namespace prowl {

/// The large messages that streams are waiting to get into their sockets. Past a budget, the
/// connections that have kept one waiting for a second are closed. Thread-safe, and it must outlive
/// its entries.
class Unsent {
 public:
  /// Counts a message for as long as the result is held. `close` is called at most once, on any
  /// thread.
  std::shared_ptr<void> add(std::size_t bytes, std::size_t budget, std::function<void()> close) {
    const auto now = std::chrono::steady_clock::now();
    const std::scoped_lock lock(mutex_);
    for (Message& message : messages_) {
      if (bytes_ <= budget || now - message.since < std::chrono::seconds(1)) break;
      if (message.bytes > 0) message.close();
      bytes_ -= std::exchange(message.bytes, 0);
    }
    bytes_ += bytes;
    const auto place = messages_.insert(messages_.end(), {bytes, now, std::move(close)});
    return {&*place, [this, place](const Message* message) {
              const std::scoped_lock sent(mutex_);
              bytes_ -= message->bytes;
              messages_.erase(place);
            }};
  }

 private:
  struct Message {
    std::size_t bytes = 0;
    std::chrono::steady_clock::time_point since;
    std::function<void()> close;
  };

  std::mutex mutex_;
  std::list<Message> messages_;  // oldest first
  std::size_t bytes_ = 0;
};

}  // namespace prowl
