#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "grid/grid.h"
#include "maps/export.h"
#include "maps/samples.h"
#include "support/corpus.h"

namespace prowl {
namespace {

Map read_from_disk(const std::filesystem::path& path) {
  const auto read = [](const std::string& name) -> Result<std::string> {
    return load(name).content;
  };
  return must(read_map(must(gather_map_files(path.string(), read))));
}

TEST(RealMaps, EachHasItsExpectedExtentAndBlockedCount) {
  const auto lists = corpus_files("tiled", "expected.json");
  if (lists.empty()) GTEST_SKIP() << "the corpus of real maps is absent";
  const auto maps = nlohmann::json::parse(load(lists.front()).content);
  ASSERT_FALSE(maps.empty());
  for (const auto& [name, expected] : maps.items()) {
    SCOPED_TRACE(name);
    const GridSpec grid = read_from_disk(lists.front().parent_path() / name).grid;
    const Cell origin{expected.at("origin").at(0), expected.at("origin").at(1)};
    EXPECT_EQ(grid.bounds, (Rect{origin, expected.at("width"), expected.at("height")}));
    const std::int64_t blocked = must(Grid::create(grid)).blocked_cells();
    if (expected.contains("blocked")) {
      EXPECT_EQ(blocked, expected.at("blocked").at("cells").get<std::int64_t>());
    }
    EXPECT_EQ(must(read_file("a.tmj", must(write_map(grid, "a.tmj")))).grid, grid);
  }
}

TEST(SampleMaps, TheyLoadWithoutWarnings) {
  const Map village = read_from_disk("config/maps/tiled/village.tmx");
  EXPECT_THAT(village.warnings, testing::IsEmpty());
  EXPECT_EQ(must(Grid::create(village.grid)).region_count(), 1U);
  EXPECT_EQ(must(find_place(village.places, "watch"))->kind, PlaceKind::route);

  const Map island = read_from_disk("config/maps/tiled/island.tmj");
  EXPECT_THAT(island.warnings, testing::IsEmpty());
  EXPECT_EQ(island.grid.topology, Topology(Shape::hex));
}

}  // namespace
}  // namespace prowl
