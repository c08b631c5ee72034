#include <gmock/gmock.h>

#include "maps/levels/levels.h"
#include "maps/samples.h"

namespace prowl {
namespace {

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

}  // namespace
}  // namespace prowl
