// The public benchmark of multi-agent path finding, with plain orders and default settings.
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "sim/crowds/scene.h"

namespace prowl {
namespace {

/// A row of `lacam.tsv`.
struct MapfCase {
  std::string map;
  int agents = 0;
  int scenario = 0;
  double lacam_cost = 0;
};

std::string mapf_rows(const std::filesystem::path& path) {
  std::ifstream file(path);
  std::string rows;
  for (std::string word; file >> word && word != "map";) {
  }
  for (std::string row; file >> row; rows += (rows.empty() ? "" : "/") + row)
    std::ranges::replace_if(row, [](char cell) { return cell != '.'; }, '#');
  return rows;
}

/// Each agent takes a step a tick, and costs the tick of its last move. None if some never arrive.
std::optional<int> sum_of_costs(const std::filesystem::path& folder, const MapfCase& test) {
  Scene scene(world_kinds()[1], mapf_rows(folder / (test.map + ".map")));
  std::ifstream agents(folder / fmt::format("{}-random-{}.scen", test.map, test.scenario));
  std::string unused;
  std::getline(agents, unused);
  std::vector<Cell> goals(test.agents);
  for (Cell& goal : goals) {
    Cell start;
    agents >> unused >> unused >> unused >> unused >> start.x >> start.y >> goal.x >> goal.y >>
        unused;
    scene.send(scene.npc(start, fmt::format("idle\nspeed: {}", Scene::kRate)), goal);
  }
  std::map<EntityId, int> costs;
  for (int tick = 1; tick < 2'000 && scene.world.cells() != goals; ++tick) {
    for (const Move& move : scene.tick().moves) costs[move.id] = tick;
  }
  int sum = 0;
  for (const auto& [id, cost] : costs) sum += cost;
  return scene.world.cells() == goals && scene.run(2) == 0 ? std::optional(sum) : std::nullopt;
}

TEST(Mapf, EveryAgentArrivesAtLittleMoreThanTheCostOfLacam) {
  const char* corpus = std::getenv("PROWL_CORPUS");
  if (corpus == nullptr) GTEST_SKIP() << "PROWL_CORPUS names no folder";
  const std::filesystem::path folder = std::filesystem::path(corpus) / "mapf";
  std::ifstream table(folder / "lacam.tsv");
  std::string rest;
  ASSERT_TRUE(std::getline(table, rest)) << folder;
  for (MapfCase test; table >> test.map >> test.agents >> test.scenario >> test.lacam_cost;
       std::getline(table, rest)) {
    const std::optional<int> cost = sum_of_costs(folder, test);
    ASSERT_TRUE(cost) << test.map << " " << test.scenario;
    std::cout << fmt::format("{}, {} agents, scenario {}: {} against {}, or {:.2f}\n", test.map,
                             test.agents, test.scenario, *cost, test.lacam_cost,
                             *cost / test.lacam_cost);
    EXPECT_LE(*cost, 1.15 * test.lacam_cost);
  }
}

}  // namespace
}  // namespace prowl
