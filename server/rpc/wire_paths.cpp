#include "rpc/wire_paths.h"

namespace prowl {
namespace {

void encode(const Trace& trace, v1::Trace& message) {
  for (const TraceEvent& event : trace.events) {
    v1::TraceEvent& added = *message.add_events();
    encode(event.cell, *added.mutable_cell());
    encode(event.parent, *added.mutable_parent());
    added.set_f(event.g + event.h);
    added.set_g(event.g);
    added.set_h(event.h);
    added.set_closed(event.closed);
  }
  message.set_truncated(trace.truncated);
}

Result<Goal> decode_goal(const v1::Goal& message) {
  if (!message.has_cell()) return missing("cell");
  return Goal{decode(message.cell())};
}

}  // namespace

void encode(const Path& path, v1::Path& message) {
  message.set_status(encode_enum<v1::PathStatus>(path.status));
  message.set_partial_reason(static_cast<v1::PartialReason>(path.partial_reason));
  message.set_cost(to_steps(path.cost));
  if (!path.cells.empty()) encode(path.cells, *message.mutable_cells());
  message.set_goal_index(path.goal);
  message.set_algorithm(encode_enum<v1::Algorithm>(path.algorithm));
  message.set_optimal(path.optimal);
  message.set_expansions(path.expansions);
  if (!path.trace.events.empty()) encode(path.trace, *message.mutable_trace());
}

Result<PathQuery> decode_query(const v1::PathQuery& message) {
  if (!message.has_start()) return missing("start");
  PathQuery query;
  query.start = decode(message.start());
  PROWL_TRY(decode_all(message.goals(), "goals", decode_goal, query.goals));
  query.algorithm =
      PROWL_TRY(decode_enum<Algorithm>(message.algorithm(), "algorithm")).value_or(query.algorithm);
  query.output = PROWL_TRY(decode_enum<Output>(message.output(), "output")).value_or(query.output);
  query.trace = message.trace();
  return query;
}

}  // namespace prowl
