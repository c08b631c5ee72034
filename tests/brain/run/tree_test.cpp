#include <map>

#include <gmock/gmock.h>

#include "brain/subject.h"
#include "reference/tree_walker.h"
#include "support/property.h"

namespace prowl {
namespace {

const std::string with_flag = "variables: {on: false}\nbehavior: ";

TEST(Tree, ASelectorKeepsToItsBranchAndAReactiveOneDoesNot) {
  for (const auto& [kind, expected] :
       {std::pair("selector", "b b a"), {"reactive_selector", "a a a"}}) {
    Subject npc(with_flag + "{" + kind + ": [{if: on, act: a}, act: {name: b, takes: 3 ticks}]}");
    npc.tick();
    npc.set("on", true);
    EXPECT_EQ(npc.run(3), expected);
  }
}

TEST(Tree, TheOldActionIsHaltedBeforeTheNewOneStarts) {
  Subject npc(with_flag + "{reactive_selector: [{while: on, act: new}, act: old]}");
  npc.tick();
  npc.set("on", true);
  npc.tick();
  EXPECT_EQ(npc.acts(), "-old +new");
  npc.set("on", false);
  npc.tick();
  EXPECT_EQ(npc.acts(), "-new +old");
}

TEST(Tree, AnActionThatCannotStartHaltsNothing) {
  Subject npc(with_flag +
              "{reactive_selector: [chase, dodge, parallel: [check: on, act: x], act: a]}");
  npc.tick();
  EXPECT_EQ(npc.run(3), "a a a");
  EXPECT_EQ(npc.acts(), "");
}

TEST(Tree, ATimeoutThatWasHaltedGetsItsFullTimeAgain) {
  Subject npc(
      with_flag +
      "{reactive_selector: [{while: on, act: x}, [{not: {timeout: 3 ticks, act: a}}, act: b]]}");
  EXPECT_EQ(npc.run(2), "a a");
  npc.set("on", true);
  npc.tick();
  npc.set("on", false);
  EXPECT_EQ(npc.run(4), "a a a b");
}

TEST(Tree, ACooldownCountsFromTheLastTickThatItsChildRan) {
  Subject npc(
      "behavior: {reactive_selector: [{cooldown: 3 ticks, act: {name: a, takes: 2 ticks}}, act: "
      "b]}");
  EXPECT_EQ(npc.run(8), "a a b b b a a b");
}

TEST(Tree, LoopsLoseNoTickBetweenRounds) {
  EXPECT_EQ(Subject("behavior: [{repeat: 2, act: {name: a, takes: 2 ticks}}, act: b]").run(5),
            "a a a a b");
  EXPECT_EQ(Subject("behavior: {selector: [{retry: 3, not: {wait: 1 tick}}, act: b]}").run(4),
            "wait wait wait b");
  EXPECT_EQ(Subject("variables: {n: 0}\nbehavior: [until_fail: [check: n < 2, set: {n: n + 1}, "
                    "wait: 1 tick], act: b]")
                .run(3),
            "wait wait b");
}

TEST(Tree, ALoopOfInstantLeavesGoesRoundOnceATick) {
  Subject npc("variables: {n: 0}\nbehavior: {repeat: forever, until_fail: {set: {n: n + 1}}}");
  npc.run(5);
  EXPECT_EQ(npc.get("n"), Value(5.0));
}

TEST(Tree, AParallelMovesByOneChildAndIsNamedByItsAct) {
  Subject npc(
      "behavior: [parallel: {needs: 1, do: [wander, act: {name: sing, takes: 2 ticks}]}, act: b]");
  EXPECT_EQ(npc.tick(), "sing");
  EXPECT_EQ(npc.choice.intent.movement, Movement::wander);
  EXPECT_EQ(npc.run(2), "sing b");
  EXPECT_EQ(npc.choice.intent.movement, Movement::idle);
}

TEST(Tree, APatrolHaltedAsItArrivesMovesOnByOneStop) {
  Subject npc(
      "behavior: {parallel: {needs: 1, do: [patrol: [[1, 0], [2, 0], [3, 0]], wait: 1 tick]}}");
  npc.tick();
  npc.senses.move_status.progress = Progress::arrived;
  npc.tick();
  EXPECT_EQ(npc.choice.intent.goal, (Cell{2, 0}));
}

TEST(Tree, RandomDrawsByWeightAndEachUseOfASubtreeHasItsOwnState) {
  Subject npc(R"(
subtrees: {twice: {repeat: 2, act: {name: a, takes: 1 tick}}}
behavior: {random: [{weight: 3, use: twice}, {weight: 0, use: twice}, act: {name: b, takes: 2 ticks}]})");
  const std::string actions = npc.run(20'000);
  EXPECT_NEAR(static_cast<double>(std::ranges::count(actions, 'a')), 15'000, 400);
}

TEST(Tree, NoiseBetweenTwoThresholdsCausesNoSwitch) {
  Subject npc(
      "variables: {fear: 0}\nbehavior: {reactive_selector: [{if: fear > 60, while: fear > 40, act: "
      "flee}, act: graze]}");
  Random noise(3);
  for (const auto& [start, action] : {std::pair(0.0, "graze"), {70.0, "flee"}, {30.0, "graze"}}) {
    npc.set("fear", start);
    for (int i = 0; i < 100; ++i) {
      ASSERT_EQ(npc.tick(), action);
      npc.set("fear", 41 + (19 * noise.fraction()));
    }
  }
}

TEST(Tree, AnActEndsWhenTheGameReportsThatVeryAct) {
  Subject npc("behavior: {selector: [act: cast, act: sulk]}");
  EXPECT_EQ(npc.run(3), "cast cast cast");
  const auto report = [&](const char* name, Tick started) {
    return message_of(finish_act(*npc.brain, Memory(npc.words), name, false, started));
  };
  EXPECT_EQ(report("sulk", 0), "act: the NPC is running no \"sulk\"");
  EXPECT_THAT(report("cast", 2), testing::HasSubstr("that started in tick 2"));
  EXPECT_EQ(report("cast", 1), "(no error)");
  npc.tick();
  EXPECT_EQ(npc.acts(), "!cast +sulk");
}

std::string random_tree(Random& random, int& budget, int depth) {
  const auto pick = [&](std::initializer_list<const char*> texts) {
    return std::string(texts.begin()[random.below(texts.size())]);
  };
  const auto condition = [&] {
    return pick({"chance(0.8)", "chance(0.4)", "n < 3", "stuck", "not stuck"});
  };
  std::string text = "{";
  for (const char* guard : {"if: ", "while: "})
    text += one_in(random, 7) ? guard + condition() + ", " : "";
  for (const char* key :
       {"cooldown: {} ticks, ", "timeout: {} ticks, ", "repeat: {}, ", "retry: {}, "}) {
    if (one_in(random, 12)) text += fmt::format(fmt::runtime(key), between(random, 1, 4));
  }
  if (--budget <= 0 || depth == 5 || (depth > 0 && one_in(random, 3))) {
    if (one_in(random, 4)) return text + "check: " + condition() + "}";
    return text +
           pick({"chase: ", "dodge: ", "wander: ", "set: {n: n + 1}", "set: {n: 0}", "wait: 1 tick",
                 "act: {name: a, takes: 1 tick}", "act: {name: b, takes: 3 ticks}"}) +
           "}";
  }
  if (one_in(random, 5))
    return text + pick({"not: ", "until_fail: "}) + random_tree(random, budget, depth + 1) + "}";
  const int count = between(random, 1, 4);
  std::string list = "[";
  for (int i = 0; i < count; ++i) list += random_tree(random, budget, depth + 1) + ", ";
  if (one_in(random, 5))
    return text +
           fmt::format("parallel: {{needs: {}, do: {}]}}}}", between(random, 1, count), list);
  return text +
         pick({"selector: ", "sequence: ", "reactive_selector: ", "reactive_sequence: ",
               "random: "}) +
         list + "]}";
}

std::string trace_of(const BrainEvents& brain_events) {
  std::string text;
  for (const BrainEvent& brain_event : brain_events.list)
    text += fmt::format("{}{} ", "+=!-"[static_cast<int>(brain_event.what)], brain_event.node->id);
  return text;
}

TEST(Tree, TheTablesVisitHaltAndEndAsTheInterpreterDoes) {
  std::map<BrainEvent::What, int> seen;
  for_all(3'000, [&](Random& random, int size) {
    int budget = 2 + (size / 4);
    const std::string tree = random_tree(random, budget, 0);
    Subject compiled("variables: {n: 0}\nbehavior: " + tree);
    Subject walked(compiled.brain);
    compiled.brain_events.of_every_leaf = walked.brain_events.of_every_leaf = true;
    std::vector<NodeId> running(compiled.brain->nodes.size());
    std::vector<std::uint32_t> notes(running.size());
    const auto walker = [&] {
      return TreeWalker(*walked.brain, walked.scope(), walked.brain_events, {running, notes});
    };
    int unended = 0;
    const auto compare = [&] {
      ASSERT_EQ(compiled.brain_events.list, walked.brain_events.list)
          << tree << "\n"
          << trace_of(compiled.brain_events) << "\n"
          << trace_of(walked.brain_events);
      for (const BrainEvent& brain_event : compiled.brain_events.list) {
        ++seen[brain_event.what];
        // The root's own result is traced too.
        if (is_act(*brain_event.node) && brain_event.node->id != kRootNode)
          unended += brain_event.what == BrainEvent::What::started ? 1 : -1;
      }
    };
    for (int tick = 0; tick < 40 && !testing::Test::HasFailure(); ++tick) {
      Senses& senses = compiled.senses;
      for (bool* fact : {&senses.target.exists, &senses.target.in_reach,
                         &senses.move_status.in_danger, &senses.move_status.stuck}) {
        *fact ^= one_in(random, 4);
      }
      senses.target.visible = true;
      walked.senses = senses;
      compiled.tick();
      walked.world.tick = compiled.world.tick;
      walked.brain_events.list.clear();
      const Choice choice = walker().decide();
      compare();
      ASSERT_EQ(std::tie(choice.verdict, choice.label, choice.mover),
                std::tie(compiled.choice.verdict, compiled.choice.label, compiled.choice.mover))
          << tree;
    }
    compiled.brain_events.list.clear();
    walked.brain_events.list.clear();
    BrainRunner(*compiled.brain, compiled.scope(), compiled.brain_events, compiled.plans).stop();
    walker().stop();
    compare();
    EXPECT_EQ(unended, 0) << tree;
  });
  EXPECT_GT(seen[BrainEvent::What::halted], 10'000);
  EXPECT_GT(seen[BrainEvent::What::failed], 10'000);
}

}  // namespace
}  // namespace prowl
