// Machines, planners, utilities and mixes.
#include <map>

#include <gmock/gmock.h>

#include "brain/subject.h"
#include "support/corpus.h"
#include "support/property.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Machine, TakesGuardedEventAndTimedTransitions) {
  Subject npc(R"(
variables: {go: false}
events: [bell]
behavior:
  machine:
    states:
      a: {do: {act: a}, transitions: {if: go, to: b}}
      b: {do: {act: b}, transitions: {on: [hit, bell], to: c}}
      c: {do: {act: c}, transitions: {after: 2 ticks, to: d}}
      d: {do: {act: {name: d, takes: 1 tick}}, transitions: {on: success, to: b}})");
  EXPECT_EQ(npc.tick(kHitEvent), "a");
  npc.set("go", true);
  EXPECT_EQ(npc.run(2), "b b");
  EXPECT_EQ(npc.tick(npc.event("bell")), "c");
  EXPECT_EQ(npc.acts(), "-b +c");
  EXPECT_EQ(npc.run(3), "c d b");
}

TEST(Machine, ExitsFromTheInsideOutAndEntersFromTheOutsideIn) {
  Subject npc(R"(
variables: {log: 0}
behavior:
  machine:
    states:
      p:
        exit: {set: {log: log * 10 + 2}}
        transitions: {on: hit, to: q, do: {set: {log: log * 10 + 3}}}
        states: {p1: {exit: {set: {log: log * 10 + 1}}, transitions: {on: hit, to: p1}}}
      q:
        enter: {set: {log: log * 10 + 4}}
        states:
          q1: {enter: {set: {log: log * 10 + 5}}, exit: {set: {log: log * 10 + 6}}, transitions: {if: log > 0, to: q2}}
          q2: {enter: {set: {log: log * 10 + 7}}, do: {act: there}})");
  npc.tick();
  EXPECT_EQ(npc.tick(kHitEvent), "there");
  EXPECT_EQ(npc.get("log"), Value(1'234'567.0));
}

TEST(Machine, AnEventBelongsToTheStateThatRaisedIt) {
  Subject npc(R"(
events: [x, y]
behavior:
  machine:
    states:
      a: {do: [raise: x, raise: y], exit: {raise: y}, transitions: {on: x, to: b}}
      b: {do: {act: b}, transitions: {on: [x, y, done, hit], to: c}}
      c: {do: {act: c}, transitions: {on: hit, to: a}})");
  EXPECT_EQ(npc.run(2), "b b");
  EXPECT_EQ(npc.tick(kHitEvent), "c");
}

TEST(Machine, ACycleIsBoundedAndReported) {
  Subject npc(
      "variables: {n: 0}\nbehavior: {machine: {states: {"
      "a: {enter: {set: {n: n + 1}}, transitions: {to: b}}, b: {transitions: {to: a}}}}}");
  EXPECT_EQ(npc.tick(), "idle");
  EXPECT_EQ(npc.get("n"), Value(1 + (kMaxTransitions / 2.0)));
  ASSERT_EQ(npc.brain_events.list.size(), 1U);
  EXPECT_EQ(npc.brain_events.list[0].what, BrainEvent::What::looped);
}

TEST(Machine, HistoryReturnsToTheLastChildOrTheLastInnermostState) {
  for (const auto& [history, expected] :
       {std::pair("false", "a"), {"shallow", "b1"}, {"deep", "b2"}}) {
    Subject npc(std::string(R"(
behavior:
  machine:
    states:
      work:
        transitions: {on: hit, to: away}
        states:
          a: {do: {act: a}, transitions: {after: 1 tick, to: b}}
          b: {states: {b1: {do: {act: b1}, transitions: {after: 1 tick, to: b2}}, b2: {do: {act: b2}}}}
        history: )") +
                history + "\n      away: {transitions: {on: noise, to: work}}");
    EXPECT_EQ(npc.run(3), "a b1 b2");
    npc.tick(kHitEvent);
    EXPECT_EQ(npc.tick(kNoiseEvent), expected);
  }
}

TEST(Machine, AParentChoosesAmongItsChildrenWithoutRestartingThem) {
  Subject npc(
      "variables: {n: 2}\nbehavior: {machine: {transitions: [{if: n > 1, to: a}, {if: n > 0, to: "
      "b}],"
      " states: {a: {do: {act: a}}, b: {do: {act: b}}}}}");
  npc.run(2);
  EXPECT_EQ(npc.acts(), "");
  npc.set("n", 1.0);
  EXPECT_EQ(npc.tick(), "b");
}

