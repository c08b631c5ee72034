#include "e2e/served.h"

namespace prowl {
namespace {

using LongSteps = Served;

TEST_F(LongSteps, GiveTheFramesThatSingleStepsWould) {
  const auto frames_of = [&](int steps, int ticks) {
    create(open_ground(9, 9));
    load_brain("{name: w, behavior: wander}");
    spawn_crowd(5, 8, "w");
    std::vector<std::string> frames;
    for (int step = 0; step < steps; ++step) {
      const std::string request = fmt::format("tick: {} ticks: {}", 1 + (step * ticks), ticks);
      v1::StepResponse reply = must(ask<v1::StepRequest>(request));
      EXPECT_EQ(must(ask<v1::StepRequest>(request)).DebugString(), reply.DebugString());
      EXPECT_EQ(reply.outcome().tick(), reply.frame().tick());
      *reply.add_earlier_frames() = reply.frame();
      for (v1::Frame& frame : *reply.mutable_earlier_frames()) {
        frame.clear_epoch();
        frames.push_back(frame.DebugString());
      }
    }
    must(ask<v1::DeleteWorldRequest>());
    return frames;
  };
  const std::vector<std::string> singly = frames_of(80, 1);
  EXPECT_EQ(frames_of(2, 40), singly);
}

TEST_F(LongSteps, WhoseDeltasAreTooLargeGiveAKeyframeWithAllTheirEvents) {
  create(open_ground(100, 20));
  load_brain("{name: w, behavior: {act: {name: hum, takes: 1 tick}}}");
  spawn_crowd(500, 100, "w");
  const v1::StepResponse reply = must(ask<v1::StepRequest>("ticks: 25"));
  EXPECT_EQ(reply.earlier_frames_size(), 0);
  EXPECT_EQ(reply.frame().keyframe(), v1::KEYFRAME_BEHIND);
  EXPECT_EQ(std::pair(reply.frame().tick(), reply.frame().entered_size()), std::pair(25UL, 500));
  EXPECT_EQ(reply.frame().events_size(), 500 * (25 + 24));
}

TEST_F(LongSteps, PastALimitRunNothing) {
  create(open_ground(200, 101));
  load_brain("{name: w, behavior: idle}");
  spawn_crowd(10'001, 200, "w");
  EXPECT_THAT(message_of(ask<v1::StepRequest>("ticks: 1001")),
              testing::HasSubstr("ticks: 1001 is not from 1 to 1000"));
  EXPECT_THAT(message_of(ask<v1::StepRequest>("ticks: 1000")),
              testing::HasSubstr("10001 entities can run at most 999"));
  EXPECT_EQ(must(ask<v1::GetWorldRequest>()).world().tick(), 0U);
}

TEST_F(LongSteps, OnAStreamGetOneOutcomeAfterTheirLastFrame) {
  create("..");
  const auto stream = client.drive();
  stream->write(parse<v1::DriveRequest>("subscribe {world_id: 'w'}"));
  stream->write(parse<v1::DriveRequest>("step {ticks: 3}"));
  stream->close_writes();
  std::string heard;
  for (v1::DriveResponse response; stream->read(response);) {
    heard += response.has_frame() ? fmt::format("{} ", response.frame().tick())
                                  : fmt::format("outcome {}", response.outcome().tick());
  }
  EXPECT_EQ(heard, "0 1 2 3 outcome 3");
}

using Warnings = Served;

TEST_F(Warnings, LoadingABrainTellsOfASpeedThatTheWorldCannotGive) {
  create("..", "clock: CLOCK_STEPPED tick_rate: 8");
  const auto loaded =
      must(ask<v1::LoadBrainRequest>("brain {text: '{name: w, behavior: {wander: {speed: 2x}}}'}"));
  EXPECT_THAT(loaded.warnings(),
              testing::ElementsAre(testing::HasSubstr("10 cells a second is more than the 8")));
}

TEST_F(Warnings, CreatingAWorldTellsOfAFactionThatNobodyHas) {
  const auto created = must(ask<v1::CreateWorldRequest>(
      R"(clock: CLOCK_STEPPED map_files {files {name: 'map.txt' text: '..'}}
         brains {text: '{name: w, senses: {enemies: [orcs]}, behavior: chase}'})"));
  EXPECT_THAT(created.warnings(),
              testing::ElementsAre(testing::HasSubstr(R"(nobody has the faction "orcs")")));
}

TEST_F(Warnings, AnInputsOutcomeTellsOfASpeedThatTheWorldCannotGive) {
  create("...", "clock: CLOCK_STEPPED tick_rate: 8");
  load_brain("{name: w, behavior: wander}");
  const v1::Outcome outcome = must(ask<v1::SendInputsRequest>(R"(
      inputs {spawn {id: 1 cell {} brain: 'w' speed: 9}} inputs {set_traits {id: 1 speed: 10}}
      inputs {spawn {id: 2 cell {} kind: ENTITY_KIND_OBJECT}})"))
                                  .outcome();
  EXPECT_EQ(outcome.rejections_size(), 0);
  EXPECT_THAT(outcome.warnings(),
              testing::ElementsAre(testing::MatchesRegex("entity 1: speed: 9 .* \\(1 more\\)")));
  EXPECT_EQ(must(ask<v1::GetWorldRequest>()).world().objects(), 1U);
}

using MovesUnderWay = Served;

TEST_F(MovesUnderWay, AContinuousWorldSaysWhereExactlyEachBegan) {
  create("....", "clock: CLOCK_STEPPED continuous: true");
  must(ask<v1::StepRequest>(
      "inputs {spawn {id: 1 kind: ENTITY_KIND_PLAYER position {x: 0.25 y: 0.5}}}"));
  must(ask<v1::StepRequest>(
      "ticks: 2 inputs {move_player {id: 1 position {x: 2.75 y: 0.5} ticks: 5}}"));
  const v1::MoveUnderWay move = entities().at(0).move();
  EXPECT_EQ(std::tuple(move.from_position().x(), move.ticks(), move.ticks_left()),
            std::tuple(0.25, 5U, 4U));
}

}  // namespace
}  // namespace prowl
