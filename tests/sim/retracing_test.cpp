// An explanation shows what the brain found while it ran, and not what is so afterwards.
#include <gmock/gmock.h>

#include "sim/stage.h"
#include "support/results.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::Field;

Reasoning reasoning_of(const Stage& stage) { return must(stage.world.explain(kNpc)).reasoning; }

double first_term(const Reasoning::Condition& condition) {
  return std::get<double>(condition.terms.at(0).value);
}

TEST(Retracing, AConditionHasTheValueFromBeforeTheBrainChangedIt) {
  Stage stage("N");
  stage.npc('N', R"([check: rounds < 9, set: {rounds: rounds + 1}, check: rounds > 0]
variables: {rounds: 0})");
  stage.tick();
  stage.tick();
  const Reasoning told = reasoning_of(stage);
  ASSERT_EQ(told.conditions.size(), 2U);
  EXPECT_TRUE(told.conditions[0].tested);
  EXPECT_EQ(first_term(told.conditions[0]), 1);
  EXPECT_EQ(first_term(told.conditions[1]), 2);
}

TEST(Retracing, AConditionThatIsTestedTwiceIsListedWithBothResults) {
  Stage stage("N");
  stage.npc('N', R"({selector: [[check: rounds < 1, wait: 100ms, set: {rounds: 1}], idle]}
variables: {rounds: 0})");
  stage.tick();
  stage.tick();
  EXPECT_THAT(reasoning_of(stage).conditions,
              ElementsAre(Field(&Reasoning::Condition::holds, false)));

  must(stage.teach("brain1", R"(
  machine:
    transitions: [{if: rounds == 5, to: over}]
    states:
      first: {exit: {set: {rounds: 5}}, transitions: [{if: true, to: second}]}
      second: {}
      over: {}
variables: {rounds: 0})"));
  stage.tick();
  std::vector<bool> results;
  for (const Reasoning::Condition& condition : reasoning_of(stage).conditions) {
    if (condition.text == "rounds == 5") results.push_back(condition.holds);
  }
  EXPECT_THAT(results, ElementsAre(false, true));
}

TEST(Retracing, AChanceIsShownAsItFell) {
  Stage stage("N");
  stage.npc('N', "{reactive_selector: [{while: chance(0.5), act: lucky}, act: unlucky]}");
  int lucky = 0;
  for (int i = 0; i < 40; ++i) {
    const bool was_lucky = stage.actions(1) == "lucky";
    EXPECT_EQ(reasoning_of(stage).conditions.at(0).holds, was_lucky);
    lucky += was_lucky ? 1 : 0;
  }
  EXPECT_THAT(lucky, testing::AllOf(testing::Gt(5), testing::Lt(35)));
}

TEST(Retracing, ADistanceIsFromWhereTheNpcStoodBeforeItsMove) {
  for (const bool continuous : {false, true}) {
    const Drawing drawing("N.........", DiagonalRule::never);
    Stage stage(drawing);
    stage.world = World(stage.world.grid(), {.tick_rate = 10, .continuous = continuous});
    stage.npc('N', "{while: home.distance < 99, go_to: {at: [9, 0]}}", kNpc, 7);
    for (int i = 0; i < 10; ++i) {
      const int before = stage.state().cell.x;
      stage.tick();
      EXPECT_EQ(first_term(reasoning_of(stage).conditions.at(0)), before) << continuous;
    }
    EXPECT_GT(stage.state().cell.x, 4);
  }
}

TEST(Retracing, TheConditionThatEndedAStateIsShownInThatTickAlone) {
  Stage stage("N....P");
  stage.player('P');
  stage.npc('N', R"(
  machine:
    states:
      hunt: {do: chase, transitions: [{if: home.distance >= 2, to: rest}]}
      rest: {do: {act: rest}})");
  EXPECT_EQ(stage.actions(3), "chase chase rest");
  const Reasoning told = reasoning_of(stage);
  ASSERT_EQ(told.conditions.size(), 1U);
  EXPECT_TRUE(told.conditions[0].holds);
  EXPECT_EQ(first_term(told.conditions[0]), 2);
  EXPECT_THAT(told.transitions, ElementsAre(Field(&Reasoning::Transition::text,
                                                  "hunt to rest: if home.distance >= 2")));
  stage.tick();
  EXPECT_THAT(reasoning_of(stage).conditions, testing::IsEmpty());
  EXPECT_THAT(reasoning_of(stage).transitions, testing::IsEmpty());
}

TEST(Retracing, ScoresAreThoseThatTheChoiceWasMadeBy) {
  Stage stage("N");
  stage.npc('N', R"(
  utility:
    options:
      eat: {score: hunger, do: [set: {hunger: 0}, act: eat]}
      rest: {score: 1, do: {act: rest}}
variables: {hunger: 3})");
  EXPECT_EQ(stage.actions(1), "eat");
  EXPECT_EQ(reasoning_of(stage).scores.at(0).score, 3);
}

TEST(Retracing, ABrainThatDidNotRunHasTestedNothing) {
  Stage stage("N");
  stage.npc('N', "{while: health > 0, idle: }");
  EXPECT_FALSE(reasoning_of(stage).conditions.at(0).tested);
  stage.tick();
  EXPECT_TRUE(reasoning_of(stage).conditions.at(0).tested);
  must(stage.world.apply(Order{kNpc, OrderKind::hold}));
  stage.tick();
  EXPECT_FALSE(reasoning_of(stage).conditions.at(0).tested);
}

}  // namespace
}  // namespace prowl
