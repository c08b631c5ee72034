#pragma once

#include <atomic>
#include <functional>
#include <optional>

#include "runtime/limits/capacity.h"

namespace prowl {

class Pathfinder;

/// What the queries of one call may spend, each and together. Its queries may run on any threads.
class SearchBudget {
 public:
  /// `is_cancelled` is asked before each query, and every few thousand steps of one.
  SearchBudget(Capacity& capacity, bool is_for_player, std::function<bool()> is_cancelled);

  /// Runs one query on the calling thread, with that thread's own scratch memory.
  Status run(QueryKind kind, const std::function<Status(Pathfinder&)>& query);

  /// Makes each query give up past so many steps, unreported, to be run again with a whole budget.
  void keep_brief(std::int64_t steps) { brief_steps_ = steps; }
  bool has_given_up() const { return has_given_up_; }

 private:
  Result<std::int64_t> allow(std::int64_t steps, std::int64_t new_steps);

  Capacity& capacity_;
  Limit per_query_ = Limit::query_work;
  std::function<bool()> is_cancelled_;
  std::atomic<std::size_t> spent_ = 0;
  std::optional<std::int64_t> brief_steps_;
  bool has_given_up_ = false;
};

}  // namespace prowl
