#include "maps/picture.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "base/text.h"
#include "maps/canvas.h"
#include "maps/closed_edges.h"

namespace prowl {
namespace {

constexpr Color kPaper{255, 255, 255};
constexpr Color kInk{30, 34, 44};
constexpr Color kFloorColor{240, 236, 224};
constexpr Color kDearColor{140, 98, 48};
constexpr Color kCheapColor{176, 216, 170};
constexpr Color kWallColor{66, 73, 88};
constexpr Color kWaterColor{112, 170, 222};
constexpr Color kObstacleColor{150, 157, 170};
constexpr Color kCoverColor{84, 140, 92};
constexpr Color kOneWayColor{14, 132, 140};
constexpr Color kPlaceColor{142, 84, 200};
constexpr Color kRouteColor{244, 124, 20};
constexpr Color kStartColor{34, 160, 76};
constexpr Color kEndColor{214, 44, 52};

constexpr double kMargin = 12;
constexpr double kLargestCell = 40;
/// In pixels. Smaller cells get no outlines or arrows, which would hide them.
constexpr double kDetailedCell = 7;

Color color_of(const Terrain& terrain) {
  if (terrain.blocks_movement && terrain.blocks_sight) return kWallColor;
  const bool is_water = lower_case(terrain.name).find("water") != std::string::npos;
  if (terrain.blocks_movement) return is_water ? kWaterColor : kObstacleColor;
  Color color = terrain.cost < 1 ? mix(kFloorColor, kCheapColor, std::sqrt(1 - terrain.cost))
                                 : mix(kFloorColor, kDearColor, 1 - (4 / (terrain.cost + 3)));
  if (is_water) color = mix(color, kWaterColor, 0.5);
  return terrain.blocks_sight ? mix(color, kCoverColor, 0.6) : color;
}

/// Cells about `size` pixels across: squares, diamonds twice as wide as high, or regular hexagons.
Layout layout_for(const Topology& topology, double size) {
  if (topology.shape() == Shape::square) return {topology, {size, size}, 0};
  if (topology.shape() != Shape::hex) return {topology, {2 * size, size}, 0};
  const double side = size / std::numbers::sqrt3;
  return {topology, topology.shifts_columns() ? Vec2{2 * side, size} : Vec2{size, 2 * side}, side};
}

/// Where a grid is in the picture.
struct Frame {
  double cell = 1;  ///< In pixels.
  Layout layout;
  Vec2 corner;  ///< The layout's point at the picture's top left.
  Vec2 size;

