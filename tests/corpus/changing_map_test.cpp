// The dynamic track of the Grid-based Path Planning Competition: patches and queries, in turn.
#include <sstream>

#include <gtest/gtest.h>

#include "path/pathfinder.h"
#include "support/corpus.h"
#include "support/drawing.h"

namespace prowl {
namespace {

using PatchRows = std::vector<std::string>;

std::vector<PatchRows> read_patches(const File& file) {
  std::istringstream in(file.content);
  std::vector<PatchRows> patches;
  std::size_t height = 0;
  for (std::string word; in >> word;) {
    if (word == "height") in >> height;
    if (word != "map") continue;
    for (std::string& row : patches.emplace_back(height)) in >> row;
  }
  return patches;
}

GridEdit edit_of(const PatchRows& rows, Cell origin) {
  GridEdit edit{.terrains = {{.name = "wall", .blocks_movement = true}}};
  Rect{{}, static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}.for_each(
      [&](Cell cell) {
        edit.paints.push_back({{origin + cell}, rows[cell.y][cell.x] == '.' ? "floor" : "wall"});
      });
  return edit;
}

/// Reads up to the commands. The map begins open.
Grid read_open_map(std::istream& in) {
  std::size_t width = 0;
  std::size_t height = 0;
  for (std::string word; in >> word && word != "commands";) {
    if (word == "width") in >> width;
    if (word == "height") in >> height;
  }
  std::string rows(width, '.');
  for (std::size_t y = 1; y < height; ++y) rows += "/" + std::string(width, '.');
  return Drawing(rows, DiagonalRule::strict).grid();
}

/// Each query is asked with no index, and with the latest that still fits.
void replay_commands(const std::filesystem::path& scenario) {
  const auto patches =
      read_patches(load(std::filesystem::path(scenario).replace_extension(".patch")));
  std::istringstream in(load(scenario).content);
  auto feet =
      std::make_shared<const MoverLayer>(std::make_shared<Grid>(read_open_map(in)), Mover());
  std::shared_ptr<const PathIndex> index;
  Pathfinder pathfinder;
  int queries = 0;
  int looked_up = 0;
  for (char command = 0; in >> command;) {
    int bucket = 0;
    if (Cell origin; command == 'P') {
      std::size_t patch = 0;
      in >> bucket >> patch >> origin.x >> origin.y;
      const auto grid =
          std::make_shared<Grid>(must(feet->grid()->edited(edit_of(patches.at(patch), origin))));
      feet = std::make_shared<const MoverLayer>(grid, Mover(), feet.get());
      continue;
    }
    PathQuery query{.goals = {{}}};
    double stated = 0;
    in >> bucket >> query.start.x >> query.start.y >> query.goals[0].cell.x >>
        query.goals[0].cell.y >> stated;
    if (queries++ % 50 == 0)
      index = std::make_shared<PathIndex>(PathIndex::build(feet, 20U << 20U, pathfinder.meter()));
    for (const FittedIndex& fitted :
         {FittedIndex(nullptr, feet->mover()), FittedIndex(index, feet->mover())}) {
      const Path path = must(pathfinder.find(feet->mover(), query, &fitted));
      ASSERT_NEAR(path.status == PathStatus::found ? to_steps(path.cost) : -1, stated, 1e-4)
          << "query " << queries;
      looked_up += path.algorithm == Algorithm::index ? 1 : 0;
    }
  }
  EXPECT_TRUE(in.eof());
  EXPECT_GT(looked_up, 0);
}

TEST(RealMaps, EveryQueryBetweenPatchesHasItsStatedCost) {
  const auto scenarios = corpus_files("gppc-dynamic", ".scen");
  if (scenarios.empty()) GTEST_SKIP() << "no corpus of real maps; PROWL_CORPUS names one";
  for (const auto& scenario : scenarios) {
    SCOPED_TRACE(scenario);
    replay_commands(scenario);
  }
}

}  // namespace
}  // namespace prowl
