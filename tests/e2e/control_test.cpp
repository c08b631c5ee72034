#include "e2e/follower.h"
#include "e2e/json_lines.h"
#include "e2e/served.h"
#include "support/corpus.h"

namespace prowl {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A game server with the NPC 1 at the left of a corridor, and the player 9 at its right.
class Control : public Served {
 protected:
  void start(const std::string& brain, const std::string& more_spawn = "",
             const std::string& settings = "") {
    create(open_ground(12, 1), "clock: CLOCK_STEPPED tick_rate: 5 " + settings);
    load_brain("name: b\n" + brain);
    send("spawn {id: 1 brain: 'b' cell {} " + more_spawn + "}");
    send("spawn {id: 9 kind: ENTITY_KIND_PLAYER cell {x: 11}}");
    follower_.emplace(address).read();
  }

  v1::Outcome send(const std::string& input) const {
    const v1::Outcome outcome =
        must(ask<v1::SendInputsRequest>("inputs {" + input + "}")).outcome();
    EXPECT_THAT(outcome.rejections(), IsEmpty()) << outcome.DebugString();
    return outcome;
  }

  std::string refusal(const std::string& input) const {
    const v1::Outcome outcome =
        must(ask<v1::SendInputsRequest>("inputs {" + input + "}")).outcome();
    return outcome.rejections().empty() ? "" : outcome.rejections(0).error().message();
  }

  /// Steps, and gives the events as a subscriber gets them.
  Words tick(int count = 1) {
    Words events;
    while (count-- > 0) {
      must(ask<v1::StepRequest>());
      follower_->read();
      for (const v1::Event& event : replica().events()) {
        events.emplace_back(trim(v1::EventKind_Name(event.kind()).substr(11) + " " + event.name()));
      }
    }
    return events;
  }

  const Replica& replica() const { return follower_->replica; }
  const ReplicaEntity& npc() const { return replica().entities().at(1); }
  std::string action() const { return npc().label->action(); }
  Exit explain() const { return run({"explain", "w", "1", "--server", address}); }
  Json explain_json() const { return run_json({"explain", "w", "1", "--server", address}).at(0); }