TEST(Machine, AGuardThatHoldsItsStateWinsOverALaterEvent) {
  Subject npc(
      "behavior: {machine: {transitions: [{if: health < 0.3, to: flee}, {on: hit, to: fight}],"
      " states: {flee: {do: {act: flee}}, fight: }}}");
  npc.senses.health = 0.1;
  npc.tick();
  EXPECT_EQ(npc.tick(kHitEvent), "flee");
  EXPECT_EQ(npc.acts(), "");
}

TEST(Machine, InATreeItEndsWithAResultAndRunsItsExitsWhenHalted) {
  Subject npc(R"(
variables: {on: true, exits: 0}
behavior:
  selector:
    - while: on
      machine:
        exit: {set: {exits: exits + 1}}
        states: {a: {do: {act: a}, transitions: {on: hit, to: lost}}, lost: {result: failure}}
    - act: {name: b, takes: 1 tick})");
  npc.tick();
  EXPECT_EQ(npc.tick(kHitEvent), "b");
  EXPECT_EQ(npc.tick(), "a");
  npc.set("on", false);
  EXPECT_EQ(npc.tick(), "b");
  EXPECT_EQ(npc.get("exits"), Value(2.0));
}

TEST(Nesting, EveryKindRunsAndIsHaltedInsideEveryOther) {
  const std::vector<std::string> kinds = {
      "{machine: {states: {s: {do: @}}}}",
      "{sequence: [@]}",
      "{parallel: [@]}",
      "{utility: {options: {o: {score: 1, do: @}}}}",
      "{mix: {options: [{share: 1, do: @}]}}",
      "{goap: {goals: {g: {wants: stuck}}, actions: {a: {gives: stuck, do: @}}}}"};
  const auto put = [](std::string outer, const std::string& inner) {
    return outer.replace(outer.find('@'), 1, inner);
  };
  for (const std::string& outer : kinds) {
    for (const std::string& inner : kinds) {
      Subject npc("behavior: {reactive_selector: [{if: event.hit, act: ouch}, " +
                  put(outer, put(inner, "{act: deep}")) + "]}");
      EXPECT_EQ(npc.run(2), "deep deep") << outer << inner;
      npc.tick(kHitEvent);
      EXPECT_EQ(npc.acts(), "-deep +ouch") << outer << inner;
    }
  }
}

constexpr const char* kCook = R"(
variables: {wood: false, fed: false, rain: false, shop: true, scared: false}
behavior:
  goap:
    retry_after: 5 ticks
    goals:
      hide: {if: scared, wants: not scared}
      eat: {wants: fed}
    actions:
      buy: {needs: shop, gives: wood, do: {act: buy}}
      chop: {needs: not rain, gives: wood, cost: 3, do: {act: chop}}
      cook: {needs: wood, gives: [fed, not wood], do: {act: {name: cook, takes: 1 tick}}}
      calm: {gives: not scared, do: {act: {name: calm, takes: 1 tick}}})";

TEST(Planner, ReplansWhenAFactChangesButRestartsNoActionThatStillComesFirst) {
  Subject npc(kCook);
  EXPECT_EQ(npc.tick(), "buy");
  npc.set("rain", true);
  npc.tick();
  EXPECT_EQ(npc.acts(), "");
  npc.set("scared", true);
  npc.tick();
  EXPECT_EQ(npc.acts(), "-buy +calm");
  EXPECT_EQ(npc.tick(), "buy");
  must(finish_act(*npc.brain, Memory(npc.words), "buy", true, 0));
  EXPECT_EQ(npc.run(2), "cook idle");
  EXPECT_EQ(npc.choice.label->reason, "every goal is met");
}

TEST(Planner, SaysWhyThereIsNoPlanAndGoesOnOnceThereIsOne) {
  Subject npc(kCook);
  npc.set("shop", false);
  npc.set("rain", true);
  npc.tick();
  EXPECT_THAT(npc.choice.label->reason, HasSubstr("no plan"));
  EXPECT_EQ(explain(*npc.brain, npc.scope()).plans.at(1).verdict,
            "no plan: no action gives `shop`");
  npc.set("rain", false);
  EXPECT_EQ(npc.tick(), "chop");
  const Reasoning::Plan plan = explain(*npc.brain, npc.scope()).plans.at(1);
  EXPECT_THAT(plan.actions, ElementsAre("chop", "cook"));
  EXPECT_EQ(std::pair(plan.pursued, plan.cost), std::pair(true, 4.0));
}

