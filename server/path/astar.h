// Best-first search from cell to cell, on any grid. Its three forms differ only in what a step
// costs and in how they estimate the rest.
#pragma once

#include <span>
#include <vector>

#include "grid/grid.h"
#include "path/frontier.h"
#include "path/query.h"

namespace prowl {

// Each gives every cell of the path to the first goal that it closes, or nothing if there is none.

/// Estimates by the distance over open ground of the grid's cheapest terrain: octile, Manhattan or
/// hexagonal, as the grid moves. That never overestimates, so the path is optimal.
std::vector<Cell> search_astar(const Grid& grid, Cell start, std::span<const Cell> goals,
                               Frontier& frontier, Trace* trace);

/// Estimates nothing.
std::vector<Cell> search_dijkstra(const Grid& grid, Cell start, std::span<const Cell> goals,
                                  Frontier& frontier, Trace* trace);

/// The textbook form: steps of 10 and 14, times the terrain's cost, and 10 times the Manhattan
/// distance, which can overestimate. The trace is in those units.
std::vector<Cell> search_classic(const Grid& grid, Cell start, std::span<const Cell> goals,
                                 Frontier& frontier, Trace* trace);

}  // namespace prowl
