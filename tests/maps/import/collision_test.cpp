#include <gmock/gmock.h>

#include "maps/samples.h"

namespace prowl {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr const char* kSmallShape = R"(<objectgroup><object width="4" height="4"/></objectgroup>)";

Edge wall(Cell from, Cell to) { return {from, to, EdgeKind::wall}; }
Edge one_way(Cell from, Cell to) { return {from, to, EdgeKind::one_way}; }

TEST(Collision, ALayerBlocksByItsNameItsPropertyOrItsGroup) {
  const Map map =
      must(read_tmx(7, 1,
                    layer("Walls", "1,1,1,1,1,1,1") + layer("collisions", "1,0,0,0,0,0,0") +
                        layer("Rocks", "0,1,0,0,0,0,0", properties({"solid=true"})) +
                        R"(<group name="Obstacles" visible="0"><group name="deep">)" +
                        layer("trees", "0,0,1,0,0,0,0") + "</group>" +
                        layer("shade", "0,0,0,1,0,0,0", properties({"solid=false"})) + "</group>" +
                        layer("No Collision", "0,0,0,0,1,0,0")));
  EXPECT_EQ(drawn(map.grid), "###....");
  EXPECT_EQ(map.collision_rule, R"(layer "collisions", layer property "solid", layer "Obstacles")");
  EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("layer:Obstacles/shade"),
                                        HasSubstr(R"(layer "Walls" does not block)")));
}

TEST(Collision, ATilePropertyBlocksOnAnyLayerUnlessItIsFalse) {
  const std::string tiles =
      tileset({properties({"Collides=true"}), properties({"ge_collide=false"}),
               properties({"walkable=false"})});
  EXPECT_EQ(drawn(read_tmx(4, 1, tiles + layer("a", "1,2,3,4") + layer("b", "2,0,0,0"))), "#.#.");
  EXPECT_EQ(drawn(read_tmx(2, 1, tiles + layer("Collision", "2,4"))), ".#");
}

TEST(Collision, TheFirstOfSeveralMarkerTilesMeansWalkable) {
  const auto read = [](int image_width) {
    return drawn(read_tmx(3, 1,
                          fmt::format(R"(<tileset firstgid="1" name="ground"/>
        <tileset firstgid="7" name="collision" tilewidth="10" tileheight="10"><image width="{}" height="10"/></tileset>)",
                                      image_width) +
                              layer("Collision", "1,7,8")));
  };
  EXPECT_EQ(read(20), "#.#");
  EXPECT_EQ(read(10), "###");
}

TEST(Collision, AShapeBlocksTheCellOfItsTile) {
  const std::string ground = tileset({"<objectgroup/>", kSmallShape}) + layer("a", "1,2,1");
  EXPECT_EQ(drawn(read_tmx(3, 1, ground)), ".#.");
  EXPECT_EQ(must(read_tmx(3, 1, ground)).collision_rule, "tile collision shapes");
  EXPECT_EQ(drawn(read_tmx(3, 1, ground + layer("Collision", "0,0,1"))), ".##");
  EXPECT_EQ(drawn(read_tmx(3, 1, ground + layer("Collision", "0,0,1"), {"auto", "not shapes"})),
            "..#");
}

TEST(Collision, AnObjectBlocksTheCellsWhoseCentresItCovers) {
  const auto read = [](std::string_view object) {
    return drawn(read_tmx(4, 4, objects("Collision", object)));
  };
  EXPECT_EQ(read(R"(<object x="8" y="8" width="24" height="14"/>)"), "..../.##./..../....");
  EXPECT_EQ(read(R"(<object x="5" y="5" width="10" height="10"/>)"), "#.../..../..../....");
  EXPECT_EQ(read(R"(<object width="40" height="40"><ellipse/></object>)"), ".##./####/####/.##.");
  EXPECT_EQ(read(R"(<object><polygon points="0,0 38,0 0,38"/></object>)"), "###./##../#.../....");
  EXPECT_EQ(read(R"(<object x="20" width="30" height="10" rotation="90"/>)"),
            ".#../.#../.#../....");
  EXPECT_EQ(read(R"(<object x="10" y="40" width="20" height="10" gid="3"/>)"),
            "..../..../..../.##.");
  EXPECT_EQ(read(R"(<object x="31" y="1" width="2" height="2"/>)"), "...#/..../..../....");
  EXPECT_EQ(read(R"(<object x="-1e11" y="30" width="2e11" height="1e11"/>)"),
            "..../..../..../####");
  EXPECT_EQ(read(R"(<object name="spawn" x="5" y="5"><point/></object>)"), "..../..../..../....");
}

TEST(Collision, AnObjectBlocksByItsTypeAndALookalikeGetsAWarning) {
  const Map map = must(read_tmx(3, 1, layer("a", "1,1,1") + objects("o", R"(
      <object type="Collision" width="10" height="10"/><object class="wall" x="10" width="10" height="10"/>
      <object type="BoxCollider" x="20" width="10" height="10"/>)")));
  EXPECT_EQ(drawn(map.grid), "##.");
  EXPECT_THAT(map.grid.edges, IsEmpty());
  EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("objects:BoxCollider")));
}

