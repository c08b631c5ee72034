#pragma once

#include <cstdint>
#include <functional>

#include "base/result.h"

namespace prowl {

/// Counts the work of a query, and lets its owner stop it from inside any loop.
///
/// Work is counted in steps. A step is one expansion, or `kGlancesPerStep` of anything far cheaper,
/// such as a cell that a line of sight crosses. The count depends only on the grid and the query.
class SearchMeter {
 public:
  static constexpr std::int64_t kGlancesPerStep = 16;

  /// Hears how many steps have been taken. It gives how many more may be before it is asked again,
  /// or the error that ends the search.
  using Watch = std::function<Result<std::int64_t>(std::int64_t steps)>;

  /// Runs `search`, and asks `watch` first, meanwhile and last. An error unwinds the search, so
  /// that must hold nothing but scratch memory. Outside this call, nothing is ever stopped.
  Status run(const Watch& watch, const std::function<Status()>& search);

  void step(std::int64_t count = 1) { glance(count * kGlancesPerStep); }
  void glance(std::int64_t count = 1) {
    glances_ += count;
    if (glances_ > checkpoint_) [[unlikely]] {
      consult();
    }
  }

  /// Since the latest `run` began.
  std::int64_t steps() const { return (glances_ + kGlancesPerStep - 1) / kGlancesPerStep; }

 private:
  void consult();

  const Watch* watch_ = nullptr;
  std::int64_t glances_ = 0;
  std::int64_t checkpoint_ = INT64_MAX;
};

}  // namespace prowl
