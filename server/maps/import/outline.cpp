#include "maps/import/outline.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "maps/map.h"

namespace prowl::tiled {
namespace {

/// Moves every outline a hair, so that one drawn through the centres of cells falls to one side.
constexpr Vec2 kNudge = {-1e-5, -1.618e-5};

/// The cosine and sine, by their series: libm's differ between machines, and a map must not.
Vec2 unit_vector(double degrees) {
  degrees = std::fmod(std::fmod(degrees, 360) + 360, 360);
  const double angle = std::fmod(degrees, 90) * std::numbers::pi / 180;
  Vec2 sum;
  Vec2 term{1, 0};
  for (int power = 1; power <= 22; ++power) {
    sum = sum + term;
    term = Vec2{-term.y, term.x} * (angle / power);
  }
  for (int quarter = 90; quarter <= degrees; quarter += 90) sum = {-sum.y, sum.x};
  return sum;
}

std::vector<Vec2> box(Vec2 corner, Vec2 size) {
  return {corner, corner + Vec2{size.x, 0}, corner + size, corner + Vec2{0, size.y}};
}

std::vector<Vec2> rounded_box(Vec2 size, Vec2 radius) {
  constexpr int kStepsPerQuarter = 16;
  const Vec2 straight = (size * 0.5) - radius;
  std::vector<Vec2> points;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec2 pivot = (size * 0.5) + Vec2{quarter % 3 == 0 ? straight.x : -straight.x,
                                           quarter < 2 ? straight.y : -straight.y};
    for (int step = 0; step <= kStepsPerQuarter; ++step) {
      const Vec2 unit = unit_vector((90.0 * quarter) + (90.0 * step / kStepsPerQuarter));
      points.push_back(pivot + Vec2{unit.x * radius.x, unit.y * radius.y});
    }
  }
  return points;
}

/// The points of anything but a tile, from its position and before it is turned.
std::vector<Vec2> points_of(const Figure& figure) {
  if (figure.form == Form::polygon || figure.form == Form::polyline) return figure.points;
  if (figure.form == Form::point || (figure.size.x == 0 && figure.size.y == 0)) return {Vec2{}};
  if (figure.form == Form::ellipse) return rounded_box(figure.size, figure.size * 0.5);
  const double radius = std::min(figure.size.x, figure.size.y) / 2;
  if (figure.form == Form::capsule) return rounded_box(figure.size, {radius, radius});
  return box({}, figure.size);
}

struct Box {
  Vec2 low;
  Vec2 high;
};

Box box_around(std::span<const Vec2> points) {
  Box result{points.front(), points.front()};
  for (const Vec2 point : points) {
    result.low = {std::min(result.low.x, point.x), std::min(result.low.y, point.y)};
    result.high = {std::max(result.high.x, point.x), std::max(result.high.y, point.y)};
  }
  return result;
}

bool is_left_of(Vec2 from, Vec2 to, Vec2 point) {
  return (to.x - from.x) * (point.y - from.y) < (to.y - from.y) * (point.x - from.x);
}

bool cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return is_left_of(a, b, c) != is_left_of(a, b, d) && is_left_of(c, d, a) != is_left_of(c, d, b);
}

/// The fractions of the way from `a` to `b` between which the segment is inside `area`.
std::pair<double, double> clip(Vec2 a, Vec2 b, const Box& area) {
  double enter = 0;
  double leave = 1;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const double run = b.*axis - a.*axis;
    if (run == 0) {
      if (a.*axis < area.low.*axis || a.*axis > area.high.*axis) return {1, 0};
      continue;
    }
    const double low = (area.low.*axis - a.*axis) / run;
    const double high = (area.high.*axis - a.*axis) / run;
    enter = std::max(enter, std::min(low, high));
    leave = std::min(leave, std::max(low, high));
  }
  return {enter, leave};
}

