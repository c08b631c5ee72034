// What `reachable` says, and where `go_to` ends.
#include <gmock/gmock.h>

#include "path/pathfinder.h"
#include "sim/knowledge/camp.h"
#include "sim/knowledge/rooms.h"
#include "sim/state/movers.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

constexpr const char* kFeller = R"(
  - pick: {into: job, among: objects, where: it.has(tree) and it.reachable}
  - go_to: job
  - act: {name: chop, who: job, takes: 500ms}
)";

void put_solid(Camp& camp, std::uint64_t id, Cell cell, const std::string& tag = "rock") {
  must(camp.world.apply(Spawn{
      .id = EntityId{id}, .kind = EntityKind::object, .cell = cell, .tags = {tag}, .solid = true}));
}

/// Their ids count up from 300.
void put_ring(Camp& camp, Cell centre, int radius) {
  std::uint64_t id = 300;
  grown(Rect{centre}, radius).for_each([&](Cell cell) {
    if (cell != centre) put_solid(camp, id++, cell);
  });
}

TEST(Reachable, CountsOnlyTheLinksThatTheNpcMayTake) {
  Camp camp("t..#a.......u");
  must(camp.world.apply(GridEdit{.links = {{"door", {4, 0}, {2, 0}, 1, false, true, {"key"}}}}));
  camp.object('t', 7, {"tree"});
  camp.object('u', 8, {"tree"});
  camp.npc('a', kFeller);
  const auto choice_after = [&](const Input& input) {
    must(camp.world.apply(input));
    must(camp.world.apply(Teleport{kNpc, camp.drawing['a']}));
    must(camp.teach("brain1", kFeller));
    camp.tick();
    return camp.variable("job");
  };
  EXPECT_EQ(choice_after(SetTraits{.id = kNpc}), "8");
  EXPECT_EQ(choice_after(SetTraits{.id = kNpc, .add_tags = {"key"}}), "7");
  EXPECT_EQ(choice_after(GridEdit{.links = {{"door", {2, 0}, {4, 0}, 1, true}}}), "8");
  EXPECT_EQ(choice_after(GridEdit{.paints = {{{{3, 0}}, "floor"}}}), "7");
}

TEST(Rooms, AllowJustWhatASearchFindsThroughAnyEdits) {
  for_all(30, [](Random& random, int size) {
    GridSpec spec{.bounds = {{}, 4 + size / 2, 6}};
    spec.cells.resize(spec.bounds.area());
    Grid grid = must(Grid::create(spec));
    Rooms rooms;
    rooms.follow(grid, nullptr);
    Pathfinder pathfinder;
    for (int round = 0; round < 12; ++round) {
      const Rect wall{{between(random, 0, spec.bounds.width - 1), 0}, 1, 6};
      Link link{fmt::format("link{}", random.below(5)), random_cell(random, spec.bounds),
                random_cell(random, spec.bounds)};
      link.one_way = one_in(random, 3);
      if (one_in(random, 2)) link.tags = {one_in(random, 2) ? "red" : "blue"};
      GridEdit edit{.paints = {{wall, one_in(random, 4) ? "floor" : "wall"}}};
      if (link.from != link.to) edit.links = {link};
      grid = must(grid.edited(edit));
      rooms.follow(grid, &edit);

      const MoverGrid ground = must(MoverGrid::create(grid, {.tags = {"red"}}));
      const Cell from = random_cell(random, spec.bounds);
      const Cell to = random_cell(random, spec.bounds);
      if (!ground.fits(from) || !ground.fits(to)) continue;
      const Path path = must(pathfinder.find(ground, {.start = from, .goals = {{to}}}));
      const bool are_joined = ground.regions()->of(from) == ground.regions()->of(to);
      EXPECT_EQ(are_joined && rooms.allow(ground, from, to, false),
                path.status == PathStatus::found)
          << describe(grid);
    }
  });
}

TEST(Reachable, IsFalseUpALedge) {
  Camp camp("t...a.......u");
  camp.object('t', 7, {"tree"});
  camp.object('u', 8, {"tree"});
  must(camp.world.apply(GridEdit{.edges = {{{2, 0}, {3, 0}, EdgeKind::one_way}}}));
  camp.npc('a', kFeller);
  EXPECT_EQ(camp.next_deed("chop").target, EntityId{8});
  must(camp.world.apply(GridEdit{.edges = {{{3, 0}, {2, 0}, EdgeKind::one_way}}}));
  must(camp.world.apply(Remove{EntityId{8}}));
  EXPECT_EQ(camp.next_deed("chop").target, EntityId{7});
}

