// What the simulation does, pinned down. Every compiler and build type must give these numbers.
#include <map>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "scenario/files.h"
#include "store/busy_world.h"
#include "support/results.h"

namespace prowl {
namespace {

constexpr std::uint32_t kGoldenVersion = 3;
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
      {"aircraft", 0x31bd863903040f9f},  {"archers", 0x78a8af38c3c17d5f},
      {"assault", 0x3e3c7e59699dbdc1},   {"chase", 0xdc28dda7569e9f78},
      {"commander", 0xe3c27746fb67adaa}, {"guards", 0x4e817d493e831228},
      {"hexes", 0x843bc590a2087765},     {"horde", 0xe8aeedaa9aaf4765},
      {"lion", 0x38c8c9cfa7b6b42e},      {"village", 0x9274d4fcb89e010f},
      {"villagers", 0x95c0eda4b9d7ed58}, {"wolves", 0x8a5d8cce66ffd40d},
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
  const std::vector<std::uint64_t> golden = {0x50e73ba8e9b0827a, 0x8d9c0c81da3dbd51,
                                             0xcd1839277b03b764, 0xce886188bc01412b,
                                             0x962253f8e44f579a, 0xb00672acd6a0fef4};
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
