#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/ids.h"
#include "sim/state/index_set.h"
#include "sim/state/loops.h"

namespace prowl {

/// Says which entities are due in a tick: those that were woken, and those whose alarm rings.
///
/// To run one that is not due must change nothing. So an agenda is no part of a world's state, it
/// is always safe to wake somebody, and a restored world starts with everybody awake.
class Agenda {
 public:
  static constexpr Tick kNever = UINT64_MAX;

  // Between ticks. Whoever gets a new index is woken.

  void add();
  void remove(std::size_t index);

  // These are safe from the thread that has the entity's batch.

  /// It is due when the agenda is next opened.
  void wake(std::size_t index) { woken_.add(index); }
  /// Each that is due sets its alarm anew, for a later tick.
  void set_alarm(std::size_t index, Tick tick) {
    constexpr Tick kLongest = Tick{1} << 30U;
    const bool is_soon = tick <= now_ + 1;
    woken_.word(index / IndexSet::kWordBits) |= std::uint64_t{is_soon} << (index % 64);
    timed_.set(index, !is_soon && tick != kNever);
    tick = std::min(tick, now_ + kLongest);
    alarms_[index] = static_cast<std::uint32_t>(tick);
    Tick& earliest = earliest_[index / IndexSet::kWordBits];
    earliest = std::min(earliest, is_soon ? kNever : tick);
  }

  /// Works out who is due. `others(place)` gives more of them, as a word of an `IndexSet`.
  template <class Others>
  void open(Tick now, ParallelFor& parallel, Others others) {
    constexpr std::size_t kWordsPerTask = 512;
    now_ = now;
    for_each_index(parallel, due_.word_count(), kWordsPerTask, [&](std::size_t place) {
      const std::uint64_t rung = earliest_[place] <= now ? ring(place) : 0;
      due_.word(place) = rung | std::exchange(woken_.word(place), 0) | others(place);
    });
    list_busy_batches();
  }
  /// Makes one more due in this tick.
  void join(std::size_t index);

  bool is_due(std::size_t index) const { return due_.has(index); }
  std::size_t due_count() const { return due_count_; }
  /// Those with somebody due, in order.
  std::span<const std::uint32_t> busy_batches() const { return busy_; }

  /// Calls `work(batch)` for each of them, in parallel if that is worth it.
  template <class Work>
  void for_each_batch(ParallelFor& parallel, Work work) const {
    constexpr std::size_t kDuePerTask = 256;
    const std::size_t grain = 1 + (busy_.size() * kDuePerTask / (due_count_ + 1));
    for_each_index(parallel, busy_.size(), grain, [&](std::size_t k) { work(busy_[k]); });
  }

  /// Calls `visit(index)` in order for those of a batch that are due, and `prefetch(index)` a
  /// little earlier.
  template <class Prefetch, class Visit>
  void for_each_due(std::size_t batch, Prefetch prefetch, Visit visit) const {
    std::array<std::uint32_t, kBatchSize> indices;
    for_each_prefetched(list_due(batch, indices), prefetch, visit);
  }

 private:
  static constexpr std::size_t kWordsPerBatch = kBatchSize / IndexSet::kWordBits;

  std::uint64_t ring(std::size_t place);
  void list_busy_batches();
  std::span<const std::uint32_t> list_due(std::size_t batch,
                                          std::span<std::uint32_t, kBatchSize> room) const;

  Tick now_ = 0;
  IndexSet woken_;
  IndexSet timed_;
  std::vector<std::uint32_t> alarms_;  // the low bits of a tick, for those that are timed
  std::vector<Tick> earliest_;         // no alarm in this word of `timed_` is earlier
  IndexSet due_;
  std::vector<std::uint32_t> busy_;
  std::size_t due_count_ = 0;
};

}  // namespace prowl
