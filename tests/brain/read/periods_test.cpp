// Remainders, `every`, and the names that a brain keeps for itself.
#include <gmock/gmock.h>

#include "brain/subject.h"

namespace prowl {
namespace {

TEST(Remainder, ItHasTheSignOfTheDivisorAndAPercentageIsStillOne) {
  const std::vector<std::pair<std::string, double>> sums = {{"7 % 3", 1},
                                                            {"7%3", 1},
                                                            {"-1 mod 24", 23},
                                                            {"mod(7.5, 2)", 1.5},
                                                            {"5 % 0", 0},
                                                            {"50% - 1", -0.5},
                                                            {"50% * 4", 2},
                                                            {"1 + 7 % (2 + 2)", 4},
                                                            {"(5s % 2s) / 1s", 1},
                                                            {"floor(-0.5)", -1},
                                                            {"home.x + home.y * 10", 43}};
  for (const auto& [text, sum] : sums) {
    Subject subject(fmt::format("variables: {{v: 0}}\nbehavior: {{set: {{v: '{}'}}}}", text));
    subject.senses.home = {3, 4};
    subject.tick();
    EXPECT_EQ(std::get<double>(subject.get("v")), sum) << text;
  }
}

TEST(Every, ItRollsOnceInEachPeriod) {
  Subject mage(
      "behavior: {reactive_selector: [{every: 2s, if: chance(15%), act: {name: bolt, takes: 1 "
      "tick}}, idle]}");
  int bolts = 0;
  for (int tick = 0; tick < 40'000; ++tick) {
    if (mage.tick() != "bolt") continue;
    ++bolts;
    EXPECT_EQ(tick % 20, 0);
  }
  EXPECT_NEAR(bolts, 300, 50);
  EXPECT_THAT(mage.brain->warnings, testing::IsEmpty());
}

TEST(Every, AChanceUnderACooldownDrawsAWarningThatNamesIt) {
  for (const char* text : {"{if: chance(15%), cooldown: 2s, act: bolt}",
                           "{cooldown: 2s, do: [check: chance(15%), act: bolt]}"}) {
    EXPECT_THAT(must(compile(fmt::format("behavior: {}", text)))->warnings,
                testing::ElementsAre(testing::HasSubstr("`every: 2s`")));
  }
}

TEST(Names, AReasonCutsALongTagBetweenCharacters) {
  std::string tag;
  for (int i = 0; i < 60; ++i) tag += "é";
  Subject subject(fmt::format("behavior: {{if: not self.has({}), idle: {{}}}}", tag));
  subject.tick();
  EXPECT_THAT(subject.choice.label->reason, testing::EndsWith("é"));
}

TEST(Names, AVariableKeepsItsCaseAndHidesTheNamesOfEntities) {
  Subject subject(
      "variables: {MaxRage: 1, self: 2, it: 3, none: 4, mod: 5, kind: [entity, cell]}\n"
      "behavior: {set: {maxrage: self + it + none + mod, kind: cell}}");
  subject.tick();
  EXPECT_EQ(std::get<double>(subject.get("MaxRage")), 14);
  EXPECT_EQ(std::get<std::string>(subject.get("kind")), "cell");
}

}  // namespace
}  // namespace prowl
