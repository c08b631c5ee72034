#include "rpc/services/answers.h"

#include <cmath>

#include "path/pathfinder.h"
#include "rpc/codec/wire_paths.h"

namespace prowl {
namespace {

/// A path this short fits a reply, even if each step is a link.
constexpr std::size_t kFewCells = 1'000;

Result<ReachQuery> decode_reach(const v1::ReachQuery& message, const WorldView& world) {
  const Levels& levels = world.levels();
  if (!message.has_start()) return missing("start");
  const Cell start = PROWL_TRY(decode_in_grid(message.start(), levels).at("start"));
  std::vector<Avoid> avoid = PROWL_TRY(decode_avoid(message.avoid(), levels));
  return ReachQuery{start, if_set(message.has_max_cost(), message.max_cost()),
                    world.with_own_passes(decode_mover(message.mover())), std::move(avoid),
                    message.escape()};
}

Status find_reachable(Pathfinder& pathfinder, const WorldView& world, const v1::ReachQuery& query,
                      v1::ReachableArea& message) {
  const Grid& grid = *world.grid();
  const ReachableArea area =
      PROWL_TRY(pathfinder.reachable_area(grid, PROWL_TRY(decode_reach(query, world))));
  for (const ReachedCell& reached : area.cells) {
    append(reached.cell, grid.levels(), *message.mutable_cells());
    message.add_costs(to_steps(reached.cost));
  }
  message.set_truncated(area.truncated);
  return {};
}

Status draw_cell(Pathfinder& pathfinder, const WorldView& world, const v1::RandomCellQuery& query,
                 v1::FoundCell& message) {
  const Grid& grid = *world.grid();
  const ReachQuery within = PROWL_TRY(decode_reach(query.within(), world).at("within"));
  if (const auto drawn = PROWL_TRY(pathfinder.random_reachable(grid, within, query.seed()))) {
    encode(drawn->cell, grid.levels(), *message.mutable_cell());
    message.set_cost(to_steps(drawn->cost));
  }
  return {};
}

Status find_field(Pathfinder& pathfinder, const WorldView& world, const v1::FieldQuery& asked,
                  v1::Field& message) {
  FieldQuery query;
  query.goals = PROWL_TRY(decode_goals(asked.goals(), world));
  if (asked.has_window()) {
    query.window = PROWL_TRY(decode_in_grid(asked.window(), world.levels()).at("window"));
  } else if (!query.goals.empty()) {
    const Goal& first = query.goals.front();
    query.window = world.grid()->bounds_at(first.area.empty() ? first.cell : first.area[0].origin);
  }
  query.max_cost = if_set(asked.has_max_cost(), asked.max_cost());
  query.mover = world.with_own_passes(decode_mover(asked.mover()));
  query.avoid = PROWL_TRY(decode_avoid(asked.avoid(), world.levels()));
  const GoalField field = PROWL_TRY(pathfinder.field(*world.grid(), query));
  encode(query.window, world.levels(), *message.mutable_window());
  for (const Cost cost : field.costs) {
    message.add_costs(cost == kInfiniteCost ? HUGE_VAL : to_steps(cost));
  }
  encode(field.next, world.levels(), *message.mutable_next());
  return {};
}

Status find_nearest(Pathfinder& pathfinder, const Grid& grid, const v1::NearestOpenQuery& asked,
                    v1::FoundCell& message) {
  if (!asked.has_cell()) return missing("cell");
  NearestQuery query{{}, decode_mover(asked.mover())};
  query.cell = PROWL_TRY(decode_in_grid(asked.cell(), grid.levels()).at("cell"));
  query.avoid = PROWL_TRY(decode_avoid(asked.avoid(), grid.levels()));
  if (const auto cell = PROWL_TRY(pathfinder.nearest_open(grid, query))) {
    encode(*cell, grid.levels(), *message.mutable_cell());
  }
  return {};
}

Status check_sight(Pathfinder& pathfinder, const Grid& grid, const v1::LineOfSightQuery& query,
                   v1::GridResult& result) {
  if (!query.has_from()) return missing("from");
  if (!query.has_to()) return missing("to");
  const Cell from = PROWL_TRY(decode_in_grid(query.from(), grid.levels()).at("from"));
  const Cell to = PROWL_TRY(decode_in_grid(query.to(), grid.levels()).at("to"));
  result.set_line_of_sight(PROWL_TRY(pathfinder.sees(grid, from, to)));
  return {};
}

Status find_view(Pathfinder& pathfinder, const Grid& grid, const v1::FieldOfViewQuery& query,
                 v1::Cells& message) {
  if (!query.has_from()) return missing("from");
  const Cell from = PROWL_TRY(decode_in_grid(query.from(), grid.levels()).at("from"));
  encode(PROWL_TRY(pathfinder.view(grid, from, decode_range(query.range()))), grid.levels(),
         message);
  return {};
}

Status dispatch(Pathfinder& pathfinder, const WorldView& world, const v1::GridQuery& query,
                v1::GridResult& result) {
  using Kind = v1::GridQuery;
  const Grid& grid = *world.grid();
  switch (query.kind_case()) {
    case Kind::kReachable:
      return find_reachable(pathfinder, world, query.reachable(), *result.mutable_reachable());
    case Kind::kRandomCell:
      return draw_cell(pathfinder, world, query.random_cell(), *result.mutable_random_cell());
    case Kind::kField: return find_field(pathfinder, world, query.field(), *result.mutable_field());
    case Kind::kNearestOpen:
      return find_nearest(pathfinder, grid, query.nearest_open(), *result.mutable_nearest_open());
    case Kind::kLineOfSight: return check_sight(pathfinder, grid, query.line_of_sight(), result);
    case Kind::kFieldOfView:
      return find_view(pathfinder, grid, query.field_of_view(), *result.mutable_field_of_view());
    default: return invalid("the query is empty, or of a kind that this server does not know");
  }
}

}  // namespace

Status answer(const WorldView& world, SearchBudget& budget, const v1::PathQuery& query,
              v1::Path& message) {
  const PathQuery decoded = PROWL_TRY(decode_query(query, world));
  Path path;
  PROWL_TRY(budget.run(QueryKind::path, [&](Pathfinder& pathfinder) -> Status {
    path = PROWL_TRY(world.find_path(pathfinder, decoded));
    return {};
  }));
  encode(path, world.levels(), message);
  const bool is_small = path.cells.size() < kFewCells && !query.trace();
  if (is_small || message.ByteSizeLong() <= kMaxAnswerBytes) return {};
  return failure(
      Code::resource_exhausted,
      "the answer is past a reply's limit of 3 MiB; ask for turning points, and no trace");
}

void answer(const WorldView& world, SearchBudget& budget, const v1::PathQuery& query,
            v1::PathResult& result) {
  const Status status = answer(world, budget, query, *result.mutable_path());
  if (!status) encode(status.error(), *result.mutable_error());
}

void answer(const WorldView& world, SearchBudget& budget, const v1::GridQuery& query,
            v1::GridResult& result) {
  const Status status = budget.run(QueryKind::grid, [&](Pathfinder& pathfinder) {
    return dispatch(pathfinder, world, query, result);
  });
  if (!status) encode(status.error(), *result.mutable_error());
}

}  // namespace prowl
