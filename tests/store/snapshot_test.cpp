#include <map>

#include <gmock/gmock.h>

#include "sim/stage.h"
#include "store/busy_world.h"
#include "store/old_columns.h"
#include "store/schema/world.pb.h"
#include "store/world_bytes.h"
#include "support/corpus.h"
#include "support/property.h"

namespace prowl {
namespace {

using testing::HasSubstr;

std::vector<stored::Table*> tables_of(stored::Snapshot& message) {
  std::vector<stored::Table*> tables = {
      message.mutable_entities(),       message.mutable_bodies(),
      message.mutable_round_bodies(),   message.mutable_dodge_states(),
      message.mutable_threat_table(),   message.mutable_cornering(),
      message.mutable_routes(),         message.mutable_corridors(),
      message.mutable_corridor_cells(), message.mutable_flankers(),
      message.mutable_calls(),          message.mutable_decision_log(),
      message.mutable_combat()};
  for (stored::Brain& brain : *message.mutable_brains()) tables.push_back(brain.mutable_state());
  return tables;
}

/// Gives all the worlds the same inputs, which they must take alike.
void meddle(Random& random, const std::vector<World*>& worlds) {
  for (int count = one_in(random, 2) ? 0 : between(random, 1, 4); count > 0; --count) {
    const Input input = random_input(random, *worlds[0]);
    const std::string outcome = message_of(worlds[0]->apply(input));
    for (World* other : std::span(worlds).subspan(1))
      ASSERT_EQ(message_of(other->apply(input)), outcome);
  }
  if (!one_in(random, 60)) return;
  const File brain = random_brain(random);
  for (World* world : worlds) load_source(*world, brain);
}

/// Stops between ticks, perhaps after some inputs.
void play(Random& random, World& world, int ticks) {
  SerialFor serial;
  for (meddle(random, {&world}); ticks > 0; --ticks) {
    world.tick(serial);
    meddle(random, {&world});
  }
}

// The copy runs for 1,000 ticks from one snapshot. The relay is stored and restored every so often
// on the way, which tries many more.
void expect_to_go_on_alike(Random& random, int size, bool is_continuous) {
  SerialFor serial;
  World original = busy_world(random, size, is_continuous);
  play(random, original, between(random, 0, 150));
  const std::string bytes = to_bytes(original.snapshot());
  World copy = must(restore_bytes(bytes));
  World relay = must(restore_bytes(bytes));
  ASSERT_EQ(text_of(copy), text_of(original));
  ASSERT_EQ(copy.grid()->spec(), original.grid()->spec());
  ASSERT_EQ(*copy.places(), *original.places());
  for (int tick = 0; tick < 1'000; ++tick) {
    const std::string frame = text_of(original.tick(serial));
    ASSERT_EQ(text_of(copy.tick(serial)), frame);
    ASSERT_EQ(text_of(relay.tick(serial)), frame);
    meddle(random, {&original, &copy, &relay});
    if (!one_in(random, 80)) continue;
    relay = must(restore_bytes(to_bytes(relay.snapshot())));
    ASSERT_EQ(text_of(relay), text_of(original));
  }
  EXPECT_EQ(text_of(copy), text_of(original));
}

TEST(Snapshots, OnTilesARestoredWorldGoesOnAsTheOriginalDoes) {
  for_all(3, [](Random& random, int size) { expect_to_go_on_alike(random, size, false); });
}

TEST(Snapshots, ARestoredContinuousWorldGoesOnAsTheOriginalDoes) {
  for_all(2, [](Random& random, int size) { expect_to_go_on_alike(random, size, true); });
}

// It spares the bytes, and so can afford to try every tick.
TEST(Snapshots, EveryStateThatAWorldReachesCanBeRestored) {
  for_all(6, [](Random& random, int size) {
    SerialFor serial;
    World world = busy_world(random, size, one_in(random, 2));
    for (int tick = 0; tick < 300; ++tick) {
      meddle(random, {&world});
      World copy = must(World::restore(world.snapshot(), 100));
      ASSERT_EQ(copy.tick(serial).hash, world.tick(serial).hash);
    }
  });
}

TEST(Snapshots, ASnapshotStaysAsItWasWhileItsWorldGoesOnAndEnds) {
  Random random(1);
  std::optional<World> world = busy_world(random, 50, false);
  play(random, *world, 40);
  const Snapshot snapshot = world->snapshot();
  const std::string bytes = to_bytes(snapshot);
  play(random, *world, 200);
  world.reset();
  EXPECT_EQ(to_bytes(snapshot), bytes);
}

TEST(Snapshots, AWorldPastItsBacklogStillOwesAKeyframe) {
  Stage stage("a.");
  for (std::size_t i = 0; i <= kMaxBacklog; ++i) {
    stage.player('a');
    must(stage.world.apply(Remove{kPlayer}));
  }
  stage.world = must(restore_bytes(to_bytes(stage.world.snapshot())));
  EXPECT_TRUE(stage.tick().is_keyframe());
  EXPECT_FALSE(stage.tick().is_keyframe());
}

// The file is a busy world as simulation version 1 stored it. It is never to be written again.
TEST(Snapshots, OneOfTheFirstVersionStillOpensWhole) {
  const std::string bytes = load("tests/store/first.snapshot").content;
  World world = must(restore_bytes(bytes));
  const Snapshot snapshot = world.snapshot();
  EXPECT_EQ(snapshot.tick, 90U);
  EXPECT_EQ(snapshot.entities.size(), 41U);
  EXPECT_EQ(snapshot.orders.size(), 3U);
  EXPECT_THAT(
      must(world.explain(EntityId{99})).reasoning.variables,
      testing::IsSupersetOf({NamedValue{"mood", "tired"}, NamedValue{"spot", Cell{-5, 7}}}));
  SerialFor serial;
  EXPECT_EQ(world.tick(serial).tick, 91U);
}

TEST(Snapshots, EveryColumnOfTheFirstVersionIsStillRead) {
  const std::string bytes = load("tests/store/first.snapshot").content;
  stored::Snapshot first;
  stored::Snapshot again;
  ASSERT_TRUE(first.ParseFromString(bytes));
  ASSERT_TRUE(again.ParseFromString(to_bytes(must(read_snapshot(bytes)))));
  rename_old_columns(first);
  const std::vector<stored::Table*> now = tables_of(again);
  int columns = 0;
  for (std::size_t i = 0; i < now.size(); ++i) {
    for (const stored::Table::Column& old : tables_of(first)[i]->columns()) {
      const auto& known = now[i]->columns();
      const auto same = std::ranges::find(known, old.name(), &stored::Table::Column::name);
      ASSERT_NE(same, known.end()) << old.name();
      EXPECT_EQ(same->values(), old.values()) << old.name();
      ++columns;
    }
  }
  EXPECT_GT(columns, 100);
}

/// An NPC halfway through the second of three acts, and another under an order.
class Storage : public testing::Test {
 protected:
  static constexpr EntityId kOther{2};

