#include <gmock/gmock.h>

#include "store/busy_world.h"
#include "store/world_bytes.h"
#include "support/drawing.h"
#include "support/random_grids.h"
#include "support/swamp.h"

namespace prowl {
namespace {

/// A crowd on its way to one far cell, and some of two sizes each to its own.
World world_of_long_corridors() {
  World world(std::make_shared<Grid>(swamp(200)),
              {.seed = 1, .tick_rate = 10, .path_budget = 3'000});
  load_source(world, {"idler.yaml", "name: idler\nbehavior: idle"});
  for (int i = 0; i < 30; ++i) {
    const EntityId id{static_cast<std::uint64_t>(i + 1)};
    const Mover mover{.size = i < 3 ? 2 : 1};
    must(world.apply(Spawn{.id = id,
                           .cell = {3 * (i % 6), 3 * (i / 6)},
                           .brain = "idler",
                           .speed = 50,
                           .mover = mover}));
    must(
        world.apply(Order{id, OrderKind::move, i < 7 ? Cell{195 - (3 * i), 195} : Cell{180, 150}}));
  }
  return world;
}

TEST(Snapshots, SearchesAndFieldsThatAreHalfDoneGoOnOnTheirOwnRevisions) {
  SerialFor serial;
  Random random(1);
  World original = world_of_long_corridors();
  World relay = world_of_long_corridors();
  int with_both = 0;
  for (int tick = 0; tick < 60; ++tick) {
    const GridEdit edit =
        paint({random_cell(random, {{30, 30}, 100, 100})}, tick % 3 == 0 ? "floor" : "wall");
    ASSERT_EQ(message_of(relay.apply(edit)), message_of(original.apply(edit)));
    if (tick % 3 == 0) {
      const Snapshot snapshot = relay.snapshot();
      with_both += !snapshot.motion.navigation.planner.searches.empty() &&
                           !snapshot.motion.navigation.flow_fields.empty()
                       ? 1
                       : 0;
      relay = must(restore_bytes(to_bytes(snapshot)));
    }
    ASSERT_EQ(text_of(relay.tick(serial)), text_of(original.tick(serial))) << tick;
  }
  EXPECT_GT(with_both, 0);
}

TEST(Snapshots, ALayerThatALargeEditLeftToBeRepairedComesInTheSameTick) {
  SerialFor serial;
  constexpr EntityId kOgre{1};
  GridSpec open{.bounds = {{}, 640, 640}};
  open.cells.resize(open.bounds.area());
  World original(std::make_shared<Grid>(must(Grid::create(open))), {.tick_rate = 10});
  load_source(original, {"idler.yaml", "name: idler\nbehavior: idle"});
  must(original.apply(Spawn{.id = kOgre, .brain = "idler", .speed = 10, .mover = {.size = 2}}));
  for (int tick = 0; tick < 3; ++tick) original.tick(serial);

  must(original.apply(GridEdit{.paints = {{{{8, 0}, 600, 600}, "wall"}}}));
  must(original.apply(Order{kOgre, OrderKind::move, {630, 0}}));
  ASSERT_GT(original.snapshot().motion.layers.at(0).due, original.current_tick() + 1);
  World copy = must(restore_bytes(to_bytes(original.snapshot())));
  for (int tick = 0; tick < 10; ++tick) {
    ASSERT_EQ(text_of(copy.tick(serial)), text_of(original.tick(serial))) << tick;
  }
  EXPECT_GE(original.cells().at(0).y, 7);  // it has set out round the wall
}

}  // namespace
}  // namespace prowl
