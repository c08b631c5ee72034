#include "maps/levels/levels.h"

#include <gmock/gmock.h>

#include "maps/samples.h"

namespace prowl {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Files = std::vector<File>;

constexpr const char* kLdtkGround = R"({"__type": "IntGrid", "identifier": "Ground", "gridSize": 10,
    "intGridValuesGroups": [{"uid": 1, "identifier": "Solid"}], "intGridValues": [
    {"value": 1, "identifier": "walls"}, {"value": 2, "identifier": "water"},
    {"value": 3, "identifier": "lava"}, {"value": 4, "identifier": "rock", "groupUid": 1}]})";

std::string int_grid(int width, int height, std::string_view values,
                     std::string_view name = "Ground", int size = 10, int offset = 0) {
  return fmt::format(
      R"({{"__identifier": "{}", "__type": "IntGrid", "__gridSize": {}, "__cWid": {}, "__cHei": {},
      "__pxTotalOffsetX": {}, "intGridCsv": [{}], "autoLayerTiles": [{{"px": [0, -1]}}]}})",
      name, size, width, height, offset, values);
}

std::string ldtk_entities(std::string_view list) {
  return fmt::format(
      R"({{"__identifier": "Things", "__type": "Entities", "__gridSize": 10, "entityInstances": [{}]}})",
      list);
}

std::string ldtk_entity(std::string_view kind, Cell cell, std::string_view fields = "") {
  return fmt::format(
      R"({{"__identifier": "{0}", "iid": "{0}{1}", "__grid": [{1}, {2}], "px": [{1}e1, {2}e1], "__pivot": [0, 0],
      "width": 10, "height": 10, "fieldInstances": [{3}]}})",
      kind, cell.x, cell.y, fields);
}

std::string ldtk_level(std::string_view name, Rect at, std::string_view layers, int depth = 0) {
  return fmt::format(
      R"({{"identifier": "{}", "worldX": {}, "worldY": {}, "worldDepth": {}, "pxWid": {}, "pxHei": {}, "layerInstances": [{}]}})",
      name, 10 * at.origin.x, 10 * at.origin.y, depth, 10 * at.width, 10 * at.height, layers);
}

Files ldtk_project(const std::string& levels, std::string_view layers = kLdtkGround,
                   std::string_view layout = "Free") {
  return {
      {"a.ldtk",
       fmt::format(
           R"({{"jsonVersion": "1.5.3", "worldLayout": "{}", "defaultGridSize": 10, "defs": {{"layers": [{}],
      "entities": [{{"identifier": "Pen", "resizableX": true}}]}}, "levels": [{}]}})",
           layout, layers, levels)}};
}

Files ldtk_row(std::string_view layers, std::string_view definitions = kLdtkGround) {
  return ldtk_project(ldtk_level("One", {{}, 5, 1}, layers), definitions);
}

TEST(Ldtk, IntGridValuesAreTerrains) {
  Files files = ldtk_row(int_grid(5, 1, "0,1,2,3,4"));
  const Map map = must(read_map(files));
  EXPECT_EQ(drawn(map.grid), ".#~.#");
  EXPECT_THAT(terrain_names(map.grid), ElementsAre("floor", "walls", "water", "lava", "rock"));
  EXPECT_THAT(map.warnings,
              ElementsAre(HasSubstr(R"(the value 3, "lava", of layer "Ground" does not block)")));
  EXPECT_EQ(drawn(read_map(files, {offered_terms(map.warnings.at(0))})), ".#~##");
  EXPECT_EQ(drawn(read_map(files, {{"name:lava", "empty"}})), "#..#.");
  files.front().name = "a.json";
  EXPECT_EQ(drawn(read_map(files)), ".#~.#");
}

