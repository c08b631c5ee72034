#include "maps/export.h"

#include <gmock/gmock.h>

#include "maps/samples.h"
#include "support/drawing.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

using testing::HasSubstr;

GridSpec read_back(const GridSpec& grid, const std::string& name) {
  return must(read_file(name, must(write_map(grid, name)))).grid;
}

TEST(Export, TiledJsonReadsBackAsTheSameGrid) {
  for_all(300, [](Random& random, int size) {
    GridSpec spec = random_spec(random, size, {.links = true});
    if (one_in(random, 3)) {
      for (Edge& edge : spec.edges) {
        edge = {edge.from - spec.bounds.origin, edge.to - spec.bounds.origin, edge.kind};
      }
      for (Link& link : spec.links) {
        link.from = link.from - spec.bounds.origin;
        link.to = link.to - spec.bounds.origin;
      }
      spec.bounds.origin = {};
      std::erase_if(spec.edges, [&](const Edge& edge) {
        return !check_edge(spec.bounds, spec.topology, edge);
      });
    }
    if (one_in(random, 2)) {
      spec.terrains[kWall].name = "Wall";
      spec.terrains[kFloor].name = R"( "é" \ it's )";
      for (Terrain& terrain : spec.terrains) {
        terrain = {terrain.name, between(random, 1, 700) / 3.0, one_in(random, 2),
                   one_in(random, 2)};
      }
    }
    const Grid grid = must(Grid::create(spec));
    ASSERT_EQ(read_back(spec, "a.tmj"), grid.spec()) << describe(grid);
  });
}

TEST(Export, TiledJsonHoldsAFullListOfTerrainsAndTheFarthestOrigin) {
  GridSpec grid{.bounds = {{-kMaxOrigin, kMaxOrigin}, 16, 16}, .terrains = {}};
  for (std::size_t id = 0; id < kMaxTerrains; ++id) {
    grid.terrains.push_back(
        {.name = fmt::format("t{}", id), .cost = 0.5 + (static_cast<double>(id) / 2)});
    grid.cells.push_back(static_cast<TerrainId>(id));
  }
  EXPECT_EQ(read_back(grid, "a.json"), grid);
}

TEST(Export, ThePlainFormatsReadBackWhatTheyHold) {
  EXPECT_EQ(must(write_map(Drawing(".#~/29.").spec, "A.TXT")), ".#~\n29.\n");
  GridSpec linked = Drawing("..").spec;
  linked.links = {{"door", {0, 0}, {1, 0}}};
  EXPECT_THAT(message_of(write_map(linked, "a.txt")), HasSubstr("cannot hold links"));
  const GridSpec walls = Drawing(".#./##.", DiagonalRule::strict).spec;
  EXPECT_EQ(must(write_map(walls, "a.csv")), "0,1,0\n1,1,0\n");
  for (const char* name : {"a.txt", "a.csv", "a.png"}) {
    EXPECT_EQ(read_back(walls, name), walls) << name;
  }
  const std::string benchmark = "type octile\nheight 1\nwidth 4\nmap\n.@WS\n";
  EXPECT_EQ(must(write_map(must(read_file("a.map", benchmark)).grid, "a.map")), benchmark);
}

TEST(Export, AFormatRefusesWhatItCannotHold) {
  const GridSpec plain = Drawing("..").spec;
  for (const char* name : {"a.txt", "a.map", "a.csv", "a.png"}) {
    GridSpec grid = plain;
    grid.terrains[kFloor].cost = 2;
    EXPECT_THAT(message_of(write_map(grid, name)), HasSubstr("the terrain \"floor\""));
    grid.edges = {{{0, 0}, {1, 0}}};
    EXPECT_THAT(message_of(write_map(grid, name)), HasSubstr("edges; export to .tmj"));
    grid = plain;
    grid.bounds.origin = {-1, 0};
    EXPECT_THAT(message_of(write_map(grid, name)), HasSubstr("the origin (-1,0)"));
    grid.topology = Topology(Shape::hex);
    EXPECT_THAT(message_of(write_map(grid, name)), HasSubstr("the topology hex"));
  }
  EXPECT_THAT(message_of(write_map(Drawing("~").spec, "a.csv")), HasSubstr("\"water\""));
  EXPECT_THAT(message_of(write_map(plain, "a.bmp")), HasSubstr("a.bmp: cannot write this format"));
}

}  // namespace
}  // namespace prowl
