#include "maps/tiled/outline.h"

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
std::vector<Vec2> points_of(const Object& object) {
  if (object.form == Form::polygon || object.form == Form::polyline) return object.points;
  if (object.form == Form::point || (object.size.x == 0 && object.size.y == 0)) return {Vec2{}};
  if (object.form == Form::ellipse) return rounded_box(object.size, object.size * 0.5);
  const double radius = std::min(object.size.x, object.size.y) / 2;
  if (object.form == Form::capsule) return rounded_box(object.size, {radius, radius});
  return box({}, object.size);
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

}  // namespace

Result<Outline> outline_of(const Object& object, const MapLayer& layer, const Layout& layout,
                           Effort& effort) {
  const bool is_round = object.form == Form::ellipse || object.form == Form::capsule;
  PROWL_TRY(effort.spend(is_round ? 1024 : 32 + (4 * std::ssize(object.points))));
  // On an isometric map, objects are measured along the map's axes, both in tile heights.
  const Shape shape = layout.topology().shape();
  const auto project = [&](Vec2 point) {
    return shape == Shape::isometric ? layout.from_flat(point * (1 / layout.tile().y)) : point;
  };
  const Vec2 position = project(object.position) + layer.offset;
  const Vec2 turn = unit_vector(object.rotation);
  const auto place = [&](Vec2 point) {
    return layout.to_flat(position + (turn * point.x) + (Vec2{-turn.y, turn.x} * point.y));
  };
  // A point on a border belongs to the cell that starts there, whatever the rounding.
  const auto cell_at = [&](Vec2 flat) { return layout.flat_cell_at(flat - (kNudge * 0.01)); };

  Outline outline;
  if (object.form != Form::tile) {
    for (const Vec2 point : points_of(object)) outline.points.push_back(place(project(point)));
    outline.closed = object.form != Form::polyline && outline.points.size() > 1;
    const Box around = box_around(outline.points);
    outline.cell = cell_at((around.low + around.high) * 0.5);
    if (object.form == Form::polygon || object.form == Form::polyline) {
      for (const Vec2 point : outline.points) outline.corners.push_back(cell_at(point));
    }
    return outline;
  }

  // A tile is an upright picture in every orientation, and stands on the cell at its foot.
  const Tileset* tileset = object.tile.tileset;
  Vec2 size = object.size;
  if (size.x == 0 || size.y == 0) size = tileset != nullptr ? tileset->tile_size : layout.tile();
  Vec2 anchor{shape == Shape::isometric ? 0.5 : 0, 1};
  if (tileset != nullptr) anchor = tileset->anchor.value_or(anchor);
  const Vec2 corner{-anchor.x * size.x, -anchor.y * size.y};
  const Vec2 foot =
      place(corner + Vec2{size.x / 2, size.y - (std::min(size.y, layout.tile().y) / 2)});
  outline.cell = cell_at(foot);
  outline.closed = shape == Shape::square;
  if (outline.closed) {
    for (const Vec2 point : box(corner, size)) outline.points.push_back(place(point));
  } else {
    outline.points = {foot};
  }
  return outline;
}

bool is_small(const Outline& outline) {
  const Box around = box_around(outline.points);
  return around.high.x - around.low.x <= 1 && around.high.y - around.low.y <= 1;
}

Result<std::vector<Rect>> cells_inside(const Outline& outline, const Model& model, Effort& effort) {
  const Layout& layout = model.layout;
  const Cell first = layout.as_lines(model.bounds.origin);
  const Cell last = layout.as_lines(model.bounds.last());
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

Result<std::vector<Edge>> edges_crossed(const Outline& outline, const Model& model,
                                        Effort& effort) {
  const Layout& layout = model.layout;
  const Topology& topology = layout.topology();
  const Box map{layout.flat_center(model.bounds.origin) - Vec2{1, 1},
                layout.flat_center(model.bounds.last()) + Vec2{1, 1}};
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
      if (std::exchange(previous, cell) == cell || !model.bounds.contains(cell)) continue;
      for (const Direction direction : topology.edges()) {
        const Cell other = topology.neighbor(cell, direction);
        if (model.bounds.contains(other) &&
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
