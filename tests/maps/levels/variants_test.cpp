// Terrains that share a name in a map's files, and so must take others in its grid.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "grid/mover.h"
#include "maps/export.h"
#include "maps/samples.h"

namespace prowl {
namespace {

using testing::ElementsAre;

/// Two levels of one row, whose numbers are these tiles.
GridSpec muddy_world(const char* west, const char* east) {
  const std::string tiles = tileset(
      {properties({"terrain=mud", "cost=3"}), properties({"terrain=mud", "cost=4"}),
       properties({"terrain=mud", "cost=3", "opaque=true"}), properties({"terrain=mud2", "cost=2"}),
       properties({"move_cost=5"}), properties({"move_cost=2.5"}),
       properties({"terrain=mud", "cost=2"}), properties({"terrain=mud2", "cost=7"})});
  return must(read_map(std::vector<File>{
                  {"all.world",
                   R"({"maps": [{"fileName": "w.tmx"}, {"fileName": "e.tmx", "x": 90}]})"},
                  {"w.tmx", tmx(4, 1, tiles + layer("a", west))},
                  {"e.tmx", tmx(4, 1, tiles + layer("a", east))}}))
      .grid;
}

/// Each cell's terrain, and what the mover pays there, or 0 if it cannot enter.
std::vector<std::string> prices_for(const GridSpec& spec, const Mover& mover) {
  const Grid grid = must(Grid::create(spec));
  const MoverGrid ground = must(MoverGrid::create(grid, mover));
  std::vector<std::string> prices;
  for (const PlacedLevel& level : grid.levels().all()) {
    level.area().for_each([&](Cell cell) {
      const double price = ground.fits(cell) ? to_steps(ground.step_costs(cell).straight) : 0;
      prices.push_back(fmt::format("{}={}", grid.terrain(cell).name, price));
    });
  }
  return prices;
}

TEST(Variants, AMoversEntryCoversAllThatTheMapGaveItsNameAndNoOther) {
  EXPECT_THAT(prices_for(muddy_world("1,2,3,4", "2,1,5,6"), {{{"mud", 1, true}}}),
              ElementsAre("mud=0", "mud4=0", "mud-opaque=0", "mud2=2", "e/mud=0", "mud3=0",
                          "floor5=5", "floor2.5=2.5"));
}

TEST(Variants, NoneTakesTheNameOfATerrainOfTheMapsOwnInAnyOrderOrOnAnyLevel) {
  for (const char own : {'4', '8'}) {
    std::string tiles = {'1', '1', '1', '1', '1', '7', '7', own};
    std::ranges::sort(tiles);
    do {
      const auto row = [&](int at) {
        return fmt::format("{}", fmt::join(tiles.substr(at, 4), ","));
      };
      const GridSpec spec = muddy_world(row(0).c_str(), row(4).c_str());
      const std::vector<std::string> prices = prices_for(spec, {{{"mud", 5}, {"mud2", 9}}});
      for (std::size_t i = 0; i < tiles.size(); ++i)
        ASSERT_THAT(prices[i], testing::EndsWith(tiles[i] == own ? "mud2=9" : "=5")) << tiles;
    } while (std::ranges::next_permutation(tiles).found);
  }
}

TEST(Variants, ACostWithNoNameIsAVariantOfFloorOnAnyLevel) {
  EXPECT_THAT(prices_for(muddy_world("1,1,1,6", "5,6,1,1"), {{{"floor", 7}}}),
              ElementsAre("mud=3", "mud=3", "mud=3", "floor2.5=7", "floor5=7", "floor2.5=7",
                          "mud=3", "mud=3"));
}

TEST(Variants, AnEntryOfItsOwnWinsInEitherOrderAndInTheMoversEssentials) {
  const GridSpec spec = muddy_world("1,2,3,4", "2,2,2,2");
  const Grid grid = must(Grid::create(spec));
  Mover mover{{{"mud4", 4}, {"mud", 9}, {"e/mud", 1, true}}};
  for (int order = 0; order < 2; ++order) {
    std::ranges::reverse(mover.terrains);
    const std::vector<std::string> prices = prices_for(spec, mover);
    EXPECT_THAT(prices, ElementsAre("mud=9", "mud4=4", "mud-opaque=9", "mud2=2", "e/mud=0",
                                    "e/mud=0", "e/mud=0", "e/mud=0"));
    EXPECT_EQ(prices_for(spec, must(MoverGrid::create(grid, mover)).essentials()), prices);
  }
}

TEST(Variants, AnExportKeepsThem) {
  const GridSpec spec = muddy_world("1,2,3,4", "2,1,5,6");
  EXPECT_EQ(must(read_map(must(write_map_files(spec, "out.world", {})))).grid.terrains,
            spec.terrains);
}

TEST(Variants, OneThatIsAStandardTerrainStillFitsATextMap) {
  const Map map = must(read_tmx(2, 1, tileset({properties({"move_cost=5"})}) + layer("a", "1,9")));
  EXPECT_EQ(must(write_map(map.grid, "out.txt", {})), "5.\n");
}

TEST(Variants, EachIsOfAnotherTerrainThatTheGridHas) {
  GridSpec spec = muddy_world("1,2,3,4", "1,1,1,1");
  const Grid grid = must(Grid::create(spec));
  const auto edit_error = [&](const char* of) {
    return message_of(grid.edited({.terrains = {{.name = "bog", .variant_of = of}}}));
  };
  EXPECT_EQ(edit_error("bog"), R"(terrain "bog": variant_of: that is its own name)");
  EXPECT_THAT(edit_error("mdu"), testing::HasSubstr(R"(variant_of: there is no terrain "mdu")"));
  spec.terrains.back().variant_of = "mdu";
  EXPECT_THAT(message_of(Grid::create(spec)), testing::HasSubstr(R"(no terrain "mdu")"));
}

TEST(Variants, CountInTheGridsHash) {
  GridSpec spec = muddy_world("1,2,3,4", "1,1,1,1");
  const std::uint64_t hash = must(Grid::create(spec)).content_hash();
  for (Terrain& terrain : spec.terrains) terrain.variant_of.clear();
  EXPECT_NE(must(Grid::create(spec)).content_hash(), hash);
}

}  // namespace
}  // namespace prowl
