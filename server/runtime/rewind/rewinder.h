#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "runtime/host/command.h"
#include "runtime/rewind/lane.h"
#include "runtime/rewind/replayer.h"
#include "runtime/threads/executors.h"

namespace prowl {

/// Whether the caller has given up. An empty one never does.
using IsCancelled = std::function<bool()>;

/// Answers questions about one world's past, on a pool that is not the world's. It takes a thread
/// for only a moment at a time, so a long replay holds up no query. Thread-safe.
///
/// The visit with the fewest ticks to replay goes first, and lists go last, even if they have
/// begun.
///
/// Replies are called on that pool, or at once if the question is refused.
class Rewinder : public std::enable_shared_from_this<Rewinder> {
 public:
  static constexpr std::size_t kMaxWaiting = 32;
  /// The oldest question lets so many others go first, so that it is not put off for ever.
  static constexpr int kMaxOvertaken = 8;
  /// Its copy of the world lasts this long after the last question.
  static constexpr std::chrono::seconds kLifetime{60};

  Rewinder(Pool& pool, Capacity& capacity, std::size_t max_bytes)
      : pool_(pool), capacity_(capacity), max_bytes_(max_bytes) {}

  /// The world is as it stood at the end of the tick, until the reply returns.
  void visit(Reel reel, Tick tick, IsCancelled is_cancelled, Reply<const World*> reply);
  /// Of those of these ticks that the reel has.
  void list(Reel reel, EntityId id, TickRange ticks, IsCancelled is_cancelled, Reply<Lane> reply);

  std::size_t bytes() const;
  /// Drops its copy of the world if nobody has asked for so long, and gives how many bytes that
  /// was.
  std::size_t shed(TimePoint::duration unused_for = {});

 private:
  struct Question {
    IsCancelled is_cancelled;
    /// Does a little of the work, and says whether it has replied.
    std::function<Result<bool>(Replayer&)> step;
    std::function<void(const Error&)> fail;
    /// How many ticks it needs replayed. A list has none of this.
    std::function<Tick(const Replayer&)> cost;
    int overtaken = 0;
  };

  void ask(Question question);
  std::list<Question>::iterator choose();
  void work();
  bool pursue(const Question& question);

  Pool& pool_;
  Capacity& capacity_;
  const std::size_t max_bytes_;

  mutable std::mutex mutex_;
  std::list<Question> questions_;       // while there is one, a task is working on one of them,
  std::unique_ptr<Replayer> replayer_;  // and has this to itself
  std::size_t bytes_ = 0;
  TimePoint used_at_;
};

}  // namespace prowl
