#include "sim/state/agenda.h"

namespace prowl {

void Agenda::add() {
  woken_.append(true);
  timed_.append();
  due_.append();
  alarms_.emplace_back();
  earliest_.resize(timed_.word_count(), kNever);
}

void Agenda::remove(std::size_t index) {
  wake(alarms_.size() - 1);
  for (IndexSet* set : {&woken_, &timed_, &due_}) set->swap_out(index);
  swap_out(alarms_, index);
  earliest_.resize(timed_.word_count());
}

std::uint64_t Agenda::ring(std::size_t place) {
  std::uint64_t rung = 0;
  std::uint32_t soonest = UINT32_MAX;  // less one, so that an alarm that rings is the latest
  for_each_bit(place, timed_.word(place), [&](std::size_t index) {
    const auto left = static_cast<std::int32_t>(alarms_[index] - static_cast<std::uint32_t>(now_));
    rung |= std::uint64_t{left <= 0} << (index % IndexSet::kWordBits);
    soonest = std::min(soonest, static_cast<std::uint32_t>(left) - 1);
  });
  earliest_[place] = now_ + 1 + soonest;
  return rung;
}

void Agenda::list_busy_batches() {
  busy_.clear();
  due_count_ = 0;
  for (std::size_t place = 0; place < due_.word_count(); ++place) {
    if (due_.word(place) == 0) continue;
    due_count_ += std::popcount(due_.word(place));
    const auto batch = static_cast<std::uint32_t>(place / kWordsPerBatch);
    if (busy_.empty() || busy_.back() != batch) busy_.push_back(batch);
  }
}

void Agenda::join(std::size_t index) {
  if (due_.has(index)) return;
  due_.add(index);
  ++due_count_;
  const auto batch = static_cast<std::uint32_t>(batch_of(index));
  const auto place = std::ranges::lower_bound(busy_, batch);
  if (place == busy_.end() || *place != batch) busy_.insert(place, batch);
}

std::span<const std::uint32_t> Agenda::list_due(std::size_t batch,
                                                std::span<std::uint32_t, kBatchSize> room) const {
  std::size_t count = 0;
  const std::size_t end = std::min(due_.word_count(), (batch + 1) * kWordsPerBatch);
  for (std::size_t place = batch * kWordsPerBatch; place < end; ++place) {
    for_each_bit(place, due_.word(place),
                 [&](std::size_t index) { room[count++] = static_cast<std::uint32_t>(index); });
  }
  return room.first(count);
}

}  // namespace prowl
