#include <algorithm>
#include <array>
#include <atomic>
#include <ctime>
#include <deque>
#include <future>
#include <latch>

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include "runtime/limits/process_memory.h"
#include "runtime/threads/executors.h"
#include "support/program.h"

namespace prowl {
namespace {

using namespace std::chrono_literals;

void work_for_a_slow_turn() {
  const auto used = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  };
  for (const auto until = used() + Strand::kSlowTurn; used() <= until;) {
  }
}

TEST(Fairness, AQuickStrandRunsWhileMoreSlowOnesThanThreadsAreAtWork) {
  constexpr int kSlowStrands = 5;
  std::latch were_slow(kSlowStrands);
  std::latch are_stuck(2);
  std::latch released(1);
  std::promise<void> quick_ran;
  Pool pool(2, {.has_slow_lane = true});
  std::deque<Strand> strands;
  std::atomic<int> stuck = 0;
  for (int i = 0; i < kSlowStrands; ++i) {
    Strand& strand = strands.emplace_back(pool);
    strand.post([&] {
      work_for_a_slow_turn();
      strand.set_alarm(TimePoint::clock::now(), [&] {
        if (++stuck <= 2) are_stuck.count_down();
        released.wait();
      });
      were_slow.count_down();
    });
  }
  are_stuck.wait();

  // Its loop gets no helper, and must not wait for one.
  Strand quick(pool);
  quick.post([&] {
    were_slow.wait();
    pool.run(100, 1, [](std::size_t, std::size_t) {});
    quick_ran.set_value();
  });
  EXPECT_EQ(quick_ran.get_future().wait_for(60s), std::future_status::ready);
  released.count_down();
  pool.join();
  EXPECT_EQ(stuck, kSlowStrands);
}

TEST(Fairness, StrandsThatAreAlwaysOverdueTakeTurns) {
  constexpr int kTurns = 50;
  std::string order;
  Pool pool(1);
  std::deque<Strand> strands;
  const std::function<void(int)> tick = [&](int which) {
    order.push_back(static_cast<char>('a' + which));
    if (std::ranges::count(order, order.back()) == kTurns) return;
    strands[which].set_alarm(TimePoint::clock::now() - 1s, [&, which] { tick(which); });
  };
  pool.post([&] {
    for (int i = 0; i < 3; ++i) strands.emplace_back(pool).post([&, i] { tick(i); });
  });
  pool.join();
  ASSERT_EQ(order.size(), 3U * kTurns);
  std::array<int, 3> turns{};
  for (const char strand : order) {
    ++turns[strand - 'a'];
    ASSERT_LE(std::ranges::max(turns) - std::ranges::min(turns), 2) << order;
  }
}

TEST(Fairness, EveryThreadOfANicePoolYieldsAndNoOtherDoes) {
  const auto niceness = [] { return getpriority(PRIO_PROCESS, gettid()); };
  const int own = niceness();
  std::latch all(3);
  Pool pool(3, {.niceness = 2});
  for (int i = 0; i < 3; ++i) {
    pool.post([&] {
      EXPECT_EQ(niceness(), std::min(own + 2, 19));
      all.arrive_and_wait();
    });
  }
  pool.join();
  EXPECT_EQ(niceness(), own);
}

TEST(ProcessMemory, TheLimitIsTheLeastOfAnyGroupAboveTheProcess) {
  const ScratchFolder root;
  for (const char* folder : {"proc/self", "sys/fs/cgroup/a/b", "sys/fs/cgroup/memory"}) {
    std::filesystem::create_directories(root.path(folder));
  }
  const std::size_t machine = usable_bytes(root.path(""));
  root.write("proc/self/cgroup", "4:memory:/not/mounted\n0::/a/b\n");
  root.write("sys/fs/cgroup/a/b/memory.max", "max\n");
  EXPECT_EQ(usable_bytes(root.path("")), machine);
  root.write("sys/fs/cgroup/a/memory.max", "5000\n");
  EXPECT_EQ(usable_bytes(root.path("")), 5'000U);
  root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "4000\n");
  EXPECT_EQ(usable_bytes(root.path("")), 4'000U);
}

}  // namespace
}  // namespace prowl
