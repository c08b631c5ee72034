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
brains:
  - ../games/city/brains/citizen.yaml
  - ../games/city/brains/warden.yaml
  - ../games/city/brains/raider.yaml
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
      {"aircraft", 0x60289f0f8ee38186},  {"archers", 0x654480cd6a65b8d5},
      {"assault", 0x96fb31658fee5c95},   {"chase", 0x87a58bbe62ff5655},
      {"city", 0xf989c273fca3d2b8},      {"colony", 0x7b9fa1762d7916d1},
      {"commander", 0xaecc0d30b782f8a1}, {"guards", 0x18188df0552a6070},
      {"hexes", 0x07e67d7453d2c525},     {"horde", 0x3fa91813277b453f},
      {"inn", 0x4c78d6215def73b8},       {"lion", 0x07cd4ea0be33da78},
      {"skirmish", 0x215f8bef2a7fb489},  {"village", 0xb0b1b9710bc118ec},
      {"villagers", 0x641214e762465f4f}, {"wolves", 0x3c40db8b2b570ae2},
      {"zone", 0xfba84616a7b1df70},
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
  const std::vector<std::uint64_t> golden = {0x648473926f2b23a6, 0x24bc0bfbe83f6439,
                                             0xd2a6da462961e31a, 0x71378c5edb0445cc,
                                             0x283b0e9ce39e7b2c, 0x37894faf6a8cc256};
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
