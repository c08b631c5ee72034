#include <gmock/gmock.h>

#include "sim/spatial/plane.h"
#include "sim/stage.h"
#include "support/storeys.h"

namespace prowl {
namespace {

using testing::HasSubstr;

/// A stage on several levels.
struct House : Stage {
  explicit House(const Storeys& drawn) : Stage(drawn.drawing()), at(drawn) {}

  void add(char letter, const std::string& behavior, EntityId id = kNpc, Mover mover = {}) {
    const std::string name = fmt::format("brain{}", number(id));
    must(teach(name, behavior));
    must(world.apply(Spawn{
        .id = id, .cell = at[letter], .brain = name, .speed = 100, .mover = std::move(mover)}));
  }
  void add_player(char letter) {
    must(world.apply(Spawn{kPlayer, EntityKind::player, at[letter]}));
  }

  Storeys at;
};

TEST(WorldOfLevels, UnlimitedSightEndsAtTheLevel) {
  House house(Storeys({"n..S", "S..p"}));
  house.add('n', "{reactive_selector: [chase, idle]}");
  house.add_player('p');
  EXPECT_EQ(house.actions(3), "idle idle idle");
  const Explanation::Candidate player = must(house.world.explain(kNpc)).candidates.at(0);
  EXPECT_EQ(player.verdict, "on another level");
  house.move_player(house.at['S']);
  EXPECT_EQ(house.actions(1), "chase");
}

TEST(WorldOfLevels, AChaserKeepsItsTargetWhileItsWayLeadsThroughAnother) {
  for (const std::string senses : {"", "\nsenses: {sight: 12, remember: 1s}"}) {
    House house(Storeys({"n.A~~B..p", "A" + std::string(40, '.') + "B"}));
    house.add('n', "{reactive_selector: [chase, idle]}" + senses);
    house.add_player('p');
    house.actions(60);
    EXPECT_EQ(house.state().cell, (Cell{7, 0})) << senses;
  }
}

TEST(WorldOfLevels, NoNoiseReachesAnother) {
  House house(Storeys({"n.a", "b.."}));
  house.add('n',
            "{reactive_selector: [sequence: [check: event.noise, wait: 1s], idle]}\n"
            "senses: {hearing: 4}");
  must(house.world.apply(Noise{house.at['b'], 128}));
  EXPECT_EQ(house.actions(1), "idle");
  must(house.world.apply(Noise{house.at['a'], 128}));
  EXPECT_EQ(house.actions(1), "wait");
}

TEST(WorldOfLevels, AnOrderLeadsOverSeveralAndItsRangeStaysOnOne) {
  House house(Storeys({"n..A", "A.#/..B", "B...g"}));
  house.add('n', "idle");
  must(house.world.apply(Order{kNpc, OrderKind::move, house.at['g'], {}, 100}));
  EXPECT_EQ(house.trail(20).back(), house.at['g'] - Cell({4, 0}));
  must(house.world.apply(Order{kNpc, OrderKind::move, house.at['n']}));
  EXPECT_EQ(house.trail(20).back(), house.at['n']);
}

TEST(WorldOfLevels, ALargeNpcWalksAcrossABorderAndBack) {
  House house(Storeys({"n..A/...B/...C", "A.g./B.../C..."}));
  house.add('n', "idle", kNpc, {.size = 2});
  for (const char letter : {'g', 'n'}) {
    must(house.world.apply(Order{kNpc, OrderKind::move, house.at[letter]}));
    EXPECT_EQ(house.trail(20).back(), house.at[letter]);
  }
}

TEST(WorldOfLevels, AFlierCannotCrossBetweenThem) {
  House house(Storeys({"n#", "#g"}));
  house.add('n', "{go_to: {at: [1, 0, 1]}}", kNpc, {{{"wall"}, {"water"}}});
  EXPECT_THAT(house.trail(30), testing::Each(testing::Truly([&](Cell cell) {
                return house.world.grid()->bounds_at(house.at['n']).contains(cell);
              })));
}

TEST(WorldOfLevels, ABrainNamesCellsByTheirLevel) {
  House house(Storeys({"n.S", "S.g/h.."}));
  house.add('n', "{sequence: [go_to: {at: [2, 0, level1]}, go_to: {at: 'cell(0, 1, 1)'}, idle]}");
  const std::vector<Cell> trail = house.trail(20);
  EXPECT_THAT(trail, testing::Contains(house.at['g']));
  EXPECT_EQ(trail.back(), house.at['h']);
  EXPECT_THAT(message_of(house.teach("lost", "{go_to: {at: [3, 0, 1]}}")),
              HasSubstr(R"((3,0,1) is off the level "level1")"));
}

TEST(WorldOfLevels, AHazardStaysOnItsOwn) {
  const std::string yard = "......./...n.../.......";
  House house(Storeys({yard, "..c.."}));
  house.add('n', "{reactive_selector: [dodge, idle]}");
  must(house.world.apply(Hazard{1, Circle{middle_of(house.at['c']), 64}, 10}));
  EXPECT_EQ(house.actions(2), "idle idle");
  must(house.world.apply(Hazard{2, Circle{middle_of(house.at['n']), 1}, 10}));
  EXPECT_THAT(house.actions(2), HasSubstr("dodge"));
}

TEST(WorldOfLevels, RefusalsGiveEachLevelsOwnCoordinates) {
  House house(Storeys({"a..", "..n/.#b"}));
  house.add('n', "idle");
  const auto refusal = [&](const Input& input) { return message_of(house.world.apply(input)); };
  EXPECT_THAT(refusal(Teleport{kNpc, house.at['b'] - Cell{1, 0}}), HasSubstr("(1,1,1) is blocked"));
  EXPECT_THAT(refusal(Spawn{EntityId{2}, EntityKind::npc, house.at['n'], "brain1"}),
              HasSubstr("(2,0,1) is taken"));
  EXPECT_THAT(refusal(KnockBack{kNpc, house.at['a']}), HasSubstr("(0,0) is on another level"));
  EXPECT_THAT(refusal(Hazard{1, Projectile{middle_of(house.at['a']), {}, kNpc}, 5}),
              HasSubstr("on another level"));
}

}  // namespace
}  // namespace prowl