TEST(Ldtk, ACollisionLayerOrALoneValueWithNoNameBlocks) {
  const char* lone =
      R"({"__type": "IntGrid", "identifier": "Ground", "gridSize": 10, "intGridValues": [{"value": 1, "identifier": null}]})";
  EXPECT_EQ(drawn(read_map(ldtk_row(int_grid(5, 1, "0,1,0,0,0"), lone))), ".#...");
  const Files files = ldtk_row(int_grid(5, 1, "0,1,2,0,0", "Collisions"),
                               R"({"__type": "IntGrid", "identifier": "Collisions", "gridSize": 10,
      "intGridValues": [{"value": 1, "identifier": "walls"}, {"value": 2, "identifier": "ladder"}]})");
  EXPECT_EQ(drawn(read_map(files)), ".##..");
  EXPECT_EQ(drawn(read_map(files, {offered_terms(must(read_map(files)).warnings.at(0))})), ".#...");
  EXPECT_EQ(
      drawn(read_map(ldtk_row(R"({"__identifier": "Collisions", "__type": "Tiles", "__gridSize": 10,
      "gridTiles": [{"px": [30, 0], "src": [10, 10], "d": [3]}]})"))),
      "...#.");
}

TEST(Ldtk, TheGridIsThatOfTheLayersThatBlock) {
  const Files files = ldtk_row(
      int_grid(2, 2, "1,0,0,0", "Fine", 5) + "," + int_grid(5, 1, "1,0,0,0,1", "Ground", 10, 10),
      kLdtkGround + std::string(R"(, {"__type": "IntGrid", "identifier": "Fine", "gridSize": 5})"));
  EXPECT_EQ(drawn(read_map(files)), ".#...");
  const Map map = must(read_map(files));
  EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("has cells of 5 pixels")));
  EXPECT_EQ(drawn(read_map(files, {offered_terms(map.warnings.at(0))})), "#.##....../..##......");
}

