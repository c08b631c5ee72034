// Each function answers on the calling thread, within the budget of its call.
#pragma once

#include "prowl/v1/grid_query.pb.h"
#include "prowl/v1/path.pb.h"
#include "rpc/access/gate.h"
#include "rpc/codec/wire.h"
#include "runtime/limits/search_budget.h"
#include "runtime/queries/world_view.h"

namespace prowl {

/// What the answers in one message may take. The rest of 4 MiB is for saying that it is full.
inline constexpr std::size_t kMaxAnswerBytes = std::size_t{3} << 20U;

Status answer(const WorldView& world, SearchBudget& budget, const v1::PathQuery& query,
              v1::Path& message);

/// For one query of a batch: gives its answer, or the error that fails it alone.
void answer(const WorldView& world, SearchBudget& budget, const v1::PathQuery& query,
            v1::PathResult& result);
void answer(const WorldView& world, SearchBudget& budget, const v1::GridQuery& query,
            v1::GridResult& result);

/// The same, within the caller's share of the server's time.
template <class Query, class Answer>
void answer_for(const Pass& pass, const WorldView& world, SearchBudget& budget, const Query& query,
                Answer& result) {
  const Status status = pass.metered([&]() -> Status {
    answer(world, budget, query, result);
    return {};
  });
  if (!status) encode(status.error(), *result.mutable_error());
}

}  // namespace prowl
