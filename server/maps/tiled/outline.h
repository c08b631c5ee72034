// Turns the objects of a map, drawn in pixels, into cells and edges.
#pragma once

#include <vector>

#include "grid/spec.h"
#include "maps/tiled/effort.h"
#include "maps/tiled/model.h"

namespace prowl::tiled {

/// An object's shape, on the layout's flat plane.
struct Outline {
  std::vector<Vec2> points;  ///< At least one.
  bool closed = false;
  Cell cell;                  ///< Where a point or a tile stands, or the middle of anything else.
  std::vector<Cell> corners;  ///< Under each point of a polygon or a polyline.
};

Result<Outline> outline_of(const Object& object, const MapLayer& layer, const Layout& layout,
                           Effort& effort);

/// The cells of the map whose centres are inside a closed outline, without overlap.
Result<std::vector<Rect>> cells_inside(const Outline& outline, const Model& model, Effort& effort);

/// The edges of the map where a step from centre to centre would cross the outline. Some may
/// repeat.
Result<std::vector<Edge>> edges_crossed(const Outline& outline, const Model& model, Effort& effort);

/// Whether an outline is no larger than a cell.
bool is_small(const Outline& outline);

}  // namespace prowl::tiled