  Storage() {
    stage.npc('a',
              R"([act: {name: one, takes: 1 tick}, act: {name: two, takes: 4 ticks}, act: three]
variables: {mood: [calm, cross], gold: {value: 0, max: 50}})");
    stage.npc('b', "idle", kOther, 5);
    must(stage.world.apply(SetVariables{kNpc, {{"mood", "cross"}, {"gold", 7.0}}}));
    must(stage.world.apply(Order{kOther, OrderKind::move, stage.drawing['c']}));
    EXPECT_EQ(stage.actions(3), "one two two");
    EXPECT_TRUE(message.ParseFromString(to_bytes(stage.world.snapshot())));
  }

  static stored::Table::Column& column(stored::Table* table, std::string_view name) {
    for (stored::Table::Column& each : *table->mutable_columns()) {
      if (each.name() == name) return each;
    }
    throw std::runtime_error(fmt::format("there is no column {}", name));
  }

  Result<World> restored() const { return restore_bytes(message.SerializeAsString()); }

  void expect_variables_and_order() {
    EXPECT_THAT(must(stage.world.explain(kNpc)).reasoning.variables,
                testing::IsSupersetOf({NamedValue{"mood", "cross"}, NamedValue{"gold", 7.0}}));
    EXPECT_EQ(stage.trail(20, kOther).back(), stage.drawing['c']);
  }

