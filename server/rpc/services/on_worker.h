#pragma once

#include "rpc/calls/calls.h"
#include "runtime/runtime.h"

namespace prowl {

/// Queues `work` for a query thread, unless the queue is full, and finishes the call with its
/// status. The work of a call that has been cancelled by then is never begun.
template <class Work>
Status finish_on_worker(Runtime& runtime, const Call& call, const Work& work) {
  Reservation turn = PROWL_TRY(runtime.capacity().admit_query());
  runtime.queries().post([call, work, turn = std::move(turn)]() mutable {
    const Status status = call.is_cancelled() ? Status(Error{Code::cancelled}) : work();
    turn.reset();
    call.finish(status);
  });
  return {};
}

/// The same for work that either fails or sees to it that the call is finished.
template <class Work>
Status start_on_worker(Runtime& runtime, const Call& call, const Work& work) {
  Reservation turn = PROWL_TRY(runtime.capacity().admit_query());
  runtime.queries().post([call, work, turn = std::move(turn)] {
    call.start([&] { return call.is_cancelled() ? Status(Error{Code::cancelled}) : work(); });
  });
  return {};
}

}  // namespace prowl
