// How bodies on tiles get on among each other.
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "sim/landings.h"
#include "sim/navigation/choices.h"
#include "sim/yard.h"
#include "support/plain_grid.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

using testing::IsEmpty;
using Cells = std::vector<Cell>;
using Body = Yard::Body;

/// How many of twelve chasers end on each cell beside their target.
std::map<Cell, int> surround(const Topology& topology, DiagonalRule rule, int stacking) {
  Yard yard(Drawing("............/............/............/............/.....P....../............/"
                    "............",
                    rule, topology),
            {.tick_rate = 10, .stacking = stacking});
  const Body player = yard.player('P');
  for (int x = 0; x < 12; ++x) yard.chase(yard.add({x, 0}), player);
  yard.run(40);
  EXPECT_THAT(yard.tick().moves, IsEmpty());
  std::map<Cell, int> beside;
  for (Body npc = 1; npc <= 12; ++npc) {
    if (yard.motion.can_reach(npc, player)) ++beside[yard.cell(npc)];
  }
  return beside;
}

TEST(StepResolving, TwelveChasersTakeEveryCellAroundTheirTargetAndTheRestWait) {
  for (const auto& [beside, cells] : {std::pair(surround(Topology(), kStrict, 1), 8),
                                      std::pair(surround(Topology(), DiagonalRule::never, 1), 4),
                                      std::pair(surround(Topology(Shape::hex), kStrict, 1), 6)}) {
    EXPECT_THAT(beside, testing::AllOf(testing::SizeIs(cells),
                                       testing::Each(testing::Pair(testing::_, 1))));
  }
}

TEST(StepResolving, StackingLetsSoManyShareACell) {
  int chasers = 0;
  for (const auto& [cell, count] : surround(Topology(), kStrict, 2)) {
    EXPECT_LE(count, 2);
    chasers += count;
  }
  EXPECT_EQ(chasers, 12);
}

TEST(StepResolving, TwoWhoMeetInACorridorUseItsBay) {
  for (const char* rows :
       {"a...b/##.##", "b...a/##.##", "a.......b/#.#######", "a.......b/#######.#"}) {
    for (const double speed : {3.0, 7.0, 100.0}) {
      Yard yard(rows);
      const Body a = yard.go_to(yard.npc('a'), yard['b']);
      const Body b = yard.go_to(yard.npc('b'), yard['a']);
      yard.requests[a].speed = speed;
      yard.run(150);
      EXPECT_EQ(yard.motion.cells(), (Cells{yard['b'], yard['a']})) << rows << " " << speed;
      EXPECT_FALSE(yard.motion.move_status(a).stuck || yard.motion.move_status(b).stuck);
    }
  }
}

TEST(StepResolving, WithNoBayEachIsStuckOnceAndNeitherGetsPast) {
  Yard yard("a...b");
  const Body a = yard.go_to(yard.npc('a'), yard['b']);
  const Body b = yard.go_to(yard.npc('b'), yard['a']);
  for (int tick = 0; tick < 200; ++tick) {
    yard.tick();
    ASSERT_LT(yard.cell(a).x, yard.cell(b).x);
  }
  for (const Body npc : {a, b}) {
    EXPECT_EQ(yard.count(npc, EventKind::stuck), 1);
    EXPECT_TRUE(yard.motion.move_status(npc).stuck);
  }
}

TEST(StepResolving, TwoFilesPassEachOtherThroughOneDoor) {
  Yard yard("ab..#..../cd......./ef..#..../gh..#....");
  Rect{{}, 2, 4}.for_each([&](Cell cell) {
    const Cell opposite{8 - cell.x, cell.y};
    yard.go_to(yard.add(cell), opposite);
    yard.go_to(yard.add(opposite), cell);
  });
  yard.run(300);
  for (Body npc = 0; npc < 16; ++npc) EXPECT_EQ(yard.progress(npc), Progress::arrived) << npc;
}

TEST(StepResolving, AllQueueAtTheNearBridge) {
  const std::string bank(56, '.');
  Yard yard("abcde" + bank.substr(5) + "/~~." + std::string(49, '~') + ".~~~/" + bank + "/" + bank +
                "/..P" + bank.substr(3) + "/" + bank,
            kStrict);
  const Body player = yard.player('P');
  for (char letter = 'a'; letter <= 'e'; ++letter) yard.chase(yard.npc(letter), player);
  for (int tick = 0; tick < 20; ++tick) {
    yard.tick();
    for (const Cell cell : yard.motion.cells()) ASSERT_LE(cell.x, 4);
  }
  for (Body npc = 1; npc <= 5; ++npc) EXPECT_TRUE(yard.motion.can_reach(npc, player));
}

