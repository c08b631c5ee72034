#include "store/world_bytes.h"

#include <set>

#include <gmock/gmock.h>

#include "store/busy_world.h"
#include "support/corpus.h"
#include "support/property.h"
#include "support/random_grids.h"
#include "support/results.h"

namespace prowl {
namespace {

constexpr EntityId kId{UINT64_MAX};
constexpr EntityId kOther{0};
const std::vector<NamedValue> some_values = {
    {"a", false}, {"b", 0.0}, {"c", "\xff"}, {"d", Cell{-1, 2}}};

/// No field is at its default.
std::vector<Input> one_of_each_basic_kind() {
  return {Spawn{kId,
                EntityKind::player,
                {-3, 4},
                "lion",
                0.0,
                {{1, 2}, {3, 4}},
                "gate",
                "watch",
                some_values,
                "cats",
                -2,
                Heading::northeast,
                {{{"water", 2.5, true}}, 3},
                Vec2{0.1, -0.2},
                0.3,
                45.0},
          Remove{kId},
          MovePlayer{kId, {1, 2}, 3, Vec2{}},
          SetBrain{kId, "wolf"},
          GridEdit{{{"mud", 3, true, true}},
                   {{{{-1, 2}, 3, 4}, "mud"}},
                   {{{1, 1}, {1, 2}, EdgeKind::one_way}},
                   {{"door", {1, 2}, {3, 4}, 5, true, false}},
                   {"stair"},
                   {{"lift", false}}},
          SetVariables{kId, some_values},
          SetHealth{kId, 0},
          Hit{kId, kOther, 0.5},
          Noise{{1, 2}, 3, kOther},
          Signal{kId, "bell"},
          FinishAct{kId, "swipe", false, 9},
          Order{kId, OrderKind::release, {1, 2}, EntityId{3}, 0},
          Teleport{kId, {1, 2}, Vec2{3, 4}},
          KnockBack{kId, {1, 2}, 3.5, 4},
          Afflict{kId, Effect::slow, 2, 0.25},
          Veto{kId, 7},
          Hazard{1, Projectile{{1, 2}, {3, 4}, kOther, 5, 6}, 7},
          Hazard{2, Circle{{1, 2}, 3}, 4},
          Hazard{3, Rect{{1, 2}, 3, 4}, 5},
          Malformed{"no"}};
}

/// Those, and the inputs for squads, traits, objects, threat, places and spawners.
std::vector<Input> one_of_each() {
  std::vector<Input> inputs = one_of_each_basic_kind();
  const std::vector<Input> more = {
      Order{{},
            OrderKind::move,
            {1, 2},
            {},
            {},
            {kId, EntityId{}},
            Formation::offsets,
            {{-1, 2}, {}},
            2,
            Heading::east,
            true},
      GridEdit{.links = {{"door", {1, 2}, {3, 4}, 1, false, true, {"key"}, {"guards"}}}},
      SetTraits{kId,
                {"key"},
                {"Wet"},
                {{"gold", 2.5}},
                {"wood"},
                "",
                0.0,
                Mover(),
                Heading::east,
                "",
                false,
                0},
      SetTraits{kId},
      SetWorldVariables{some_values, {"alarm"}},
      Spawn{.kind = EntityKind::object,
            .tags = {"tree"},
            .facts = {{"wood", 3}},
            .look = "oak",
            .hidden = true,
            .slots = 0,
            .solid = true},
      ChangeThreat{kId, ThreatChange::set, kOther, 2.5},
      ChangeThreat{kId, ThreatChange::clear},
      ChangeThreat{kId, ThreatChange::taunt, kOther, 0, 30},
      PlacesEdit{{"old"},
                 {{"den", "lair", PlaceKind::region, {{1, 2}}, {{{1, 2}, 3, 4}}, {{"a", "b"}}}}},
      Spawn{.within = Rect{{1, 2}, 3, 4}},
      Spawn{.within_place = "den"},
      Spawn{.nearest = true},
      Spawner{"rats", {{.brain = "rat", .within_place = "den"}}, 3, 4, kId},
      Spawner{.name = "all", .each = "spawn"},
      RemoveSpawner{"rats", true}};
  inputs.insert(inputs.end(), more.begin(), more.end());
  return inputs;
}

template <std::size_t... Kinds>
std::vector<Input> defaults(std::index_sequence<Kinds...> /*kinds*/) {
  return {Input(std::in_place_index<Kinds>)...};
}

TEST(InputBytes, EveryKindComesBackAsItWas) {
  const std::vector<Input> inputs = one_of_each();
  std::set<std::size_t> kinds;
  for (const Input& input : inputs) kinds.insert(input.index());
  EXPECT_EQ(kinds.size(), std::variant_size_v<Input>);
  EXPECT_EQ(must(read_inputs(to_bytes(inputs))), inputs);
  const std::vector<Input> plain = defaults(std::make_index_sequence<std::variant_size_v<Input>>());
  EXPECT_EQ(must(read_inputs(to_bytes(plain))), plain);
}

// The file has the first of those inputs, as storage format 1 wrote them. It is never to be written
// again.
TEST(InputBytes, ThoseOfTheFirstFormatStillRead) {
  std::vector<Input> inputs = one_of_each();
  inputs.resize(20);
  EXPECT_EQ(must(read_inputs(load("tests/store/first.inputs").content)), inputs);
}

TEST(InputBytes, AnInputThatIsCutShortOrUnknownIsRefused) {
  for (const Input& input : one_of_each()) {
    const std::string bytes = to_bytes({&input, 1});
    EXPECT_EQ(read_inputs(bytes.substr(0, bytes.size() - 1)).error().code, Code::data_loss);
  }
  EXPECT_THAT(message_of(read_inputs("\x0a\x02\x08\x01")), testing::HasSubstr("no known kind"));
}

TEST(FrameBytes, DeltasAndKeyframesComeBackAsTheyWere) {
  for_all(6, [](Random& random, int size) {
    SerialFor serial;
    World world = busy_world(random, size, one_in(random, 2));
    for (int tick = 0; tick < 100; ++tick) {
      for (int count = 0; count < 3; ++count)
        static_cast<void>(world.apply(random_input(random, world)));
      const Frame frame = tick % 20 == 19 ? world.keyframe() : world.tick(serial);
      ASSERT_EQ(text_of(must(read_frame(to_bytes(frame)))), text_of(frame));
    }
  });
}

TEST(FrameBytes, AGridComesBackEqualAndAtItsRevision) {
  for_all(60, [](Random& random, int size) {
    Grid grid = must(Grid::create(random_spec(random, size, {.links = true})));
    for (int i = between(random, 0, 3); i > 0; --i) {
      grid = must(grid.edited(random_edit(random, grid, {.links = true})));
    }
    const Frame read = must(read_frame(
        to_bytes(Frame{.revision = grid.revision(), .grid = std::make_shared<Grid>(grid)})));
    EXPECT_EQ(read.grid->spec(), grid.spec());
    EXPECT_EQ(read.grid->revision(), grid.revision());
  });
}

TEST(FrameBytes, WhatIsNoFrameIsRefused) {
  Random random(1);
  Frame frame = busy_world(random, 50, false).keyframe();
  const std::string bytes = to_bytes(frame);
  EXPECT_EQ(read_frame("").error().code, Code::data_loss);
  EXPECT_EQ(read_frame(bytes.substr(0, bytes.size() - 1)).error().code, Code::data_loss);
  frame.entered.at(0).cell.x = 1'000;
  EXPECT_EQ(read_frame(to_bytes(frame)).error().code, Code::data_loss);
}

}  // namespace
}  // namespace prowl
