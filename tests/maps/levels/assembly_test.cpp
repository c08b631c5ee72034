#include <gmock/gmock.h>

#include "grid/level_grids.h"
#include "maps/export.h"
#include "maps/samples.h"
#include "maps/source.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> links_of(const Map& map) {
  std::vector<std::string> lines;
  lines.reserve(map.grid.links.size());
  for (const Link& link : map.grid.links) {
    lines.push_back(fmt::format("{} {} {} {} {}", link.name, map.grid.levels.own(link.from),
                                link.one_way ? ">" : "<>", map.grid.levels.own(link.to),
                                link.cost));
  }
  return lines;
}

std::string door_to(const char* map) {
  return objects("o", "<object name='door' x='10' width='20' height='10'>" +
                          properties({map, "dest_x=0", "dest_y=0"}) + "</object>");
}

TEST(Assembly, EachCellOfAWarpIsALinkToItsMapByEitherName) {
  const Map map = must(load_map(
      {.files = {{"maps/a.tmx", tmx(3, 1, door_to("dest_map=b"))},
                 {"maps/b.tmx", tmx(3, 1, layer("Collision", "0,0,1") + door_to("dest_map=Hall"))}},
       .levels = {{"hall", "maps/a.tmx"}, {"cellar", "maps/b.tmx"}}}));
  EXPECT_THAT(links_of(map),
              ElementsAre("hall/door (1,0) > (0,0,1) 1", "hall/door#2 (2,0) > (0,0,1) 1",
                          "cellar/door (1,0,1) > (0,0) 1"));
  EXPECT_EQ(must(find_places(map.places, "door")).size(), 2U);
  EXPECT_EQ(map.grid.levels.own(must(find_place(map.places, "Cellar/door"))->points.front()),
            (LevelCell{{1, 0}, 1}));
  EXPECT_THAT(map.warnings, testing::Contains(testing::StartsWith("hall: nothing is blocked")));
}

TEST(Assembly, AWarpWithinOneMapIsALinkUnlessTheRuleSaysNone) {
  MapSource source{{{"a.tmx", tmx(3, 1, door_to("note=none"))}}};
  EXPECT_THAT(links_of(must(load_map(source))),
              ElementsAre("door (1,0) > (0,0) 1", "door#2 (2,0) > (0,0) 1"));
  source.options.warp = "none";
  EXPECT_THAT(links_of(must(load_map(source))), testing::IsEmpty());
}

TEST(Assembly, AWarpsTagsAndFactionsLimitItsLinks) {
  const Map map = must(read_tmx(
      3, 1,
      objects("o",
              "<object name='door' x='10' width='20' height='10'>" +
                  properties({"dest_x=0", "dest_y=0", "Tags=iron key, pet", "factions=guards"}) +
                  "</object>")));
  ASSERT_EQ(map.grid.links.size(), 2U);
  for (const Link& link : map.grid.links) {
    EXPECT_THAT(link.tags, ElementsAre("iron key", "pet"));
    EXPECT_THAT(link.factions, ElementsAre("guards"));
  }
}

TEST(Assembly, TheTriflesOfManyLevelsHideNoDoubtOfTheLast) {
  const std::string ground = layer("a", "1,1") + layer("Collision", "1,0");
  MapSource source{
      {{"a.tmx", tmx(2, 1, ground + objects("o", "<object name='plant' x='5' y='5'/>"))},
       {"b.tmx", tmx(2, 1, ground + layer("Walls", "0,1"))}}};
  for (int z = 0; z < 40; ++z) source.levels.push_back({fmt::format("room{}", z), "a.tmx"});
  source.levels.push_back({"last", "b.tmx"});
  EXPECT_THAT(must(load_map(source)).warnings,
              testing::Contains(HasSubstr(R"(last: layer "Walls")")));
}

TEST(Assembly, EachCellOfAJoinedBorderHasOneLinkWhateverItsTerrain) {
  const std::string tiles = tileset({properties({"collides=true"}), properties({"move_cost=3"})});
  const Map map = must(read_map(std::vector<File>{
      {"all.world", R"({"maps": [{"fileName": "w.tmx"}, {"fileName": "e.tmx", "x": 10}]})"},
      {"w.tmx", tmx(1, 3, tiles + layer("a", "1,9,9"))},
      {"e.tmx", tmx(1, 3, tiles + layer("a", "9,9,2"))}}));
  EXPECT_THAT(links_of(map), ElementsAre("w/e (0,1) <> (0,1,1) 1", "w/e#2 (0,2) <> (0,2,1) 1",
                                         "w/e#3 (0,0) <> (0,0,1) 1"));
}

