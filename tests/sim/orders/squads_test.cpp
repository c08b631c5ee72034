#include "sim/orders/formation.h"
#include "sim/orders/parade.h"
#include "sim/snapshot.h"
#include "support/corpus.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

constexpr Cell kDrillGoal{70, 30};
constexpr std::array kShapes = {Formation::box, Formation::line, Formation::column,
                                Formation::wedge};

/// Whether they stand just as the formation says, facing any way.
bool is_formed(const Parade& parade, Formation formation, Cell goal, int spacing = 1) {
  const Topology& topology = parade.world.grid()->topology();
  std::set<Cell> found;
  for (const EntityId id : parade.ids) found.insert(topology.delta(goal, parade.cell(id)));
  for (const Direction facing : topology.neighbors()) {
    std::set<Cell> wanted;
    for (const FormationOffset slot : slots_of(formation, parade.ids.size(), spacing))
      wanted.insert(turned_to(topology, facing, slot));
    if (wanted.size() == parade.ids.size() && wanted == found) return true;
  }
  return false;
}

TEST(Squads, TakeEachShapeFacingTheWayThatTheyCame) {
  const std::map<Formation, std::set<Cell>> shapes = {
      {Formation::box, {{0, -1}, {0, 0}, {0, 1}, {-1, 0}, {-1, 1}}},
      {Formation::line, {{0, -2}, {0, -1}, {0, 0}, {0, 1}, {0, 2}}},
      {Formation::column, {{-2, 0}, {-1, 0}, {0, 0}, {1, 0}, {2, 0}}},
      {Formation::wedge, {{1, 0}, {0, -1}, {0, 1}, {-1, -2}, {-1, 2}}}};
  for (const auto& [formation, cells] : shapes) {
    Parade parade;
    parade.enlist_block(5, {40, 30});
    must(parade.world.apply(parade.move_to(kDrillGoal, formation)));
    ASSERT_TRUE(parade.run_until_reported(200));
    parade.run(20);
    EXPECT_EQ(parade.offsets_from(kDrillGoal), cells);
    EXPECT_EQ(parade.done.size(), 5U);
  }
}

TEST(Squads, OffsetsAreEachNpcsOwnAndTurnToTheFacingThatWasOrdered) {
  Parade parade;
  parade.enlist_block(3, {50, 30});
  Order order = parade.move_to(kDrillGoal, Formation::loose);
  order.ids = {EntityId{3}, EntityId{1}, EntityId{2}};
  order.offsets = {{2, 0}, {0, -3}, {-1, 1}};
  order.facing = Heading::north;
  must(parade.world.apply(order));
  ASSERT_TRUE(parade.run_until_reported(200));
  EXPECT_EQ(parade.cell(EntityId{3}), (Cell{70, 28}));
  EXPECT_EQ(parade.cell(EntityId{1}), (Cell{67, 30}));
  EXPECT_EQ(parade.cell(EntityId{2}), (Cell{71, 31}));
}

TEST(Squads, NobodyCrossesAnothersWayToItsSlot) {
  Parade parade;
  for (const int y : {36, 22, 30, 40, 26, 20, 33}) parade.enlist({10, y});
  std::vector<EntityId> from_north = parade.ids;
  const auto row = [&](EntityId id) { return parade.cell(id).y; };
  std::ranges::sort(from_north, {}, row);
  must(parade.world.apply(parade.move_to(kDrillGoal, Formation::line)));
  for (int tick = 0; tick < 250 && parade.done.empty(); ++tick) {
    parade.tick();
    ASSERT_TRUE(std::ranges::is_sorted(from_north, {}, row)) << tick;
  }
  EXPECT_EQ(parade.done.size(), 7U);
}

TEST(Squads, KeepToTheSlowestsSpeedAndHoldTheirShapeOnTheWay) {
  for (const bool is_continuous : {false, true}) {
    Parade parade({}, is_continuous);
    for (int i = 0; i < 16; ++i) parade.enlist({4 + (i % 4), 29 + (i / 4)}, i == 5 ? 2.5 : 9);
    must(parade.world.apply(parade.move_to(kDrillGoal, Formation::box)));
    for (int tick = 0; tick < 400 && parade.done.empty(); ++tick) {
      parade.tick();
      const Rect all = parade.hull_of_all();
      ASSERT_LE(std::max(all.width, all.height), 6) << tick;
    }
    ASSERT_EQ(parade.done.size(), 16U);
    // The slowest alone takes four ticks for each of 64 cells.
    EXPECT_THAT(parade.world.current_tick(), testing::AllOf(testing::Gt(245), testing::Lt(290)));
  }
}