TEST(StepResolving, AColumnMovesAsOneWhoeverIsFirstInTheArrays) {
  Yard yard("abc.....");
  for (const char letter : {'a', 'b', 'c'}) yard.go_to(yard.npc(letter), {7, 0});
  yard.run(2);
  EXPECT_EQ(yard.motion.cells(), (Cells{{2, 0}, {3, 0}, {4, 0}}));
}

TEST(StepResolving, OnlyAnIdleNpcThatIsFreeToMoveMakesWayAndItThenGoesBack) {
  const auto gets_past = [](const std::function<void(Yard&)>& add_other) {
    Yard yard("N.I...G/##..###/##..###");
    yard.go_to(yard.npc('N'), yard['G']);
    add_other(yard);
    const bool has_moved = !yard.trail(1, 60).empty();
    EXPECT_EQ(yard.cell(0) == yard['G'], has_moved);
    EXPECT_EQ(yard.cell(1), yard['I']);
    if (!has_moved) {
      EXPECT_EQ(yard.count(0, EventKind::stuck), 1);
    }
    return has_moved;
  };
  EXPECT_TRUE(gets_past([](Yard& yard) { yard.npc('I'); }));
  EXPECT_TRUE(gets_past([](Yard& yard) { yard.npc('I', {.size = 2}); }));
  EXPECT_FALSE(gets_past([](Yard& yard) { yard.want(yard.npc('I'), {.stands_firm = true}); }));
  EXPECT_FALSE(gets_past([](Yard& yard) { yard.player('I'); }));
  for (const Effect effect : {Effect::stun, Effect::root}) {
    EXPECT_FALSE(gets_past([&](Yard& yard) {
      must(yard.motion.apply(yard.npc('I'), Afflict{.effect = effect, .ticks = 99}));
    }));
  }
}

TEST(StepResolving, ALargeNpcShouldersThroughSmallOnes) {
  Yard yard("######..####/B...a......./....b......./######..####");
  const Body big = yard.go_to(yard.npc('B', {.size = 2}), {11, 1});
  yard.npc('a');
  yard.npc('b');
  yard.run(30);
  EXPECT_EQ(yard.progress(big), Progress::arrived);
}

TEST(StepResolving, AChaserInReachIsPushedOnlyRoundItsTarget) {
  Yard yard("N.C..G/##P###");
  const Body player = yard.player('P');
  const Body chaser = yard.chase(yard.npc('C'), player);
  yard.go_to(yard.npc('N'), yard['G']);
  EXPECT_THAT(yard.trail(chaser, 30), IsEmpty());
}

TEST(StepResolving, ItGoesRoundSomebodyWhoStandsFirm) {
  Yard yard("NI..G/.....");
  yard.want(yard.npc('I'), {.stands_firm = true});
  EXPECT_EQ(yard.trail(yard.go_to(yard.npc('N'), yard['G']), 6).back(), yard['G']);
}

TEST(StepResolving, AStepWaitsForWhoeverIsInTheWay) {
  Yard yard("NI.");
  const Body npc = yard.want(yard.npc('N'), {.movement = Movement::step});
  const Body other = yard.npc('I');
  EXPECT_THAT(yard.trail(npc, 30), IsEmpty());
  EXPECT_EQ(std::pair(yard.progress(npc), yard.motion.move_status(npc).stuck),
            std::pair(Progress::underway, false));
  must(yard.motion.apply(other, Teleport{.cell = {2, 0}}));
  EXPECT_EQ(yard.trail(npc, 1), (Cells{{1, 0}}));
}

TEST(StepResolving, AScriptedPlayerPushesNobodyAndIsStuckAfterASecond) {
  Yard yard("P..N.");
  const Body player = yard.go_to(yard.add(yard['P'], Driver::route), {4, 0});
  yard.npc('N');
  EXPECT_EQ(yard.trail(player, 11), (Cells{{1, 0}, {2, 0}}));
  EXPECT_FALSE(yard.motion.move_status(player).stuck);
  yard.tick();
  EXPECT_TRUE(yard.motion.move_status(player).stuck);
}

/// Runs a loop one item at a time, from the last.
struct FromTheLast final : ParallelFor {
  void run(std::size_t count, std::size_t /*grain*/, const Body& body) override {
    for (std::size_t end = count; end > 0; --end) body(end - 1, end);
  }
};

/// A crowd that gets random inputs and move requests.
class Riot {
 public:
  Riot(const GridSpec& spec, Random random)
      : plain(spec),
        stacking(one_in(random, 3) ? 2 : 1),
        yard(must(Grid::create(spec)),
             {.seed = 5, .tick_rate = 10, .stacking = stacking, .path_budget = 60}),
        random_(random) {
    for (int i = 0; i < 40; ++i) spawn();
    stir(40);
  }