TEST(Ldtk, EntitiesAndTheirFieldsArePlaces) {
  const Map map = must(read_map(ldtk_row(ldtk_entities(
      ldtk_entity(
          "Guard", {1, 0},
          R"({"__identifier": "life", "__value": 7}, {"__identifier": "solid", "__value": null},
          {"__identifier": "loot", "__value": ["key", "ring"]},
          {"__identifier": "beat", "__type": "Array<Point>", "__value": [{"cx": 0, "cy": 0}, {"cx": 4, "cy": 0}]})") +
      R"(, {"__identifier": "Pen", "iid": "p", "__grid": [3, 0], "px": [30, 10], "__pivot": [0.5, 1], "width": 20, "height": 10,
          "fieldInstances": [{"__identifier": "name", "__value": "sty"}]})"))));
  EXPECT_EQ(drawn(map.grid), ".....");
  EXPECT_THAT(
      map.places,
      ElementsAre(
          Place{"Guard",
                "Guard",
                PlaceKind::point,
                {{1, 0}},
                {{{1, 0}}},
                {{"iid", "Guard1"}, {"life", "7"}, {"loot", "key,ring"}, {"beat", "0 0,4 0"}}},
          Place{"Guard.beat", "beat", PlaceKind::route, {{0, 0}, {4, 0}}, {{{0, 0}}, {{4, 0}}}},
          Place{"sty",
                "Pen",
                PlaceKind::region,
                {{2, 0}},
                {{{2, 0}, 2, 1}},
                {{"iid", "p"}, {"name", "sty"}}}));
}

TEST(Ldtk, ADoorThatRefersToAnEntityIsAWarpAndAButtonIsNot) {
  const char* refers = R"({"__identifier": "other", "__value": {"entityIid": "Door2"}})";
  const auto levels = must(read_levels(ldtk_project(
      ldtk_level("Top", {{}, 5, 1},
                 ldtk_entities(ldtk_entity("Door", {1, 0}, refers) + "," +
                               ldtk_entity("Button", {3, 0}, refers))) +
      "," + ldtk_level("Deep", {{}, 5, 1}, ldtk_entities(ldtk_entity("Door", {2, 0})), 1))));
  ASSERT_EQ(levels.at(0).warps.size(), 1U);
  EXPECT_EQ(std::pair(levels[0].warps[0].to_z, levels[0].warps[0].to),
            std::pair(std::optional(1), std::optional(Cell{2, 0})));
}

TEST(Ldtk, NeighboursAtOneDepthAreJoinedAtTheirBorders) {
  // AAAB      D is under B, and E touches only a corner.
  // AAAB
  //  CCB
  //     E
  const std::string all =
      ldtk_level("A", {{-3, 0}, 3, 2}, "") + "," + ldtk_level("B", {{0, 0}, 1, 3}, "") + "," +
      ldtk_level("C", {{-2, 2}, 2, 1}, "") + "," + ldtk_level("D", {{0, 0}, 1, 3}, "", 1) + "," +
      ldtk_level("E", {{1, 3}, 1, 1}, "");
  const auto levels = must(read_levels(ldtk_project(all)));
  using enum Heading;
  EXPECT_THAT(levels.at(0).joins, ElementsAre(BorderJoin{1, {{2, 0}, 1, 2}, {0, 0}, east},
                                              BorderJoin{2, {{1, 1}, 2, 1}, {0, 0}, south}));
  EXPECT_THAT(levels.at(2).joins, ElementsAre(BorderJoin{0, {{0, 0}, 2, 1}, {1, 1}, north},
                                              BorderJoin{1, {{1, 0}, 1, 1}, {0, 2}, east}));
  EXPECT_THAT(levels.at(3).joins, IsEmpty());
  EXPECT_THAT(levels.at(4).joins, IsEmpty());
  EXPECT_THAT(must(read_levels(ldtk_project(all, kLdtkGround, "LinearHorizontal"))).at(0).joins,
              IsEmpty());
}

TEST(Ldtk, LevelsMayBeInFilesAndWorldsOfTheirOwn) {
  const std::map<std::string, std::string> disk = {
      {"game/a.ldtk", fmt::format(R"({{"defs": {{"layers": [{}]}}, "levels": [], "worlds": [
          {{"identifier": "Sky", "levels": [{{"identifier": "L", "layerInstances": null, "externalRelPath": "a/L.ldtkl"}}]}},
          {{"identifier": "Sea", "levels": [{}]}}]}})",
                                  kLdtkGround, ldtk_level("L", {{2, 0}, 1, 1}, ""))},
      {"game/a/L.ldtkl", ldtk_level("L", {{}, 2, 1}, int_grid(2, 1, "0,1"))}};
  const Files files =
      must(gather_map_files("game/a.ldtk", [&](const std::string& name) -> Result<std::string> {
        return disk.at(name);
      }));
  const auto levels = must(read_levels(files));
  EXPECT_EQ(levels.at(0).name + " " + levels.at(1).name, "Sky/L Sea/L");
  EXPECT_EQ(drawn(levels[0].map.grid), ".#");
  EXPECT_THAT(levels[0].joins, IsEmpty());
  EXPECT_THAT(message_of(read_levels(std::span(files).first(1))),
              HasSubstr(R"("game/a/L.ldtkl" is missing)"));
}

TEST(Ldtk, DamageIsNamedAndSizesAreBounded) {
  EXPECT_THAT(drawn(read_map(ldtk_row(int_grid(5, 1, "0,1")))),
              HasSubstr(R"(layer "Ground": intGridCsv has 2 values, but 5x1)"));
  EXPECT_THAT(drawn(read_map(ldtk_row(int_grid(5, 1, "0,-1")))), HasSubstr(R"(intGridCsv: "-1")"));
  EXPECT_THAT(drawn(read_file("a.ldtk", "{}")), HasSubstr("not an LDtk project"));
  EXPECT_EQ(read_levels(ldtk_project(ldtk_level("A", {{}, 1, 1}, "") + "," +
                                     ldtk_level("B", {{}, 4096, 4096}, "")))
                .error()
                .code,
            Code::resource_exhausted);
  std::string many = ldtk_level("L", {}, "");
  for (std::size_t i = 0; i < kMaxMapLevels; ++i)
    many += "," + ldtk_level(std::to_string(i), {}, "");
  EXPECT_THAT(message_of(read_levels(ldtk_project(many))), HasSubstr("past the limit of 1024"));
}