TEST(Reachable, IsFalseUpAWaterfallAndPastALockForASwimmer) {
  for (const GridEdit& barrier :
       {GridEdit{.edges = {{{2, 0}, {3, 0}, EdgeKind::one_way}}},
        GridEdit{.edges = {{{2, 0}, {3, 0}}},
                 .links = {{"lock", {3, 0}, {2, 0}, 1, false, true, {"key"}}}}}) {
    Camp camp("t~~~a~~~~~~~u");
    camp.object('t', 7, {"tree"});
    camp.object('u', 8, {"tree"});
    must(camp.world.apply(barrier));
    must(camp.teach("swimmer", kFeller));
    must(camp.world.apply(Spawn{
        .id = kNpc, .cell = camp.drawing['a'], .brain = "swimmer", .mover = {{{"water", 1}}}}));
    EXPECT_EQ(camp.next_deed("chop").target, EntityId{8});
  }
}

TEST(Reachable, IsExplainedAlikeBeforeTheFirstTickOfARestoredWorldOrOfABrain) {
  Camp camp("p~~~a~~~");
  must(camp.world.apply(GridEdit{.edges = {{{2, 0}, {3, 0}, EdgeKind::one_way}}}));
  must(camp.teach("swimmer", "chase"));
  must(camp.world.apply(
      Spawn{.id = kNpc, .cell = camp.drawing['a'], .brain = "swimmer", .mover = {{{"water", 1}}}}));
  camp.events(2);
  must(camp.world.apply(Spawn{.id = EntityId{8}, .kind = EntityKind::player}));
  must(camp.teach("swimmer", "chase\nsenses: {where: it.reachable}"));
  const World restored = must(World::restore(camp.world.snapshot(), 10));
  for (const World* world : {&std::as_const(camp.world), &restored})
    EXPECT_EQ(must(world->explain(kNpc)).candidates.back().verdict, "`senses.where` does not hold");
}

/// With many edges of all kinds.
GridEdit random_fencing(Random& random, const Grid& grid, int rarity) {
  GridEdit edit = random_edit(random, grid, {.links = true});
  grid.bounds().for_each([&](Cell cell) {
    for (const Direction direction : grid.topology().edges()) {
      const Cell next = grid.neighbor(cell, direction);
      if (grid.bounds().contains(next) && one_in(random, rarity))
        edit.edges.push_back({cell, next, static_cast<EdgeKind>(random.below(3))});
    }
  });
  return edit;
}

TEST(Rooms, AllowJustWhatASearchFindsOverOneWayEdgesOnAnyGridForAnyMover) {
  int refused = 0;  // of those that the regions alone would allow, to movers other than feet
  for_all(120, [&](Random& random, int /*size*/) {
    GridSpec spec = random_spec(random, 8, {.links = true});
    Mover mover{.size = one_in(random, 2) ? 1 : between(random, 2, 3)};
    if (mover.size > 1 || one_in(random, 2)) mover.terrains = {{"water", 2}, {"wall", 3}};
    if (one_in(random, 3)) mover.terrains.push_back({"road", 1, true});
    if (mover.size > 1) {
      std::erase_if(spec.edges, [](const Edge& edge) { return edge.kind == EdgeKind::wall; });
    }
    auto grid = std::make_shared<const Grid>(must(Grid::create(spec)));
    Movers movers;
    Tick tick = 0;
    const Movers::Id id = must(movers.share(grid, mover, tick));
    Rooms rooms;
    rooms.follow(*grid, nullptr);
    Pathfinder pathfinder;
    for (int round = 0; round < 5; ++round) {
      const GridEdit edit = random_fencing(random, *grid, mover.size > 1 ? 40 : 8);
      const auto next = std::make_shared<const Grid>(must(grid->edited(edit)));
      movers = movers.on(next, next->changes_since(*grid), tick);
      grid = next;
      rooms.follow(*grid, &edit);
      while (movers.is_awaited(id)) movers.begin_tick(grid, ++tick);
      rooms.follow(movers);
      const MoverGrid& ground = movers.ground(id);
      const auto region = [&](Cell at) { return ground.regions()->of(at - grid->bounds().origin); };
      for (int pair = 0; pair < 8; ++pair) {
        const Cell from = random_cell(random, grid->bounds());
        const Cell to = random_cell(random, grid->bounds());
        if (!ground.fits(from) || !ground.fits(to) || region(from) != region(to)) continue;
        const Path path = must(pathfinder.find(ground, {.start = from, .goals = {{to}}}));
        const bool is_allowed = rooms.allow(ground, from, to, false);
        EXPECT_EQ(is_allowed, path.status == PathStatus::found) << describe(*grid);
        refused += !is_allowed && !ground.moves_like_feet() ? 1 : 0;
      }
    }
  });
  EXPECT_GT(refused, 10);
}

