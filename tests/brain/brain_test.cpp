#include <map>

#include <gmock/gmock.h>

#include "brain/compile.h"
#include "support/corpus.h"
#include "support/results.h"

namespace prowl {
namespace {

using testing::HasSubstr;

Result<std::shared_ptr<const Brain>> compile(const std::string& behavior) {
  return compile_brain({"b.yaml", "name: b\nbehavior:\n" + behavior}, 20);
}

/// The action of each tick.
std::vector<std::string> run(const Brain& brain, int ticks) {
  std::vector<std::uint32_t> memory(brain.slots);
  Random random(1);
  std::vector<std::string> actions(ticks);
  for (std::string& action : actions) {
    action = decide(brain, {.has_target = true}, memory, random).label->action;
  }
  return actions;
}

void expect_shares(const Brain& brain, const std::map<std::string, double>& expected) {
  const auto actions = run(brain, 200'000);
  for (const auto& [action, percent] : expected) {
    EXPECT_NEAR(static_cast<double>(std::ranges::count(actions, action)) / 2'000, percent, 2)
        << action;
  }
}

TEST(Mix, TheShippedBrainsKeepTheirSharesWithinTwoPoints) {
  expect_shares(*must(compile_brain(load("config/brains/easy.yaml"), 20)),
                {{"chase", 20}, {"evade", 20}, {"wander", 60}});
  expect_shares(*must(compile_brain(load("config/brains/hard.yaml"), 20)),
                {{"chase", 40}, {"evade", 20}, {"wander", 40}});
}

TEST(Mix, SharesAreRelativeAndMixesNest) {
  const auto brain = must(compile(R"(
  mix:
    options:
      - {share: 1, idle: }
      - {share: 0, chase: }
      - share: 3
        mix: {dwell: 2 ticks, options: [{share: 1, wander: }, {share: 2, evade: }]}
)"));
  expect_shares(*brain, {{"idle", 25}, {"chase", 0}, {"wander", 25}, {"evade", 50}});
  EXPECT_EQ(brain->actions.back().acting.reason,
            "keeping away from the nearest player, drawn with a 50% share");
}

TEST(Mix, DrawsAnewOnlyAfterItsDwell) {
  const auto actions = run(
      *must(compile("  mix: {dwell: 350ms, options: [{share: 1, idle: }, {share: 1, wander: }]}")),
      700);
  int changes = 0;
  for (std::size_t tick = 1; tick < actions.size(); ++tick) {
    if (actions[tick] == actions[tick - 1]) continue;
    EXPECT_EQ(tick % 7, 0U);
    ++changes;
  }
  EXPECT_NEAR(changes, 50, 15);
}

TEST(Compile, AnActionTakesItsSettings) {
  const Action action =
      must(compile("  evade: {style: line, chance: 80%, speed: 2x, distance: 7, as: bolt}"))
          ->actions.at(0);
  EXPECT_EQ(std::tuple(action.style, action.chance, action.speed_factor, action.distance),
            std::tuple(Style::line, 0.8, 2, 7));
  EXPECT_EQ(action.acting.action, "bolt");
  EXPECT_EQ(must(compile("  chase"))->actions.at(0).style, Style::smart);
  EXPECT_EQ(must(compile("  chase: direct"))->actions.at(0).style, Style::direct);
}

TEST(Compile, WithNoPlayerAChaserWaitsAndSaysWhy) {
  Random random;
  const auto brain = must(compile("  chase"));
  const Intent intent = decide(*brain, {}, {}, random);
  EXPECT_EQ(intent.movement, Movement::idle);
  EXPECT_EQ(*intent.label, (Label{"chase", "there is no player", "b"}));
}

TEST(Compile, AnErrorNamesThePlaceAndTheCause) {
  EXPECT_THAT(message_of(compile("  chace: {}")),
              HasSubstr("b.yaml:3:3: chace: \"chace\" is not one of: idle, chase"));
  EXPECT_THAT(message_of(compile("  chase: {stile: line}")),
              HasSubstr("b.yaml:3:11: stile: unknown key"));
  EXPECT_THAT(message_of(compile("  chase: {chance: 80}")), HasSubstr("as 0.8 or as 80%"));
  EXPECT_THAT(message_of(compile("  chase:\n  style: line")),
              HasSubstr("b.yaml:4:3: style: a second key"));
  EXPECT_THAT(message_of(compile("  mix: {options: [{chase: }]}")),
              HasSubstr("`share` is missing"));
  EXPECT_THAT(message_of(compile("  mix: {options: []}")), HasSubstr("a share above 0"));
  EXPECT_THAT(message_of(compile("  patrol: {steps: [n], waypoints: [[1, 1]]}")),
              HasSubstr("not both"));
  EXPECT_THAT(message_of(compile("")), HasSubstr("b.yaml:2:1: behavior: expected one behaviour"));
  EXPECT_EQ(message_of(compile_brain({"b.yaml", "behavior: idle"}, 20)),
            "b.yaml:1:1: `name` is missing");
  EXPECT_EQ(compile(std::string(kMaxBrainBytes, ' ')).error().code, Code::resource_exhausted);
}

}  // namespace
}  // namespace prowl