  void stir(int inputs) {
    for (; inputs > 0 && !specs.empty(); --inputs) {
      const Body body = anybody();
      const Cell cell = random_open_cell(random_, *yard.grid);
      switch (random_.below(20)) {
        case 0: remove(body); break;
        case 1:
        case 2: spawn(); break;
        case 3: edit(); break;
        case 4:
        case 5: apply(body, MovePlayer{.cell = cell}); break;
        case 6: apply(body, Teleport{.cell = cell}); break;
        case 7: apply(body, KnockBack{{}, cell, random_.fraction() * 4, random_.below(3)}); break;
        case 8: apply(body, Afflict{{}, Effect(random_.below(3)), random_.below(5), 0.5}); break;
        case 9: apply(body, Veto{.tick = tick}); break;
        default: motivate(body, cell);
      }
    }
  }

  /// A mover that nobody has had takes the place of the last such, which spoils every field.
  void chill() {
    const Mover novel{{{yard.grid->terrains()[0].name, 2.0 + static_cast<double>(tick)}}};
    if (!specs.empty() &&
        yard.motion.add({.driver = Driver::game, .cell = yard.cell(0), .mover = novel})) {
      yard.motion.remove(specs.size());
    }
  }

  PlainGrid plain;
  int stacking;
  Yard yard;
  std::vector<BodySpec> specs;
  Tick tick = 0;

 private:
  Body anybody() { return random_.below(static_cast<std::uint32_t>(specs.size())); }
  void apply(Body body, const auto& input) { static_cast<void>(yard.motion.apply(body, input)); }

  void spawn() {
    const BodySpec spec{
        .id = EntityId{++ids_},
        .driver = one_in(random_, 6) ? Driver(between(random_, 1, 2)) : Driver::brain,
        .cell = random_open_cell(random_, *yard.grid),
        .or_nearby = true,
        .mover = one_in(random_, 3) ? random_mover(random_, *yard.grid) : Mover()};
    if (!yard.motion.add(spec)) return;
    specs.push_back(spec);
    yard.requests.push_back({.speed = static_cast<double>(between(random_, 3, 30))});
    motivate(static_cast<Body>(specs.size() - 1), random_open_cell(random_, *yard.grid));
  }

  void remove(Body body) {
    yard.motion.remove(body);
    specs[body] = specs.back();
    specs.pop_back();
    yard.requests[body] = yard.requests.back();
    yard.requests.pop_back();
    for (MoveRequest& request : yard.requests) {
      if (request.target >= specs.size()) request.target = kNobody;
      if (request.threats[0] >= specs.size()) request.threats[0] = kNobody;
    }
  }

  void edit() {
    const GridEdit change = random_edit(random_, *yard.grid, {.links = true});
    if (yard.grid->edited(change) && yard.edit(change)) plain.apply(change);
  }

  void motivate(Body body, Cell goal) {
    static constexpr std::array kGaits = {kSmartly,
                                          kSmartly,
                                          kDirectly,
                                          kOnLine,
                                          Gait{.chance = 0.5},
                                          Gait{.lead = 9},
                                          Gait{.cuts_off = true}};
    if (specs[body].driver == Driver::game) return;
    const Intent intent{Movement(random_.below(7)),
                        Heading(random_.below(8)),
                        one_in(random_, 9),
                        between(random_, 0, 2),
                        between(random_, 2, 8),
                        goal,
                        &kGaits[random_.below(kGaits.size())]};
    const bool has_target = intent.movement <= Movement::keep_distance && !one_in(random_, 4);
    yard.want(body, intent, has_target ? anybody() % 4 : kNobody);
    if (one_in(random_, 3)) yard.requests[body].threats[0] = anybody();
  }

  Random random_;
  std::uint64_t ids_ = 0;
};

