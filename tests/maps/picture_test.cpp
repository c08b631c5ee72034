#include "maps/picture.h"

#include <algorithm>

#include <gmock/gmock.h>

#include "maps/image.h"
#include "maps/layout.h"
#include "support/drawing.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

Image picture_of(const GridSpec& grid, const Overlay& overlay = {}) {
  return must(decode_png(must(draw_png(grid, overlay))));
}

TEST(Layout, CellsHoldTheirOwnInsidesAndTouchTheirNeighbours) {
  for (const Topology& topology : all_topologies()) {
    const Layout layout(topology, {64, 48}, 20);
    Rect{{-3, -3}, 6, 6}.for_each([&](Cell cell) {
      const Vec2 center = layout.center(cell);
      const std::vector<Vec2> corners = layout.corners(cell);
      Directions touched;
      Vec2 previous = corners.back();
      for (const Vec2 corner : corners) {
        EXPECT_EQ(layout.cell_at(center + ((corner - center) * 0.99)), cell);
        const Vec2 side = ((corner + std::exchange(previous, corner)) * 0.5) - center;
        EXPECT_EQ(layout.cell_at(center + (side * 0.99)), cell);
        touched.add(topology.direction_to(cell, layout.cell_at(center + (side * 1.01))).value());
      }
      EXPECT_EQ(touched, topology.edges());
    });
  }
}

TEST(Picture, EachThingShowsInEveryTopology) {
  for (const Topology& topology : all_topologies()) {
    const GridSpec plain = Drawing("../..", DiagonalRule::never, topology).spec;
    std::vector<std::vector<Color>> seen;
    const auto looks_new = [&](const GridSpec& grid, const Overlay& overlay) {
      seen.push_back(picture_of(grid, overlay).pixels);
      return std::ranges::count(seen, seen.back()) == 1;
    };
    for (const TerrainId terrain : {kFloor, kWall, kWater, floor_of_cost(2), floor_of_cost(9)}) {
      GridSpec grid = plain;
      grid.cells[0] = terrain;
      EXPECT_TRUE(looks_new(grid, {}));
    }
    const Cell a{0, 0};
    const Cell b = topology.shifts_columns() ? Cell{1, 0} : Cell{0, 1};
    for (const Edge& edge :
         {Edge{a, b}, Edge{a, b, EdgeKind::one_way}, Edge{b, a, EdgeKind::one_way}}) {
      GridSpec grid = plain;
      grid.edges = {edge};
      EXPECT_TRUE(looks_new(grid, {}));
    }
    EXPECT_TRUE(looks_new(plain, {{a, b}}));
    EXPECT_TRUE(looks_new(plain, {{b, a}}));
    for (const PlaceKind kind : {PlaceKind::point, PlaceKind::region, PlaceKind::route}) {
      EXPECT_TRUE(looks_new(plain, {{}, {{"p", "", kind, {a}, {{a}}}}}));
    }
  }
}

TEST(Picture, AHugeMapMakesABoundedPicture) {
  GridSpec grid{.bounds = {{-5, kMaxOrigin}, kMaxSide, 4}, .topology = Topology(Shape::hex)};
  grid.cells.resize(grid.bounds.area());
  const Image image = picture_of(grid, {{grid.bounds.origin, grid.bounds.last()}});
  EXPECT_EQ(image.width, kMaxPictureSide);
  EXPECT_LT(image.height, 40);
}

TEST(Picture, WhatIsOffTheMapIsRefused) {
  EXPECT_THAT(message_of(draw_png(Drawing("..").spec, {{{2, 0}}})),
              testing::StartsWith("route: (2,0) is off the map"));
}

}  // namespace
}  // namespace prowl