/// The cells under all of them.
std::set<Cell> cells_under(const Parade& parade) {
  std::set<Cell> cells;
  for (const EntityId id : parade.ids) {
    const BodyInfo body = must(parade.world.body_info(id));
    must(MoverGrid::create(*parade.world.grid(), body.mover))
        .any_body_cell(body.cell, [&](Cell cell) { return !cells.insert(cell).second; });
  }
  return cells;
}

Rect hull_of(const std::set<Cell>& cells) {
  Rect all{*cells.begin()};
  for (const Cell cell : cells) all = hull(all, {cell});
  return all;
}

void pass_gap(Parade& parade, Formation formation, int thickness, int gap) {
  parade.wall_with_gap(25, thickness, gap);
  must(parade.world.apply(parade.move_to(kDrillGoal, formation)));
  ASSERT_TRUE(parade.run_until_reported(1'200));
  parade.run(15);
  EXPECT_EQ(parade.done.size(), parade.ids.size());
}

TEST(Squads, FortyNarrowThroughADoorOrAPassageAndFormUpBeyondIt) {
  for (const bool is_continuous : {false, true}) {
    for (const int thickness : {1, 14}) {
      SCOPED_TRACE(fmt::format("continuous {}, wall of {}", is_continuous, thickness));
      Parade parade({}, is_continuous);
      parade.enlist_block(40);
      parade.wall_with_gap(25, thickness, 1);
      must(parade.world.apply(parade.move_to(kDrillGoal, Formation::box)));
      while (parade.world.current_tick() < 900 && parade.hull_of_all().origin.x < 56) parade.tick();
      const Rect on_the_way = parade.hull_of_all();
      EXPECT_LE(std::max(on_the_way.width, on_the_way.height), 10);
      ASSERT_TRUE(parade.run_until_reported(200));
      parade.run(15);
      EXPECT_TRUE(is_formed(parade, Formation::box, kDrillGoal));
      EXPECT_EQ(parade.done.size(), 40U);
    }
  }
}

TEST(Squads, FormUpOnEveryTopology) {
  std::size_t next = 0;
  for (const Topology& topology : all_topologies()) {
    for (const DiagonalRule rule : {DiagonalRule::strict, DiagonalRule::never}) {
      const Formation formation = kShapes[(next + (next / 4)) % kShapes.size()];
      SCOPED_TRACE(next++);
      Parade parade(topology, false, rule);
      parade.enlist_block(11);
      pass_gap(parade, formation, 2, 3);
      EXPECT_TRUE(is_formed(parade, formation, kDrillGoal))
          << testing::PrintToString(parade.offsets_from(kDrillGoal));
    }
  }
}

TEST(Squads, OfMixedSizesLeaveRoomForTheLargestAndTakeAWayThatItFits) {
  for (const auto& [shape, is_continuous] :
       {std::pair(Shape::square, false), {Shape::square, true}, {Shape::hex, false}}) {
    SCOPED_TRACE(fmt::format("{} {}", static_cast<int>(shape), is_continuous));
    Parade parade(Topology(shape), is_continuous);
    parade.enlist_block(7);
    parade.enlist({5, 20}, 5, 2);
    parade.enlist({10, 36}, 3, 2);
    pass_gap(parade, Formation::box, 2, 4);
    EXPECT_LE(parade.furthest_from(kDrillGoal), shape == Shape::hex ? 5 : 2)
        << testing::PrintToString(parade.offsets_from(kDrillGoal));
  }
}

TEST(Squads, EachRankAndFileIsAsWideAsItsOwnLargestMember) {
  for (const Heading facing : {Heading::east, Heading::south, Heading::west, Heading::north}) {
    for (const auto& [formation, longest] :
         {std::pair(Formation::line, 28), {Formation::column, 28}, {Formation::box, 8}}) {
      SCOPED_TRACE(fmt::format("{} {}", static_cast<int>(facing), static_cast<int>(formation)));
      Parade parade;
      parade.enlist_block(23, {34, 26});
      parade.enlist({35, 22}, 5, 2);
      parade.enlist({40, 28}, 5, 3);
      Order order = parade.move_to(kDrillGoal, formation);
      order.facing = facing;
      must(parade.world.apply(order));
      ASSERT_TRUE(parade.run_until_reported(600));
      const Rect all = hull_of(cells_under(parade));
      EXPECT_LE(std::max(all.width, all.height), longest);
      EXPECT_LE(std::min(all.width, all.height), formation == Formation::box ? 8 : 3);
      EXPECT_TRUE(all.contains(kDrillGoal));
    }
  }
}

TEST(Formations, MakeRoomForBodiesOfAnySizesWhicheverWayTheyPoint) {
  for_all(200, [](Random& random, int /*size*/) {
    const std::vector<Topology> topologies = all_topologies();
    const Topology& topology = topologies[random.below(topologies.size())];
    GridSpec spec{{{}, 1, 1}, topology};
    spec.cells.resize(1);
    const Grid grid = must(Grid::create(spec));
    std::vector<int> sizes(between(random, 1, 16));
    for (int& size : sizes) size = one_in(random, 3) ? between(random, 2, 3) : 1;
    for (const Direction facing : topology.neighbors()) {
      auto slots = slots_of(kShapes[random.below(kShapes.size())], sizes.size(), 1);
      make_room(slots, sizes, 1, topology, kLatticeSteps[facing]);
      const auto body = [&](std::size_t i) {
        return Footprint{topology.from_lattice(turned_to(topology, facing, slots[i])), sizes[i]};
      };
      for (std::size_t a = 0; a < slots.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) ASSERT_GT(steps_apart(grid, body(a), body(b)), 0);
      }
    }
  });
}

TEST(Squads, WithASwimmerAmongThemStayTogetherOnTheWayThatAllCanWalk) {
  Parade parade;
  parade.enlist_block(6, {30, 30});
  must(parade.world.apply(GridEdit{.paints = {{{{45, 20}, 8, 40}, "water"}}}));
  must(parade.world.apply(SetTraits{.id = EntityId{1}, .mover = Mover{{{"water"}}}}));
  must(parade.world.apply(parade.move_to(kDrillGoal, Formation::box)));
  for (int tick = 0; tick < 300 && parade.done.empty(); ++tick) {
    parade.tick();
    const Rect all = parade.hull_of_all();
    ASSERT_LE(std::max(all.width, all.height), 9) << tick;
  }
  EXPECT_EQ(parade.done.size(), 6U);
}

TEST(Squads, SlotsInAWallMoveToFreeCellsOnTheGoalsSideOfIt) {
  Parade parade;
  parade.enlist_block(25, {50, 28});
  parade.wall({{71, 10}, 1, 40});
  must(parade.world.apply(parade.move_to(kDrillGoal, Formation::box)));
  ASSERT_TRUE(parade.run_until_reported(300));
  EXPECT_EQ(parade.done.size(), 25U);
  EXPECT_EQ(parade.hull_of_all().last().x, 70);
  EXPECT_LE(parade.furthest_from(kDrillGoal), 4);
}

TEST(Squads, TakeAnotherWayWhenTheirsIsShutAndFailWhenThereIsNone) {
  for (const bool has_other_way : {true, false}) {
    Parade parade;
    parade.enlist_block(9);
    parade.wall({{40, has_other_way ? 5 : 0}, 1, has_other_way ? 25 : 30});
    parade.wall({{40, 33}, 1, 27});
    must(parade.world.apply(parade.move_to(kDrillGoal, Formation::box)));
    parade.run(20);
    parade.wall({{40, 30}, 1, 3});
    ASSERT_TRUE(parade.run_until_reported(500));
    parade.run(40);
    EXPECT_EQ((has_other_way ? parade.done : parade.failed).size(), 9U);
    EXPECT_THAT(has_other_way ? parade.failed : parade.done, testing::IsEmpty());
  }
}

TEST(Squads, GoThroughALink) {
  Parade parade;
  parade.enlist_block(12);
  parade.wall({{40, 0}, 1, Parade::kHeight});
  must(parade.world.apply(GridEdit{.links = {{"portal", {20, 28}, {50, 10}}}}));
  must(parade.world.apply(parade.move_to(kDrillGoal, Formation::box)));
  ASSERT_TRUE(parade.run_until_reported(600));
  EXPECT_TRUE(is_formed(parade, Formation::box, kDrillGoal));
}

TEST(Squads, LeaveBehindOneThatIsHeldAndItReportsWhenItComes) {
  Parade parade;
  parade.enlist_block(9);
  must(parade.world.apply(parade.move_to(kDrillGoal, Formation::box)));
  must(parade.world.apply(Afflict{EntityId{4}, Effect::root, 300}));
  parade.run(290);
  EXPECT_EQ(parade.done.size(), 8U);
  EXPECT_FALSE(parade.done.contains(EntityId{4}));
  ASSERT_TRUE(parade.run_until_reported(300));
  EXPECT_LE(parade.furthest_from(kDrillGoal), 3);
}

TEST(Squads, CloseRanksOverThoseWhoLeave) {
  Parade parade;
  parade.enlist_block(7);
  must(parade.world.apply(parade.move_to(kDrillGoal, Formation::line)));
  parade.run(30);
  must(parade.world.apply(Remove{EntityId{1}}));
  must(parade.world.apply(Order{EntityId{2}, OrderKind::hold}));
  parade.ids.erase(parade.ids.begin(), parade.ids.begin() + 2);
  ASSERT_TRUE(parade.run_until_reported(300));
  EXPECT_TRUE(is_formed(parade, Formation::line, kDrillGoal));
}

TEST(Squads, FollowALeaderAndFormUpWhereItWasOnceItIsGone) {
  for (const bool is_continuous : {false, true}) {
    Parade parade({}, is_continuous);
    parade.enlist_block(9);
    const EntityId leader{100};
    must(parade.world.apply(Spawn{leader, EntityKind::player, {12, 28}}));
    must(parade.world.apply(Order{.kind = OrderKind::follow,
                                  .target = leader,
                                  .ids = parade.ids,
                                  .formation = Formation::box}));
    for (int x = 13; x <= 60; ++x) {
      must(parade.world.apply(MovePlayer{leader, {x, 28}}));
      parade.run(3);
      ASSERT_LE(parade.furthest_from({x, 28}), 11) << x;
    }
    parade.run(60);
    EXPECT_THAT(parade.done, testing::IsEmpty());
    const Rect behind = parade.hull_of_all();
    EXPECT_EQ(std::pair(behind.width, behind.height), std::pair(3, 3));
    EXPECT_THAT(behind.last().x, testing::AnyOf(57, 58));

    must(parade.world.apply(Remove{leader}));
    ASSERT_TRUE(parade.run_until_reported(30));
    EXPECT_EQ(parade.done.size(), 9U);
    EXPECT_EQ(parade.hull_of_all(), behind);
  }
}

TEST(Squads, RepeatingTheirOrderInEveryTickChangesNothing) {
  Parade once;
  Parade often;
  for (Parade* parade : {&once, &often}) parade->enlist_block(6, {50, 30});
  must(once.world.apply(once.move_to(kDrillGoal, Formation::wedge)));
  for (int tick = 0; tick < 80; ++tick) {
    must(often.world.apply(often.move_to(kDrillGoal, Formation::wedge)));
    ASSERT_EQ(often.tick().hash, once.tick().hash);
  }
  EXPECT_EQ(often.done.size(), 6U);
}

TEST(Squads, GoOnTogetherToAQueuedOrder) {
  Parade parade;
  parade.enlist_block(8, {50, 30});
  Order second = parade.move_to({70, 10}, Formation::line);
  second.queue = true;
  must(parade.world.apply(parade.move_to(kDrillGoal, Formation::box)));
  must(parade.world.apply(second));
  ASSERT_TRUE(parade.run_until_reported(200));
  EXPECT_TRUE(is_formed(parade, Formation::box, kDrillGoal));
  ASSERT_TRUE(parade.run_until_reported(200, 16));
  EXPECT_TRUE(is_formed(parade, Formation::line, {70, 10}));
}

TEST(Squads, OnceFormedTheyHaveNoMoreReviewsAndNobodyMoves) {
  Parade parade;
  parade.enlist_block(40, {50, 26});
  must(parade.world.apply(parade.move_to(kDrillGoal, Formation::box)));
  ASSERT_TRUE(parade.run_until_reported(200));
  EXPECT_EQ(parade.world.snapshot().squads.at(0).review_at, 0U);
  for (int tick = 0; tick < 20; ++tick) EXPECT_THAT(parade.tick().moves, testing::IsEmpty());
}

TEST(Squads, AllReportOnAnyMap) {
  for_all(12, [](Random& random, int /*size*/) {
    const bool is_continuous = one_in(random, 3);
    const auto grid = std::make_shared<const Grid>(must(Grid::create(
        roomy_spec(random, {.shifted = !is_continuous, .weights = false, .edges = false}))));
    Parade parade;
    parade.world = World(grid, {.seed = 1, .tick_rate = 10, .continuous = is_continuous});
    parade.teach("{name: idler, behavior: idle}");
    const Cell start = random_open_cell(random, *grid);
    for (int count = between(random, 1, 20); count > 0; --count) {
      const EntityId id{parade.ids.size() + 1};
      if (parade.world.insist(Spawn{.id = id, .cell = start, .brain = "idler", .speed = 10}))
        parade.ids.push_back(id);
    }
    if (parade.ids.empty()) return;
    const Cell goal = random_open_cell(random, *grid);
    must(parade.world.apply(parade.move_to(goal, kShapes[random.below(kShapes.size())])));
    ASSERT_TRUE(parade.run_until_reported(3'000)) << describe(*grid);
    for (const EntityId id : parade.ids) {
      const bool has_way = grid->region(parade.cell(id)) == grid->region(goal);
      EXPECT_EQ(parade.done.count(id), has_way ? 1U : 0U);
    }
  });
}

TEST(Squads, OfSoldiersFightWhatTheyMeetAndThenGoOn) {
  Parade parade;
  parade.teach(load("config/brains/soldier.yaml").content);
  parade.enlist_block(9, {4, 28}, "soldier");
  const EntityId foe{100};
  must(parade.world.apply(Spawn{foe, EntityKind::player, {35, 34}}));
  must(parade.world.apply(parade.move_to(kDrillGoal, Formation::box)));
  std::set<EntityId> strikers;
  for (int blows = 0; blows < 30;) {
    ASSERT_LT(parade.world.current_tick(), 300U);
    for (const Event& event : parade.tick().events) {
      if (event.kind != EventKind::act_succeeded) continue;
      EXPECT_EQ(std::pair(event.name, event.target),
                std::pair(std::string("strike"), std::optional(foe)));
      strikers.insert(event.id);
      ++blows;
    }
  }
  EXPECT_GE(strikers.size(), 5U);
  EXPECT_THAT(parade.done, testing::IsEmpty());
  must(parade.world.apply(Remove{foe}));
  ASSERT_TRUE(parade.run_until_reported(300));
  EXPECT_TRUE(is_formed(parade, Formation::box, kDrillGoal));
}

TEST(Squads, AnOrderThatMakesNoSenseIsRefusedWhole) {
  Parade parade;
  parade.enlist_block(10);
  const std::vector<std::pair<std::function<void(Order&)>, std::string>> faults = {
      {[](Order& order) { order.ids.push_back(EntityId{77}); }, "ids[10]: id: there is no entity"},
      {[](Order& order) { order.ids.push_back(EntityId{1}); }, "ids[10]: 1 is there twice"},
      {[](Order& order) { order.ids.resize(1'001); }, "ids: "},
      {[](Order& order) { order.id = EntityId{1}; }, "give these or `id`"},
      {[](Order& order) { order.kind = OrderKind::hold; }, "only `move_to` and `follow_id`"},
      {[](Order& order) { order.range = 2; }, "range: "},
      {[](Order& order) { order.spacing = 33; }, "spacing: "},
      {[](Order& order) { order.spacing = 30; }, "a slot is 150 steps from the centre"},
      {[](Order& order) { order.offsets = {{}}; }, "only for FORMATION_OFFSETS"},
      {[](Order& order) { order.formation = Formation::offsets; }, "there are 0 for 10 NPCs"},
      {[](Order& order) {
         order = {.kind = OrderKind::follow, .target = EntityId{2}, .ids = order.ids};
       },
       "follow_id: 2 gets this order itself"},
  };
  SerialFor serial;
  const std::uint64_t before = parade.world.hash(serial);
  for (const auto& [spoil, message] : faults) {
    Order order = parade.move_to(kDrillGoal, Formation::line);
    spoil(order);
    EXPECT_THAT(message_of(parade.world.apply(order)), testing::HasSubstr(message));
    EXPECT_EQ(parade.world.hash(serial), before);
  }
}

TEST(Squads, StayInFileFromOneDoorToTheNext) {
  const auto ticks_through = [](std::initializer_list<int> doors) {
    Parade parade;
    parade.enlist_block(30);
    for (const int x : doors) parade.wall_with_gap(x, 1, 1);
    must(parade.world.apply(parade.move_to(kDrillGoal, Formation::box)));
    EXPECT_TRUE(parade.run_until_reported(900));
    parade.run(15);
    EXPECT_TRUE(is_formed(parade, Formation::box, kDrillGoal));
    return parade.world.current_tick();
  };
  EXPECT_LE(ticks_through({15, 28, 41, 54}), ticks_through({54}) * 5 / 4);
}

TEST(Squads, QueueAtAGapWithoutBeingStuckAndEndFacingOneWay) {
  for (const bool is_continuous : {false, true}) {
    Parade parade({}, is_continuous);
    parade.enlist_block(30);
    parade.wall_with_gap(25, 1, 1);
    Order order = parade.move_to({40, 30}, Formation::box);
    order.facing = Heading::north;
    must(parade.world.apply(order));
    int stuck = 0;
    while (parade.done.size() < 30 && parade.world.current_tick() < 600)
      stuck += static_cast<int>(
          std::ranges::count(parade.tick().events, EventKind::stuck, &Event::kind));
    parade.run(15);
    EXPECT_EQ(stuck, 0);
    EXPECT_THAT(parade.world.keyframe().entered,
                testing::Each(testing::Field(&EntityState::facing, Heading::north)));
  }
}

TEST(Squads, OneThatFitsNoWayFailsAtOnceAndTheRestCloseRanks) {
  Parade parade;
  parade.enlist_block(6);
  const EntityId ogre = parade.enlist({4, 40}, 5, 3);
  parade.wall_with_gap(25, 1, 2);
  parade.run(3);
  must(parade.world.apply(parade.move_to(kDrillGoal, Formation::box)));
  parade.run(2);
  EXPECT_THAT(parade.failed, testing::ElementsAre(testing::Key(ogre)));
  ASSERT_TRUE(parade.run_until_reported(400));
  parade.ids.pop_back();
  EXPECT_TRUE(is_formed(parade, Formation::box, kDrillGoal));
}

TEST(Squads, AnExplanationSaysWhereTheyWereSent) {
  Parade parade;
  parade.enlist_block(2);
  must(parade.world.apply(parade.move_to(kDrillGoal, Formation::line)));
  must(parade.world.apply(
      Order{.id = EntityId{1}, .kind = OrderKind::move, .cell = {3, 4}, .queue = true}));
  parade.tick();
  const Explanation explanation = must(parade.world.explain(EntityId{1}));
  EXPECT_THAT(explanation.notes.at(1), testing::HasSubstr("move to (70,30) in formation (line)"));
  const auto next = std::ranges::find(explanation.state, "orders.1.move_to", &NamedValue::name);
  ASSERT_NE(next, explanation.state.end());
  EXPECT_EQ(std::get<Cell>(next->value), (Cell{3, 4}));
}

TEST(Squads, OnAWindingWayAreNotMuchSlowerThanACrowd) {
  const auto ticks_in = [](Formation formation) {
    Parade parade;
    parade.enlist_block(40);
    parade.wall({{22, 0}, 1, 42});
    parade.wall({{48, 18}, 1, 42});
    must(parade.world.apply(parade.move_to(kDrillGoal, formation)));
    EXPECT_TRUE(parade.run_until_reported(900));
    return parade.world.current_tick();
  };
  EXPECT_LE(ticks_in(Formation::box), ticks_in(Formation::loose) * 4 / 3);
}

}  // namespace
}  // namespace prowl
