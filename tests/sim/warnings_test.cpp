#include "sim/warnings.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "sim/stage.h"

namespace prowl {
namespace {

TEST(InputWarnings, TellOfSpeedsThatTheWorldCannotGiveAndOfOtherSlips) {
  Stage stage("a...");
  stage.npc('a', "{wander: {speed: 2x}}\nparameters: {pace: 4}\nspeed: pace\nworld: {hour: 1}",
            kNpc, 4);
  const auto warning_of = [&](const Input& input) {
    InputWarnings found(stage.world);
    found.note(input);
    std::vector<std::string> warnings;
    found.add_to(warnings);
    return fmt::format("{}", fmt::join(warnings, "\n"));
  };
  const auto spawn = [](std::optional<double> speed, double pace) {
    return Spawn{
        .id = EntityId{2}, .brain = "brain1", .speed = speed, .parameters = {{"pace", pace}}};
  };
  using testing::StartsWith;
  EXPECT_EQ(warning_of(spawn(5, 9)), "");
  EXPECT_THAT(warning_of(spawn(6, 1)),
              StartsWith("entity 2: speed: 12 cells a second is more than the 10"));
  EXPECT_THAT(warning_of(spawn({}, 7)), StartsWith("entity 2: speed: 14"));
  EXPECT_THAT(warning_of(Spawner{"rats", {spawn(8, 1)}}),
              StartsWith("the spawner \"rats\": speed: 16"));
  EXPECT_THAT(warning_of(SetTraits{.id = kNpc, .speed = 9}), StartsWith("entity 1: speed: 18"));
  EXPECT_THAT(warning_of(SetVariables{kNpc, {{"pace", 10.0}}}), StartsWith("entity 1: speed: 20"));
  EXPECT_EQ(warning_of(Spawn{.id = kPlayer, .kind = EntityKind::player, .speed = 99}), "");

  must(stage.teach("hunter", "chase"));
  EXPECT_THAT(warning_of(Spawn{.brain = "hunter", .faction = "players"}),
              testing::HasSubstr("spare_allies"));
  EXPECT_EQ(warning_of(Spawn{.brain = "hunter", .faction = "red"}), "");
  EXPECT_EQ(warning_of(SetWorldVariables{{{"Hour", 8.0}, {"alarm", true}}}), "");
  EXPECT_THAT(warning_of(SetWorldVariables{{{"huor", 8.0}}}),
              testing::EndsWith("did you mean \"hour\"?"));
}

}  // namespace
}  // namespace prowl