TEST(Planner, PlansRoundAnActionThatFailedForAWhile) {
  Subject npc(kCook);
  npc.tick();
  must(finish_act(*npc.brain, Memory(npc.words), "buy", false, 0));
  EXPECT_EQ(npc.run(6), "chop chop chop chop chop buy");
}

TEST(Planner, EqualProblemsShareAPlan) {
  Subject first(kCook);
  first.tick();
  Plans shared;
  shared.absorb(first.plans);
  Subject second(first.brain);
  second.plans = Plans(&shared);
  EXPECT_EQ(second.tick(), "buy");
  EXPECT_EQ(std::pair(first.plans.searches(), second.plans.searches()), std::pair(1UL, 0UL));
}

TEST(Planner, ManyActionsThatFailAtOnceAreSpreadOverTicks) {
  std::string text = "behavior: {goap: {goals: {g: {wants: stuck}}, actions: {";
  for (int i = 0; i < 50; ++i) text += fmt::format("a{}: {{gives: stuck, do: dodge}}, ", i);
  Subject npc(text + "}}}");
  npc.tick();
  EXPECT_EQ(npc.plans.searches(), 9U);
}

TEST(Planner, ASearchIsBounded) {
  Planner planner{.goals = {{"all", {}, {0xffffff, 0xffffff}}}};
  for (unsigned i = 0; i < 24; ++i) planner.steps.push_back({"", {}, {1U << i, 1U << i}, 1});
  EXPECT_EQ(find_plan({&planner}).outcome, Plan::Outcome::too_hard);
}

/// Dijkstra's search over every state, with no estimate and no pruning.
std::optional<std::uint64_t> least_cost(const Planner& planner, std::uint64_t start) {
  std::map<std::uint64_t, std::uint64_t> settled;
  for (std::multimap<std::uint64_t, std::uint64_t> open = {{0, start}}; !open.empty();) {
    const auto [cost, facts] = *open.begin();
    open.erase(open.begin());
    if (planner.goals[0].wants.holds_in(facts)) return cost;
    if (!settled.emplace(facts, cost).second) continue;
    for (const Planner::Step& step : planner.steps) {
      if (step.needs.holds_in(facts)) open.emplace(cost + step.cost, step.gives.applied_to(facts));
    }
  }
  return std::nullopt;
}

TEST(Planner, APlanWorksAndCostsWhatDijkstraSays) {
  int long_plans = 0;
  for_all(2'000, [&](Random& random, int size) {
    const auto bits = [&] { return random.next() & 0x1ffU; };
    const auto some_of = [&](std::uint64_t set) { return set & bits(); };
    const auto pattern = [&](std::uint64_t named) {
      return Planner::Pattern{named, some_of(named)};
    };
    Planner planner{.goals = {{"g", {}, pattern(bits())}}};
    for (int i = 0; i < 4 + (size / 3); ++i) {
      const std::uint64_t few = some_of(some_of(bits()));
      planner.steps.push_back({"", pattern(few), pattern(some_of(bits())), 1 + random.below(9)});
    }
    std::uint64_t facts = bits();
    const Plan plan = find_plan({&planner, facts});
    const auto least = least_cost(planner, facts);
    ASSERT_EQ(plan.outcome, least ? Plan::Outcome::found : Plan::Outcome::impossible);
    if (!least) return;
    std::uint64_t cost = 0;
    for (const std::size_t step : plan.steps) {
      ASSERT_TRUE(planner.steps[step].needs.holds_in(facts));
      facts = planner.steps[step].gives.applied_to(facts);
      cost += planner.steps[step].cost;
    }
    ASSERT_TRUE(planner.goals[0].wants.holds_in(facts));
    ASSERT_EQ(std::pair(cost, plan.cost), std::pair(*least, *least));
    long_plans += plan.steps.size() >= 3 ? 1 : 0;
  });
  EXPECT_GT(long_plans, 200);
}

TEST(Utility, TakesTheBestButOnlyOnceItBeatsTheInertia) {
  Subject npc(
      "variables: {x: 0.4}\nbehavior: {utility: {inertia: 0.2, options: {"
      "a: {score: x, do: {act: a}}, b: {score: 0.5, do: {act: b}}, c: {score: 9, do: chase}}}}");
  for (const auto& [x, action] :
       {std::pair(0.4, "b"), {0.65, "b"}, {0.75, "a"}, {0.35, "a"}, {0.25, "b"}}) {
    npc.set("x", x);
    EXPECT_EQ(npc.tick(), action) << x;
  }
  npc.tick();
  EXPECT_EQ(npc.acts(), "");
  const auto scores = explain(*npc.brain, npc.scope()).scores;
  EXPECT_EQ(std::tuple(scores.at(1).option, scores.at(1).score, scores.at(1).chosen),
            std::tuple("b", 0.7, true));
}

