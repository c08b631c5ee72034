// What could be misread: each case is read rightly, or its warning offers the terms that do.
#include <gmock/gmock.h>

#include "base/text.h"
#include "maps/samples.h"

namespace prowl {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using Terms = std::vector<std::string>;

constexpr const char* kFullShape = R"(<objectgroup><object width="10" height="10"/></objectgroup>)";

/// The map as it reads, and then as it reads by the terms of the warning that has `words`.
std::string both_readings(int width, int height, const std::string& body,
                          const std::string& words) {
  const Map map = must(read_tmx(width, height, body));
  EXPECT_THAT(must(read_tmx(width, height, body, {"usual"})).warnings,
              Not(Contains(HasSubstr(words))));
  for (const std::string& warning : map.warnings) {
    if (warning.find(words) == std::string::npos) continue;
    const Map other = must(read_tmx(width, height, body, offered_terms(warning)));
    EXPECT_THAT(other.warnings, Not(Contains(HasSubstr(words))));
    return drawn(map.grid) + " or " + drawn(other.grid);
  }
  return "no such warning in " + testing::PrintToString(map.warnings);
}

std::string box_at(int x, std::string_view attributes = "", std::string_view inner = "") {
  return fmt::format(R"(<object x="{}" width="10" height="10" {}>{}</object>)", 10 * x, attributes,
                     inner);
}

/// Its one tile, number 11, is 3 cells square.
std::string large_tiles(std::string_view inner) {
  return fmt::format(
      R"(<tileset firstgid="11" tilewidth="30" tileheight="30"><tile id="0">{}</tile></tileset>)",
      inner);
}

TEST(Marks, NoneTurnsAnotherOff) {
  const std::string tiles =
      tileset({kFullShape, properties({"terrain=water"}), properties({"collides=true"}),
               properties({"walkable=true", "solid=true"})});
  const std::vector<std::string> marks = {
      layer("a", "1,0,0,0,0,0,0"),     layer("b", "0,2,0,0,0,0,0"),
      layer("c", "0,0,3,0,0,0,0"),     layer("Collidable", "0,0,0,9,0,0,0"),
      objects("Collision", box_at(4)), layer("d", "0,0,0,0,0,9,0", properties({"solid=true"})),
      layer("e", "0,0,0,0,0,0,4")};
  for (unsigned used = 0; used < 1U << marks.size(); ++used) {
    std::string body = tiles;
    std::string wanted = "#~#####";
    for (std::size_t i = 0; i < marks.size(); ++i) {
      if (((used >> i) & 1U) != 0) {
        body += marks[i];
      } else {
        wanted[i] = '.';
      }
    }
    EXPECT_EQ(drawn(read_tmx(7, 1, body)), wanted);
  }
}

/// A tile, of a layer or as an object, with those of the marks below that `used` has a bit for.
std::string stacked_marks(unsigned used, bool is_object) {
  enum Holder : std::uint8_t { group, of_layer, tile, object };
  constexpr std::array<std::pair<Holder, std::string_view>, 9> kMarks = {
      {{group, "solid=true"},
       {of_layer, "collides=false"},
       {of_layer, "cost=2"},
       {tile, "terrain=wall"},
       {tile, "collides=true"},
       {tile, "walkable=true"},
       {object, "passable=true"},
       {object, "CollisionType=Active"},
       {object, "one_way=down"}}};
  std::array<std::string, 4> said;
  for (std::size_t i = 0; i < kMarks.size(); ++i) {
    if (((used >> i) & 1U) == 0) continue;
    const auto parts = split(kMarks[i].second, "=");
    said[kMarks[i].first] += fmt::format("<property name='{}' value='{}'/>", parts[0], parts[1]);
  }
  for (std::string& list : said) list = fmt::format("<properties>{}</properties>", list);
  const bool has_shape = (used >> kMarks.size()) != 0;
  return tileset({said[tile] + (has_shape ? kFullShape : "")}) + "<group name='g'>" + said[group] +
         (is_object ? objects("o", said[of_layer] + box_at(0, "gid='1' y='10'", said[object]))
                    : layer("a", "1,0", said[of_layer])) +
         "</group>";
}

TEST(Marks, WhatWouldBlockByOneDoesSoWithAnyOthersOrAWarningOffersIt) {
  constexpr unsigned kBlocking = 0b10'0001'1001;
  constexpr unsigned kLedge = 0b01'0000'0000;
  constexpr unsigned kShape = 0b10'0000'0000;
  constexpr unsigned kOfObject = 0b01'1100'0000;
  for (const bool is_object : {false, true}) {
    for (unsigned used = 0; used < 2 * kShape; ++used) {
      const bool is_bare_ledge = (used & (kLedge | kShape)) == kLedge;
      if ((used & kBlocking) == 0 || is_bare_ledge || (!is_object && (used & kOfObject) != 0))
        continue;
      const std::string body = stacked_marks(used, is_object);
      const Map map = must(read_tmx(2, 1, body));
      const auto offers_it = [&](const std::string& warning) {
        const Terms terms = offered_terms(warning);
        return !terms.empty() && drawn(read_tmx(2, 1, body, terms)) == "#.";
      };
      ASSERT_TRUE(drawn(map.grid) == "#." || std::ranges::any_of(map.warnings, offers_it))
          << body << testing::PrintToString(map.warnings);
    }
  }
}

TEST(Marks, TheSidesThatTwoCloseAddUpInEitherOrder) {
  const auto edges = [](std::string_view first, std::string_view second) {
    return must(read_tmx(3, 1, tileset({properties({first, second})}) + layer("a", "0,1,0")))
        .grid.edges;
  };
  EXPECT_EQ(edges("enter_from=left", "collides_left=true"),
            edges("collides_left=true", "enter_from=left"));
}

TEST(Marks, ASpawnerOfSolidObjectsIsNoWall) {
  const auto body = [](const char* type) {
    return objects("o", box_at(0, type, properties({"solid=true"})));
  };
  EXPECT_EQ(drawn(read_tmx(1, 1, body("type='Spawner'"))), ".");
  EXPECT_EQ(drawn(read_tmx(1, 1, body("type='crate'"))), "#");
}

TEST(Marks, OneThatIsPassedOverIsNamedWithItsCountWhateverElseBlocks) {
  const std::string pond = tileset({properties({"terrain=water"}), properties({"isWall=true"}),
                                    properties({"solid=false"})}) +
                           layer("Pond", "1,9,9,9");
  EXPECT_EQ(both_readings(4, 1, pond + layer("Walls", "9,9,9,0"),
                          "\"Walls\" does not block (3 on the map, over 2 open cells)"),
            "~... or ~##.");
  EXPECT_EQ(both_readings(
                4, 1, pond + objects("o", box_at(1, "name='wall_1'") + box_at(2, "name='wall_2'")),
                R"(named "wall*" do not block (2 on)"),
            "~... or ~##.");
  EXPECT_EQ(both_readings(4, 1, pond + objects("o", box_at(3, "type='Barrier'")), "Barrier"),
            "~... or ~..#");
  EXPECT_EQ(both_readings(4, 1, pond + layer("a", "0,2,0,0"), "isWall"), "~... or ~#..");
  EXPECT_EQ(both_readings(4, 1, pond + layer("Collision", "0,3,9,0"), "\"solid\""), "~.#. or ~##.");
  EXPECT_EQ(both_readings(4, 1,
                          pond + "<group name='Rocks and shapes border'>" + layer("a", "0,0,9,0") +
                              "</group>",
                          "Rocks"),
            "~... or ~.#.");
}

TEST(Marks, OneThatWouldChangeNothingDrawsNoWarning) {
  EXPECT_THAT(
      must(read_tmx(2, 1, layer("a", "1,1") + layer("Walls", "1,0") + layer("Collision", "1,0")))
          .warnings,
      IsEmpty());
}

TEST(Marks, TheFirstTileOfACollisionTilesetIsReported) {
  EXPECT_EQ(both_readings(3, 1,
                          R"(<tileset firstgid="4" name="Collision" tilecount="2"/>)" +
                              layer("Collision", "4,5,4"),
                          "first tile"),
            ".#. or ###");
}

TEST(Marks, ASolidLayerLeavesTheShapesOfTileObjectsOn) {
  const std::string body = tileset({kFullShape}) + layer("a", "9,0", properties({"solid=true"})) +
                           objects("Trees", box_at(1, "gid='1' y='10'"));
  EXPECT_EQ(drawn(read_tmx(2, 1, body)), "##");
}

TEST(Marks, WhatSaysOfItselfThatItIsNoWallIsReported) {
  const auto object = [](const char* attributes, const char* property) {
    return objects("o", box_at(1, attributes, properties({property})));
  };
  const std::string ground = tileset({kFullShape}) + layer("Collision", "9,0") + layer("a", "9,9");
  EXPECT_EQ(both_readings(2, 1, ground + object("gid='1' y='10'", "CollisionType=Active"),
                          "collision shapes"),
            "#. or ##");
  EXPECT_EQ(
      both_readings(2, 1, ground + object("type='wall' y='0'", "solid=false"), "another mark"),
      "#. or ##");
  EXPECT_EQ(both_readings(2, 1, ground + layer("Obstacles", "0,9", properties({"solid=false"})),
                          "another mark"),
            "#. or ##");
}

TEST(Marks, APropertyOnSeveralLayersMayCountOnOne) {
  const std::string body = tileset({properties({"collides=true"}), properties({"terrain=water"})}) +
                           layer("World", "1,1,9,2") + layer("Roofs", "1,0,1,0");
  EXPECT_EQ(both_readings(4, 1, body, R"(2 cells on layer "World", and 1 more on "Roofs")"),
            "###~ or ##.~");
}

TEST(Marks, ObjectsOfOtherNamesOnACollisionLayerMayNotBeWalls) {
  const auto body = [](const char* first) {
    return objects("Obstacles",
                   box_at(0, first) + box_at(1, "name='player'") + box_at(2, "name='rat'"));
  };
  EXPECT_EQ(both_readings(4, 1, body("name='wall'"), R"(1 "player", 1 "rat", 1 "wall")"),
            "###. or #...");
  EXPECT_EQ(both_readings(4, 1, body(""), "1 with no name"), "###. or #.#.");
}

TEST(Marks, ABoolWithNoValueIsFalse) {
  EXPECT_EQ(
      drawn(read_tmx(1, 1,
                     tileset({R"(<properties><property name="solid" type="bool"/></properties>)"}) +
                         layer("a", "1"))),
      ".");
  EXPECT_EQ(
      drawn(read_file(
          "a.tmj",
          tmj(1, 1,
              R"("layers": [{"data": [1], "properties": [{"name": "solid", "type": "bool"}]}])"))),
      ".");
}

TEST(Marks, AWalkableTileIsABridgeOverWaterAndMayBeOneOverAWall) {
  const std::string body =
      tileset({properties({"terrain=water"}), properties({"walkable=true"}),
               properties({"collides=false"}), properties({"walkable=false"})}) +
      layer("a", "1,1,1,4") + layer("b", "0,2,3,2");
  EXPECT_EQ(both_readings(4, 1, body, "under something walkable (1 on"), "~.~# or ~.~.");
}

TEST(Marks, APriceIsNotTheCostOfAStep) {
  const std::string priced = R"(<properties><property name="item" type="class">)" +
                             properties({"cost=5"}) + "</property></properties>";
  const std::string body =
      tileset({priced}) + layer("a", "1,9,9,9,9") +
      objects("o", box_at(1, "", priced) + box_at(2, "gid='9' y='10'", properties({"cost=5"})) +
                       box_at(3, "", properties({"cost=5"})) +
                       box_at(4, "gid='9' y='10'", properties({"cost=9", "move_cost=2"})));
  const Map map = must(read_tmx(5, 1, body));
  EXPECT_THAT(terrain_names(map.grid), ElementsAre("floor", "floor", "floor", "floor5", "floor2"));
  EXPECT_THAT(map.warnings,
              Contains(AllOf(HasSubstr("a price (3 on the map)"), HasSubstr("\"costs\""))));
  EXPECT_THAT(terrain_names(must(read_tmx(5, 1, body, {"costs"})).grid),
              ElementsAre("floor5", "floor5", "floor5", "floor5", "floor2"));
}

TEST(WhereItIsDrawn, ALargeTileBlocksItsHitboxOrElseItsPicture) {
  const std::string house = layer("Houses", "0,0,0,0,0,0,0,0,0,11,0,0");
  const std::string trunk =
      large_tiles(R"(<objectgroup><object x="11" y="21" width="8" height="8"/></objectgroup>)");
  EXPECT_EQ(both_readings(4, 3, large_tiles(properties({"solid=true"})) + house,
                          "where Tiled draws it (1 on"),
            ".###/.###/.### or ..../..../.#..");
  EXPECT_EQ(
      drawn(read_tmx(
          4, 3,
          large_tiles(R"(<objectgroup><object width="30" height="30"/></objectgroup>)") + house)),
      ".###/.###/.###");
  EXPECT_EQ(drawn(read_tmx(4, 3, trunk + house)), "..../..../..#.");
  EXPECT_EQ(
      drawn(read_tmx(
          4, 3, trunk + objects("Trees", R"(<object gid="11" y="30" width="30" height="30"/>)"))),
      "..../..../.#..");
  EXPECT_EQ(drawn(read_tmx(4, 3, large_tiles(properties({"terrain=water"})) + house)),
            ".~~~/.~~~/.~~~");
  EXPECT_EQ(drawn(read_tmx(
                4, 3,
                R"(<tileset firstgid="11" tilewidth="30" tileheight="30" tilerendersize="grid"/>)" +
                    house,
                {"layer:Houses"})),
            "..../..../.#..");
}

TEST(WhereItIsDrawn, AThinHitboxWallsTheEdgesThatItCrosses) {
  const std::string fence =
      large_tiles(R"(<objectgroup><object x="9" y="20" width="2" height="10"/></objectgroup>)");
  EXPECT_THAT(must(read_tmx(3, 1, fence + layer("a", "0,11,0"))).grid.edges,
              ElementsAre(Edge{{1, 0}, {2, 0}}));
}

TEST(WhereItIsDrawn, OffsetsMoveTilesOnOrthogonalMapsOnly) {
  const std::string shifted = R"(<tileset firstgid="1"><tileoffset x="20" y="0"/></tileset>)";
  const std::string moved =
      R"(<group offsetx="10"><layer name="Collision" offsetx="12"><data encoding="csv">1,0,0,1</data></layer></group>)";
  EXPECT_EQ(drawn(read_tmx(4, 1, moved)), "..#.");
  EXPECT_EQ(drawn(read_tmx(4, 1, shifted + layer("Collision", "0,1,0,0"))), "...#");
  EXPECT_EQ(drawn(read_tmx(4, 1, shifted + objects("Collision", box_at(1, "gid='1' y='10'")))),
            "...#");
  EXPECT_EQ(
      drawn(read_file(
          "a.tmx", tmx(4, 1, moved, R"(orientation="isometric" tilewidth="20" tileheight="10")"))),
      "#..#");
}

TEST(WhereItIsDrawn, ASmallOrStretchedShapeHasTwoReadings) {
  const std::string pebble =
      tileset({R"(<objectgroup><object width="3" height="3"/></objectgroup>)"});
  EXPECT_EQ(both_readings(2, 1, pebble + layer("a", "1,9"), "misses the centre"), "#. or ..");
  EXPECT_EQ(
      both_readings(2, 1, pebble + objects("o", box_at(1, "gid='1' y='10'")), "misses the centre"),
      ".# or ..");
  EXPECT_EQ(both_readings(3, 1,
                          tileset({kFullShape}) +
                              objects("o", R"(<object gid="1" y="10" width="20" height="10"/>)"),
                          "stretched"),
            "##. or #..");
}

TEST(WhereItIsDrawn, AFlippedTileFlipsItsSides) {
  const auto edges = [](const char* way, std::uint32_t flips, std::string_view layout = kSquares) {
    const std::string body = tileset({properties({fmt::format("one_way={}", way)})}) +
                             layer("a", fmt::format("0,0,0,0,{},0,0,0,0", flips + 1));
    return must(read_file("a.tmx", tmx(3, 3, body, layout))).grid.edges;
  };
  EXPECT_THAT(edges("right", 0x8000'0000), Contains(Edge{{1, 1}, {0, 1}, EdgeKind::one_way}));
  EXPECT_EQ(edges("right", 0x4000'0000), edges("right", 0));
  EXPECT_EQ(edges("down", 0x4000'0000), edges("up", 0));
  EXPECT_EQ(edges("up", 0xA000'0000), edges("right", 0));  // a quarter turn clockwise
  const char* diamonds = R"(orientation="isometric" tilewidth="20" tileheight="10")";
  EXPECT_EQ(edges("right", 0x8000'0000, diamonds), edges("down", 0, diamonds));
  const char* hexes = R"(orientation="hexagonal" tilewidth="14" tileheight="16" hexsidelength="8")";
  EXPECT_EQ(edges("right", 0x2000'0000, hexes), edges("down-right", 0, hexes));
  EXPECT_EQ(edges("up-left", 0x9000'0000, hexes), edges("down-right", 0, hexes));
}

TEST(Terms, TheyChooseByNameAndCombineWithAndAndNot) {
  const std::string body =
      tileset({properties({"hard=true"})}) + layer("Rocks and trees", "1,2,0,0,0") +
      layer("b", "0,0,1,0,0") +
      objects("Collision", box_at(3, "name='Gate'") + box_at(4, "name='gate2' type='Iron'"));
  const auto read = [&](Terms terms) { return drawn(read_tmx(5, 1, body, std::move(terms))); };
  EXPECT_EQ(read({"name:gate"}), "...#.");
  EXPECT_EQ(read({"name:gate* and not objects:iron"}), "...#.");
  EXPECT_EQ(read({"layer:Rocks and trees"}), "##...");
  EXPECT_EQ(read({"layer:Rocks and trees AND property:hard"}), "#....");
  EXPECT_EQ(read({R"(property:hard and not layer:"Rocks and trees")"}), "..#..");
  EXPECT_EQ(read({"auto and not name:gate", "layer:b"}), "..#.#");
  EXPECT_EQ(read({"auto", "property:hard", "not layer:b and not name:gate2"}), "#..#.");
  EXPECT_EQ(read({"not property:hard"}), ".#.##");
  EXPECT_THAT(read({"name:gate and layer:b"}), HasSubstr("matches nothing, though each"));
  EXPECT_THAT(read({"auto and not name:gat"}), HasSubstr(R"(names are: "Gate", "gate2")"));
  EXPECT_THAT(read({"auto and nam:gate"}), HasSubstr(R"(did you mean "name"?)"));
  EXPECT_THAT(read({"auto and empty"}), HasSubstr("empty is a term of its own"));
  EXPECT_THAT(read({"not auto"}), HasSubstr("cannot go before auto"));
  EXPECT_THAT(read(Terms(32, "shapes and shapes")), HasSubstr("past the limit of 63"));
}

TEST(TiledProject, AClassGivesItsDefaultsToWhateverDoesNotSetThem) {
  const File project{"game.tiled-project", R"({"propertyTypes": [
      {"name": "Body", "type": "class", "members": [{"name": "solid", "type": "bool", "value": true}]},
      {"name": "Mood", "type": "enum", "values": ["calm"]},
      {"name": "Boulder", "type": "class", "members": [{"name": "collides", "type": "bool", "value": true}]},
      {"name": "Ghost", "type": "class", "members": [{"name": "body", "type": "class", "propertyType": "Body", "value": {"solid": false}}]},
      {"name": "Crate", "type": "class", "members": [{"name": "body", "type": "class", "propertyType": "Body", "value": {}}]}]})"};
  const std::string body =
      R"(<tileset firstgid="1"><tile id="0" type="Boulder"/><tile id="1" class="Boulder">)" +
      properties({"collides=false"}) + "</tile></tileset>" + layer("a", "1,2,0,0,0,0,0") +
      objects(
          "o",
          box_at(2, "type='Crate'") + box_at(3, "type='Ghost'") +
              box_at(4, "type='Boulder' gid='2' y='10'") +
              box_at(
                  5, "",
                  R"(<properties><property name="b" type="class" propertytype="Body"/></properties>)")) +
      R"(<layer class="Boulder"><data encoding="csv">0,0,0,0,0,0,9</data></layer>)";
  EXPECT_EQ(drawn(read_map(std::vector<File>{{"a.tmx", tmx(7, 1, body)}, project})), "#.#..##");
  EXPECT_EQ(drawn(read_tmx(7, 1, body)), ".......");
  EXPECT_THAT(must(read_tmx(7, 1, body)).warnings,
              Contains(AllOf(HasSubstr(R"(1 "Boulder")"), HasSubstr(".tiled-project"))));

  const File endless{"b.tiled-project", R"({"propertyTypes": [{"name": "Crate", "type": "class",
      "members": [{"name": "in", "type": "class", "propertyType": "Crate", "value": {}}]}]})"};
  EXPECT_THAT(drawn(read_map(std::vector<File>{{"a.tmx", tmx(7, 1, body)}, endless})),
              HasSubstr("nested past the limit"));
}

TEST(TiledProject, TheNearestOneAboveTheMapIsGathered) {
  const auto files = must(gather_map_files(
      "game/maps/town/a.tmx",
      [](const std::string&) -> Result<std::string> { return tmx(1, 1, ""); },
      [](const std::string& folder) {
        return folder.size() <= 5 ? Terms{"notes.txt", "x.tiled-project"} : Terms();
      }));
  ASSERT_EQ(files.size(), 2U);
  EXPECT_EQ(files[1].name, "game/x.tiled-project");
}

TEST(TiledProject, AMapLoadsAsXmlAndWithTheTilesetOfAutomapping) {
  EXPECT_EQ(drawn(read_file("a.xml", tmx(2, 1,
                                         R"(<tileset firstgid="9" source=":/automap-tiles.tsx"/>)" +
                                             layer("Collision", "0,1")))),
            ".#");
}

TEST(PlaceProperties, APlaceKeepsItsOwnAndThoseOfItsTile) {
  const std::string own =
      R"(<properties><property name="hp" type="int" value="7"/><property name="Says">Hi,
you</property><property name="loot" type="class"><properties><property name="gold" value="3"/></properties></property></properties>)";
  const Map map = must(read_tmx(2, 1,
                                tileset({properties({"hp=1", "size=big"})}) +
                                    objects("o", box_at(0, "name='ogre' gid='1' y='10'", own))));
  EXPECT_THAT(map.places.at(0).properties,
              ElementsAre(PlaceProperty{"size", "big"}, PlaceProperty{"hp", "7"},
                          PlaceProperty{"Says", "Hi,\nyou"}, PlaceProperty{"loot.gold", "3"}));
}

TEST(PlaceProperties, WhatDoesNotFitIsReportedAndWhatIsNotTextIsEscaped) {
  const Map map = must(
      read_tmx(1, 1,
               objects("o", box_at(0, "name='sign'",
                                   properties({"long=" + std::string(kMaxPropertyBytes + 1, 'x'),
                                               "old=caf\xE9 noir", "new=caf\u00E9\u00A0noir"})))));
  EXPECT_THAT(map.places.at(0).properties,
              ElementsAre(PlaceProperty{"old", "caf\\xe9 noir"},
                          PlaceProperty{"new", "caf\u00E9\u00A0noir"}));
  EXPECT_THAT(map.warnings, Contains(HasSubstr(R"(and lose some: "sign")")));
}

}  // namespace
}  // namespace prowl