 private:
  std::optional<Follower> follower_;
};

TEST_F(Control, AnActWaitsForTheGamesReportOfItsOutcome) {
  start("behavior: {selector: [[act: swipe, act: roar], act: sulk]}");
  EXPECT_THAT(tick(3), ElementsAre("ACT_STARTED swipe"));
  EXPECT_NE(refusal("finish_act {id: 1 act: 'swipe' started_tick: 2}"), "");
  send("finish_act {id: 1 act: 'swipe' started_tick: 1}");
  EXPECT_THAT(tick(3), ElementsAre("ACT_SUCCEEDED swipe", "ACT_STARTED roar"));
  send("finish_act {id: 1 act: 'roar' failed: true}");
  EXPECT_THAT(tick(3), ElementsAre("ACT_FAILED roar", "ACT_STARTED sulk"));
  send("remove {id: 1}");
  EXPECT_THAT(tick(), ElementsAre("ACT_HALTED sulk"));
}

TEST_F(Control, AnOrderOverridesTheBrainUntilItIsReleased) {
  start("behavior: {idle: {as: doze}}");
  send("order {id: 1 move_to {x: 4}}");
  EXPECT_THAT(tick(8), ElementsAre("ORDER_DONE"));
  EXPECT_EQ(npc().cell, (Cell{4, 0}));
  EXPECT_THAT(explain().out, HasSubstr("! an order to move overrides its brain"));
  send("order {id: 1 follow_id: 9 range: 3}");
  tick(8);
  EXPECT_EQ(npc().cell, (Cell{8, 0}));
  send("order {id: 1 attack_id: 9}");
  EXPECT_THAT(tick(8), Contains(HasSubstr("ACT_STARTED")));
  EXPECT_EQ(std::pair(npc().cell, npc().target_id), std::pair(Cell{10, 0}, std::optional(9UL)));
  send("order {id: 1 release {}}");
  tick();
  EXPECT_EQ(action(), "doze");
}

TEST_F(Control, ASignalToAnNpcUnderAnOrderWaitsForItsRelease) {
  start(R"(
events: [alarm]
behavior:
  machine:
    states:
      calm: {do: {idle: {as: doze}}, transitions: {on: alarm, to: roused}}
      roused: {do: {idle: {as: watch}}})");
  send("order {id: 1 hold {}}");
  send("signal {id: 1 event: 'alarm'}");
  tick(3);
  EXPECT_EQ(action(), "hold");
  send("order {id: 1 release {}}");
  tick(2);
  EXPECT_EQ(action(), "watch");
}

TEST_F(Control, TheGameOverrulesABodyAndAFrameSaysWhetherItKnows) {
  start("behavior: chase");
  tick(2);
  const int x = npc().cell.x;
  const v1::Outcome vetoed = send("veto {id: 1 tick: 2}");
  EXPECT_LT(replica().latest().accepted_inputs(), vetoed.accepted_inputs());
  const v1::Outcome stunned = send("afflict {id: 1 effect: EFFECT_STUN ticks: 50}");
  EXPECT_THAT(tick(3), ElementsAre("DISPLACED"));
  EXPECT_EQ(replica().latest().accepted_inputs(), stunned.accepted_inputs());
  EXPECT_EQ(npc().cell.x, x - 1);

  send("teleport {id: 1 cell {x: 6}}");
  send("knock_back {id: 1 from {x: 7} distance: 3}");
  EXPECT_THAT(tick(), Contains("DISPLACED"));
  EXPECT_EQ(npc().cell.x, 3);
  send("afflict {id: 1 effect: EFFECT_STUN}");
  send("afflict {id: 1 effect: EFFECT_SLOW ticks: 50 speed_factor: 0.25}");
  tick(8);
  EXPECT_EQ(npc().cell.x, 5);
  EXPECT_NE(refusal("teleport {id: 9 cell {}}"), "");
}

TEST_F(Control, ReportsAndVariablesReachTheBrain) {
  start(R"(
parameters: {courage: 1}
variables: {angry: false}
events: [bell]
behavior:
  reactive_selector:
    - {while: event.bell, idle: {as: listen}}
    - {while: event.hit, idle: {as: flinch}}
    - {while: event.noise, idle: {as: startle}}
    - {while: angry, idle: {as: rage}}
    - {while: health < courage, idle: {as: cower}}
    - idle
)",
        "health: 50 parameters {key: 'courage' value {number: 30}}");
  const auto after = [&](const std::string& input) { return send(input), tick(), action(); };
  EXPECT_EQ(after("set_health {id: 1 health: 30}"), "idle");
  EXPECT_EQ(after("set_health {id: 1 health: 29}"), "cower");
  EXPECT_EQ(after("signal {id: 1 event: 'bell'}"), "listen");
  EXPECT_EQ(after("hit {id: 1 attacker_id: 9}"), "flinch");
  EXPECT_EQ(after("noise {cell {x: 3} radius: 3}"), "startle");
  EXPECT_EQ(after("set_variables {id: 1 values {key: 'angry' value {flag: true}}}"), "rage");
  EXPECT_THAT(refusal("set_variables {id: 1 values {key: 'angyr' value {flag: true}}}"),
              HasSubstr("angry"));
  EXPECT_EQ(explain_json()["variables"].dump(), R"({"angry":true,"courage":30.0})");
}

TEST_F(Control, AHazardIsDodgedUntilItIsRemoved) {
  start("behavior: {reactive_selector: [dodge, idle]}");
  send("hazard {id: 5 ticks: 99 rect {width: 2 height: 1}}");
  tick(6);
  EXPECT_GE(npc().cell.x, 2);
  send("hazard {id: 5}");
  send("teleport {id: 1 cell {}}");
  tick(6);
  EXPECT_EQ(npc().cell.x, 0);
}

TEST_F(Control, AScriptGivesTheWorldItsInputs) {
  start("behavior: idle", "",
        "script {tick: 2 every_ticks: 3 input {teleport {id: 1 cell {x: 5}}}}");
  EXPECT_EQ(must(ask<v1::GetWorldRequest>()).world().cues(), 1U);
  EXPECT_THAT(tick(), IsEmpty());
  EXPECT_THAT(tick(), ElementsAre("DISPLACED"));
  send("teleport {id: 1 cell {}}");
  tick(2);
  EXPECT_EQ(npc().cell.x, 0);
  tick();
  EXPECT_EQ(npc().cell.x, 5);
}