TEST(Utility, DrawsByScore) {
  Subject npc(
      "behavior: {utility: {pick: weighted, options: {a: {score: 3, do: {act: {name: a, takes: 1 "
      "tick}}},"
      " b: {score: 1, do: {act: {name: b, takes: 1 tick}}}, c: {score: 5, if: stuck, do: {act: "
      "c}}}}}");
  EXPECT_NEAR(static_cast<double>(std::ranges::count(npc.run(10'000), 'a')), 7'500, 200);
}

TEST(Utility, LearnsWhichOptionWorksForThisNpc) {
  Subject npc(
      "behavior: {utility: {learn: 0.5, options: {a: {score: success_rate, do: {act: a}},"
      " b: {score: 0.2, do: {act: {name: b, takes: 1 tick}}}}}}");
  for (const char* expected : {"b a", "b b"}) {
    npc.tick();
    must(finish_act(*npc.brain, Memory(npc.words), "a", false, 0));
    EXPECT_EQ(npc.run(2), expected);
  }
  EXPECT_EQ(Subject(npc.brain).tick(), "a");
}

TEST(Restore, MemoryAloneCarriesAnyShippedBrainOnIntoAFreshCompile) {
  Random chance(7);
  for (const auto& entry : std::filesystem::directory_iterator("config/brains")) {
    const auto compiled = [&] { return must(compile_brain(load(entry.path()), 10, nullptr)); };
    Subject original(compiled());
    const auto other = compiled();
    for (int tick = 0; tick < 500; ++tick) {
      Senses& senses = original.senses;
      if (one_in(chance, 15))
        senses.target = {one_in(chance, 2), true, one_in(chance, 3), between(chance, 1, 12)};
      senses.cell = {between(chance, 0, 9), 0};
      senses.move_status.progress = one_in(chance, 4) ? Progress::arrived : Progress::underway;
      Subject restored(other);
      std::tie(restored.words, restored.random, restored.senses, restored.world) =
          std::tie(original.words, original.random, senses, original.world);
      ASSERT_EQ(restored.tick(), original.tick()) << entry.path();
      ASSERT_EQ(std::pair(restored.words, restored.acts()),
                std::pair(original.words, original.acts()));
    }
  }
}

void expect_shares(const std::shared_ptr<const Brain>& brain,
                   const std::map<std::string, double>& expected) {
  Subject npc(brain);
  std::map<std::string, double> ticks;
  for (int i = 0; i < 200'000; ++i) ++ticks[npc.tick()];
  for (const auto& [action, percent] : expected)
    EXPECT_NEAR(ticks[action] / 2'000, percent, 2) << action;
}

TEST(Mix, TheShippedBrainsKeepTheirSharesWithinTwoPoints) {
  expect_shares(must(compile_brain(load("config/brains/easy.yaml"), 20)),
                {{"chase", 20}, {"evade", 20}, {"wander", 60}});
  expect_shares(must(compile_brain(load("config/brains/hard.yaml"), 20)),
                {{"chase", 40}, {"evade", 20}, {"wander", 40}});
}

TEST(Mix, SharesAreRelativeAndMixesNest) {
  const auto brain = must(compile(R"(
behavior:
  mix:
    options:
      - {share: 1, idle: }
      - {share: 0, chase: }
      - share: 3
        mix: {dwell: 2 ticks, options: [{share: 1, wander: }, {share: 2, evade: }]}
)"));
  expect_shares(brain, {{"idle", 25}, {"chase", 0}, {"wander", 25}, {"evade", 50}});
  EXPECT_EQ(brain->nodes.back().as<Action>().label(Verdict::running).reason,
            "keeping away from the nearest player, drawn with a 50% share");
}

TEST(Mix, DrawsAnewOnlyAfterItsDwell) {
  Subject npc(
      "behavior: {mix: {dwell: 700ms, options: [{share: 1, idle: }, {share: 1, wander: }]}}");
  int changes = 0;
  std::string last = npc.tick();
  for (int tick = 1; tick < 700; ++tick) {
    const std::string action = npc.tick();
    if (std::exchange(last, action) == action) continue;
    EXPECT_EQ(tick % 7, 0);
    ++changes;
  }
  EXPECT_NEAR(changes, 50, 15);
}

}  // namespace
}  // namespace prowl