TEST(Collision, ALineOrAThinShapeWallsTheStepsThatCrossIt) {
  for (const char* object :
       {R"(<object type="collision-line" x="10"><polyline points="0,0 0,20"/></object>)",
        R"(<object type="collision" x="9" width="2" height="20"/>)",
        R"(<object type="collision" x="10"><polyline points="0,-1e11 0,20"/></object>)"}) {
    const GridSpec grid = must(read_tmx(3, 3, objects("o", object))).grid;
    EXPECT_EQ(drawn(grid), ".../.../...");
    EXPECT_THAT(grid.edges, ElementsAre(wall({0, 0}, {1, 0}), wall({0, 1}, {1, 1}))) << object;
  }
}

TEST(Collision, OneWayPropertiesCloseTheSidesOfACell) {
  const auto edges = [](const std::string& tile) {
    return must(read_tmx(3, 2, tileset({tile}) + layer("a", "0,1,0,0,0,0"))).grid.edges;
  };
  EXPECT_THAT(
      edges(properties({"ge_collide=false", "ge_collide_down=true", "ge_collide_left=false"})),
      ElementsAre(one_way({1, 0}, {1, 1})));
  EXPECT_THAT(edges(properties({"one_way=east"})),
              UnorderedElementsAre(one_way({0, 0}, {1, 0}), one_way({1, 0}, {2, 0})));
  EXPECT_THAT(edges(properties({"enter_from=left, right", "exit_from=left,right"})),
              ElementsAre(wall({1, 0}, {1, 1})));
  EXPECT_EQ(edges(R"(<properties><property name="enter_from" type="list"><item value="left"/>
                     <item value="right"/></property></properties>)"),
            edges(properties({"enter_from=left,right"})));
  EXPECT_EQ(drawn(read_tmx(2, 1, tileset({properties({"enter_from="})}) + layer("a", "1,0"))),
            "#.");
}

TEST(Collision, ACollisionObjectThatNamesItsSidesIsALedge) {
  const std::string ledge =
      objects("o", R"(<object type="collision" y="10" width="10" height="10">)" +
                       properties({"enter_from=up", "exit_from=down"}) + "</object>");
  for (const char* term : {"auto", "objects:collision"}) {
    const GridSpec grid = must(read_tmx(1, 3, ledge, {term})).grid;
    EXPECT_EQ(drawn(grid), "././.");
    EXPECT_THAT(grid.edges, ElementsAre(one_way({0, 0}, {0, 1}), one_way({0, 1}, {0, 2})));
  }
}

TEST(Collision, AOneWayLineIsCrossedOneWay) {
  const std::string line =
      R"(<object y="10"><polyline points="0,0 10,0"/>)" + properties({"one_way=up"}) + "</object>";
  EXPECT_THAT(must(read_tmx(2, 2, objects("Collision", line))).grid.edges,
              ElementsAre(one_way({0, 1}, {0, 0})));
}

std::string marked_every_way() {
  return tileset({"", properties({"deadly=true", "kind=Lava"}), kSmallShape,
                  properties({"enter_from="}), properties({"deadly=false"})}) +
         layer("Ground", "1,2,3,4,5,1,1,0") + layer("Collision", "1,0,0,0,0,0,0,0") +
         R"(<group name="Town">)" + layer("Roofs", "0,0,0,0,0,1,0,0") + "</group>" +
         objects("o", R"(<object type="Crate" x="60" width="10" height="10"/>)");
}

TEST(StatedRule, OnlyWhatItNamesBlocks) {
  const auto read = [](std::vector<std::string> terms) {
    return drawn(read_tmx(8, 1, marked_every_way(), std::move(terms)));
  };
  EXPECT_EQ(read({}), "#.##....");
  EXPECT_EQ(read({"none"}), "........");
  EXPECT_EQ(read({"property:deadly"}), ".#......");
  EXPECT_EQ(read({"Property:KIND=lava"}), ".#......");
  EXPECT_EQ(read({"shapes"}), "..#.....");
  EXPECT_EQ(read({"sides"}), "...#....");
  EXPECT_EQ(read({"tiles:2,4-5"}), ".#.##...");
  EXPECT_EQ(read({"layer:roofs"}), ".....#..");
  EXPECT_EQ(read({"layer:Town"}), ".....#..");
  EXPECT_EQ(read({"layer:Town/Roofs", "objects:crate"}), ".....##.");
  EXPECT_EQ(read({"auto", "empty"}), "#.##...#");
}

TEST(StatedRule, ATermThatMatchesNothingListsWhatTheMapHas) {
  const auto read = [](const char* term) {
    return drawn(read_tmx(8, 1, marked_every_way(), {term}));
  };
  EXPECT_EQ(read("layer:Wals"),
            R"(a.tmx: collision "layer:Wals" matches nothing; the map's layers are: )"
            R"("Ground", "Collision", "Town", "Town/Roofs", "o")");
  EXPECT_THAT(read("property:hard"),
              HasSubstr(R"(properties are: "kind", "deadly", "enter_from")"));
  EXPECT_THAT(read("objects:barrel"), HasSubstr(R"(object types are: "Crate")"));
  EXPECT_THAT(read("tiles:70-80"), HasSubstr("tiles are: 1, 2, 3, 4, 5"));
  EXPECT_THAT(drawn(read_tmx(1, 1, "", {"shapes"})), HasSubstr("matches nothing"));
  EXPECT_THAT(drawn(read_tmx(1, 1, "", {"sides"})), HasSubstr("matches nothing"));
}