TEST_F(Control, OnlyAContinuousWorldHasPositionsAndEveryReaderGetsTheSame) {
  start("behavior: chase", "speed: 1.5", "continuous: true");
  Follower near(address, Replica(parse<v1::Area>("around {entity_id: 1 radius: 1}")));
  near.read();
  send("move_player {id: 9 position {x: 7.25 y: 0.5}}");
  for (int i = 0; i < 6; ++i) {
    const double x = npc().position->x;
    tick();
    near.read();
    EXPECT_THAT(npc().position->x - x, AllOf(testing::Gt(0), testing::Lt(0.31)));
    EXPECT_EQ(line_of(1, npc()), line_of(entities().at(0)));
    EXPECT_EQ(line_of(1, npc()), line_of(1, near.replica.entities().at(1)));
  }
  const Words watch = {"watch", "w", "--ticks", "1", "--server", address};
  EXPECT_EQ(run_json(watch).at(0)["entities"][1]["position"].dump(), "[7.25,0.5]");

  must(ask<v1::DeleteWorldRequest>());
  start("behavior: chase");
  tick(2);
  EXPECT_EQ(replica().latest().moves().id_size(), 1);
  EXPECT_THAT(replica().latest().moves().offset_x(), IsEmpty());
  EXPECT_FALSE(run_json(watch).at(0)["entities"][1].contains("position"));
}

TEST_F(Control, AReloadWarnsAndAnInvalidBrainChangesNothing) {
  const ScratchFolder folder;
  const auto reload = [&](const std::string& text) {
    return run({"brain", "load", "w", folder.write("b.yaml", text), "--server", address});
  };
  start("behavior: {idle: {as: first}}");
  const Exit bad = reload("name: b\nbehavior: chace");
  EXPECT_EQ(bad.code, 1);
  EXPECT_THAT(bad.err, AllOf(HasSubstr("b.yaml:2:1: "), HasSubstr("chase")));
  tick();
  EXPECT_EQ(action(), "first");

  const std::string odd = "name: b\nbehavior: {idle: {as: second}}\nsubtrees: {spare: idle}";
  const Exit good = reload(odd);
  EXPECT_EQ(good.out, "w: loaded the brain b\n");
  EXPECT_THAT(good.err, AllOf(HasSubstr("warning: "), HasSubstr("nothing uses this")));
  tick();
  EXPECT_EQ(action(), "second");

  auto request =
      parse<v1::CreateWorldRequest>("world_id: 'x' map_files {files {name: 'm.txt' text: '.'}}");
  request.add_brains()->set_text(odd);
  EXPECT_THAT(must(client.call(request)).warnings(), ElementsAre(HasSubstr("nothing uses this")));
}

TEST_F(Control, ExplainSaysWhyTheLionCharges) {
  start("behavior: idle");
  load_brain(load("config/brains/lion-nested.yaml").content);
  send("set_brain {id: 1 brain: 'lion-nested'}");
  send("spawn {id: 8 kind: ENTITY_KIND_PLAYER cell {x: 6}}");
  tick(2);
  const Json why = explain_json();
  EXPECT_EQ(std::tuple(why["action"], why["target"], why["tick"]),
            std::tuple(Json("charge"), Json(8), Json(2)));
  EXPECT_EQ(why["candidates"][1]["id"], 9);
  EXPECT_EQ(why["path"][0][0], npc().cell.x + 1);
  EXPECT_THAT(explain().out,
              AllOf(HasSubstr("charge, target 8"), HasSubstr("\n    state combat"),
                    HasSubstr("\n      state charge"), HasSubstr("no   target.in_reach"),
                    HasSubstr("\n  > 8 "), HasSubstr("fatigue"), HasSubstr("Recent changes")));
  EXPECT_EQ(ask<v1::ExplainEntityRequest>("entity_id: 7").error().code, Code::not_found);
}

TEST(SimCommand, ItsLinesHaveEventsAndAScenariosScriptRuns) {
  bool has_swiped = false;
  for (const Json& frame : run_json({"sim", "lion", "--ticks", "1200"})) {
    for (const Json& event : frame.at("events")) {
      has_swiped |= event["kind"] == "act_started" && event["name"] == "swipe";
    }
  }
  EXPECT_TRUE(has_swiped);
  EXPECT_THAT(run({"sim", "aircraft", "--ticks", "600"}).out, HasSubstr("dodge"));
}

}  // namespace
}  // namespace prowl
