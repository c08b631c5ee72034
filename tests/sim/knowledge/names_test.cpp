// The names of tags, places and terrains in expressions.
#include <gmock/gmock.h>

#include "sim/knowledge/camp.h"
#include "sim/snapshot.h"
#include "sim/warnings.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Names, AParameterCanGiveTheTagOrThePlace) {
  Camp camp(Drawing("ab.t.r..s"),
            {region("quarry", {{7, 0}, 2, 1}), region("yard", {{0, 0}, 6, 1})});
  camp.object('t', 7, {"Tree"});
  camp.object('r', 8, {"rock"});
  camp.object('s', 9, {"rock"});
  camp.npc('a', R"([pick: {into: job, among: objects, where: it.has(kind) and it.in(zone)}]
parameters: {kind: [tree, rock], zone: place})");
  const auto choice = [&](const std::string& kind, const std::string& zone) {
    must(camp.world.apply(SetVariables{kNpc, {{"kind", kind}, {"zone", zone}}}));
    camp.events(4);
    return camp.variable("job");
  };
  EXPECT_EQ(choice("tree", "yard"), "7");
  EXPECT_EQ(choice("rock", "yard"), "8");
  EXPECT_EQ(choice("rock", "quarry"), "9");
  EXPECT_EQ(choice("rock", "none"), "none");
}

TEST(Names, ASlipForAPlaceOrATerrainIsAnErrorAndAnyOtherThatIsAbsentAWarning) {
  Camp camp(Drawing("a."), {region("temple", {{0, 0}}), region("camp1", {{1, 0}})});
  EXPECT_THAT(message_of(camp.teach("b", "{check: here.in(tempel)}")),
              testing::AllOf(HasSubstr("b.yaml:2:"), HasSubstr("did you mean \"temple\"")));
  EXPECT_THAT(message_of(camp.teach("b", "{check: here.on(flor)}")),
              HasSubstr("no terrain \"flor\"; did you mean \"floor\""));
  for (const char* test : {"in(camp2)", "in('tempel')", "in(inn)", "on(lava)"}) {
    must(camp.teach("b", fmt::format("{{check: here.{} or here.in(Temple)}}", test)));
    EXPECT_THAT(world_warnings(camp.world, {}, {}), ElementsAre(HasSubstr("the map has no")));
  }
}

TEST(Names, OnHoldsForATerrainAndItsVariants) {
  Camp camp("abc");
  must(camp.world.apply(
      GridEdit{.terrains = {{.name = "mud"}, {.name = "mud4", .variant_of = "mud"}, {"mud2", 2}},
               .paints = {{{{0, 0}}, "mud"}, {{{1, 0}}, "mud4"}, {{{2, 0}}, "mud2"}}}));
  for (const char letter : {'a', 'b', 'c'}) {
    camp.npc(letter, R"([set: {any: here.on(Mud), exact: here.on(mud4)}, idle]
variables: {any: false, exact: false})",
             EntityId{letter - 'a' + 1U});
  }
  camp.events(3);
  const auto values = [&](const std::string& name) {
    return std::array{camp.variable(name, EntityId{1}), camp.variable(name, EntityId{2}),
                      camp.variable(name, EntityId{3})};
  };
  EXPECT_THAT(values("any"), ElementsAre("true", "true", "false"));
  EXPECT_THAT(values("exact"), ElementsAre("false", "true", "false"));
}

TEST(Names, AFactThatNothingHasDrawsAWarningUnlessItIsSpelledOut) {
  Camp camp(Drawing("a."), {region("inn", {{0, 0}}, {{"Price", "3"}})});
  must(camp.teach("b", "{check: target.price + target.fact(luck) + target.mana > 1}"));
  EXPECT_THAT(world_warnings(camp.world, {}, {}),
              ElementsAre(testing::AllOf(HasSubstr("b.yaml:2:"), HasSubstr("`.mana`"))));
  const SpawnList spawns = {{.kind = EntityKind::player, .facts = {{"Mana", 1}}}};
  EXPECT_THAT(world_warnings(camp.world, spawns, {}), testing::IsEmpty());
}

TEST(Names, SlotsAreThoseThatAClaimWouldFind) {
  Camp camp(Drawing("a.t.u"), {region("inn", {{0, 0}})});
  camp.object('t', 7, {"table"});
  camp.object('u', 8, {"table"}, 4);
  camp.npc('a', R"(
  - pick: {into: seat, among: objects, most: it.slots}
  - pick: {into: inn, among: places, where: it.slots == 1})");
  camp.tick();
  EXPECT_EQ(camp.variable("seat"), "8");
  EXPECT_EQ(camp.variable("inn"), "inn");
}

TEST(Names, WhenAPlaceMovesItsNpcsKeepTheirStatesCooldownsAndSignals) {
  const auto beat = [](std::vector<Cell> points) {
    return Place{.name = "beat", .points = std::move(points)};
  };
  Camp camp(Drawing("a......."), {region("flag", {{2, 0}})});
  must(camp.world.apply(PlacesEdit{.add = {beat({{0, 0}, {1, 0}, {7, 0}})}}));
  camp.npc('a', R"(
  machine:
    states:
      calm: {do: {patrol: beat}, transitions: {on: rage, to: wild}}
      wild:
        do: {selector: [{cooldown: 60s, act: {name: meteor, takes: 1 tick}}, [go_to: flag, idle]]}
        transitions: {on: tire, to: spent}
      spent: {do: {act: pant}}
events: [rage, tire])");
  camp.events(4);
  must(camp.world.apply(Signal{kNpc, "rage"}));
  EXPECT_THAT(camp.deeds("meteor", 10), testing::SizeIs(1));

  // With two flags, the brain lays its memory out in another way.
  must(camp.world.apply(
      PlacesEdit{{"flag", "beat"},
                 {region("flag", {{6, 0}}), region("flag", {{7, 0}}), beat({{0, 0}, {1, 0}})}}));
  camp.world = must(World::restore(camp.world.snapshot(), 9));
  EXPECT_THAT(camp.deeds("meteor", 10), testing::IsEmpty());
  EXPECT_EQ(camp.state().cell, (Cell{6, 0}));

  must(camp.world.apply(Signal{kNpc, "tire"}));
  must(camp.world.apply(PlacesEdit{{"flag"}, {region("flag", {{0, 0}})}}));
  EXPECT_EQ(camp.actions(1), "pant");
}

TEST(Names, AVariableTakesAPlaceThatIsAddedLaterAndNoActIsHalted) {
  Camp camp("a.");
  camp.npc('a', "[act: {name: dig, takes: 1s}, idle]\nvariables: {yard: place}");
  camp.events(5);
  must(camp.world.apply(PlacesEdit{.add = {region("shed", {{1, 0}})}}));
  must(camp.world.apply(SetVariables{kNpc, {{"yard", "shed"}}}));
  EXPECT_EQ(camp.variable("yard"), "shed");
  camp.world = must(World::restore(camp.world.snapshot(), 9));
  EXPECT_THAT(camp.events(7), ElementsAre(testing::Field(&Event::kind, EventKind::act_succeeded)));
}

TEST(Names, APlaceThatIsAddedLaterSpoilsNoBrain) {
  Camp camp("a.");
  camp.npc('a', "{check: here.in(tempel)}");
  must(camp.world.apply(PlacesEdit{.add = {region("temple", {{0, 0}})}}));
  EXPECT_TRUE(World::restore(camp.world.snapshot(), 9).ok());
}

}  // namespace
}  // namespace prowl
