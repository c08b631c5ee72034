// Events reach a reader once and in order, whatever frames it skips.
#include "cpp/prowl.h"
#include "e2e/follower.h"
#include "e2e/served.h"

namespace prowl {
namespace {

using testing::HasSubstr;

/// What a client has been told, as a game would note it.
class EventDiary {
 public:
  void add(const google::protobuf::RepeatedPtrField<v1::Event>& events, std::uint64_t tick) {
    for (const v1::Event& event : events) {
      const int change = event.kind() == v1::EVENT_KIND_ACT_STARTED ? 1 : -1;
      open[{event.id(), event.name()}] += change;
      if (event.inferred()) continue;
      lines.emplace_back(event.tick() != 0 ? event.tick() : tick,
                         fmt::format("{} {} {} at {}", event.id(), event.name(),
                                     static_cast<int>(event.kind()), event.cell().x()));
    }
  }

  std::vector<std::pair<std::uint64_t, std::string>> lines;
  std::map<std::pair<std::uint64_t, std::string>, int> open;  ///< Starts less ends.
};

class Blows : public testing::Test {
 protected:
  Blows() { start(); }
  void TearDown() override { stop(SIGTERM); }

  void start() {
    server.emplace(Words{"serve", "--listen", "127.0.0.1:0", "--data", folder.path("data"),
                         "--fsync", "false", "--history-ticks", "32", "--shutdown-grace", "1s"});
    address = server->await("listening on ");
    client.emplace(address);
  }

  void stop(int signal) {
    client.reset();
    server->signal(signal);
    EXPECT_THAT(server->wait(), exits_with(signal == SIGTERM ? 0 : 128 + signal));
  }

  /// A row of NPCs above an empty one, at a tick a second. The first chants, and the others strike.
  void fight(int count, const std::string& blow = "hit", const std::string& more = "") {
    const std::string row(count, '.');
    auto request = parse<v1::CreateWorldRequest>(fmt::format(
        "world_id: 'w' clock: CLOCK_STEPPED tick_rate: 1 {} "
        "map_files {{files {{name: 'm.txt' text: '{}'}}}} "
        "brains {{text: '{{name: brute, behavior: {{act: {{name: {}, takes: 3 ticks}}}}}}'}} "
        "brains {{text: '{{name: monk, behavior: {{act: {{name: chant, takes: 900s}}}}}}'}}",
        more, row + "\\n" + row, blow));
    for (int i = 0; i < count; ++i) {
      *request.add_spawns() = make::spawn_npc(i + 1, i == 0 ? "monk" : "brute", {i, 0}).spawn();
    }
    must(client->call(request));
  }

  void step(int ticks, const std::string& inputs = "") {
    for (int i = 0; i < ticks; ++i) {
      const auto request = parse<v1::StepRequest>("world_id: 'w' " + (i == 0 ? inputs : ""));
      const v1::Frame frame = must(client->call(request)).frame();
      truth.add(frame.events(), frame.tick());
      tick = frame.tick();
    }
  }

  /// Gives the kind of the last keyframe on the way, if there was one.
  v1::Keyframe catch_up(Follower& follower) {
    v1::Keyframe last = v1::KEYFRAME_UNSPECIFIED;
    do {
      last = std::max(last, follower.read());
      diary.add(follower.replica.events(), follower.replica.tick());
    } while (follower.replica.tick() < tick);
    return last;
  }

  Follower leave_a_fight_at_tick_2() {
    fight(5);
    Follower follower(address);
    follower.read();
    step(2);
    catch_up(follower);
    follower.disconnect();
    return follower;
  }

  Follower resume(const Follower& follower) const { return Follower(address, follower.replica); }