void expect_legal_tick(const Riot& riot, const Cells& before) {
  const Cells& after = riot.yard.motion.cells();
  const Topology& topology = riot.yard.grid->topology();
  std::map<Cell, int> npcs;
  std::set<Cell> players;
  std::set<std::pair<Cell, Cell>> moves;
  for (Body body = 0; body < after.size(); ++body) {
    const BodySpec& spec = riot.specs[body];
    for (const Cell cell : riot.plain.body(after[body], spec.mover.size)) {
      if (spec.driver != Driver::brain) players.insert(cell);
      ASSERT_TRUE(spec.driver != Driver::brain || ++npcs[cell] <= riot.stacking) << cell;
    }
    if (before[body] != after[body]) moves.emplace(before[body], after[body]);
  }
  for (Body body = 0; body < after.size(); ++body) {
    const auto [from, to] = std::pair(before[body], after[body]);
    const BodySpec& spec = riot.specs[body];
    if (spec.driver == Driver::game) continue;
    const MoverGrid ground = must(MoverGrid::create(*riot.yard.grid, spec.mover));
    ASSERT_TRUE(ground.fits(to)) << to;
    if (from == to) continue;
    const auto direction = topology.direction_to(from, to);
    const bool is_step = direction && ground.moves(from).has(*direction);
    const bool has_link =
        std::ranges::count(riot.yard.grid->links_from(from), to, &LinkStep::to) > 0;
    const auto size_of = [](const BodySpec& each) { return each.mover.size; };
    const auto lands_beside = [&](const LinkStep& link) {
      const int most = spec.mover.size + std::ranges::max(riot.specs, {}, size_of).mover.size - 1;
      return is_within_steps(ground, link.to, to, most) &&
             (riot.yard.requests[body].target != kNobody || spec.driver == Driver::route);
    };
    ASSERT_TRUE(is_step || has_link ||
                std::ranges::any_of(riot.yard.grid->links_from(from), lands_beside))
        << from << " to " << to;
    ASSERT_FALSE(spec.driver == Driver::brain && players.contains(to)) << to;
    ASSERT_FALSE(moves.contains({to, from})) << from << " and " << to;
    if (!is_step || has_link || !riot.yard.grid->is_diagonal(*direction)) continue;
    const Cell left = topology.neighbor(from, turned(*direction, -1));
    const Cell right = topology.neighbor(from, turned(*direction, 1));
    const bool is_linked =
        !riot.yard.grid->links_from(left).empty() || !riot.yard.grid->links_from(right).empty();
    ASSERT_TRUE(is_linked || !(moves.contains({left, right}) || moves.contains({right, left})));
  }
}

TEST(StepResolving, NobodyOverlapsSwapsCrossesOrEntersAWallAndNeitherOrderOfWorkNorCachesMatter) {
  std::size_t moves = 0;
  for_all(120, [&](Random& random, int size) {
    const GridSpec spec = random_spec(random, size / 3, {.links = true});
    Riot riot(spec, random);
    Riot twin(spec, random);
    SerialFor forward;
    FromTheLast backward;
    for (int tick = 0; tick < 50; ++tick) {
      const Cells before = riot.yard.motion.cells();
      const Frame& frame = riot.yard.tick(forward);
      riot.tick = twin.tick = twin.yard.tick(backward).tick;
      ASSERT_EQ(riot.yard.motion.hash(forward), twin.yard.motion.hash(backward));
      std::set<EntityId> moved;
      for (const Move& move : frame.moves) ASSERT_TRUE(moved.insert(move.id).second);
      moves += moved.size();
      ASSERT_NO_FATAL_FAILURE(expect_legal_tick(riot, before)) << describe(*riot.yard.grid);
      for (Riot* each : {&riot, &twin}) each->stir(3);
      twin.chill();
      if (!twin.specs.empty()) twin.yard.motion.way_ahead(0, twin.yard.requests[0], 9);
    }
  });
  EXPECT_GT(moves, 10'000U);
}

TEST(StepResolving, ALoneNpcReachesWhateverItCanAndKnowsWhatItCannot) {
  for_all(200, [](Random& random, int size) {
    const GridSpec spec = random_spec(random, size / 2, {.links = true});
    Yard yard(must(Grid::create(spec)), {.tick_rate = 1});
    const Mover mover = random_mover(random, *yard.grid);
    const PlainGrid plain = PlainGrid(spec).for_mover(mover);
    const Cell start = random_open_cell(random, *yard.grid);
    const Cell goal = random_open_cell(random, *yard.grid);
    if (!plain.is_open(start) || !yard.grid->is_open(goal)) return;
    const Body npc = yard.go_to(yard.add(start, Driver::brain, mover), goal);
    yard.requests[npc].speed = kMaxSpeed;
    // A target at a link's end that has no neighbour would leave no room to come out.
    const MoverGrid& ground = yard.motion.ground(npc);
    const bool plugs_link = ground.fits(goal) && two_way_moves(ground, goal).empty();
    const bool chases = one_in(random, 2) && !plugs_link;
    if (chases) yard.chase(npc, yard.add(goal, Driver::game));
    const bool is_reachable = plain.costs_from(start).contains(goal);
    for (std::int64_t tick = 0; tick < spec.bounds.area(); ++tick) {
      yard.tick();
      if (yard.progress(npc) != Progress::underway) break;
    }
    // It may come in reach of a goal that it cannot stand on.
    ASSERT_TRUE(yard.progress(npc) == Progress::arrived ||
                (yard.progress(npc) == Progress::unreachable && !is_reachable))
        << describe(*yard.grid)
        << fmt::format("\nfrom {} to {}, size {}, chases {}, reachable {}, ends at {}", start, goal,
                       mover.size, chases, is_reachable, yard.cell(npc));
  });
}

}  // namespace
}  // namespace prowl
