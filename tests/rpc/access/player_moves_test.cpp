// Each test is a way in which a player might cheat with its inputs.
#include "rpc/access/cheat.h"

namespace prowl {
namespace {

using testing::HasSubstr;

TEST_F(Cheat, ManyConnectionsTokensAndBatchesGainNoSpeed) {
  begin(corridor);
  int x = 0;
  for (int tick = 0; tick <= 20; ++tick) {
    for (int again = 0; again < 2; ++again) x += move(eastward(x + 1, 8));
    ASSERT_EQ(x, 1 + (tick / 4));
    step();
  }
  EXPECT_THAT(refusal, HasSubstr("too fast"));
}

TEST_F(Cheat, StandingStillBanksOnlyTheSlack) {
  begin(corridor, "", "400ms");
  EXPECT_EQ(move(eastward(1, 20)), 3);
  step(100);
  EXPECT_EQ(move(eastward(4, 20)), 3);
}

TEST_F(Cheat, DearGroundAndDiagonalsTakeTheirTime) {
  begin(".3../....");
  EXPECT_EQ(move({{1, 0}}), 1);
  step(11);
  EXPECT_EQ(move({{2, 0}}), 0);
  step();
  EXPECT_EQ(move({{2, 1}}), 1);
  step(4);
  EXPECT_EQ(move({{3, 1}}), 0);
  step();
  EXPECT_EQ(move({{3, 1}}), 1);
}

TEST_F(Cheat, NoStepGoesThroughAWallRoundACornerOrFar) {
  begin(".#../..../....", "", "1min");
  must(ask<v1::EditGridRequest>(*admin, R"(edit {
      edges {from {y: 1} to {y: 2} kind: EDGE_KIND_WALL}
      links {name: 'stair' from {y: 1} to {x: 3} one_way: true}})"));
  for (const Vec2 to : Points{{1, 0}, {2, 0}, {1, 1}, {0, 2}, {-1, 0}, {1e300, 0}, {NAN, 0}}) {
    EXPECT_EQ(move({to}), 0) << to.x << "," << to.y;
  }
  EXPECT_EQ(move({{0, 1}, {0, 2}}), 1);
  EXPECT_THAT(refusal, HasSubstr("no step or link"));
  EXPECT_EQ(move({{3, 0}, {0, 1}}), 1);
  EXPECT_EQ(move({{3, 1}}, "ticks: 25"), 0);
  EXPECT_EQ(move({{3, 1}}, "ticks: 24"), 1);
}

TEST_F(Cheat, NoMoveGoesThroughAnNpcThatStandsFirm) {
  for (const std::string kind : {"", "continuous: true "}) {
    begin(corridor, kind + idle + npc(2, 2), "1min");
    must(ask<v1::SendInputsRequest>(*admin, "inputs {order {id: 2 hold {}}}"));
    EXPECT_EQ(move(eastward(1, 3)), 1) << "the order holds before the next tick too";
    step();
    EXPECT_EQ(move(eastward(2, 1)), 0);
    EXPECT_THAT(refusal, HasSubstr("stands firm"));
    must(ask<v1::SendInputsRequest>(*admin, "inputs {order {id: 2 release {}}}"));
    step();
    EXPECT_EQ(move(eastward(2, 2)), 2);
    must(ask<v1::DeleteWorldRequest>(*admin, ""));
  }
}

TEST_F(Cheat, InAContinuousWorldNeitherLongLinesNorShortOnesAreFaster) {
  begin(corridor, "continuous: true");
  EXPECT_EQ(move({{10.5, 0.5}}), 0);
  EXPECT_THAT(refusal, HasSubstr("too fast"));
  double x = 0.5;
  for (int tick = 0; tick < 20; ++tick) {
    Points points(32);
    for (std::size_t i = 0; i < points.size(); ++i) {
      points[i] = {x + (static_cast<double>(i + 1) / 32), 0.5};
    }
    x += move(points) / 32.0;
    step();
  }
  EXPECT_NEAR(x - 0.5, 20 * 0.25, 1e-9);
}

TEST_F(Cheat, InAContinuousWorldNoLineCrossesAWallOrSkimsDearGround) {
  begin("..#./.#../.9..", "continuous: true", "1s");
  EXPECT_EQ(move({{3.5, 0.5}}), 0);
  EXPECT_EQ(move({{1.99, 0.99}, {2.01, 1.01}}), 1);
  EXPECT_THAT(refusal, HasSubstr("no clear line"));
  EXPECT_EQ(move({{0.5, 0.5}, {0.5, 2.5}}), 2);
  step(40);
  EXPECT_EQ(move({{3.5, 2.5}}), 0);
  EXPECT_THAT(refusal, HasSubstr("too fast"));
}

TEST_F(Cheat, OnlyItsOwnMovesApplyAndTheRefusalTellsNothing) {
  begin(corridor, idle + npc(2, 2) + "spawns {id: 3 kind: ENTITY_KIND_PLAYER cell {x: 30}}");
  const auto outcome = must(ask<v1::SendInputsRequest>(as(token_of(1)), R"(
      inputs {move_player {id: 3 cell {x: 31}}} inputs {move_player {id: 99 cell {x: 31}}}
      inputs {remove {id: 2}} inputs {remove {id: 99}} inputs {teleport {id: 1 cell {x: 9}}}
      inputs {spawn {id: 3 kind: ENTITY_KIND_PLAYER cell {}}} inputs {edit_grid {}}
      inputs {set_health {id: 1 health: 9}})"))
                           .outcome();
  ASSERT_EQ(outcome.rejections_size(), 8);
  for (const v1::Rejection& rejection : outcome.rejections()) {
    EXPECT_EQ(rejection.error().message(), "this token allows only `move_player` of entity 1");
  }
  EXPECT_EQ(
      must(ask<v1::SendInputsRequest>(as(token_of(2)), "inputs {move_player {id: 2 cell {x: 3}}}"))
          .outcome()
          .rejections_size(),
      1);
}

TEST_F(Cheat, ADriveStreamHasTheSameRulesAndCannotStep) {
  begin(corridor);
  const auto drive = as(token_of(1)).drive();
  drive->write(parse<v1::DriveRequest>("subscribe {world_id: 'w'}"));
  drive->write(
      parse<v1::DriveRequest>("inputs {inputs {move_player {id: 1 cell {x: 1}}} inputs "
                              "{move_player {id: 1 cell {x: 2}}}}"));
  v1::DriveResponse response;
  while (!response.has_outcome()) ASSERT_TRUE(drive->read(response));
  EXPECT_EQ(response.outcome().rejections_size(), 1);
  EXPECT_EQ(response.outcome().accepted_inputs(), 0U);
  drive->write(parse<v1::DriveRequest>("step {}"));
  EXPECT_EQ(code_of(end_of(*drive)), Code::permission_denied);
  EXPECT_EQ(must(ask<v1::GetWorldRequest>(*admin)).world().tick(), 0U);

  const auto wide = as(token_of(1)).drive();
  wide->write(parse<v1::DriveRequest>("subscribe {world_id: 'w'}"));
  wide->write(parse<v1::DriveRequest>("move_area {rect {width: 60 height: 1}}"));
  EXPECT_EQ(code_of(end_of(*wide)), Code::permission_denied);
}

TEST_F(Cheat, ItsRequestIdsNeverMeetTheGameServers) {
  begin(corridor);
  const auto send = [&](const Client& client, const char* id, const char* input) {
    return must(ask<v1::SendInputsRequest>(
                    client, fmt::format("request_id: '{}' inputs {{{}}}", id, input)))
        .outcome();
  };
  const char* spawn = "spawn {id: 5 kind: ENTITY_KIND_PLAYER cell {}}";
  send(as(token_of(1)), "a", "move_player {id: 1 cell {}}");
  EXPECT_EQ(send(*admin, "a", spawn).rejections_size(), 0);
  EXPECT_EQ(send(as(token_of(1)), "a", spawn).rejections_size(), 1);
  EXPECT_EQ(send(*admin, "a", spawn).rejections_size(), 0);
}

TEST_F(Cheat, ALimitedLinkTakesAKey) {
  begin(".#.", "", "1min");
  must(ask<v1::EditGridRequest>(*admin,
                                "edit {links {name: 'door' from {} to {x: 2} tags: 'key'}}"));
  EXPECT_EQ(move(eastward(2, 1)), 0);
  step(1, "inputs {set_traits {id: 1 add_tags: 'key'}}");
  EXPECT_EQ(move(eastward(2, 1)), 1);
}

}  // namespace
}  // namespace prowl
