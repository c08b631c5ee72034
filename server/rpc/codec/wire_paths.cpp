#include "rpc/codec/wire_paths.h"

#include "base/text.h"

namespace prowl {
namespace {

void encode(const Trace& trace, const Levels& levels, v1::Trace& message) {
  for (const TraceEvent& event : trace.events) {
    v1::TraceEvent& added = *message.add_events();
    encode(event.cell, levels, *added.mutable_cell());
    encode(event.parent, levels, *added.mutable_parent());
    added.set_f(event.g + event.h);
    added.set_g(event.g);
    added.set_h(event.h);
    added.set_closed(event.closed);
  }
  message.set_truncated(trace.truncated);
}

Result<Goal> decode_goal(const v1::Goal& message, const WorldView& world) {
  Goal goal{.range = decode_range(message.range()), .line_of_sight = message.line_of_sight()};
  switch (message.target_case()) {
    case v1::Goal::kCell:
      goal.cell = PROWL_TRY(decode_in_grid(message.cell(), world.levels()));
      break;
    case v1::Goal::kRect:
      goal.area.push_back(PROWL_TRY(decode_in_grid(message.rect(), world.levels())));
      break;
    case v1::Goal::kEntityId:
      goal.cell = PROWL_TRY(world.cell_of(EntityId{message.entity_id()}));
      break;
    case v1::Goal::kPlace:
      for (const Place* place : PROWL_TRY(find_places(*world.places(), message.place()))) {
        goal.area.insert(goal.area.end(), place->area.begin(), place->area.end());
      }
      break;
    default: return invalid("give `cell`, `rect`, `place` or `entity_id`");
  }
  return goal;
}

Result<Threats> decode_flee(const v1::Flee& message, const WorldView& world) {
  Threats threats{{}, message.distance(), decode_mover(message.mover())};
  const auto decode_cell = [&](const v1::Cell& cell) {
    return decode_in_grid(cell, world.levels());
  };
  PROWL_TRY(decode_all(message.cells(), "cells", decode_cell, threats.cells));
  for (const std::uint64_t id : message.entity_ids()) {
    threats.cells.push_back(PROWL_TRY(world.cell_of(EntityId{id})));
  }
  return threats;
}

}  // namespace

void encode(const Path& path, const Levels& levels, v1::Path& message) {
  message.set_status(encode_enum<v1::PathStatus>(path.status));
  message.set_partial_reason(static_cast<v1::PartialReason>(path.partial_reason));
  message.set_cost(to_steps(path.cost));
  if (!path.cells.empty()) encode(path.cells, levels, *message.mutable_cells());
  message.set_goal_index(path.goal);
  message.set_algorithm(encode_enum<v1::Algorithm>(path.algorithm));
  message.set_optimal(path.optimal);
  message.set_expansions(path.expansions);
  if (!path.trace.events.empty()) encode(path.trace, levels, *message.mutable_trace());
  for (const LinkTaken& link : path.links) {
    v1::LinkTaken& added = *message.add_links();
    added.set_step(link.step);
    added.set_name(link.name);
  }
  message.set_truncated(path.truncated);
}

Result<PathQuery> decode_query(const v1::PathQuery& message, const WorldView& world) {
  if (!message.has_start()) return missing("start");
  PathQuery query;
  query.start = PROWL_TRY(decode_in_grid(message.start(), world.levels()).at("start"));
  query.goals = PROWL_TRY(decode_goals(message.goals(), world));
  query.algorithm =
      PROWL_TRY(decode_enum<Algorithm>(message.algorithm(), "algorithm")).value_or(query.algorithm);
  query.output = PROWL_TRY(decode_enum<Output>(message.output(), "output")).value_or(query.output);
  query.trace = message.trace();
  if (message.has_flee()) query.flee = PROWL_TRY(decode_flee(message.flee(), world).at("flee"));
  query.mover = world.with_own_passes(decode_mover(message.mover()));
  query.avoid = PROWL_TRY(decode_avoid(message.avoid(), world.levels()));
  query.partial = message.partial();
  query.escape = message.escape();
  query.fewest_turns = message.fewest_turns();
  query.max_cost = if_set(message.has_max_cost(), message.max_cost());
  query.max_expansions = if_set(message.has_max_expansions(), message.max_expansions());
  return query;
}

Result<std::vector<Goal>> decode_goals(const Repeated<v1::Goal>& messages, const WorldView& world) {
  PROWL_TRY(check_count(messages.size(), kMaxGoals).at("goals"));
  std::size_t rects = 0;
  const auto decode_within_limit = [&](const v1::Goal& message) -> Result<Goal> {
    Goal goal = PROWL_TRY(decode_goal(message, world));
    rects += goal.area.size();
    if (rects > kMaxGoalRects) return check_count(rects, kMaxGoalRects).error().at("rectangles");
    return goal;
  };
  std::vector<Goal> goals;
  PROWL_TRY(decode_all(messages, "goals", decode_within_limit, goals));
  return goals;
}

Result<std::vector<Avoid>> decode_avoid(const Repeated<v1::Avoid>& messages, const Levels& levels) {
  const auto decode_one = [&](const v1::Avoid& message) -> Result<Avoid> {
    const Rect area = PROWL_TRY(decode_in_grid(message.area(), levels));
    return Avoid{area, if_set(message.has_penalty(), message.penalty())};
  };
  std::vector<Avoid> avoid;
  PROWL_TRY(decode_all(messages, "avoid", decode_one, avoid));
  return avoid;
}

}  // namespace prowl
