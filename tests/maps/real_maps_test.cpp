#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "grid/grid.h"
#include "maps/export.h"
#include "maps/levels/levels.h"
#include "maps/samples.h"
#include "support/corpus.h"

namespace prowl {
namespace {

std::vector<File> gather_from_disk(const std::filesystem::path& path) {
  return must(gather_map_files(path.string(), [](const std::string& name) -> Result<std::string> {
    return load(name).content;
  }));
}

Map read_from_disk(const std::filesystem::path& path) {
  return must(read_map(gather_from_disk(path)));
}

/// Whether some choice among the readings that a map's own messages offer gives this picture.
bool can_be_read_as(const std::vector<File>& files, const std::string& wanted,
                    const std::vector<std::string>& terms = {}, int choices = 3) {
  const Result<Map> map = read_map(files, {terms});
  std::string picture = drawn(map);
  std::ranges::replace(picture, '~', '#');
  if (picture == wanted || choices == 0) return picture == wanted;
  const auto messages = map ? map->warnings : std::vector{map.error().message};
  return std::ranges::any_of(messages, [&](const std::string& message) {
    const std::vector<std::string> offered = offered_terms(message);
    return !offered.empty() && can_be_read_as(files, wanted, offered, choices - 1);
  });
}

TEST(RealMaps, EachGamesMapReadsAsItsGameDoesByTheTermsThatItOffers) {
  const auto lists = corpus_files("games", "expected.json");
  if (lists.empty()) GTEST_SKIP() << "the corpus of real maps is absent";
  const auto maps = nlohmann::json::parse(load(lists.front()).content);
  ASSERT_FALSE(maps.empty());
  for (const auto& [name, expected] : maps.items()) {
    const std::filesystem::path path = lists.front().parent_path() / name;
    if (const File file = load(path); file.content.find("ogmoVersion") != std::string::npos) {
      EXPECT_THAT(message_of(read_map({&file, 1})), testing::HasSubstr("Ogmo"));
      continue;
    }
    std::string wanted;
    for (const auto& row : expected.at("rows")) wanted += '/' + row.get<std::string>();
    EXPECT_TRUE(can_be_read_as(gather_from_disk(path), wanted.substr(1))) << name;
  }
}

TEST(RealMaps, EachIntGridOfAnLdtkProjectBlocksAsItIsDrawn) {
  const auto projects = corpus_files("ldtk", ".ldtk");
  if (projects.empty()) GTEST_SKIP() << "the corpus of real maps is absent";
  for (const auto& path : projects) {
    const std::vector<File> files = gather_from_disk(path);
    std::map<std::string, std::vector<MapLevel>> by_layer;
    const auto listed = nlohmann::json::parse(files.front().content).at("levels");
    const std::vector<MapLevel> usual = must(read_levels(files));
    ASSERT_EQ(usual.size(), listed.size());
    for (std::size_t z = 0; z < listed.size(); ++z) {
      const auto level = files.size() > 1 ? nlohmann::json::parse(files[z + 1].content) : listed[z];
      for (const auto& grid : level.at("layerInstances")) {
        if (grid.at("__type") != "IntGrid") continue;
        const std::string name = grid.at("__identifier");
        if (!by_layer.contains(name))
          by_layer[name] = must(read_levels(files, {{"layer:" + name}}));
        std::string wanted;
        for (const int value : grid.at("intGridCsv")) wanted += value == 0 ? '.' : '#';
        const auto cells_of = [](const MapLevel& read) {
          std::string picture = drawn(read.map.grid);
          std::ranges::replace(picture, '~', '#');
          std::erase(picture, '/');
          return picture;
        };
        EXPECT_EQ(cells_of(by_layer[name][z]), wanted) << path << name << z;
        if (name == "Collisions" || name == "IntGrid" || name == "IntGrid_with_rules") {
          EXPECT_EQ(cells_of(usual[z]), wanted) << path << name << z;
        }
      }
    }
  }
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
