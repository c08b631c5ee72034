#include "runtime/threads/executors.h"

#include <algorithm>
#include <atomic>
#include <ctime>
#include <latch>
#include <optional>

#include <boost/asio/bind_executor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/thread_pool.hpp>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

namespace prowl {

namespace asio = boost::asio;

std::chrono::nanoseconds thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

namespace {

struct PoolLanes {
  PoolLanes(int threads, bool has_slow_lane) : quick(threads) {
    if (has_slow_lane) slow.emplace(threads);
  }

  /// Work in the slow lane may post to the quick one, so that must not end meanwhile.
  template <class Work>
  void post_slow(Work work) {
    if (!slow) return asio::post(quick, std::move(work));
    asio::post(*slow, [guard = asio::make_work_guard(quick), work = std::move(work)]() mutable {
      work();
    });
  }

  asio::thread_pool quick;
  std::optional<asio::thread_pool> slow;
};

/// Tells a slow strand by its turns. In one turn a strand runs all the tasks that were waiting.
class Pace {
 public:
  bool is_slow() const { return TimePoint::clock::now() < slow_until_.load(); }

  void begin_turn() {
    began_ = TimePoint::clock::now();
    used_before_ = thread_cpu_time();
  }

  void end_task() {
    const TimePoint now = TimePoint::clock::now();
    if (now - began_ >= Strand::kSlowTurn &&
        thread_cpu_time() - used_before_ >= Strand::kSlowTurn) {
      slow_until_ = now + Strand::kSlowFor;
    }
  }

 private:
  TimePoint began_ = TimePoint::max();
  std::chrono::nanoseconds used_before_{};
  std::atomic<TimePoint> slow_until_;
};

/// The executor beneath a strand: it sends each turn to the lane that suits the strand's pace.
struct LaneExecutor {
  PoolLanes* lanes;
  std::shared_ptr<Pace> pace;

  asio::execution_context& query(asio::execution::context_t /*property*/) const noexcept {
    return lanes->quick;
  }
  static constexpr asio::execution::blocking_t query(
      asio::execution::blocking_t /*property*/) noexcept {
    return asio::execution::blocking_t::never;
  }

  template <class Turn>
  void execute(Turn turn) const {
    if (!lanes->slow) return asio::post(lanes->quick, std::move(turn));
    auto paced = [strand = pace, turn = std::move(turn)]() mutable {
      strand->begin_turn();
      turn();
    };
    pace->is_slow() ? lanes->post_slow(std::move(paced))
                    : asio::post(lanes->quick, std::move(paced));
  }

  bool operator==(const LaneExecutor&) const noexcept = default;
};

}  // namespace

struct Pool::State {
  PoolLanes lanes;
  std::atomic<int> waiting_helpers = 0;
};

Pool::Pool(int threads, const PoolOptions& options)
    : threads_(threads), state_(new State{{threads, options.has_slow_lane}}) {
  if (options.niceness == 0 && options.name == nullptr) return;
  // On Linux each thread has a priority of its own. The latch gives each thread one of these tasks.
  const auto all = std::make_shared<std::latch>(threads);
  for (int i = 0; i < threads; ++i) {
    post([all, options] {
      setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, gettid()) + options.niceness);
      if (options.name != nullptr) pthread_setname_np(pthread_self(), options.name);
      all->arrive_and_wait();
    });
  }
}

Pool::~Pool() { join(); }

void Pool::post(Task task) { asio::post(state_->lanes.quick, std::move(task)); }

void Pool::post_through_lanes(Task task) {
  post([this, task = std::move(task)] { state_->lanes.post_slow(task); });
}

void Pool::join() {
  state_->lanes.quick.join();
  if (state_->lanes.slow) state_->lanes.slow->join();
}

void Pool::run(std::size_t count, std::size_t grain, const Body& body) {
  const std::size_t ranges = (count + grain - 1) / grain;
  if (ranges <= 1 || threads_ == 1) return body(0, count);

  // A helper that starts late finds no range left, and so never touches `body`.
  struct Tally {
    explicit Tally(std::size_t total) : done(static_cast<std::ptrdiff_t>(total)) {}
    std::atomic<std::size_t> next = 0;
    std::latch done;
  };
  const auto progress = std::make_shared<Tally>(ranges);
  const auto work = [progress, ranges, count, grain, &body] {
    for (std::size_t range = progress->next++; range < ranges; range = progress->next++) {
      body(range * grain, std::min(count, (range + 1) * grain));
      progress->done.count_down();
    }
  };
  // Helpers never take a thread from the quick strands, and do not pile up behind the slow ones.
  constexpr int kWaitingPerThread = 16;
  std::atomic<int>& waiting = state_->waiting_helpers;
  for (std::size_t i = 1; i < std::min<std::size_t>(ranges, threads_); ++i) {
    if (waiting >= kWaitingPerThread * threads_) break;
    ++waiting;
    state_->lanes.post_slow([work, &waiting] {
      --waiting;
      work();
    });
  }
  work();
  progress->done.wait();
}

struct Strand::State {
  explicit State(PoolLanes& lanes) : strand(LaneExecutor{&lanes, pace}), timer(lanes.quick) {}

  std::shared_ptr<Pace> pace = std::make_shared<Pace>();
  asio::strand<LaneExecutor> strand;
  asio::steady_timer timer;
  std::uint64_t alarm = 0;  // a timer that has already fired cannot be cancelled, only ignored
};

Strand::Strand(Pool& pool) : state_(std::make_shared<State>(pool.state_->lanes)) {}
Strand::~Strand() = default;

void Strand::post(Task task) {
  asio::post(state_->strand, [pace = state_->pace, task = std::move(task)] {
    task();
    pace->end_task();
  });
}

// Even an alarm that is overdue goes to the back of its lane, so strands that are behind take
// turns.
void Strand::set_alarm(TimePoint time, Task task) {
  state_->timer.expires_at(time);
  auto ring = [state = state_, alarm = ++state_->alarm,
               task = std::move(task)](const boost::system::error_code& error) {
    if (!error && alarm == state->alarm) task();
    state->pace->end_task();
  };
  state_->timer.async_wait(asio::bind_executor(state_->strand, std::move(ring)));
}

void Strand::cancel_alarm() {
  ++state_->alarm;
  state_->timer.cancel();
}

}  // namespace prowl
