#include "runtime/rewind/rewinder.h"

#include <algorithm>
#include <limits>

namespace prowl {
namespace {

constexpr std::chrono::milliseconds kReplaySlice{5};

}  // namespace

void Rewinder::visit(Reel reel, Tick tick, IsCancelled is_cancelled, Reply<const World*> reply) {
  if (const Status kept = reel.check_has(tick); !kept) return reply(kept.error());
  auto cost = [reel, tick](const Replayer& replayer) { return replayer.ticks_to(reel, tick); };
  auto step = [reel = std::move(reel), tick, reply](Replayer& replayer) -> Result<bool> {
    if (!replayer.is_at(tick)) PROWL_TRY(replayer.step_toward(reel, tick));
    if (!replayer.is_at(tick)) return false;
    reply(&replayer.world());
    return true;
  };
  ask({std::move(is_cancelled), std::move(step), std::move(reply), std::move(cost)});
}

void Rewinder::list(Reel reel, EntityId id, TickRange ticks, IsCancelled is_cancelled,
                    Reply<Lane> reply) {
  if (ticks.last < ticks.first)
    return reply(invalid("to_tick: {} is before `from_tick`", ticks.last));
  ticks = {std::max(ticks.first, reel.ticks.first), std::min(ticks.last, reel.ticks.last)};
  if (ticks.first > reel.ticks.last) return reply(reel.check_has(ticks.first).error());
  if (const Status kept = reel.check_has(ticks.last); !kept) return reply(kept.error());
  ticks.first = std::min(ticks.first, ticks.last);
  auto step = [reel = std::move(reel), reader = LaneReader(id, ticks),
               reply](Replayer& replayer) mutable -> Result<bool> {
    if (!PROWL_TRY(reader.step(replayer, reel))) return false;
    reply(reader.take());
    return true;
  };
  ask({std::move(is_cancelled), std::move(step), std::move(reply)});
}

void Rewinder::ask(Question question) {
  std::unique_lock lock(mutex_);
  if (questions_.size() == kMaxWaiting) {
    lock.unlock();
    return question.fail(failure(Code::resource_exhausted,
                                 "{} calls are waiting for this world's past already; try again",
                                 kMaxWaiting));
  }
  questions_.push_back(std::move(question));
  if (questions_.size() > 1) return;
  if (replayer_ == nullptr) replayer_ = std::make_unique<Replayer>(pool_, capacity_, max_bytes_);
  pool_.post([self = shared_from_this()] { self->work(); });
}

std::list<Rewinder::Question>::iterator Rewinder::choose() {
  if (questions_.front().overtaken >= kMaxOvertaken) return questions_.begin();
  return std::ranges::min_element(questions_, {}, [this](const Question& question) {
    return question.cost ? question.cost(*replayer_) : std::numeric_limits<Tick>::max();
  });
}

void Rewinder::work() {
  std::unique_lock lock(mutex_);
  const auto next = choose();
  lock.unlock();
  const bool is_over = pursue(*next);

  Question answered;  // it may hold the last share in its world, so it goes after the lock
  lock.lock();
  bytes_ = replayer_->bytes();
  used_at_ = TimePoint::clock::now();
  if (is_over) {
    ++questions_.front().overtaken;
    answered = std::move(*next);
    questions_.erase(next);
  }
  if (!questions_.empty()) pool_.post([self = shared_from_this()] { self->work(); });
  lock.unlock();
}

bool Rewinder::pursue(const Question& question) {
  const TimePoint until = TimePoint::clock::now() + kReplaySlice;
  Result<bool> is_over = false;
  if (question.is_cancelled && question.is_cancelled()) is_over = Error{Code::cancelled};
  for (bool is_first = true; is_over && !*is_over; is_first = false) {
    if (!is_first && TimePoint::clock::now() >= until) return false;
    is_over = question.step(*replayer_);
  }
  if (!is_over) question.fail(is_over.error());
  return true;
}

std::size_t Rewinder::bytes() const {
  const std::scoped_lock lock(mutex_);
  return bytes_;
}

std::size_t Rewinder::shed(TimePoint::duration unused_for) {
  std::unique_ptr<Replayer> unused;  // freed outside the lock
  const std::scoped_lock lock(mutex_);
  if (!questions_.empty() || TimePoint::clock::now() - used_at_ < unused_for) return 0;
  unused.swap(replayer_);
  return std::exchange(bytes_, 0);
}

}  // namespace prowl