/// Where the sides of a polygon cut the level `y`, in order.
std::vector<double> cuts_at(std::span<const Vec2> points, double y) {
  std::vector<double> cuts;
  Vec2 a = points.back();
  for (const Vec2 b : points) {
    if ((a.y <= y) != (b.y <= y)) cuts.push_back(a.x + ((y - a.y) / (b.y - a.y) * (b.x - a.x)));
    a = b;
  }
  std::ranges::sort(cuts);
  return cuts;
}

Vec2 rotated(Vec2 point, Vec2 turn) { return (turn * point.x) + (Vec2{-turn.y, turn.x} * point.y); }

/// About the middle of a tile.
Vec2 flipped(Vec2 point, std::uint32_t flips) {
  if ((flips & kSwapsAxes) != 0) std::swap(point.x, point.y);
  return {(flips & kFlipsAcross) != 0 ? -point.x : point.x,
          (flips & kFlipsDown) != 0 ? -point.y : point.y};
}

/// A point on a border belongs to the cell that starts there, whatever the rounding.
Cell cell_under(Vec2 flat, const Layout& layout) {
  return layout.flat_cell_at(flat - (kNudge * 0.01));
}

Outline outline_through(std::vector<Vec2> points, Form form, const Layout& layout) {
  Outline outline{.points = std::move(points)};
  outline.closed = form != Form::polyline && outline.points.size() > 1;
  const Box around = box_around(outline.points);
  outline.cell = outline.middle = cell_under((around.low + around.high) * 0.5, layout);
  if (form == Form::polygon || form == Form::polyline) {
    for (const Vec2 point : outline.points) outline.corners.push_back(cell_under(point, layout));
  }
  return outline;
}

std::int64_t effort_of(const Figure& figure) {
  const bool is_round = figure.form == Form::ellipse || figure.form == Form::capsule;
  return is_round ? 1024 : 32 + (4 * std::ssize(figure.points));
}

/// Takes points from an object's own frame to the flat plane.
class ObjectFrame {
 public:
  ObjectFrame(const Object& object, const MapLayer& layer, const Layout& layout)
      : layout_(layout),
        position_(project(object.position) + layer.offset),
        turn_(unit_vector(object.rotation)) {}

  /// On an isometric map, objects are measured along the map's axes, both in tile heights.
  Vec2 project(Vec2 point) const {
    const bool is_isometric = layout_.topology().shape() == Shape::isometric;
    return is_isometric ? layout_.from_flat(point * (1 / layout_.tile().y)) : point;
  }

  Vec2 place(Vec2 point) const { return layout_.to_flat(position_ + rotated(point, turn_)); }

 private:
  const Layout& layout_;
  Vec2 position_;
  Vec2 turn_;
};

/// How the picture of a tile object is laid in the object's frame.
struct TilePicture {
  Vec2 own_size;
  Vec2 size;
  Vec2 scale;
  Vec2 corner;  ///< Top left, before it is flipped.
  std::uint32_t flips = 0;

  TilePicture(const Object& object, const Layout& layout, bool scaled)
      : own_size(picture_size(object.tile, layout)),
        size(object.size.x == 0 || object.size.y == 0 ? own_size : object.size),
        scale{size.x / own_size.x, size.y / own_size.y},
        flips(object.flips) {
    const Shape shape = layout.topology().shape();
    const Tileset* tileset = object.tile.tileset;
    Vec2 anchor{shape == Shape::isometric ? 0.5 : 0, 1};
    if (tileset != nullptr) anchor = tileset->anchor.value_or(anchor);
    anchor = object.anchor.value_or(anchor);
    corner = {-anchor.x * size.x, -anchor.y * size.y};
    if (tileset != nullptr && tileset->keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
    if (!scaled) {
      size = own_size;
      scale = {1, 1};
    }
    if (tileset != nullptr && shape == Shape::square) corner = corner + stretched(tileset->offset);
  }

  Vec2 stretched(Vec2 point) const { return {point.x * scale.x, point.y * scale.y}; }

  /// Takes a point in the pixels of the picture. With its axes swapped, a tile keeps its bottom
  /// left corner.
  Vec2 place(Vec2 point) const {
    const double swap = (flips & kSwapsAxes) != 0 ? (size.y - size.x) / 2 : 0;
    return corner + (size * 0.5) + Vec2{swap, swap} +
           flipped(stretched(point - (own_size * 0.5)), flips);
  }
};

}  // namespace