  Vec2 center(Cell at) const { return layout.center(at) - corner; }
};

Frame frame_for(const GridSpec& grid) {
  // The outermost cells are at the corners, or next to them where lines are shifted.
  const Layout unit = layout_for(grid.topology, 1);
  const Cell first = grid.bounds.origin;
  const Cell last = grid.bounds.last();
  Vec2 low = unit.center(first);
  Vec2 high = low;
  for (const std::int32_t x : {first.x, std::min(first.x + 1, last.x), last.x}) {
    for (const std::int32_t y : {first.y, std::min(first.y + 1, last.y), last.y}) {
      for (const Vec2 point : unit.corners({x, y})) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
      }
    }
  }
  const Vec2 span = high - low;
  double cell =
      std::min(kLargestCell, (kMaxPictureSide - (2 * kMargin)) / std::max(span.x, span.y));
  if (cell > 1) cell = std::floor(cell);  // Whole pixels keep the cells alike.
  const Vec2 margin{kMargin, kMargin};
  return {cell, layout_for(grid.topology, cell), (low * cell) - margin,
          (span * cell) + (margin * 2)};
}

/// Which cells are in a region.
std::vector<bool> region_cells(const Rect& bounds, std::span<const Place> places) {
  std::vector<bool> inside(bounds.area());
  for (const Place& place : places) {
    if (place.kind != PlaceKind::region) continue;
    for (const Rect& rect : place.area) {
      for (std::int32_t y = 0; y < rect.height; ++y) {
        const auto row = static_cast<std::ptrdiff_t>(index_in(bounds, rect.origin + Cell{0, y}));
        std::fill_n(inside.begin() + row, rect.width, true);
      }
    }
  }
  return inside;
}

/// Asks which cells are under each pixel, so that the work is the picture's size and not the map's.
Image draw_cells(const GridSpec& grid, const Frame& frame, const std::vector<bool>& in_region) {
  std::vector<std::array<Color, 2>> colors;
  colors.reserve(grid.terrains.size());
  for (const Terrain& terrain : grid.terrains) {
    colors.push_back({color_of(terrain), mix(color_of(terrain), kPlaceColor, 0.22)});
  }
  constexpr std::array<Vec2, 4> kSamples = {
      {{0.375, 0.125}, {0.875, 0.375}, {0.625, 0.875}, {0.125, 0.625}}};
  Image image{std::min(floor_to_cell(frame.size.x + 0.5), kMaxPictureSide),
              std::min(floor_to_cell(frame.size.y + 0.5), kMaxPictureSide)};
  Rect{{}, image.width, image.height}.for_each([&](Cell pixel) {
    std::array<int, 3> sum{};
    for (const Vec2 sample : kSamples) {
      const Cell cell =
          frame.layout.cell_at(frame.corner + Vec2{pixel.x + sample.x, pixel.y + sample.y});
      Color color = kPaper;
      if (grid.bounds.contains(cell)) {
        const std::size_t index = index_in(grid.bounds, cell);
        color = colors[grid.cells[index]][in_region[index] ? 1 : 0];
      }
      sum = {sum[0] + color.red, sum[1] + color.green, sum[2] + color.blue};
    }
    const auto mean = [](int total) { return static_cast<std::uint8_t>(total / 4); };
    image.pixels.push_back({mean(sum[0]), mean(sum[1]), mean(sum[2])});
  });
  return image;
}

/// The two corners that a cell shares with its neighbour: those nearest to the neighbour's centre.
std::array<Vec2, 2> border(const Frame& frame, Cell cell, Cell neighbor) {
  std::vector<Vec2> corners = frame.layout.corners(cell);
  const Vec2 target = frame.layout.flat_center(neighbor);
  std::ranges::sort(corners, {}, [&](Vec2 corner) {
    const Vec2 off = frame.layout.to_flat(corner) - target;
    return (off.x * off.x) + (off.y * off.y);
  });
  return {corners[0] - frame.corner, corners[1] - frame.corner};
}

void draw_outlines(const GridSpec& grid, const Frame& frame, const std::vector<bool>& in_region,
                   Image& image) {
  grid.bounds.for_each([&](Cell cell) {
    std::vector<Vec2> corners = frame.layout.corners(cell);
    for (Vec2& corner : corners) corner = corner - frame.corner;
    corners.push_back(corners.front());
    const Color color = color_of(grid.terrains[grid.cells[index_in(grid.bounds, cell)]]);
    draw_lines(image, corners, 0.6, mix(color, kInk, 0.16));
  });
  grid.bounds.for_each([&](Cell cell) {
    if (!in_region[index_in(grid.bounds, cell)]) return;
    for (const Direction direction : grid.topology.edges()) {
      const Cell other = grid.topology.neighbor(cell, direction);
      if (grid.bounds.contains(other) && in_region[index_in(grid.bounds, other)]) continue;
      draw_lines(image, border(frame, cell, other), 1.5, kPlaceColor);
    }
  });
}

void draw_edge(const Edge& edge, const Frame& frame, Image& image) {
  const auto ends = border(frame, edge.from, edge.to);
  if (edge.kind == EdgeKind::wall) {
    draw_lines(image, ends, std::max(0.5, frame.cell / 7), kInk);
    return;
  }
  const double width = std::max(0.5, frame.cell / 16);
  draw_lines(image, ends, width, kOneWayColor);
  if (frame.cell < kDetailedCell) return;
  const Vec2 middle = (ends[0] + ends[1]) * 0.5;
  const Vec2 wing = (ends[1] - ends[0]) * 0.22;
  const Vec2 tip = middle + ((frame.center(edge.to) - middle) * 0.5);
  draw_lines(image, std::array{middle - wing, tip, middle + wing}, width, kOneWayColor);
}

void draw_dot(Image& image, Vec2 at, double size, Color color) {
  draw_line(image, at, at, size + 3, kPaper);
  draw_line(image, at, at, size, color);
}

void draw_overlay(const Overlay& overlay, const Frame& frame, Image& image) {
  const auto centers = [&](std::span<const Cell> cells) {
    std::vector<Vec2> points;
    points.reserve(cells.size());
    for (const Cell cell : cells) points.push_back(frame.center(cell));
    return points;
  };
  const double width = std::max(3.0, frame.cell / 6);
  for (const Place& place : overlay.places) {
    if (place.kind == PlaceKind::region) continue;
    const std::vector<Vec2> points = centers(place.points);
    draw_lines(image, points, width / 2.5, kPlaceColor);
    const double size = width * (place.kind == PlaceKind::point ? 2.4 : 1.3);
    for (const Vec2 point : points) draw_dot(image, point, size, kPlaceColor);
  }
  if (overlay.route.empty()) return;
  const std::vector<Vec2> route = centers(overlay.route);
  draw_lines(image, route, width + 2, kPaper);
  draw_lines(image, route, width, kRouteColor);
  draw_dot(image, route.front(), width * 3.2, kStartColor);
  // A ring, so that the ends differ in more than colour.
  draw_dot(image, route.back(), width * 3.2, kEndColor);
  draw_line(image, route.back(), route.back(), width * 1.3, kPaper);
}

Status check_overlay(const Rect& bounds, const Overlay& overlay) {
  for (const Cell cell : overlay.route) PROWL_TRY(check_inside(bounds, cell).at("route"));
  for (const Place& place : overlay.places) {
    const std::string name = "place " + quote(place.name);
    for (const Cell cell : place.points) PROWL_TRY(check_inside(bounds, cell).at(name));
    for (const Rect& rect : place.area) PROWL_TRY(check_inside(bounds, rect).at(name));
  }
  return {};
}

}  // namespace

Result<std::string> draw_png(const GridSpec& grid, const Overlay& overlay) {
  PROWL_TRY(check_spec(grid));
  PROWL_TRY(check_overlay(grid.bounds, overlay));
  const Frame frame = frame_for(grid);
  const std::vector<bool> in_region = region_cells(grid.bounds, overlay.places);
  Image image = draw_cells(grid, frame, in_region);
  if (frame.cell >= kDetailedCell) draw_outlines(grid, frame, in_region, image);
  for (const Edge& edge : grid.edges) {
    if (edge.kind != EdgeKind::open) draw_edge(edge, frame, image);
  }
  draw_overlay(overlay, frame, image);
  return encode_png(image);
}

}  // namespace prowl
