#include "runtime/rewind/breakpoints.h"

#include <gmock/gmock.h>

#include "sim/stage.h"
#include "support/results.h"

namespace prowl {
namespace {

using On = Breakpoint::On;
using testing::ElementsAre;
using testing::HasSubstr;

class Breaking : public testing::Test {
 protected:
  /// Those of the next so many ticks in which it applies.
  std::vector<Tick> hits(const Breakpoint& breakpoint, int ticks) {
    must(breakpoints.set({breakpoint}, stage.world));
    std::vector<Tick> found;
    for (; ticks > 0; --ticks) {
      if (breakpoints.check(stage.world, stage.tick())) found.push_back(breakpoints.hit()->tick);
    }
    return found;
  }

  /// The node of the first NPC's brain that is of this kind or action.
  Breakpoint on_node(std::string_view name) const {
    const auto& nodes = must(stage.world.brain("brain1"))->nodes;
    const auto node =
        std::ranges::find(nodes.begin() + kRootNode, nodes.end(), name, &Behavior::name);
    return {.on = On::node, .brain = "brain1", .node = node->id};
  }

  Stage stage{"A.B.P"};
  Breakpoints breakpoints;
};

TEST_F(Breaking, ANodeAppliesWhenItStartsAndNotWhileItRuns) {
  stage.npc('A', "[act: {name: dig, takes: 3 ticks}, wait: 2 ticks]");
  EXPECT_THAT(hits(on_node("wait"), 14), ElementsAre(4, 9, 14));
  EXPECT_THAT(hits(on_node("wait"), 5), ElementsAre(19));
}

TEST_F(Breaking, ANodeThatTakesNoTimeAppliesToo) {
  stage.npc('A', "[wait: 3 ticks, set: {naps: naps + 1}]\nvariables: {naps: 0}");
  EXPECT_THAT(hits(on_node("set"), 8), ElementsAre(4, 7));
}

TEST_F(Breaking, AConditionAppliesWhenItComesToHold) {
  stage.npc('A', "{reactive_selector: [{while: health < 0.5, act: limp}, idle]}");
  EXPECT_THAT(hits(on_node("while"), 3), testing::IsEmpty());
  must(stage.world.apply(SetHealth{kNpc, 0.1}));
  EXPECT_THAT(hits(on_node("while"), 3), ElementsAre(4));
}

TEST_F(Breaking, AStateAppliesEvenIfItIsLeftInTheSameTick) {
  stage.npc('A', R"(
  machine:
    states:
      rest: {do: idle, transitions: [{after: 3 ticks, to: blink}]}
      blink: {transitions: [{if: true, to: rest}]})");
  EXPECT_THAT(hits({.on = On::state, .brain = "brain1", .name = "blink"}, 8), ElementsAre(4, 7));
}

TEST_F(Breaking, AnActAppliesByItsNameItsEntityAndItsBrain) {
  stage.npc('A', "{act: {name: dig, takes: 4 ticks}}");
  stage.npc('B', "[wait: 1 ticks, act: {name: saw, takes: 3 ticks}]", EntityId{2});
  EXPECT_THAT(hits({.on = On::act}, 4), ElementsAre(1, 2));
  EXPECT_THAT(hits({.on = On::act, .name = "saw"}, 4), ElementsAre(6));
  EXPECT_THAT(hits({.on = On::act, .entity = kNpc}, 4), ElementsAre(9));
  EXPECT_THAT(hits({.on = On::act, .brain = "brain2"}, 2), ElementsAre(14));
  EXPECT_EQ(breakpoints.hit()->entity, EntityId{2});
}

TEST_F(Breaking, StuckAppliesInTheTickOfItsEvent) {
  stage.npc('A', "{go_to: {at: [3, 0]}}");
  stage.npc('B', "{act: block}", EntityId{2});
  must(breakpoints.set({{.on = On::stuck}}, stage.world));
  int count = 0;
  for (int i = 0; i < 60; ++i) {
    const Frame& frame = stage.tick();
    const bool is_stuck = std::ranges::count(frame.events, EventKind::stuck, &Event::kind) > 0;
    EXPECT_EQ(breakpoints.check(stage.world, frame), is_stuck);
    count += is_stuck ? 1 : 0;
  }
  EXPECT_GT(count, 0);
}

TEST_F(Breaking, OneThatCouldNeverApplyIsRefusedAndAReloadDropsThoseOnNodes) {
  stage.npc('A', "{machine: {states: {rest: {do: idle}}}}");
  const Breakpoint on_state{.on = On::state, .brain = "brain1", .name = "rest"};
  must(breakpoints.set({on_node("idle"), on_state}, stage.world));
  const auto refusal = [&](const Breakpoint& breakpoint) {
    return message_of(breakpoints.set({on_state, breakpoint}, stage.world));
  };
  EXPECT_THAT(refusal({.on = On::node, .node = 1}), HasSubstr("breakpoints[1]: brain:"));
  EXPECT_THAT(refusal({.on = On::node, .brain = "brain1", .node = 99}),
              HasSubstr("99 is not from"));
  EXPECT_THAT(refusal({.on = On::state, .brain = "brain1", .name = "run"}),
              HasSubstr("none named"));
  EXPECT_THAT(refusal({.on = On::act, .brain = "ghost"}), HasSubstr("none named"));
  EXPECT_EQ(breakpoints.all().size(), 2U);
  breakpoints.note_reload("brain1");
  EXPECT_THAT(breakpoints.all(), ElementsAre(testing::Field(&Breakpoint::on, On::state)));
}

}  // namespace
}  // namespace prowl
