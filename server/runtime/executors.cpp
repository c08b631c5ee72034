#include "runtime/executors.h"

#include <algorithm>
#include <atomic>
#include <latch>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/thread_pool.hpp>

namespace prowl {

namespace asio = boost::asio;

struct Pool::State {
  explicit State(int threads) : pool(threads) {}
  asio::thread_pool pool;
};

Pool::Pool(int threads) : threads_(threads), state_(std::make_unique<State>(threads)) {}
Pool::~Pool() { join(); }

void Pool::post(Task task) { asio::post(state_->pool, std::move(task)); }
void Pool::join() { state_->pool.join(); }

void Pool::run(std::size_t count, std::size_t grain, const Body& body) {
  const std::size_t ranges = (count + grain - 1) / grain;
  if (ranges <= 1 || threads_ == 1) return body(0, count);

  // A helper that starts late finds no range left, and so never touches `body`.
  struct Progress {
    explicit Progress(std::size_t total) : done(static_cast<std::ptrdiff_t>(total)) {}
    std::atomic<std::size_t> next = 0;
    std::latch done;
  };
  const auto progress = std::make_shared<Progress>(ranges);
  const auto work = [progress, ranges, count, grain, &body] {
    for (std::size_t range = progress->next++; range < ranges; range = progress->next++) {
      body(range * grain, std::min(count, (range + 1) * grain));
      progress->done.count_down();
    }
  };
  for (std::size_t i = 1; i < std::min<std::size_t>(ranges, threads_); ++i) post(work);
  work();
  progress->done.wait();
}

struct Strand::State {
  explicit State(asio::thread_pool& pool) : strand(make_strand(pool)), timer(strand) {}

  asio::strand<asio::thread_pool::executor_type> strand;
  asio::steady_timer timer;
  std::uint64_t alarm = 0;  // a timer that has already fired cannot be cancelled, only ignored
};

Strand::Strand(Pool& pool) : state_(std::make_shared<State>(pool.state_->pool)) {}
Strand::~Strand() = default;

void Strand::post(Task task) { asio::post(state_->strand, std::move(task)); }

void Strand::set_alarm(TimePoint time, Task task) {
  state_->timer.expires_at(time);
  state_->timer.async_wait([state = state_, alarm = ++state_->alarm,
                            task = std::move(task)](const boost::system::error_code& error) {
    if (!error && alarm == state->alarm) task();
  });
}

void Strand::cancel_alarm() {
  ++state_->alarm;
  state_->timer.cancel();
}

}  // namespace prowl