TEST(Levels, AllOfAFilesAreTakenUnlessOneIsNamed) {
  const Files files = ldtk_project(ldtk_level("Hall", {{}, 1, 1}, "") + "," +
                                   ldtk_level("Cellar", {{5, 5}, 2, 1}, int_grid(2, 1, "1,0")));
  EXPECT_EQ(must(read_map(files)).grid.levels.all().size(), 2U);
  EXPECT_EQ(drawn(read_map(files, {.level = "cellar"})), "#.");
  EXPECT_THAT(drawn(read_map(files, {.level = "Celar"})), HasSubstr(R"(did you mean "Cellar"?)"));
  EXPECT_THAT(drawn(read_map(Files{{"a.txt", "."}}, {.level = "b"})),
              HasSubstr(R"(its levels are: "a")"));
  // A term need only match on some level.
  EXPECT_TRUE(read_levels(files, {{"name:walls"}}));
}

TEST(TiledWorld, ItsMapsAreLevelsByListOrByPattern) {
  const std::string room = tmx(2, 2, layer("Collision", "1,0,0,0"));
  const auto levels = must(read_levels(Files{
      {"maps/all.world", R"({"maps": [{"fileName": "../inn.tmx", "x": -20, "y": 10}], "patterns": [
          {"regexp": "f(-?\\d+)_(\\d+)\\.tmx", "multiplierX": 20, "multiplierY": 20, "offsetX": 20}]})"},
      {"maps/f0_0.tmx", room},
      {"inn.tmx", room},
      {"maps/f-1_0.tmx", room},
      {"maps/other.tmx", room}}));
  ASSERT_EQ(levels.size(), 3U);
  EXPECT_EQ(levels[0].name + " " + levels[1].name + " " + levels[2].name, "inn f-1_0 f0_0");
  EXPECT_EQ(drawn(levels[2].map.grid), "#./..");
  EXPECT_THAT(levels[1].joins, ElementsAre(BorderJoin{0, {{0, 1}, 1, 1}, {1, 0}, Heading::west},
                                           BorderJoin{2, {{1, 0}, 1, 2}, {0, 0}, Heading::east}));
}

TEST(TiledWorld, WhatCannotBeJoinedOrFoundIsReported) {
  const auto read = [](std::string_view world) {
    return read_levels(
        Files{{"a.world", std::string(world)}, {"a.tmx", tmx(2, 2, "")}, {"b.tmx", tmx(2, 2, "")}});
  };
  EXPECT_THAT(
      must(read(R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 20, "y": 5}]})"))
          .at(0)
          .map.warnings,
      Contains(HasSubstr("do not line up")));
  EXPECT_THAT(must(read(R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 10}]})"))
                  .at(0)
                  .map.warnings,
              Contains(HasSubstr("they overlap")));
  EXPECT_THAT(message_of(read(R"({"maps": [{"fileName": "c.tmx"}]})")),
              HasSubstr(R"(a.world:1: "c.tmx" is missing)"));
  EXPECT_THAT(message_of(read(R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "./a.tmx"}]})")),
              HasSubstr("listed twice"));
  EXPECT_THAT(message_of(read(R"({"maps": [{"fileName": "notes.doc"}]})")),
              HasSubstr("must end in .tmx"));
  EXPECT_THAT(message_of(read(R"({"patterns": [{"regexp": "(a"}]})")), HasSubstr("two groups"));
  EXPECT_THAT(message_of(read(R"-({"patterns": [{"regexp": "(1)(2)x"}]})-")),
              HasSubstr("fits no map"));
}