TEST(Assembly, WallsAlongABorderGoWithoutLinksWhereThereAreTooMany) {
  const std::string wall =
      tmx(1, 6'000, objects("Collision", "<object width='10' height='60000'/>"));
  const Map map = must(read_map(std::vector<File>{
      {"all.world", R"({"maps": [{"fileName": "w.tmx"}, {"fileName": "e.tmx", "x": 10}]})"},
      {"w.tmx", wall},
      {"e.tmx", wall}}));
  EXPECT_THAT(map.grid.links, testing::IsEmpty());
  EXPECT_THAT(map.warnings, testing::Contains(HasSubstr("would need 6000")));
}

TEST(Assembly, WhatDoesNotGoTogetherIsRefused) {
  const std::vector<File> files = {
      {"a.txt", ".."},
      {"b.tmx", tmx(1, 1, "", R"(orientation="isometric" tilewidth="20" tileheight="10")")}};
  const auto refusal = [&](std::vector<LevelFile> levels, std::vector<MapLink> links = {}) {
    return message_of(
        load_map({.files = files, .links = std::move(links), .levels = std::move(levels)}));
  };
  EXPECT_THAT(refusal({{"", "a.txt"}, {"", "b.tmx"}}), HasSubstr(R"(the level "b" is isometric)"));
  EXPECT_THAT(refusal({{"", "a.txt"}, {"", "a.txt"}}), HasSubstr(R"(a second level is named "a")"));
  EXPECT_THAT(refusal({{"", "c.txt"}}), HasSubstr(R"(levels[0]: file: "c.txt" is not among)"));
  EXPECT_THAT(refusal({{"", "a.txt"}, {"up", "a.txt"}}, {{{"stairs", {}, {2, 0}}, 0, 1}}),
              HasSubstr(R"(links[0]: to: (2,0,1) is off the level "up")"));
}

std::vector<Place> random_places(Random& random, const PlacedLevel& level) {
  const Cell one = random_cell(random, level.area());
  const Cell other = random_cell(random, level.area());
  // Properties that would block, warp or cost, if they were read as anything but a place's.
  const std::vector<PlaceProperty> kept = {
      {"collides", "true"}, {"dest_x", "0"}, {"dest_y", "0"}, {"note", "\"é\"\n\x01"}};
  std::vector<Place> places = {
      {"post", "wall", PlaceKind::point, {one}, {{one}}, kept, level.name},
      {"all", "", PlaceKind::region, {other}, {level.area()}, {}, level.name}};
  if (one == other) return places;
  places.push_back(
      {"beat", "", PlaceKind::route, {one, other, one}, {{one}, {other}, {one}}, {}, level.name});
  places.push_back({"two", "", PlaceKind::region, {one}, {{one}, {other}}, kept, level.name});
  return places;
}

TEST(Export, AWorldFileReadsBackWithItsLevelsLinksAndPlaces) {
  for_all(60, [](Random& random, int size) {
    std::vector<LevelGrid> parts;
    for (const char* name : {"hall", "town/inn", "top"}) {
      parts.push_back({name, random_spec(random, size / 4, {.edges = parts.empty()})});
      parts.back().grid.topology = parts.front().grid.topology;
    }
    GridSpec spec = must(merge_levels(parts));
    std::vector<Place> places;
    for (const PlacedLevel& level : spec.levels.all()) {
      std::ranges::move(random_places(random, level), std::back_inserter(places));
    }
    spec.links.push_back({"up",
                          places.front().points[0],
                          places.back().points[0],
                          2.5,
                          true,
                          true,
                          {"iron \"key\"", "pet"},
                          {"guards"}});
    const Rect hall = spec.levels.all().front().area();
    if (hall.area() > 1) {
      spec.links.insert(spec.links.begin(),
                        {.name = "door", .from = hall.origin, .to = hall.last(), .tags = {"key"}});
    }
    const Map read = must(read_map(must(write_map_files(spec, "out/a.world", places))));
    ASSERT_EQ(must(Grid::create(read.grid)).spec(), must(Grid::create(spec)).spec());
    ASSERT_EQ(read.places, places);
    EXPECT_THAT(message_of(write_map(spec, "a.tmj")), HasSubstr("cannot hold 3 levels"));
  });
}

}  // namespace
}  // namespace prowl
