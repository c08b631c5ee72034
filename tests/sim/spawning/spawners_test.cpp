#include <set>

#include <gmock/gmock.h>

#include "sim/spawning/place_spawners.h"
#include "sim/stage.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Place region_named(std::string name, Rect area, std::string type = "",
                   std::vector<PlaceProperty> properties = {}) {
  return {std::move(name), std::move(type), PlaceKind::region,
          {area.origin},   {area},          std::move(properties)};
}

Spawn rat_within(const Rect& area, EntityId id = {}) {
  Spawn spawn{.id = id, .brain = "rat"};
  spawn.within = area;
  return spawn;
}

Spawner rats_within(const Rect& area, std::uint32_t count, std::uint32_t respawn_ticks = 0) {
  return {"rats", {rat_within(area)}, count, respawn_ticks, EntityId{1000}};
}

Stage rat_stage(std::string_view rows, std::vector<Place> places = {}) {
  Stage stage(Drawing(rows), std::move(places));
  must(stage.teach("rat", "idle"));
  return stage;
}

std::set<Cell> cells_held(const World& world) {
  return {world.cells().begin(), world.cells().end()};
}

TEST(SpawnWithin, EachTakesAFreeCellUntilThereIsNone) {
  Stage stage = rat_stage(".#../~...");
  const Rect area{{}, 3, 2};
  for (std::uint64_t id = 1; id <= 4; ++id) must(stage.world.apply(rat_within(area, EntityId{id})));
  EXPECT_EQ(cells_held(stage.world), (std::set<Cell>{{0, 0}, {2, 0}, {1, 1}, {2, 1}}));
  EXPECT_THAT(message_of(stage.world.apply(rat_within(area, EntityId{5}))),
              HasSubstr("no free cell"));
}

TEST(SpawnWithin, TheOnlyFreeCellOfALargeAreaIsFound) {
  std::string rows;
  for (int y = 0; y < 100; ++y) rows += std::string(100, '#') + (y < 99 ? "/" : "");
  rows[(101 * 70) + 31] = 'a';
  Stage stage = rat_stage(rows);
  must(stage.world.apply(rat_within({{}, 100, 100}, kNpc)));
  EXPECT_EQ(stage.state().cell, stage.drawing['a']);
}

TEST(SpawnNearest, ItKeepsToItsSideOfAWallIfItCan) {
  Stage stage = rat_stage("c.a#b/##w##");
  Spawn spawn{.cell = stage.drawing['a'], .brain = "rat"};
  spawn.nearest = true;
  must(stage.world.apply(paint({stage.drawing['w']}, "wall")));
  for (const char letter : {'a', '.', 'c', 'b'}) {
    spawn.id = EntityId{number(spawn.id) + 1};
    must(stage.world.apply(spawn));
    EXPECT_EQ(stage.state(spawn.id).cell, (letter == '.' ? Cell{1, 0} : stage.drawing[letter]));
  }
  spawn.id = kPlayer;
  EXPECT_THAT(message_of(stage.world.apply(spawn)), HasSubstr("no cell within 128 steps of (2,0)"));
}

TEST(Spawner, ItBringsEachBackAfterItsDelay) {
  Stage stage = rat_stage("..../....");
  must(stage.world.apply(rats_within({{1, 0}, 3, 2}, 3, 4)));
  EXPECT_EQ(stage.tick().entered.size(), 3U);
  must(stage.world.apply(Remove{EntityId{1001}}));
  for (int away = 0; away < 4; ++away) EXPECT_THAT(stage.tick().entered, testing::IsEmpty());
  EXPECT_EQ(stage.tick().entered.at(0).id, EntityId{1001});
  for (const Cell cell : stage.world.cells()) EXPECT_GT(cell.x, 0);
}

TEST(Spawner, OneWithNoRoomSaysSoAndTriesAgain) {
  Stage stage = rat_stage("..#");
  must(stage.world.apply(rats_within({{}, 3, 1}, 4)));
  stage.tick();
  EXPECT_EQ(stage.world.spawners().report().overdue, 2U);
  EXPECT_EQ(stage.world.spawners().report().problem,
            R"(spawner "rats": within: no free cell was found there)");
  must(stage.world.apply(paint({{2, 0}}, "floor")));
  stage.trail(10, EntityId{1000});
  EXPECT_EQ(stage.world.npc_count(), 3U);
  EXPECT_EQ(stage.world.spawners().report().overdue, 1U);
}

