#include "sim/tiles/step_order.h"

#include <numeric>

#include "sim/tiles/step_resolver.h"

namespace prowl {

void StepOrder::begin_move() {
  batches_.resize(batches_in(bodies_.count()));
  const int reach = bodies_.grid->topology().step_reach() * (bodies_.movers.largest_size() + 3);
  margin_ = (kTileSide / 2) - reach;
}

void StepOrder::enter(std::size_t index) {
  const Turn turn = board_.turns[index];
  const Cell local = bodies_.cell[index] - bodies_.grid->bounds().origin;
  const auto x = static_cast<std::size_t>(local.x / kTileSide);
  const auto y = static_cast<std::size_t>(local.y / kTileSide);
  const bool goes_last = turn.reaches_far || margin_ < 0;
  const std::size_t round =
      (turn.goes_early ? 0 : kColours + 1) + (goes_last ? kColours : (x % 2) + (2 * (y % 2)));
  const std::size_t queue =
      goes_last ? 0 : (x / 2 % kQueuesAcross) + (y / 2 % kQueuesAcross * kQueuesAcross);
  batches_[batch_of(index)].entries.push_back(
      {{static_cast<std::uint32_t>(index), pack(local)},
       static_cast<std::uint32_t>((round * kQueues) + queue)});
}

Rect StepOrder::area_for(Cell cell) const {
  const Cell origin = bodies_.grid->bounds().origin;
  const Cell local = cell - origin;
  const Cell corner = origin + Cell{local.x & -kTileSide, local.y & -kTileSide};
  return grown({corner, kTileSide, kTileSide}, margin_);
}

// Counts go two places up, so that filling the queues leaves each start in its own place.
void StepOrder::sort() {
  const std::span busy = bodies_.agenda.busy_batches();
  starts_ = {};
  for (const std::size_t batch : busy) {
    for (const Entry entry : batches_[batch].entries) ++starts_[entry.queue + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  sorted_.resize(starts_.back());
  for (const std::size_t batch : busy) {
    for (const Entry entry : batches_[batch].entries)
      sorted_[starts_[entry.queue + 1]++] = entry.body;
    batches_[batch].entries.clear();
  }
}

void StepOrder::run_queue(std::size_t queue, std::span<const MoveRequest> requests) {
  const bool is_alone = queue / kQueues % (kColours + 1) == kColours;
  const auto prefetch = [&](Body body) {
    board_.occupancy.prefetch(bodies_.grid->bounds().origin + unpack(body.cell));
    prefetch_memory(&bodies_.cell[body.index]);
    prefetch_memory(&bodies_.mover[body.index]);
    prefetch_memory(&bodies_.driver[body.index]);
    prefetch_memory(&bodies_.last_move[body.index]);
    prefetch_memory(&board_.turns[body.index]);
    prefetch_memory(&board_.choices[body.index]);
  };
  const std::span own(sorted_.data() + starts_[queue], sorted_.data() + starts_[queue + 1]);
  if (queue < kRounds * kQueues / 2)
    std::ranges::sort(own, [&](Body a, Body b) { return board_.outranks(a.index, b.index); });
  for_each_prefetched(own, prefetch, [&](Body body) {
    const std::uint32_t i = body.index;
    const Rect area = is_alone ? bodies_.grid->bounds() : area_for(bodies_.cell[i]);
    StepResolver(bodies_, board_, navigator_, requests, area, is_alone, disturbed_[queue % kQueues])
        .resolve(i);
  });
}

void StepOrder::resolve(std::span<const MoveRequest> requests, ParallelFor& parallel) {
  constexpr std::size_t kTurnsPerTask = 128;
  sort();
  for (std::size_t first = 0; first < kRounds * kQueues; first += kQueues) {
    const std::size_t turns = starts_[first + kQueues] - starts_[first];
    if (turns == 0) continue;
    for_each_index(parallel, kQueues, 1 + (kQueues * kTurnsPerTask / turns), [&](std::size_t k) {
      if (starts_[first + k] != starts_[first + k + 1]) run_queue(first + k, requests);
    });
  }
  for (std::vector<std::uint32_t>& some : disturbed_) {
    for (const std::uint32_t index : some) bodies_.agenda.join(index);
    some.clear();
  }
}

}  // namespace prowl
