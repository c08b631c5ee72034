// Brains that weigh their orders, and orders that wait.
#include "sim/orders/parade.h"
#include "sim/stage.h"

namespace prowl {
namespace {

constexpr const char* kFighter =
    "{reactive_selector: [{if: target.visible, sequence: [chase, act: {name: hit, takes: 1s}]}, "
    "obey, idle: {as: rest}]}\nsenses: {sight: 2, remember: 0s}";

Order queued(Order order) {
  order.queue = true;
  return order;
}

std::vector<Cell> where_done(Stage& stage, int ticks) {
  std::vector<Cell> cells;
  for (const Event& event : stage.events(ticks)) {
    if (event.kind == EventKind::order_done) cells.push_back(event.cell);
  }
  return cells;
}

TEST(Obey, FailsWithNoOrderAndSucceedsWhereItWasSent) {
  Stage stage("N...");
  stage.npc('N', "{reactive_selector: [[obey, act: salute], idle: {as: rest}]}");
  EXPECT_EQ(stage.actions(1), "rest");
  must(stage.world.apply(Order{kNpc, OrderKind::move, {2, 0}}));
  EXPECT_THAT(where_done(stage, 5), testing::ElementsAre(Cell{2, 0}));
  EXPECT_EQ(stage.actions(1), "salute");
}

TEST(Obey, FightsOnItsWayAndThenGoesOn) {
  Stage stage("N.......G/....P....");
  stage.player('P');
  stage.npc('N', kFighter);
  must(stage.world.apply(Order{kNpc, OrderKind::move, stage.drawing['G']}));
  EXPECT_THAT(where_done(stage, 30), testing::IsEmpty());
  EXPECT_EQ(stage.actions(1), "hit");
  must(stage.world.apply(Remove{kPlayer}));
  EXPECT_THAT(where_done(stage, 30), testing::ElementsAre(stage.drawing['G']));
}

TEST(Obey, AnOrderToAttackGivesItsBrainTheTargetUntilThatIsGone) {
  Stage stage("N.Q.....P");
  stage.player('P');
  stage.npc('N', kFighter);
  must(stage.world.apply(Spawn{EntityId{101}, EntityKind::player, stage.drawing['N']}));
  must(stage.world.apply(Order{.id = kNpc, .kind = OrderKind::attack, .target = kPlayer}));
  const Event blow = stage.events(10).at(0);
  EXPECT_EQ(std::tuple(blow.name, blow.target), std::tuple("hit", kPlayer));
  must(stage.world.apply(Remove{kPlayer}));
  stage.move_player({6, 0}, EntityId{101});
  EXPECT_EQ(where_done(stage, 15).size(), 1U);
  EXPECT_EQ(stage.state().decision.target, EntityId{101});
}

TEST(Obey, AFollowerKeepsItsOwnTargetAndIsDoneWhenItsLeaderIsGone) {
  Stage stage("N.......L/.........");
  stage.npc('L', "idle", EntityId{2});
  stage.npc('N', kFighter);
  must(stage.world.apply(Order{.id = kNpc, .kind = OrderKind::follow, .target = EntityId{2}}));
  EXPECT_EQ(stage.trail(12).back(), (Cell{6, 0}));
  must(stage.world.apply(Teleport{EntityId{2}, {0, 0}}));
  EXPECT_EQ(stage.trail(12).back(), (Cell{2, 0}));
  must(stage.world.apply(Spawn{kPlayer, EntityKind::player, {2, 1}}));
  EXPECT_EQ(stage.events(3).at(0).target, kPlayer);
  must(stage.world.apply(Remove{EntityId{2}}));
  EXPECT_EQ(where_done(stage, 3).size(), 1U);
}

TEST(Obey, FailsForGoodOnceThereIsNoWay) {
  Stage stage("N.#.");
  stage.npc('N', kFighter);
  must(stage.world.apply(Order{kNpc, OrderKind::move, {3, 0}}));
  EXPECT_EQ(stage.events(5).at(0).kind, EventKind::order_failed);
  must(stage.world.apply(paint({{2, 0}}, "floor")));
  EXPECT_EQ(stage.actions(3), "rest rest rest");
}

TEST(Obey, ItsBrainHearsSignalsAtOnceAndAnOrderHaltsNoAct) {
  Stage stage("N");
  stage.npc('N', "{reactive_selector: [{if: event.go, act: went}, obey]}\nevents: [go]");
  must(stage.world.apply(Order{kNpc, OrderKind::hold}));
  EXPECT_EQ(stage.actions(1), "obey");
  must(stage.world.apply(Signal{kNpc, "go"}));
  EXPECT_EQ(stage.actions(1), "went");
  must(stage.world.apply(Order{kNpc, OrderKind::move}));
  EXPECT_THAT(stage.events(2), testing::IsEmpty());
}

TEST(Obey, AnOrderOutlastsAChangeToOrFromABrainThatObeys) {
  Stage stage("N.......G");
  stage.npc('N', "idle");
  must(stage.world.apply(Order{kNpc, OrderKind::move, stage.drawing['G']}));
  EXPECT_EQ(stage.actions(2), "move move");
  must(stage.teach("brain1", "obey"));
  EXPECT_EQ(stage.actions(2), "obey obey");
  must(stage.teach("brain1", "idle"));
  EXPECT_EQ(stage.actions(1), "move");
  EXPECT_THAT(where_done(stage, 9), testing::ElementsAre(stage.drawing['G']));
}

TEST(QueuedOrders, RunInTurnPastOneThatFailsAndMayEndInARelease) {
  for (const char* brain : {"idle: {as: rest}", kFighter}) {
    Stage stage("N....#.");
    stage.npc('N', brain[0] == '{' ? brain : fmt::format("{{{}}}", brain));
    for (const int x : {3, 6, 1, 4})
      must(stage.world.apply(queued({kNpc, OrderKind::move, {x, 0}})));
    must(stage.world.apply(queued({kNpc, OrderKind::release})));
    EXPECT_THAT(where_done(stage, 30), testing::ElementsAre(Cell{3, 0}, Cell{1, 0}, Cell{4, 0}));
    EXPECT_EQ(stage.actions(1), "rest");
  }
}

TEST(QueuedOrders, EndAHoldAndAreDroppedByAnOrderThatDoesNotQueue) {
  Stage stage("N.......");
  stage.npc('N', "idle");
  must(stage.world.apply(Order{kNpc, OrderKind::hold}));
  for (const int x : {7, 5}) must(stage.world.apply(queued({kNpc, OrderKind::move, {x, 0}})));
  EXPECT_EQ(stage.trail(3).back(), (Cell{3, 0}));
  must(stage.world.apply(Order{kNpc, OrderKind::move, {1, 0}}));
  EXPECT_THAT(where_done(stage, 20), testing::ElementsAre(Cell{1, 0}));
}

TEST(QueuedOrders, HaveALimit) {
  Stage stage("N.");
  stage.npc('N', "idle");
  const Order order = queued({kNpc, OrderKind::move, {1, 0}});
  for (std::size_t i = 0; i <= kMaxQueuedOrders; ++i) must(stage.world.apply(order));
  EXPECT_EQ(message_of(stage.world.apply(order)), "queue: entity 1 is at its limit of 64 orders");
}

TEST(Orders, WithNoFormationEachOfManyGoesAtItsOwnSpeed) {
  Parade parade;
  const EntityId quick = parade.enlist({0, 0}, 10);
  const EntityId slow = parade.enlist({0, 4}, 2);
  Order order = parade.move_to({20, 2}, Formation::loose);
  order.range = 2;
  must(parade.world.apply(order));
  ASSERT_TRUE(parade.run_until_reported(150));
  EXPECT_LT(3 * parade.done.find(quick)->second, parade.done.find(slow)->second);
}

}  // namespace
}  // namespace prowl