Vec2 picture_size(TileRef tile, const Layout& layout) {
  const auto is_usable = [](Vec2 size) { return size.x >= 1 && size.y >= 1; };
  if (tile.tile() != nullptr && is_usable(tile.tile()->size)) return tile.tile()->size;
  const bool is_known = tile.tileset != nullptr && is_usable(tile.tileset->tile_size);
  return is_known ? tile.tileset->tile_size : layout.tile();
}

Result<Outline> outline_of(const Object& object, const MapLayer& layer, const Layout& layout,
                           Effort& effort) {
  PROWL_TRY(effort.spend(effort_of(object)));
  const ObjectFrame frame(object, layer, layout);
  if (object.form != Form::tile) {
    std::vector<Vec2> points = points_of(object);
    for (Vec2& point : points) point = frame.place(frame.project(point));
    return outline_through(std::move(points), object.form, layout);
  }

  // A tile is an upright picture in every orientation, and stands on the cell at its foot.
  const TilePicture picture(object, layout, true);
  const Vec2 size = picture.size;
  const Vec2 foot = frame.place(picture.corner +
                                Vec2{size.x / 2, size.y - (std::min(size.y, layout.tile().y) / 2)});
  std::vector<Vec2> points = {foot};
  if (layout.topology().shape() == Shape::square) {
    points = box({}, picture.own_size);
    for (Vec2& point : points) point = frame.place(picture.place(point));
  }
  Outline outline = outline_through(std::move(points), Form::tile, layout);
  outline.cell = cell_under(foot, layout);
  return outline;
}

Result<std::vector<Outline>> hitbox_of(const Object& object, const MapLayer& layer,
                                       const Layout& layout, bool scaled, Effort& effort) {
  std::vector<Outline> outlines;
  const Tile* tile = object.tile.tile();
  if (tile == nullptr) return outlines;
  const ObjectFrame frame(object, layer, layout);
  const TilePicture picture(object, layout, scaled);
  for (const Figure& figure : tile->hitbox) {
    PROWL_TRY(effort.spend(4 * effort_of(figure)));
    const Vec2 turn = unit_vector(figure.rotation);
    std::vector<Vec2> points = points_of(figure);
    for (Vec2& point : points) {
      point = frame.place(picture.place(figure.position + rotated(point, turn)));
    }
    outlines.push_back(outline_through(std::move(points), figure.form, layout));
  }
  return outlines;
}

Directions turned_sides(Directions sides, std::uint32_t flips, double rotation,
                        const Layout& layout) {
  if (sides.empty() || (flips == 0 && rotation == 0)) return sides;
  const Topology& topology = layout.topology();
  if (topology.shape() == Shape::hex) {
    rotation += ((flips & kSwapsAxes) != 0 ? 60 : 0) + ((flips & kTurnsHexagon) != 0 ? 120 : 0);
    flips &= ~kSwapsAxes;
  }
  // On the screen, with the cell as wide as it is high.
  const auto way_of = [&](Direction side) {
    const Vec2 step = layout.center(topology.neighbor({}, side)) - layout.center({});
    const Vec2 way{step.x / layout.tile().x, step.y / layout.tile().y};
    return way * (1 / std::sqrt((way.x * way.x) + (way.y * way.y)));
  };
  Directions result;
  for (const Direction side : sides) {
    const Vec2 way = rotated(flipped(way_of(side), flips), unit_vector(rotation));
    std::pair<double, Direction> nearest(-1, side);
    for (const Direction other : topology.edges()) {
      const Vec2 its = way_of(other);
      nearest = std::max(nearest, {(way.x * its.x) + (way.y * its.y), other});
    }
    result.add(nearest.second);
  }
  return result;
}

