// Random queries, and the slow, obviously right answers to them.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <vector>

#include "path/pathfinder.h"
#include "support/plain_grid.h"
#include "support/property.h"
#include "support/random_grids.h"
#include "support/results.h"

namespace prowl {

/// Runs `check` on grids of every kind, with links, before and after an edit.
void for_all_grids(int cases,
                   const std::function<void(Random&, const Grid&, const PlainGrid&)>& check);

std::shared_ptr<const PathIndex> index_of(const Grid& grid, const Mover& mover = {},
                                          PathIndex::Kind best = PathIndex::Kind::hub_labels,
                                          std::size_t max_bytes = std::size_t{64} << 20U);
/// So few that an index still fits.
GridEdit few_walls(Random& random, const Grid& grid);

/// For the report of a failed property.
std::string describe(const PathQuery& query);

std::vector<Goal> random_goals(Random& random, const Grid& grid);
std::vector<Avoid> random_avoid(Random& random, const Grid& grid);
/// A cell that is open on `ground`, more often than not.
Cell random_start(Random& random, const PlainGrid& ground);

std::vector<Cell> cells_of(const Goal& goal);
/// The open cells of `ground` within range of a goal, and in sight of it if it and `heed_sight`
/// ask.
std::set<Cell> ends_of(const PlainGrid& plain, const PlainGrid& ground, const Goal& goal,
                       bool heed_sight = true);
/// The square of the straight-line distance, which is a whole number in every topology.
std::int64_t squared_gap(const PlainGrid& plain, Cell a, Cell b);

/// The least cost of a cell, and the fewest turns at that cost.
using Best = std::pair<Cost, int>;

/// Dijkstra's algorithm from the `starts`, which may be blocked. To count turns, it keeps each cell
/// once for each heading that it can be entered with.
std::map<Cell, Best> best_from(const PlainGrid& ground, const std::vector<Cell>& starts,
                               bool count_turns = false);

/// Tells steps in different directions apart. No step has a heading of (0,0).
Cell heading_of(const PlainGrid& plain, Cell from, Cell to);

}  // namespace prowl
