// What an author is told of the usual slips.
#include <gmock/gmock.h>

#include "brain/subject.h"

namespace prowl {
namespace {

using testing::HasSubstr;

constexpr const char* kSlipNames =
    "\nworld: {hour: 1, phase: [day, night]}\nvariables: {foe: entity}";

TEST(Slips, AnErrorSaysWhatToWrite) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"{every: 2s, chance: 15%, act: bolt}", "`if: chance(15%)`"},
      {"{act: bolt, chance: 15%}", "`if: chance(15%)`"},
      {"{check: hour > 3}", "did you mean \"world.hour\""},
      {"{check: attacker.exists}", "did you mean \"self.attacker.exists\""},
      {"{check: world.phase == nite}", "day, night"},
      {"{set: {world.hour: 2}}", "only the game sets a world variable"},
      {"{check: on(mud)}", "as in self.on(NAME)"},
      {"{check: has(key)}", "as in self.has(NAME)"},
      {"{check: foe.tree}", "write foe.has(tree)"},
      {"{check: not foe.invisible}", "write foe.has(invisible)"},
      {"{check: foe.id == 3}", "write foe.fact(id)"},
      {"{pick: {into: foe, among: objects, least: it.cost}}", "only a pick among cells"},
      {"{check: foe.kind == 3}", "test `has(NAME)`"},
      {"{check: foe.enemies > 3}", "only of itself, as `enemies`"},
      {"{pick: {into: inn, among: places, most: it.size}}", "only an entity has that"},
      {"idle\nsenses: {threat: {margin: 10}}", "such as 10%"},
      {"idle\nextends: base.yaml", "not its file"}};
  for (const auto& [text, message] : cases)
    EXPECT_THAT(message_of(compile("behavior: " + text + kSlipNames)), HasSubstr(message));
}

TEST(Slips, OneThatLoadsDrawsAWarning) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"{if: chance(15), act: bolt}", "did you mean chance(15%)"},
      {"{pick: {into: foe, among: allies, where: health < 0.7}}", "write `it`"},
      {"{check: foe.fear > 1}\nparameters: {fear: 0}", "not anybody's variable"},
      {"idle\nsenses: {threat: {margin: 10%}}", "`choose: most_threat`"}};
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(must(compile("behavior: " + text + kSlipNames))->warnings,
                testing::ElementsAre(HasSubstr(message)));
  }
  for (const char* fine : {"{chase: foe}", "{check: foe.side + foe.cost + foe.size > 1}",
                           "{check: foe.threat > 1}\nsenses: {threat: {half_life: 9s}}"}) {
    EXPECT_THAT(must(compile(std::string("behavior: ") + fine + kSlipNames))->warnings,
                testing::IsEmpty());
  }
}

TEST(Slips, AnHeirIsWarnedOfAParameterThatItsBaseDoesNotRead) {
  const auto base = [](const std::string& /*name*/) -> Result<File> {
    return File{"a.yaml",
                "{name: a, parameters: {eyes: 8}, senses: {sight: eyes}, behavior: idle}"};
  };
  const File heir{"b.yaml", "{name: b, extends: a, parameters: {eyse: 3}}"};
  EXPECT_THAT(must(compile_brain(heir, 20, nullptr, base))->warnings,
              testing::ElementsAre(HasSubstr("did you mean \"eyes\"")));
}

}  // namespace
}  // namespace prowl