TEST(Spawner, ItCanBeReplacedAndRemoved) {
  Stage stage = rat_stage("......");
  const Rect all{{}, 6, 1};
  must(stage.world.apply(rats_within(all, 2, 100)));
  stage.tick();
  must(stage.world.apply(Remove{EntityId{1000}}));
  must(stage.world.apply(rats_within(all, 3)));
  stage.tick();
  EXPECT_THAT(stage.world.ids(), testing::UnorderedElementsAre(EntityId{1001}, EntityId{1002}));
  must(stage.world.apply(RemoveSpawner{"rats", true}));
  stage.events(120);
  EXPECT_EQ(stage.world.npc_count(), 0U);
  EXPECT_THAT(message_of(stage.world.apply(RemoveSpawner{"rats"})), HasSubstr("no spawner"));
}

TEST(Spawner, ItSharesNoIdWithAnEntityOfAnotherKind) {
  Stage stage = rat_stage("......");
  const Spawn player{.id = EntityId{1001}, .kind = EntityKind::player};
  const Spawner rats = rats_within({{1, 0}, 5, 1}, 3);
  must(stage.world.apply(player));
  EXPECT_THAT(message_of(stage.world.apply(rats)), HasSubstr("the id 1001, which an entity of"));
  must(stage.world.apply(Remove{player.id}));
  must(stage.world.apply(rats));
  EXPECT_THAT(message_of(stage.world.apply(player)),
              HasSubstr(R"("rats" has the ids from 1000 to 1002)"));
  must(stage.world.apply(rat_within({{}, 1, 1}, player.id)));
}

