// Turns the objects of a map, drawn in pixels, into cells and edges.
#pragma once

#include <vector>

#include "grid/spec.h"
#include "maps/import/effort.h"
#include "maps/tiled/model.h"

namespace prowl::tiled {

/// An object's shape, on the layout's flat plane.
struct Outline {
  std::vector<Vec2> points;  ///< At least one.
  bool closed = false;
  Cell middle;                ///< The cell in the middle of the box around it.
  Cell cell;                  ///< Where a tile stands, or else the middle.
  std::vector<Cell> corners;  ///< Under each point of a polygon or a polyline.
};

Result<Outline> outline_of(const Object& object, const MapLayer& layer, const Layout& layout,
                           Effort& effort);

/// The collision shapes of a tile object on an orthogonal map, where Tiled draws them. Unless they
/// are `scaled`, they keep their size, from the object's top left corner.
Result<std::vector<Outline>> hitbox_of(const Object& object, const MapLayer& layer,
                                       const Layout& layout, bool scaled, Effort& effort);

/// The size of a tile's picture.
Vec2 picture_size(TileRef tile, const Layout& layout);

/// Where the sides of a tile are, once it is flipped and then turned by `rotation` degrees.
Directions turned_sides(Directions sides, std::uint32_t flips, double rotation,
                        const Layout& layout);

/// The cells of `bounds` whose centres are inside a closed outline, without overlap.
Result<std::vector<Rect>> cells_inside(const Outline& outline, const Layout& layout,
                                       const Rect& bounds, Effort& effort);

/// The edges in `bounds` where a step from centre to centre would cross the outline. Some may
/// repeat.
Result<std::vector<Edge>> edges_crossed(const Outline& outline, const Layout& layout,
                                        const Rect& bounds, Effort& effort);

/// Whether an outline is no larger than a cell.
bool is_small(const Outline& outline);

}  // namespace prowl::tiled
