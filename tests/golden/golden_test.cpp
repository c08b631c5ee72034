// What the simulation does, pinned down. Every compiler and build type must give these numbers.
#include <map>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "scenario/files.h"
#include "store/busy_world.h"
#include "support/results.h"

namespace prowl {
namespace {

constexpr std::uint32_t kGoldenVersion = 1;
constexpr std::string_view kAdvice =
    "What a world does has changed. If that is meant, raise kSimulationVersion in sim/snapshot.h, "
    "unless this change has already done so, and write the new version and hashes here.";

/// Of every frame in so many ticks, and so of the state in each.
std::uint64_t hash_of_run(World& world, int ticks) {
  SerialFor serial;
  Hasher hasher;
  for (; ticks > 0; --ticks) hasher.add(text_of(world.tick(serial)));
  return hasher.value();
}

/// The horde is cut down to what a debug build can run: nine halls, at the same density.
Scenario golden_scenario(const std::string& name) {
  if (name != "horde") return must(find_scenario(name));
  return must(load_scenario("config/scenarios/small.yaml", [](const std::string& path) {
    if (!path.ends_with("small.yaml")) return read_from_disk(path);
    return Result<std::string>(R"(
map: {generate: rooms, width: 192, height: 192, room: 64}
seed: 1
brains: [../brains/harrier.yaml, ../brains/deer.yaml]
npcs: [{id: 1, brain: harrier, count: 2100}, {id: 60001, brain: deer, count: 1400}]
players: [{id: 200001, count: 10, speed: 6, roam: 60}]
)");
  }));
}

TEST(Golden, TheHashesAreOfThisSimulationVersion) {
  EXPECT_EQ(kSimulationVersion, kGoldenVersion) << kAdvice;
}

TEST(Golden, TheShippedScenariosRunAsTheyDid) {
  const std::map<std::string, std::uint64_t> golden = {
      {"aircraft", 0xdcecd1ebabea4cd1},  {"archers", 0xf9506bd70098acfb},
      {"assault", 0x813b4ad28ee5de99},   {"chase", 0x55347813f19e2e4d},
      {"commander", 0x8066c7805f7ce630}, {"guards", 0x1defab4c1740e4fb},
      {"hexes", 0x73ffd4994a64322d},     {"horde", 0xe6f944188485e448},
      {"lion", 0xe2899f408a0341de},      {"village", 0x6073df2ecdd87169},
      {"villagers", 0x1d0fec94ed586da1}, {"wolves", 0x9cac7fe516c78709},
  };
  std::map<std::string, std::uint64_t> found;
  for (const std::string& name : shipped_scenario_names()) {
    World world = must(make_world(golden_scenario(name)));
    found[name] = hash_of_run(world, name == "horde" ? 60 : 600);
  }
  std::string table;
  for (const auto& [name, hash] : found)
    table += fmt::format("\n{{\"{}\", {:#018x}}},", name, hash);
  EXPECT_TRUE(found == golden) << kAdvice << table;
}

TEST(Golden, EveryKindOfInputDoesWhatItDid) {
  const std::vector<std::uint64_t> golden = {0x1b010c3f55559c92, 0x0a642d5efb65db34,
                                             0x456cecb3ddd4d5e1, 0xc2feea8d98d0c323,
                                             0x345881570dc0275d, 0x4e4125d165447fb3};
  std::vector<std::uint64_t> found;
  for (int seed = 0; seed < 6; ++seed) {
    Random random(seed);
    World world = busy_world(random, 80, seed % 2 == 1);
    Hasher hasher;
    for (int tick = 0; tick < 400; ++tick) {
      hasher.add(world.apply(random_input(random, world)).ok() ? 1 : 0).add(hash_of_run(world, 1));
    }
    found.push_back(hasher.value());
  }
  EXPECT_TRUE(found == golden) << kAdvice << fmt::format("\n{:#018x}", fmt::join(found, ", "));
}

}  // namespace
}  // namespace prowl
