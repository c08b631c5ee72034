#include "path/query/fewest_turns.h"

#include <queue>

namespace prowl {
namespace {

/// The best ways on from a cell.
struct Onward {
  static constexpr int kUnknown = INT32_MAX;

  int turns = kUnknown;
  Directions steps;
  std::optional<Cell> jump;  ///< The far end of a link. An end has itself.
};

CellNotes<Onward> count_turns(Ground& ground, const Frontier& frontier,
                              std::span<const Cell> ends) {
  CellNotes<Onward> onward(ground.grid().bounds());
  std::priority_queue<std::pair<Cost, Cell>> pending;
  for (const Cell end : ends) {
    onward[end] = {.turns = 0, .jump = end};
    pending.emplace(frontier.closed_cost(end), end);
  }
  while (!pending.empty()) {
    const Cost g = pending.top().first;
    const Cell cell = pending.top().second;
    pending.pop();
    const Onward after = onward[cell];
    const auto is_cheaper = [&](Cell previous) { return frontier.closed_cost(previous) < g; };
    if (g == 0) break;
    ground.for_each_step_into(cell, is_cheaper, [&](Cell previous, Cost cost, Direction direction) {
      if (frontier.closed_cost(previous) != g - cost) return;
      const bool by_link = direction == kByLink;
      const int turns = after.turns + (by_link || after.jump || after.steps.has(direction) ? 0 : 1);
      Onward& before = onward[previous];
      if (before.turns == Onward::kUnknown) pending.emplace(g - cost, previous);
      if (turns > before.turns) return;
      if (turns < before.turns) before = {.turns = turns};
      if (by_link) {
        before.jump = cell;
      } else {
        before.steps.add(direction);
      }
    });
  }
  return onward;
}

}  // namespace

Trail trail_of_fewest_turns(Ground& ground, const Frontier& frontier, Cell start,
                            std::span<const Cell> ends) {
  CellNotes<Onward> onward = count_turns(ground, frontier, ends);
  Trail trail = {{{start}}};
  for (Direction heading = 0;;) {
    const Onward& next = onward[trail.back().point.cell];
    if (next.jump == trail.back().point.cell) return trail;
    if (next.jump) {
      add_link(trail, ground, *next.jump);
    } else {
      if (!next.steps.has(heading)) heading = *next.steps;
      add_step(trail, ground, heading);
    }
  }
}

}  // namespace prowl
