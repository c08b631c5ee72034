#include <gmock/gmock.h>

#include "maps/map.h"
#include "maps/moving_ai.h"
#include "support/results.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Result<Map> read(const std::string& name, const std::string& content) {
  return read_map(std::vector<File>{{name, content}});
}

TEST(TextMap, EachCharacterIsATerrain) {
  const GridSpec grid = must(read("a.txt", ".#~\n159\n")).grid;
  EXPECT_EQ(grid.bounds, (Rect{{}, 3, 2}));
  std::vector<std::string> names;
  names.reserve(grid.cells.size());
  for (const TerrainId id : grid.cells) names.push_back(grid.terrains[id].name);
  EXPECT_THAT(names, ElementsAre("floor", "wall", "water", "floor", "floor5", "floor9"));
  EXPECT_EQ(grid.terrains[grid.cells[4]].cost, 5);
  EXPECT_TRUE(grid.terrains[kWater].blocks_movement && !grid.terrains[kWater].blocks_sight);
}

TEST(TextMap, ItReadsTheSameHoweverItWasSaved) {
  const GridSpec clean = must(read("a.txt", ".#\n#.\n")).grid;
  for (const char* text :
       {".#\n#.", ".#\r\n#.\r\n", "\xEF\xBB\xBF.#\n#.\n", "\n.# \n#.\t\n\n \n"}) {
    EXPECT_EQ(must(read("A.TXT", text)).grid, clean) << text;
  }
}

TEST(TextMap, AnErrorNamesThePlaceAndTheCause) {
  EXPECT_EQ(message_of(read("a.txt", "...\n..\n")),
            "a.txt:2: this row has 2 cells, but the first has 3");
  EXPECT_THAT(message_of(read("a.txt", "...\n.x.\n")), HasSubstr("a.txt:2:2: \"x\" is not a cell"));
  EXPECT_THAT(message_of(read("a.txt", "..\n\n..\n")), HasSubstr("a.txt:3: a blank line"));
  EXPECT_EQ(message_of(read("a.txt", "\n")), "a.txt: the map has no rows");
  EXPECT_THAT(message_of(read("a.bmp", ".")), HasSubstr("a.bmp: unknown map format"));
  EXPECT_EQ(read("a.txt", std::string(kMaxSide + 1, '.')).error().code, Code::resource_exhausted);
}

TEST(MovingAi, OnlyGroundAndSwampAreOpen) {
  const GridSpec grid =
      must(read("a.map", "type octile\r\nheight 1\r\nwidth 7\r\n\r\nmap\r\n.GSW@OT")).grid;
  std::vector<bool> blocked;
  blocked.reserve(grid.cells.size());
  for (const TerrainId id : grid.cells) blocked.push_back(grid.terrains[id].blocks_movement);
  EXPECT_THAT(blocked, ElementsAre(false, false, false, true, true, true, true));
}

TEST(MovingAi, TheRowsMustMatchTheHeader) {
  EXPECT_EQ(message_of(read("a.map", "height 3\nwidth 2\nmap\n..\n..\n")),
            "a.map:5: the rows make a map of 2x2, but the header says 2x3");
  EXPECT_EQ(read("a.map", "height 99999\nwidth 99999\nmap\n").error().code,
            Code::resource_exhausted);
  EXPECT_THAT(message_of(read("a.map", "..\n..\n")), HasSubstr("a.map:1: expected `type`"));
}

TEST(MovingAi, QueriesSplitByTabsOrSpaces) {
  const auto queries = must(read_moving_ai_queries(
      {"a.scen",
       "version 1\r\n0\tmy map.map\t9\t9\t1\t2\t3\t4\t2.82843\r\n\r\n1 a.map 9 9 5 6 7 8 0"},
      {{}, 9, 9}));
  ASSERT_EQ(queries.size(), 2U);
  EXPECT_EQ(std::tuple(queries[0].start, queries[0].goal, queries[0].length),
            std::tuple(Cell{1, 2}, Cell{3, 4}, 2.82843));
  EXPECT_EQ(queries[1].line, 4);
  EXPECT_THAT(
      message_of(read_moving_ai_queries({"a.scen", "version 1\n0 a.map 9 9 1 2\n"}, {{}, 9, 9})),
      HasSubstr("a.scen:2: expected 9 fields"));
}

TEST(MovingAi, QueriesForAMapOfAnotherSizeAreRefused) {
  const File file{"a.scen", "version 1\n0 a.map 9 7 1 2 3 4 2.8\n"};
  EXPECT_TRUE(read_moving_ai_queries(file, {{}, 9, 7}));
  EXPECT_EQ(message_of(read_moving_ai_queries(file, {{}, 7, 9})),
            "a.scen:2: this row is for a map of 9x7, but the map is 7x9");
  EXPECT_FALSE(read_moving_ai_queries(file, {{}, 9, 8}));
  EXPECT_FALSE(read_moving_ai_queries(file, {{}, 8, 7}));
}

}  // namespace
}  // namespace prowl