TEST(Spawner, WhatCannotWorkIsRefusedAtOnce) {
  Stage stage = rat_stage("....");
  const Spawner good = rats_within({{}, 4, 1}, 2);
  must(stage.world.apply(good));
  const auto refusal = [&](auto change) {
    Spawner spawner = good;
    spawner.name = "more";
    spawner.first_id = EntityId{2000};
    change(spawner);
    return message_of(stage.world.apply(spawner));
  };
  EXPECT_THAT(refusal([](Spawner& s) { s.first_id = EntityId{999}; }),
              HasSubstr("from 1000 to 1001"));
  EXPECT_THAT(refusal([](Spawner& s) { s.first_id = EntityId{UINT64_MAX}; }),
              HasSubstr("no room for 2 ids"));
  EXPECT_THAT(refusal([](Spawner& s) { s.count = 0; }), HasSubstr("count: 0"));
  EXPECT_THAT(refusal([](Spawner& s) { s.count = 100'001; }), HasSubstr("count: 100001"));
  EXPECT_THAT(refusal([](Spawner& s) { s.spawn.brain = "bat"; }), HasSubstr("none named"));
  EXPECT_THAT(refusal([](Spawner& s) { s.spawn.within->width = 5; }), HasSubstr("within: an area"));
  EXPECT_THAT(refusal([](Spawner& s) { s.spawn.within_place = "den"; }), HasSubstr("no place"));
  EXPECT_THAT(refusal([](Spawner& s) { s.each = "den"; }), HasSubstr("no place is of the type"));
  EXPECT_EQ(stage.world.spawners().report().count, 1U);
}

TEST(Spawner, AMapsObjectsMakeTheirOwn) {
  Stage stage =
      rat_stage("......", {region_named("den", {{0, 0}, 2, 1}, "Spawner",
                                        {{"brain", "rat"}, {"count", "2"}, {"respawn", "0.5"}}),
                           region_named("cave", {{2, 0}, 1, 1}, "spawner", {{"brain", "bat"}}),
                           region_named("Rat", {{4, 0}, 2, 1}, "spawn", {{"max_beings", "2"}})});
  EXPECT_THAT(
      must(stage.world.start_spawners({})),
      ElementsAre(HasSubstr(R"("map#2" waits for the brain "bat")"), HasSubstr("each: \"spawn\"")));
  stage.tick();
  EXPECT_EQ(cells_held(stage.world), (std::set<Cell>{{0, 0}, {1, 0}}));
  must(stage.teach("bat", "idle"));
  must(stage.world.apply(Spawner{.name = "old", .first_id = EntityId{5}, .each = "spawn"}));
  must(stage.world.apply(Remove{kFirstIdOfMap}));
  stage.events(5);
  EXPECT_EQ(cells_held(stage.world), (std::set<Cell>{{1, 0}, {4, 0}, {5, 0}}));
  stage.events(5);
  EXPECT_EQ(stage.world.npc_count(), 5U);
}

TEST(Spawner, ItsPlaceSaysWhatItSpawns) {
  Stage stage = rat_stage(
      "...../.....",
      {region_named("lair", {{0, 0}}, "spawner",
                    {{"brain", "dragon"},
                     {"size", "2"},
                     {"faction", "red"},
                     {"tags", "boss, winged"},
                     {"Leash", "20"},
                     {"post", "3 1"},
                     {"note", "by the lake"},
                     {"speed", ""}}),
       region_named("wood", {{4, 0}}, "spawner",
                    {{"kind", "object"}, {"solid", "true"}, {"slots", "2"}, {"facts.wood", "5"}})});
  must(stage.world.start_spawners({}));
  must(stage.teach("dragon", "idle\nparameters: {leash: 8, post: cell}"));
  stage.tick();
  const Spawn dragon = must(stage.world.spawn_of(kFirstIdOfMap)).spawn;
  EXPECT_EQ(dragon.mover.size, 2);
  EXPECT_EQ(dragon.faction, "red");
  EXPECT_THAT(dragon.tags, ElementsAre("boss", "winged"));
  EXPECT_THAT(must(stage.world.explain(kFirstIdOfMap)).reasoning.variables,
              ElementsAre(NamedValue{"leash", 20.0}, NamedValue{"post", Cell{3, 1}}));
  const Spawn tree = must(stage.world.spawn_of(EntityId{number(kFirstIdOfMap) + 1})).spawn;
  EXPECT_EQ(tree.kind, EntityKind::object);
  EXPECT_TRUE(tree.solid);
  EXPECT_EQ(tree.slots, 2U);
  EXPECT_THAT(tree.facts, ElementsAre(Fact{"wood", 5}));
}

TEST(Spawner, APropertyThatMakesNoSenseIsNamed) {
  for (const char* name : {"size", "leash"}) {
    Stage stage = rat_stage(
        ".", {region_named("den", {{0, 0}}, "spawner", {{"brain", "dog"}, {name, "big"}})});
    must(stage.teach("dog", "idle\nparameters: {leash: 8}"));
    EXPECT_THAT(must(stage.world.start_spawners({})),
                testing::Contains(testing::AllOf(HasSubstr(name), HasSubstr("big"))));
  }
}

TEST(Spawner, EachOfItsObjectsHasACellToItself) {
  Stage stage("...../.....");
  Spawner beds{.name = "beds", .count = 11, .first_id = EntityId{1000}};
  beds.spawn.kind = EntityKind::object;
  beds.spawn.within = Rect{{}, 5, 2};
  must(stage.world.apply(beds));
  stage.tick();
  EXPECT_EQ(cells_held(stage.world).size(), 10U);
  EXPECT_EQ(stage.world.spawners().report().overdue, 1U);
}

TEST(PlacesEdit, APlaceIsAddedWithWhatItLacksAndRemovedByName) {
  Stage stage("...#./.....");
  must(stage.world.apply(
      PlacesEdit{.add = {{.name = "yard", .area = {{{2, 0}, 3, 1}}},
                         {.name = "beat", .points = {{0, 0}, {0, 1}}},
                         {.name = "post", .points = {{1, 1}}, .properties = {{"a", "b"}}}}}));
  EXPECT_THAT(
      *stage.world.places(),
      ElementsAre(Place{"yard", "", PlaceKind::region, {{2, 0}}, {{{2, 0}, 3, 1}}},
                  Place{"beat", "", PlaceKind::route, {{0, 0}, {0, 1}}, {{{0, 0}}, {{0, 1}}}},
                  Place{"post", "", PlaceKind::point, {{1, 1}}, {{{1, 1}}}, {{"a", "b"}}}));
  const auto refusal = [&](const PlacesEdit& edit) { return message_of(stage.world.apply(edit)); };
  EXPECT_THAT(refusal({{"yard", "well"}}), HasSubstr(R"(remove[1]: there is no place "well")"));
  EXPECT_THAT(refusal({{"yard"}, {{.name = "far", .points = {{9, 9}}}}}), HasSubstr("off the map"));
  EXPECT_THAT(refusal({.add = {{.name = "a", .points = {{}}, .properties = {{"p", "\xff"}}}}}),
              HasSubstr("UTF-8"));
  EXPECT_EQ(stage.world.places()->size(), 3U);
  must(stage.world.apply(PlacesEdit{{"Yard", "post"}}));
  EXPECT_EQ(stage.world.places()->size(), 1U);
}

TEST(PlacesEdit, ABrainFollowsAPlaceThatMovesAndKeepsOneThatItNeeds) {
  Stage stage(Drawing("a.n.b"), {region_named("post", {{0, 0}})});
  stage.npc('n', "{sequence: [go_to: {at: post}, wait: 100s]}");
  EXPECT_EQ(stage.trail(5).back(), stage.drawing['a']);
  const auto loaded = must(stage.world.brain("brain1"));
  must(stage.world.apply(PlacesEdit{.add = {region_named("well", {{1, 0}})}}));
  EXPECT_EQ(must(stage.world.brain("brain1")), loaded);
  EXPECT_THAT(message_of(stage.world.apply(PlacesEdit{{"post"}})),
              HasSubstr(R"(the brain "brain1" needs its places)"));
  must(stage.world.apply(PlacesEdit{{"post"}, {region_named("post", {{4, 0}})}}));
  EXPECT_EQ(stage.trail(8).back(), stage.drawing['b']);
}

}  // namespace
}  // namespace prowl