/// Where an object of the level `a` leads, in a world that also has `b`, and then its warnings.
std::string warp_of(std::string_view attributes, std::initializer_list<std::string_view> pairs,
                    const std::string& rule = "") {
  const std::string object = fmt::format(R"(<object width="10" height="10" {}>{}</object>)",
                                         attributes, properties(pairs));
  const std::string gate = R"(<object name="gate" x="15" y="5"/>)";
  const auto levels = read_levels(
      Files{{"w.world", R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 900}]})"},
            {"a.tmx", tmx(3, 1, layer("Collision", "0,0,1") + objects("o", object + gate))},
            {"b.tmx", tmx(4, 1, layer("Collision", "1,0,0,0") + objects("o", gate))}},
      {.collision = {"usual"}, .warp = rule});
  if (!levels) return levels.error().message;
  std::string text;
  for (const MapWarp& warp : levels->front().warps) {
    text += warp.leads_somewhere() ? fmt::format("{} {}", *warp.to_z, *warp.to) : "nowhere";
  }
  for (const std::string& warning : levels->front().map.warnings) text += "; " + warning;
  return text;
}

TEST(Warps, TheyAreFoundByTheUsualNames) {
  EXPECT_EQ(warp_of("", {"dest_map=b", "dest_x=3", "dest_y=0"}), "1 (3,0)");
  EXPECT_EQ(warp_of("name='x'", {"TargetMap=maps/B.tmx", "targetX=2", "targetY=0"}), "1 (2,0)");
  EXPECT_EQ(warp_of("type='Portal'", {"map=b", "spawn=Gate"}), "1 (1,0)");
  EXPECT_EQ(warp_of("name='x'", {"exitUrl=b.tmj#gate"}), "1 (1,0)");
  EXPECT_EQ(warp_of("name='x'", {"act1=transition_teleport player,b.tmx,2,0,0.3"}), "1 (2,0)");
  EXPECT_EQ(warp_of("type='teleporter'", {"to_x=1", "to_y=0"}), "0 (1,0)");
  EXPECT_EQ(warp_of("type='teleporter'", {"target=gate"}), "0 (1,0)");
  EXPECT_EQ(warp_of("type='platform'", {"target_x=1", "target_y=0"}), "");
  EXPECT_EQ(warp_of("type='door'", {"level=5", "toughness=3"}), "");
}

TEST(Warps, ARuleNamesOtherProperties) {
  EXPECT_EQ(warp_of("", {"zone=b", "px=35", "py=5"}, "map=zone, x=px, y=py, pixels"), "1 (3,0)");
  EXPECT_EQ(warp_of("type='Hole'", {"zone=b", "at=gate"}, "class=hole,map=zone,place=at"),
            "1 (1,0)");
  EXPECT_EQ(warp_of("", {"dest_map=b", "dest_x=3", "dest_y=0"}, "none"), "");
  EXPECT_THAT(warp_of("name='x'", {"zone=b"}, "map=zon"),
              HasSubstr(R"(matches nothing; the properties of the map's places are: "zone")"));
  EXPECT_THAT(warp_of("", {}, "x=px"), HasSubstr("give both x and y"));
}

TEST(Warps, OneThatLeadsNowhereIsReported) {
  EXPECT_EQ(warp_of("", {"dest_map=c", "dest_x=3", "dest_y=0"}),
            R"(nowhere; warps lead to these maps, which are absent: "c")");
  EXPECT_THAT(warp_of("", {"dest_map=b", "dest_x=4", "dest_y=0"}),
              HasSubstr("nowhere; these warps name no cell"));
  EXPECT_THAT(warp_of("", {"dest_map=b#well"}), HasSubstr("nowhere; these warps name no cell"));
  EXPECT_THAT(warp_of("", {"dest_map=b", "dest_x=0", "dest_y=0"}),
              HasSubstr("lead to a blocked cell"));
}

}  // namespace
}  // namespace prowl