  Stage stage{"ab.....c"};
  stored::Snapshot message;
};

// Declaring things in another order moves every slot, op and word, as another compiler might.
TEST_F(Storage, BrainStateIsFoundByNameWhereverItNowLies) {
  message.mutable_brains(0)->set_source(R"(name: brain1
behavior: [act: {name: one, takes: 1 tick}, act: {name: two, takes: 4 ticks}, act: three]
parameters: {added: 3}
variables: {gold: {value: 0, max: 50}, mood: [cross, sly, calm]})");
  stage.world = must(restored());
  EXPECT_EQ(stage.actions(3), "two two three");
  expect_variables_and_order();
}

TEST_F(Storage, AnotherVersionKeepsAllThatStillFits) {
  message.set_simulation_version(kSimulationVersion + 1);
  column(message.mutable_bodies(), "blocked.claim").set_name("something since dropped");
  stage.world = must(restored());
  EXPECT_EQ(stage.actions(3), "two two three");
  expect_variables_and_order();
}

TEST_F(Storage, AnotherVersionStartsAfreshWhatDoesNotFitAndThisOneRefusesIt) {
  for (stored::Brain& brain : *message.mutable_brains()) {
    for (std::string& node : *brain.mutable_nodes()) node += " of old";
  }
  column(message.mutable_bodies(), "move_goal.movement").set_values("c");
  EXPECT_EQ(restored().error().code, Code::data_loss);
  message.set_simulation_version(kSimulationVersion + 1);
  stage.world = must(restored());
  EXPECT_EQ(stage.actions(2), "one two");
  expect_variables_and_order();
}

TEST_F(Storage, WhatCannotBeIsRefusedByName) {
  const auto refusal = [&](auto damage) {
    Snapshot snapshot = stage.world.snapshot();
    damage(snapshot);
    const Result<World> world = World::restore(std::move(snapshot), 2);
    EXPECT_TRUE(!world && world.error().code == Code::data_loss);
    return message_of(world);
  };
  EXPECT_THAT(refusal([](Snapshot& s) { s.entities.id[1] = kNpc; }),
              HasSubstr("entity 1: it is there twice"));
  EXPECT_THAT(refusal([](Snapshot& s) { s.entities.health[0] = NAN; }),
              HasSubstr("entity 1: health"));
  EXPECT_THAT(refusal([](Snapshot& s) { s.motion.bodies.cell[0].y = 9; }),
              HasSubstr("off the map"));
  EXPECT_THAT(refusal([](Snapshot& s) { s.motion.bodies.cell[1] = s.motion.bodies.cell[0]; }),
              HasSubstr("is taken"));
  EXPECT_THAT(refusal([](Snapshot& s) { s.entities.move_request[0].threats[0] = 2; }),
              HasSubstr("move_request.threats.0: it is out of range"));
  EXPECT_THAT(refusal([](Snapshot& s) { s.memory[4] = 99; }), HasSubstr("its brain's memory"));
  EXPECT_THAT(refusal([](Snapshot& s) { s.settings.tick_rate = 0; }), HasSubstr("tick_rate"));
}

TEST_F(Storage, TheLimitsOnEntitiesAndMemoryHold) {
  const Result<World> crowded = World::restore(stage.world.snapshot(), 1);
  EXPECT_EQ(crowded.error().code, Code::resource_exhausted);
  EXPECT_THAT(crowded.error().message, HasSubstr("max_entities"));
  stage.world = must(World::restore(stage.world.snapshot(), 2));
  EXPECT_EQ(stage.world.apply(Spawn{kPlayer, EntityKind::player}).error().code,
            Code::resource_exhausted);
  EXPECT_EQ(read_snapshot(message.SerializeAsString(), sizeof(Senses)).error().code,
            Code::resource_exhausted);
  message.mutable_entities()->set_rows(1'000);
  EXPECT_THAT(message_of(restored()), HasSubstr("fewer rows than it claims"));
}

TEST_F(Storage, BytesThatAreCutShortAreRefused) {
  const std::string bytes = message.SerializeAsString();
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    const Result<World> world = restore_bytes(bytes.substr(0, size));
    ASSERT_FALSE(world) << size;
    EXPECT_EQ(world.error().code, Code::data_loss);
  }
}

/// Overwrites a few bytes that hold values, since most others are only text.
void garble(Random& random, stored::Snapshot& message) {
  std::vector<std::string*> columns;
  for (stored::Table* table : tables_of(message)) {
    for (auto& column : *table->mutable_columns()) columns.push_back(column.mutable_values());
  }
  for (int count = between(random, 1, 4); count > 0 && !columns.empty(); --count) {
    std::string& values = *columns[random.below(columns.size())];
    const std::size_t at = random.below(values.size());
    values[at] = static_cast<char>(random.below(one_in(random, 2) ? 8 : 128) | (values[at] & 0x80));
    if (one_in(random, 4)) values.insert(at, between(random, 1, 9), '\xff');
  }
}

TEST(Snapshots, AGarbledOneIsRefusedOrElseRunsAndCanBeStoredAgain) {
  std::map<bool, int> outcomes;
  for_all(4, [&](Random& random, int size) {
    World original = busy_world(random, size, one_in(random, 2));
    play(random, original, between(random, 10, 80));
    stored::Snapshot whole;
    ASSERT_TRUE(whole.ParseFromString(to_bytes(original.snapshot())));
    for (int round = 0; round < 25; ++round) {
      stored::Snapshot message = whole;
      garble(random, message);
      message.set_simulation_version(kSimulationVersion + random.below(2));
      Result<World> world = restore_bytes(message.SerializeAsString());
      ++outcomes[world.ok()];
      if (!world) {
        EXPECT_EQ(world.error().code, Code::data_loss);
        continue;
      }
      EXPECT_THAT(text_of(*world), HasSubstr("tick"));
      play(random, *world, 12);
      must(World::restore(world->snapshot(), 100));
    }
  });
  EXPECT_GT(outcomes[true], 10);
  EXPECT_GT(outcomes[false], 10);
}

}  // namespace
}  // namespace prowl