bool is_small(const Outline& outline) {
  const Box around = box_around(outline.points);
  return around.high.x - around.low.x <= 1 && around.high.y - around.low.y <= 1;
}

Result<std::vector<Rect>> cells_inside(const Outline& outline, const Layout& layout,
                                       const Rect& bounds, Effort& effort) {
  const Cell first = layout.as_lines(bounds.origin);
  const Cell last = layout.as_lines(bounds.last());
  const Box around = box_around(outline.points);
  const std::int32_t top = std::max(first.y, floor_to_cell(around.low.y) - 1);
  const std::int32_t bottom = std::min(last.y, floor_to_cell(around.high.y));

  std::vector<Rect> runs;  // in lines, until the end
  for (std::int32_t line = top; outline.closed && line <= bottom; ++line) {
    const Vec2 start = layout.flat_center(layout.as_lines(Cell{0, line})) - kNudge;
    const std::vector<double> cuts = cuts_at(outline.points, start.y);
    PROWL_TRY(effort.spend(std::ssize(outline.points) + (16 * std::ssize(cuts))));
    for (std::size_t i = 0; i + 1 < cuts.size(); i += 2) {
      const std::int32_t from = std::max(first.x, floor_to_cell(cuts[i] - start.x) + 1);
      const std::int32_t to = std::min(last.x, floor_to_cell(cuts[i + 1] - start.x));
      if (from > to) continue;
      PROWL_TRY(effort.spend(to - from + 1));
      if (!runs.empty() && runs.back().origin.x == from &&
          runs.back().last() == Cell{to, line - 1}) {
        ++runs.back().height;
      } else {
        runs.push_back({{from, line}, to - from + 1, 1});
      }
    }
  }
  for (Rect& run : runs) {
    const Cell size = layout.as_lines(Cell{run.width, run.height});
    run = {layout.as_lines(run.origin), size.x, size.y};
  }
  return runs;
}

Result<std::vector<Edge>> edges_crossed(const Outline& outline, const Layout& layout,
                                        const Rect& bounds, Effort& effort) {
  const Topology& topology = layout.topology();
  const Box map{layout.flat_center(bounds.origin) - Vec2{1, 1},
                layout.flat_center(bounds.last()) + Vec2{1, 1}};
  std::vector<Edge> edges;
  const std::size_t count = outline.points.size();
  for (std::size_t i = 0; i + (outline.closed ? 0 : 1) < count; ++i) {
    const Vec2 a = outline.points[i] + kNudge;
    const Vec2 b = outline.points[(i + 1) % count] + kNudge;
    const auto [enter, leave] = clip(a, b, map);
    if (enter > leave) continue;
    // At a quarter of a cell a step, one sample falls in a cell beside every crossing.
    const double length = (std::abs(b.x - a.x) + std::abs(b.y - a.y)) * (leave - enter);
    const std::int32_t steps = floor_to_cell(4 * length) + 1;
    PROWL_TRY(effort.spend(std::int64_t{8} * steps));
    std::optional<Cell> previous;
    for (std::int32_t step = 0; step <= steps; ++step) {
      const Cell cell =
          layout.flat_cell_at(a + ((b - a) * (enter + ((leave - enter) * step / steps))));
      if (std::exchange(previous, cell) == cell || !bounds.contains(cell)) continue;
      for (const Direction direction : topology.edges()) {
        const Cell other = topology.neighbor(cell, direction);
        if (bounds.contains(other) &&
            cross(a, b, layout.flat_center(cell), layout.flat_center(other))) {
          edges.push_back({cell, other});
        }
      }
    }
    if (edges.size() > 2 * kMaxMapEdges) {
      return failure(Code::resource_exhausted, "the object is past the limit of {} edges",
                     kMaxMapEdges);
    }
  }
  return edges;
}

}  // namespace prowl::tiled
