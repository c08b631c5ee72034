#pragma once

#include <vector>

#include "sim/state/bodies.h"

namespace prowl {

/// Those who are due for help in this tick.
class StalledList {
 public:
  explicit StalledList(const Bodies& bodies) : bodies_(bodies) {}

  void begin_move() { batches_.resize(batches_in(bodies_.count())); }
  /// From the thread that has its batch.
  void enter(std::size_t index) { batches_[batch_of(index)].stalled.push_back(index); }

  /// Calls `help(index)` for each, and empties the list. The first in line changes from tick to
  /// tick, in case the work runs out.
  template <class Help>
  void serve(Help help) {
    all_.clear();
    for (const std::size_t batch : bodies_.agenda.busy_batches()) {
      std::vector<std::uint32_t>& some = batches_[batch].stalled;
      all_.insert(all_.end(), some.begin(), some.end());
      some.clear();
    }
    const std::size_t first = scramble(bodies_.tick) >> 32U;
    for (std::size_t k = 0; k < all_.size(); ++k) help(all_[(first + k) % all_.size()]);
  }

 private:
  struct alignas(64) Batch {
    std::vector<std::uint32_t> stalled;
  };

  const Bodies& bodies_;
  std::vector<Batch> batches_;
  std::vector<std::uint32_t> all_;
};

}  // namespace prowl
