#pragma once

#include <span>
#include <vector>

#include "path/ground.h"
#include "path/query.h"

namespace prowl {

/// A cell of a path, and how the path came to it.
struct TrailCell {
  Cell cell;
  Cost cost = 0;  ///< From the start.
  const LinkStep* link = nullptr;
};

/// Every cell of a path, start first.
using Trail = std::vector<TrailCell>;

void add_step(Trail& trail, QueryGround& ground, Direction direction);
/// Goes on by the cheapest link that leads to `to`, of which there must be one.
void add_link(Trail& trail, QueryGround& ground, Cell to);

/// The cheapest way to visit these cells in turn. On a tie it walks and leaves the link.
Trail trail_through(QueryGround& ground, std::span<const Cell> cells);

/// Sets a path's cost, cells and links.
void write_trail(const Trail& trail, QueryGround& ground, Output output, Path& path);

}  // namespace prowl
