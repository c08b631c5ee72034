#include <gmock/gmock.h>

#include "scenario/files.h"
#include "support/results.h"

namespace prowl {
namespace {

Result<Scenario> load_cue(const std::string& cue) {
  const std::string text = fmt::format(R"(
map: yard.txt
tick_rate: 10
brains: [dog.yaml]
npcs: [{{id: 1, brain: dog, at: [0, 0]}}]
players: [{{id: 100, at: [3, 1]}}]
script: [{{{}}}]
)",
                                       cue);
  return load_scenario("one.yaml", [&](const std::string& path) -> Result<std::string> {
    if (path == "yard.txt") return std::string("....\n....\n");
    if (path != "dog.yaml") return text;
    return std::string("{name: dog, events: [bell], variables: {n: 0}, behavior: {act: bark}}");
  });
}

TEST(Cues, AreWrittenAsTheApiNamesEachInput) {
  const EntityId dog{1};
  const EntityId you{100};
  const std::vector<std::pair<std::string, Input>> cues = {
      {"spawn: {id: 7, kind: player, at: [2, 0], facing: north}", Spawn{.id = EntityId{7},
                                                                        .kind = EntityKind::player,
                                                                        .cell = {2, 0},
                                                                        .facing = Heading::north}},
      {"move_player: {id: 100, position: [2.5, 0.25], ticks: 2}",
       MovePlayer{you, {}, 2, Vec2{2.5, 0.25}}},
      {"set_brain: {id: 1, brain: dog}", SetBrain{dog, "dog"}},
      {"edit_grid: {paints: [{area: {at: [1, 0], height: 2}, terrain: wall}], links: [{name: a, "
       "from: [0, 0], to: [2, 0], one_way: true}]}",
       GridEdit{.paints = {{{{1, 0}, 1, 2}, "wall"}}, .links = {{"a", {0, 0}, {2, 0}, 1, true}}}},
      {"set_variables: {id: 1, values: {n: 3}}", SetVariables{dog, {{"n", "3"}}}},
      {"set_health: {id: 1, health: 0.5}", SetHealth{dog, 0.5}},
      {"hit: {id: 1, attacker_id: 100}", Hit{dog, you}},
      {"noise: {at: [1, 1], radius: 3}", Noise{{1, 1}, 3}},
      {"signal: {id: 1, event: bell}", Signal{dog, "bell"}},
      {"finish_act: {id: 1, act: bark, failed: true}", FinishAct{dog, "bark", false}},
      {"order: {id: 1, move_to: [3, 0], range: 1}", Order{dog, OrderKind::move, {3, 0}, {}, 1}},
      {"order: {ids: [1], move_to: [3, 0], formation: FORMATION_WEDGE, queue: true}",
       Order{.kind = OrderKind::move,
             .cell = {3, 0},
             .ids = {dog},
             .formation = Formation::wedge,
             .queue = true}},
      {"order: {id: 1, release: true}", Order{dog, OrderKind::release}},
      {"order: {id: 1, hold: {}}", Order{dog, OrderKind::hold}},
      {"teleport: {id: 1, cell: [3, 1]}", Teleport{dog, {3, 1}}},
      {"knock_back: {id: 1, from: [0, 1], stun_ticks: 2s}", KnockBack{dog, {0, 1}, 1, 20}},
      {"afflict: {id: 1, effect: slow, ticks: 5, speed_factor: 0.5}",
       Afflict{dog, Effect::slow, 5, 0.5}},
      {"set_traits: {id: 1, add_tags: [key], facts: {Gold: 3}, mover: {size: 2}, hidden: true}",
       SetTraits{.id = dog,
                 .add_tags = {"key"},
                 .facts = {{"Gold", 3}},
                 .mover = Mover{.size = 2},
                 .hidden = true}},
      {"veto: {id: 1, tick: 4}", Veto{dog, 4}},
      {"hazard: {id: 9, ticks: 1s, rect: {at: [1, 0], width: 2}}", Hazard{9, Rect{{1, 0}, 2}, 10}},
  };
  for (const auto& [text, input] : cues) {
    const Result<Scenario> scenario = load_cue(text);
    ASSERT_TRUE(scenario) << message_of(scenario);
    EXPECT_TRUE(scenario->script.at(0).input == input) << text;
  }
}

TEST(Cues, NoInputIsAnUnknownKey) {
  for (const MessageField& kind : kInputKinds) {
    if (kind.name.empty()) continue;
    EXPECT_THAT(message_of(load_cue(fmt::format("{}: {{zzz: 1}}", kind.name))),
                testing::HasSubstr("zzz: unknown key"));
  }
}

TEST(Cues, AMistakeIsNamedWithItsPlace) {
  const std::vector<std::pair<std::string, std::string>> cues = {
      {"teleprot: {id: 1}", R"(did you mean "teleport"?)"},
      {"teleport: {id: 1}", "one.yaml:7:11: teleport: give exactly one of: cell, position"},
      {"teleport: {id: 1, at: [9, 9]}", "(9,9)"},
      {"order: {id: 1, hold: true, move_to: [1, 1]}", "give exactly one of: move_to"},
      {"order: {id: 1, hold: false}", "hold: expected a map"},
      {"order: {hold: true}", "id"},
      {"set_health: {id: 1}", "health"},
      {"afflict: {id: 1, effect: slow, ticks: 5}", "speed_factor"},
      {"afflict: {id: 1, effect: stunn}", R"(effect: "stunn")"},
      {"finish_act: {id: 4, act: bark}", "there is no entity 4"},
  };
  for (const auto& [text, error] : cues)
    EXPECT_THAT(message_of(load_cue(text)), testing::HasSubstr(error)) << text;
}

}  // namespace
}  // namespace prowl
