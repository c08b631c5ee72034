#include "runtime/limits/search_budget.h"

#include <algorithm>
#include <new>

#include "path/pathfinder.h"

namespace prowl {
namespace {

/// Under a millisecond. A search this short is never refused for memory.
constexpr std::int64_t kStepsBetweenLooks = 4'096;
/// The nodes of a search this long are worth giving back.
constexpr std::int64_t kLongSearch = 1'000'000;

}  // namespace

SearchBudget::SearchBudget(Capacity& capacity, bool is_for_player,
                           std::function<bool()> is_cancelled)
    : capacity_(capacity), is_cancelled_(std::move(is_cancelled)) {
  if (is_for_player && capacity.of(Limit::player_query_work) < capacity.of(per_query_)) {
    per_query_ = Limit::player_query_work;
  }
}

Status SearchBudget::run(QueryKind kind, const std::function<Status(Pathfinder&)>& query) {
  thread_local Pathfinder pathfinder;
  const auto began = std::chrono::steady_clock::now();
  std::int64_t counted = 0;
  const auto watch = [&](std::int64_t steps) {
    return allow(steps, steps - std::exchange(counted, steps));
  };
  Status status;
  try {
    status = pathfinder.meter().run(watch, [&] { return query(pathfinder); });
    if (counted > kLongSearch || capacity_.is_memory_tight()) pathfinder = Pathfinder();
  } catch (const std::bad_alloc&) {
    pathfinder = Pathfinder();
    status = capacity_.refuse(Limit::memory, "the system has no memory for this search");
  }
  if (!has_given_up_)
    capacity_.monitor().note_query(kind, std::chrono::steady_clock::now() - began);
  return status;
}

Result<std::int64_t> SearchBudget::allow(std::int64_t steps, std::int64_t new_steps) {
  if (brief_steps_ && steps > *brief_steps_) {
    has_given_up_ = true;
    return Error{Code::cancelled};
  }
  if (new_steps > 0) capacity_.monitor().note_search_steps(new_steps);
  const std::size_t in_batch = spent_ += new_steps;
  const std::size_t query_limit = capacity_.of(per_query_);
  const std::size_t batch_limit = capacity_.of(Limit::batch_work);
  if (is_cancelled_()) return failure(Code::cancelled, "the call was cancelled");
  if (std::cmp_greater(steps, query_limit)) {
    return capacity_.refuse(per_query_,
                            fmt::format("the search is past the limit of {} steps", query_limit));
  }
  if (in_batch > batch_limit) {
    return capacity_.refuse(Limit::batch_work,
                            fmt::format("the batch is past the limit of {} steps", batch_limit));
  }
  if (steps > kStepsBetweenLooks) PROWL_TRY(capacity_.check_memory());
  const std::size_t left = std::min(query_limit - steps, batch_limit - in_batch);
  return std::min(brief_steps_.value_or(kStepsBetweenLooks), static_cast<std::int64_t>(left));
}

}  // namespace prowl
