#pragma once

#include <span>
#include <vector>

#include "path/route.h"

namespace prowl {

/// A cell of a path, and how the path came to it.
struct TrailCell {
  RoutePoint point;
  Cost cost = 0;  ///< From the start.
};

/// Every cell of a path, start first.
using Trail = std::vector<TrailCell>;

void add_step(Trail& trail, Ground& ground, Direction direction);
/// Goes on by the cheapest link that leads to `to`, of which there must be one.
void add_link(Trail& trail, Ground& ground, Cell to);

/// The cheapest way to visit these cells in turn. On a tie it walks and leaves the link.
Trail trail_through(Ground& ground, std::span<const Cell> cells);
Route route_of(const Trail& trail);

/// Sets a path's cells and links.
void write_route(const Route& route, Ground& ground, Output output, Path& path);

}  // namespace prowl
