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

TEST(Names, APlaceThatIsAddedLaterSpoilsNoBrain) {
  Camp camp("a.");
  camp.npc('a', "{check: here.in(tempel)}");
  must(camp.world.apply(PlacesEdit{.add = {region("temple", {{0, 0}})}}));
  EXPECT_TRUE(World::restore(camp.world.snapshot(), 9).ok());
}

}  // namespace
}  // namespace prowl
