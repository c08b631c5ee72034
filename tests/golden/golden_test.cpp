// What the simulation does, pinned down. Every compiler and build type must give these numbers.
#include <map>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "scenario/files.h"
#include "store/busy_world.h"
#include "support/results.h"

namespace prowl {
namespace {

constexpr std::uint32_t kGoldenVersion = 4;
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

constexpr std::string_view kSmallCity = R"(
map: {generate: city, width: 192, height: 192, room: 32}
links: [{name: tunnel, from: [4, 4], to: [164, 132], cost: 20}]
brains: [../brains/citizen.yaml, ../brains/warden.yaml, ../brains/raider.yaml]
npcs:
  - {id: 1, brain: raider, count: 10, size: 3}
  - {id: 101, brain: raider, count: 250}
  - {id: 1001, brain: warden, count: 250, roam: 30}
  - {id: 2001, brain: citizen, count: 1200}
players: [{id: 200001, count: 18, speed: 6, roam: 60}]
script:
  - {every: 1s, paint: {at: [18, 8], width: 3, terrain: wall}}
  - {after: 500ms, every: 1s, paint: {at: [18, 8], width: 3, terrain: floor}}
  - {every: 1s, spawn: {id: 9001, brain: raider, count: 10, size: 2}}
  - {after: 900ms, every: 1s, remove: {id: 9001, count: 10}}
)";

/// The horde and the city are cut down to what a debug build can run, at the same density.
Scenario golden_scenario(const std::string& name) {
  if (name != "horde" && name != "city") return must(find_scenario(name));
  return must(load_scenario("config/scenarios/small.yaml", [&](const std::string& path) {
    if (!path.ends_with("small.yaml")) return read_from_disk(path);
    if (name == "city") return Result(std::string(kSmallCity));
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
      {"aircraft", 0xb3745b43ac8062ec},  {"archers", 0xd16f8c529a154d74},
      {"assault", 0x71cdf54b59adc730},   {"chase", 0x265a240bd180eae4},
      {"city", 0xf0165f197a2ddbc5},      {"colony", 0x33c3b95187f4f09e},
      {"commander", 0xeb7c88cc767570e1}, {"guards", 0xfc169e2020dd53ce},
      {"hexes", 0x64127faee6d87e1e},     {"horde", 0x4b31be481a8acb62},
      {"inn", 0x8592cfc6f2f7de3c},       {"lion", 0x723be2ab667c294d},
      {"squad", 0x2a7319b10fe0385f},     {"village", 0x1f6943f839fd0ab5},
      {"villagers", 0xf46474c35df69474}, {"wolves", 0x8f0005bb84e46cbe},
  };
  std::map<std::string, std::uint64_t> found;
  for (const std::string& name : shipped_scenario_names()) {
    World world = must(make_world(golden_scenario(name)));
    found[name] = hash_of_run(world, name == "horde" || name == "city" ? 60 : 600);
  }
  std::string table;
  for (const auto& [name, hash] : found)
    table += fmt::format("\n{{\"{}\", {:#018x}}},", name, hash);
  EXPECT_TRUE(found == golden) << kAdvice << table;
}

TEST(Golden, EveryKindOfInputDoesWhatItDid) {
  const std::vector<std::uint64_t> golden = {0xc54782a2ba98fbb8, 0x3c24727aa24b1dcf,
                                             0xdc5d1784a7cb0115, 0x19885ff43ba1d948,
                                             0x45f4d684831c3fcd, 0x2f519778ca95b321};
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