TEST(Reachable, IsFalseForAnObjectThatSolidOnesRing) {
  Camp camp("a.........../............/............/............/............");
  put_solid(camp, 7, {3, 2}, "tree");
  put_solid(camp, 8, {10, 2}, "tree");
  put_ring(camp, {3, 2}, 1);
  camp.npc('a', kFeller);
  EXPECT_EQ(camp.next_deed("chop").target, EntityId{8});
  must(camp.world.apply(Remove{EntityId{8}}));
  must(camp.world.apply(Remove{EntityId{301}}));
  EXPECT_EQ(camp.next_deed("chop").cell, (Cell{3, 1}));
}

TEST(GoTo, FailsAtAnObjectThatSolidOnesRing) {
  for (const int radius : {1, 2}) {
    Camp camp("a......../........./........./........./.........");
    put_solid(camp, 7, {5, 2});
    put_ring(camp, {5, 2}, radius);
    camp.npc('a', R"(
  selector: [[go_to: job, act: chop], act: {name: shrug, takes: 1 tick}]
parameters: {job: entity})");
    must(camp.world.apply(SetVariables{kNpc, {{"job", 7.0}}}));
    EXPECT_EQ(camp.next_deed("shrug").id, kNpc) << radius;
  }
}

TEST(GoTo, BehindACrowdRoundAnEntityWaitsItsTurn) {
  Camp camp("abc...#/......t/......#");
  must(camp.world.apply(GridEdit{.paints = {{{{5, 0}}, "wall"}, {{{5, 2}}, "wall"}}}));
  put_solid(camp, 7, camp.drawing['t'], "tree");
  for (const char letter : {'a', 'b', 'c'})
    camp.npc(letter, kFeller + std::string("  - return_home\n  - idle"),
             EntityId{letter - 'a' + 1U});
  const std::vector<Event> chops = camp.deeds("chop", 300);
  EXPECT_THAT(chops, testing::SizeIs(3));
  EXPECT_THAT(chops, testing::Each(testing::Field(&Event::cell, Cell{5, 1})));
}

TEST(GoTo, OfPlacesThatShareANameTakesTheNearestByWalking) {
  const auto well = [](Cell cell) { return Place{"well", "", PlaceKind::point, {cell}, {{cell}}}; };
  Camp camp(Drawing(".a#./..#./..#./..#./..#./..#./...."), {well({3, 0}), well({0, 4})});
  camp.npc('a', "[go_to: well, act: {name: drink, takes: 1s}]");
  EXPECT_EQ(camp.next_deed("drink").cell, (Cell{0, 4}));
}

TEST(GoTo, ARestoredWorldExplainsTheWayToARegionAsEndingAtItsRim) {
  Camp camp(Drawing("a..........."), {{"pen", "", PlaceKind::region, {{9, 0}}, {{{6, 0}, 6, 1}}}});
  camp.npc('a', "{go_to: pen}");
  camp.events(1);
  const World restored = must(World::restore(camp.world.snapshot(), 10));
  EXPECT_EQ(must(restored.explain(kNpc)).path.back(), (Cell{6, 0}));
}

TEST(GoTo, OneWhoWaitsGoesOnOnceTheCrowdIsRemoved) {
  Camp camp("........./........./........./........./.........");
  put_solid(camp, 70, {6, 2}, "tree");
  must(camp.teach("feller", "[pick: {into: job, among: objects}, go_to: job, act: chop]"));
  std::uint64_t id = 2;
  grown(Rect{{6, 2}}, 1).for_each([&](Cell cell) {
    if (cell == Cell{6, 2}) return;
    must(camp.world.apply(Spawn{.id = EntityId{id++}, .cell = cell, .brain = "feller"}));
  });
  must(camp.world.apply(Spawn{.id = kNpc, .cell = {0, 2}, .brain = "feller"}));
  camp.events(100);
  EXPECT_EQ(camp.state().decision.label->action, "go_to");
  while (--id > 1) must(camp.world.apply(Remove{EntityId{id}}));
  camp.events(30);
  EXPECT_EQ(camp.state().decision.label->action, "chop");
}

}  // namespace
}  // namespace prowl
