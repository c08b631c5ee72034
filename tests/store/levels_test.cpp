#include <gmock/gmock.h>

#include "scenario/files.h"
#include "sim/snapshot.h"
#include "store/world_bytes.h"
#include "support/results.h"

namespace prowl {
namespace {

World stored_and_restored(const World& world) {
  return must(World::restore(must(read_snapshot(to_bytes(world.snapshot()), SIZE_MAX)), 1'000));
}

TEST(StoredLevels, AWorldWithSpawnersAndEditedPlacesGoesOnAsItWould) {
  World world = must(make_world(must(find_scenario("inn"))));
  SerialFor serial;
  const Cell cellar = world.grid()->levels().all()[1].corner;
  const std::vector<Input> inputs = {
      Remove{EntityId{1000}},
      PlacesEdit{.add = {{.name = "nest", .area = {{cellar, 3, 3}}, .properties = {{"a", "b"}}}}},
      Remove{EntityId{1002}}};
  for (const Input& input : must(read_inputs(to_bytes(inputs)))) {
    for (int i = 0; i < 7; ++i) world.tick(serial);
    must(world.apply(input));
    World copy = stored_and_restored(world);
    ASSERT_EQ(copy.grid()->spec(), world.grid()->spec());
    ASSERT_EQ(*copy.places(), *world.places());
    for (int i = 0; i < 70; ++i) ASSERT_EQ(copy.tick(serial).hash, world.tick(serial).hash) << i;
  }
}

TEST(StoredLevels, ATerrainStaysAVariant) {
  World world = must(make_world(must(find_scenario("inn"))));
  const Terrain variant{.name = "cellar/floor", .cost = 4, .variant_of = "floor"};
  const std::vector<Input> inputs = {GridEdit{.terrains = {variant}}};
  must(world.apply(must(read_inputs(to_bytes(inputs))).front()));
  EXPECT_EQ(stored_and_restored(world).grid()->terrains().back(), variant);
}

TEST(StoredLevels, TheHashHasWhenEachIsDueAndEachProperty) {
  World world = must(make_world(must(find_scenario("inn"))));
  SerialFor serial;
  world.tick(serial);
  must(world.apply(Remove{EntityId{1000}}));
  const auto hash_after = [&](const auto& change) {
    Snapshot snapshot = world.snapshot();
    change(snapshot);
    const Result<World> restored = World::restore(std::move(snapshot), 1'000);
    return restored ? std::to_string(restored->hash(serial)) : restored.error().message;
  };
  const std::string same = std::to_string(world.hash(serial));
  const auto with_property = [](std::string value) {
    return [value = std::move(value)](Snapshot& snapshot) {
      auto places = std::make_shared<std::vector<Place>>(*snapshot.places);
      places->back().properties.push_back({"more", value});
      snapshot.places = places;
    };
  };
  EXPECT_EQ(hash_after([](Snapshot&) {}), same);
  EXPECT_NE(hash_after([](Snapshot& s) { ++s.spawners.at(0).absent.at(0).due; }), same);
  EXPECT_NE(hash_after(with_property("a")), hash_after(with_property("b")));
  EXPECT_THAT(hash_after(with_property("\xc0\x80")), testing::HasSubstr("UTF-8"));
  EXPECT_THAT(hash_after([](Snapshot& s) { s.spawners.at(0).absent.at(0).index = 99; }),
              testing::HasSubstr("damaged"));
}

}  // namespace
}  // namespace prowl
