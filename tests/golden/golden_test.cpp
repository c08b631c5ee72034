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
      {"aircraft", 0x7988a1ee24b9691a},  {"archers", 0x2524c351cc0755a0},
      {"assault", 0x3b63cf1abba7adac},   {"chase", 0xe34ed30fa2c0bd81},
      {"commander", 0xcea7946bdb70c188}, {"guards", 0x4a24a06266addf0e},
      {"hexes", 0x84a4d64ae5247b2e},     {"horde", 0x521f332669cbf378},
      {"lion", 0xc65d086731ad584d},      {"village", 0xef3e5383740a9308},
      {"villagers", 0xedf7d89cb1992aa4}, {"wolves", 0x763ad82bcf8267bb},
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
  const std::vector<std::uint64_t> golden = {0x3e13766254a3afb0, 0x256211da330d20e4,
                                             0x040ca60a4c667179, 0x2828f9553f434f96,
                                             0xc424ee11b889cfb6, 0xe770491d56a24100};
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