TEST(StatedRule, AMalformedTermIsRefused) {
  const auto read = [](std::vector<std::string> terms) {
    return drawn(read_tmx(1, 1, "", std::move(terms)));
  };
  EXPECT_THAT(read({"walls"}), HasSubstr("is not one of: auto, layer"));
  EXPECT_THAT(read({"layer"}), HasSubstr("as in layer:NAME"));
  EXPECT_THAT(read({"tiles:9-5"}), HasSubstr("\"5\" is not a whole number from 9"));
  EXPECT_THAT(read({"none", "shapes"}), HasSubstr("cannot be combined"));
  EXPECT_THAT(read({"dark"}), HasSubstr("does not apply to this format"));
  EXPECT_THAT(drawn(read_file("a.txt", ".", {"shapes"})), HasSubstr("does not apply"));
}

TEST(Warnings, TheySayWhenNothingIsBlockedAndWhenCellsAreEmpty) {
  const Map map = must(read_tmx(3, 1, layer("Ground", "1,0,0")));
  EXPECT_EQ(map.collision_rule, "none");
  EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("nothing is blocked"), HasSubstr("there are 2")));
  EXPECT_THAT(must(read_tmx(3, 1, layer("Ground", "1,0,0"), {"none"})).warnings, IsEmpty());
}

TEST(Warnings, AValueThatCannotBeUsedIsNamedAndTheirNumberIsBounded) {
  std::string many;
  for (int i = 0; i < 100; ++i) many += "<object>" + properties({"cost=lots"}) + "</object>\n";
  const Map map = must(read_tmx(1, 1, objects("o", many)));
  EXPECT_EQ(map.warnings.size(), kMaxMapWarnings);
  EXPECT_THAT(map.warnings.front(), HasSubstr("nothing is blocked"));
  EXPECT_THAT(map.warnings, Contains(HasSubstr(R"(a.tmx:2: property "cost" is ignored: "lots")")));
  EXPECT_EQ(map.warnings.back(), "further warnings are left out");
}

TEST(Terrain, TheTopmostNameAndCostHold) {
  const std::string tiles =
      tileset({properties({"terrain=swamp", "cost=4"}), properties({"cost=2"}),
               properties({"terrain=Water"}), properties({"terrain=bridge"}),
               properties({"collides=true", "blocks_sight=false"}),
               properties({"Move Cost=2.5", "opaque=true"})});
  const GridSpec grid =
      must(read_tmx(9, 1,
                    tiles + layer("a", "1,1,2,3,3,3,1,5,6") + layer("b", "9,2,0,0,4,0,0,0,0") +
                        layer("Collision", "0,0,0,0,0,9,9,0,0")))
          .grid;
  EXPECT_THAT(terrain_names(grid), ElementsAre("swamp", "swamp2", "floor2", "water", "bridge",
                                               "water", "wall", "obstacle", "floor2.5-opaque"));
  EXPECT_EQ(drawn(grid), "...~.~#~.");
  EXPECT_EQ(grid.terrains[grid.cells[0]].cost, 4);
  EXPECT_EQ(grid.terrains[grid.cells[1]].cost, 2);
  EXPECT_EQ(grid.cells[2], floor_of_cost(2));
}

TEST(Terrain, ItComesFromLayersObjectsAndMembersOfClasses) {
  const std::string biome = R"(<properties><property name="Biome" type="class">)" +
                            properties({"move_cost=3"}) + "</property></properties>";
  const GridSpec grid =
      must(read_tmx(3, 1,
                    tileset({biome}) + layer("a", "1,0,0") +
                        layer("b", "0,2,0", properties({"terrain=water", "cost=5"})) +
                        objects("o", R"(<object x="20" width="10" height="10">)" +
                                         properties({"terrain=road"}) + "</object>")))
          .grid;
  EXPECT_THAT(terrain_names(grid), ElementsAre("floor3", "water", "road"));
  EXPECT_EQ(drawn(grid), "...");
  EXPECT_THAT(
      terrain_names(must(read_file("a.tmj", tmj(1, 1, R"("layers": [{"data": [1], "properties": [
      {"name": "Biome", "type": "class", "value": {"walk": {"cost": 3}}}]}])")))
                        .grid),
      ElementsAre("floor3"));
}

TEST(Terrain, TooManyAreRefused) {
  std::string many;
  for (int i = 0; i < 300; ++i) {
    many += "<object>" + properties({fmt::format("terrain=t{}", i)}) + "</object>";
  }
  EXPECT_THAT(drawn(read_tmx(1, 1, objects("o", many))), HasSubstr("limit of 256 terrains"));
}

}  // namespace
}  // namespace prowl