  ScratchFolder folder;
  std::optional<Program> server;
  std::string address;
  std::optional<Client> client;
  EventDiary truth;
  EventDiary diary;
  std::uint64_t tick = 0;
};

TEST_F(Blows, AReaderThatStallsForAMinuteGetsThemAllInSeveralParts) {
  fight(500, std::string(120, 'h'));
  Follower follower(address);
  follower.read();
  step(80);
  EXPECT_EQ(catch_up(follower), v1::KEYFRAME_BEHIND);
  EXPECT_GT(follower.parts, 0);
  EXPECT_FALSE(follower.replica.lost_events());
  EXPECT_GT(truth.lines.size(), 10'000U);
  EXPECT_TRUE(diary.lines == truth.lines);
  EXPECT_EQ(diary.open, truth.open);
}

TEST_F(Blows, AStepperThatRunsSeveralTicksAtOnceGivesThemAll) {
  fight(5);
  WorldStepper game = must(client->stepper("w"));
  Follower follower(address);
  follower.read();
  must(game.step({}, 10));
  tick = 10;
  catch_up(follower);
  truth.add(game.replica().events(), tick);
  EXPECT_GT(diary.lines.size(), 10U);
  EXPECT_EQ(truth.lines, diary.lines);
}

TEST_F(Blows, ACleanRestartKeepsTheEpochAndEveryOne) {
  const Follower follower = leave_a_fight_at_tick_2();
  for (int i = 0; i < 2; ++i) {
    step(9);
    stop(SIGTERM);
    start();
  }
  Follower back = resume(follower);
  EXPECT_EQ(catch_up(back), v1::KEYFRAME_BEHIND);
  EXPECT_EQ(back.replica.epoch(), follower.replica.epoch());
  step(3);
  EXPECT_EQ(catch_up(back), v1::KEYFRAME_UNSPECIFIED);
  EXPECT_EQ(diary.lines, truth.lines);
  EXPECT_EQ(diary.open, truth.open);
}

TEST_F(Blows, EachRestoringOfABackupBeginsAnEpochAndKeepsThoseBeforeIt) {
  namespace fs = std::filesystem;
  const Follower early = leave_a_fight_at_tick_2();
  step(8);
  stop(SIGTERM);
  fs::copy(folder.path("data"), folder.path("backup"));
  const EventDiary backed_up = truth;
  start();
  for (int removed = 2; removed < 5; ++removed) {
    step(2, fmt::format("inputs {{remove {{id: {}}}}}", removed));
    Follower abandoned(address);
    abandoned.read();
    abandoned.disconnect();
    stop(SIGTERM);
    fs::copy(folder.path("backup"), folder.path("data"),
             fs::copy_options::overwrite_existing | fs::copy_options::recursive);
    start();
    truth = backed_up;
    step(3);
    Follower back = resume(abandoned);
    EXPECT_EQ(back.read(), v1::KEYFRAME_NEW_EPOCH);
    EXPECT_EQ(back.replica.entities().size(), 5U);
    EXPECT_EQ(back.replica.lost_events().value_or(v1::TickRange()).first(), 11U);
  }
  stop(SIGTERM);
  start();
  Follower back = resume(early);
  EXPECT_EQ(catch_up(back), v1::KEYFRAME_NEW_EPOCH);
  EXPECT_FALSE(back.replica.lost_events());
  EXPECT_EQ(diary.lines, truth.lines);
}

TEST_F(Blows, PastTheWindowTheLostTicksAreNamedAndEachStartStillEnds) {
  const Follower follower = leave_a_fight_at_tick_2();
  step(100, "inputs {remove {id: 2}}");
  Follower back = resume(follower);
  catch_up(back);
  const auto lost = back.replica.lost_events();
  ASSERT_TRUE(lost);
  EXPECT_EQ(lost->first(), 3U);
  EXPECT_LE(lost->last(), tick - 60);
  std::erase_if(truth.lines,
                [&](const auto& line) { return line.first >= 3 && line.first <= lost->last(); });
  EXPECT_EQ(diary.lines, truth.lines);
  EXPECT_EQ(diary.open.at({2, "hit"}), 0);
  EXPECT_EQ(diary.open.at({1, "chant"}), 1);
  EXPECT_EQ(back.replica.acts().find(1)->second.tick(), 1U);
}

TEST_F(Blows, AfterACrashTheLostTicksAreNamedAndEachStartHasOneEnd) {
  const Follower follower = leave_a_fight_at_tick_2();
  step(8, "inputs {remove {id: 2}}");
  stop(SIGKILL);
  start();
  Follower back = resume(follower);
  EXPECT_EQ(catch_up(back), v1::KEYFRAME_NEW_EPOCH);
  const auto lost = back.replica.lost_events();
  ASSERT_TRUE(lost);
  EXPECT_EQ(std::pair(lost->first(), lost->last()), std::pair(3UL, 10UL));
  EXPECT_EQ(diary.open, truth.open);
  step(4, "inputs {remove {id: 1}}");
  catch_up(back);
  EXPECT_EQ(diary.open, truth.open);
}

TEST_F(Blows, AnAreaGetsThoseThatHappenedWhereItWasAtTheTime) {
  fight(30, "hit", "spawns {id: 100 kind: ENTITY_KIND_PLAYER cell {y: 1}}");
  step(1);
  const Replica first(make::around(100, 1));
  Follower away(address, first);
  away.read();
  away.disconnect();
  Follower steady(address, first);
  steady.read();
  for (int x = 1; x < 25; ++x) {
    step(1, fmt::format("inputs {{move_player {{id: 100 cell {{x: {} y: 1}}}}}}", x));
    catch_up(steady);
  }
  auto expected = std::exchange(diary, {}).lines;
  steady.disconnect();
  stop(SIGTERM);
  start();
  Follower back = resume(away);
  catch_up(back);
  EXPECT_FALSE(back.replica.lost_events());
  std::ranges::sort(expected);
  std::ranges::sort(diary.lines);
  EXPECT_GT(expected.size(), 20U);
  EXPECT_EQ(diary.lines, expected);
}

TEST_F(Blows, AnAreaResumesSoundlyAfterARestartWithInputsSinceItsTick) {
  fight(9, "hit", "spawns {id: 100 kind: ENTITY_KIND_PLAYER cell {x: 8 y: 1}}");
  step(1);
  Follower follower(address, Replica(make::area({{0, 0}, 2, 1})));
  follower.read();
  follower.disconnect();
  must(client->call(
      parse<v1::SendInputsRequest>("world_id: 'w' inputs {move_player {id: 100 cell {}}}")));
  stop(SIGTERM);
  start();
  Follower back = resume(follower);
  step(1);
  catch_up(back);
  EXPECT_TRUE(back.replica.entities().contains(100));
}

TEST_F(Served, ARetryAfterThousandsOfOtherRequestsDoesNotApplyAgain) {
  create("..");
  const std::string edit =
      "request_id: 'door' edit {paints {terrain: 'wall' area {width: 1 height: 1}}}";
  must(ask<v1::EditGridRequest>(edit));
  const auto stream = client.drive();
  stream->write(parse<v1::DriveRequest>("subscribe {world_id: 'w'}"));
  v1::DriveRequest request;
  v1::DriveResponse response;
  for (int id = 0; id < 4'100;) {
    for (int i = 0; i < 100; ++i) {
      request.mutable_inputs()->set_request_id(std::to_string(id++));
      stream->write(request);
    }
    for (int outcomes = 0; outcomes < 100; outcomes += response.has_outcome() ? 1 : 0) {
      ASSERT_TRUE(stream->read(response));
    }
  }
  const auto retry = ask<v1::EditGridRequest>(edit);
  ASSERT_THAT(message_of(retry), HasSubstr("too old to retry"));
  EXPECT_EQ(retry.error().code, Code::failed_precondition);
  EXPECT_EQ(must(ask<v1::GetWorldRequest>()).world().revision(), 2U);
}

}  // namespace
}  // namespace prowl
