// How far a player's token reaches: through which cells, and for how long.
#include <map>
#include <thread>

#include "cpp/replica.h"
#include "rpc/access/guarded.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;

/// The player is entity 1. NPC 2 stands beside it, and NPC 3 behind a wall. Both hum all the time.
class TokenReach : public Guarded {
 protected:
  void SetUp() override {
    restart();
    make_world();
  }

  void restart() {
    if (server) {
      server->signal(SIGTERM);
      EXPECT_THAT(server->wait(), exits_with(0));
    }
    start({"--data", folder.path("data"), "--fsync", "false", "--history-ticks", "32",
           "--max-player-time", "10s"});
  }

  void make_world(const std::string& more = "") {
    create("..#../.....", more + R"(
        brains {text: '{name: secret, behavior: {act: {name: hum, takes: 2 ticks}}}'}
        spawns {id: 1 kind: ENTITY_KIND_PLAYER cell {}}
        spawns {id: 2 brain: 'secret' cell {x: 1}} spawns {id: 3 brain: 'secret' cell {x: 3}})");
    step();
  }

  static std::string mint(const std::string& id, bool sees_all = false) {
    return mint_token("w", {EntityId{1}, 4, sees_all}, WallTime::clock::now(),
                      std::chrono::seconds(600), kSecret, id);
  }

  static void read_frame(Reader<v1::SubscribeResponse>& stream, Replica& replica) {
    for (v1::SubscribeResponse response; stream.read(response);) {
      if (must(replica.apply(response))) return;
    }
    throw std::runtime_error(message_of(stream.finish()));
  }

  auto open(Replica& replica) const {
    auto stream = as(token).subscribe(replica.resume("w"));
    read_frame(*stream, replica);
    return stream;
  }

  auto path_to(const std::string& key, int entity) const {
    return ask<v1::FindPathRequest>(
        as(key), fmt::format("query {{start {{}} goals {{entity_id: {}}}}}", entity));
  }

  static std::string paint(const char* terrain) {
    return fmt::format(
        "inputs {{edit_grid {{paints {{terrain: '{}' area {{x: 2 width: 1 height: 1}}}}}}}}",
        terrain);
  }

  std::string token = mint("first");
};

TEST_F(TokenReach, AWallHidesAnEntityFromFramesListsAndGoals) {
  Replica replica;
  const auto stream = open(replica);
  for (int i = 0; i < 4; ++i) {
    EXPECT_THAT(replica.entities(), ElementsAre(Key(1), Key(2)));
    for (const v1::Event& event : replica.events()) EXPECT_EQ(event.id(), 2U);
    EXPECT_FALSE(replica.acts().contains(3));
    step();
    read_frame(*stream, replica);
  }
  EXPECT_EQ(must(ask<v1::ListEntitiesRequest>(as(token))).entities_size(), 2);
  EXPECT_THAT(message_of(path_to(token, 3)), HasSubstr("there is no entity 3"));

  step(1, paint("floor"));
  read_frame(*stream, replica);
  EXPECT_THAT(replica.entered(), ElementsAre(3));
  EXPECT_TRUE(path_to(token, 3));
  step(1, paint("wall"));
  read_frame(*stream, replica);
  EXPECT_THAT(replica.latest().out_of_area(), ElementsAre(3));
}

TEST_F(TokenReach, ItLearnsActionsButNoBrainOrReason) {
  Replica replica;
  const auto stream = open(replica);
  EXPECT_EQ(replica.entities().at(2).label->action(), "hum");
  step(1, "inputs {order {id: 2 follow_id: 1 range: 3}}");
  read_frame(*stream, replica);
  EXPECT_EQ(replica.latest().decisions_size(), 1);
  for (const auto& [id, entity] : replica.entities()) {
    EXPECT_EQ(entity.label->brain() + entity.label->reason(), "");
  }
  const auto page = must(ask<v1::ListEntitiesRequest>(as(token)));
  for (const v1::Entity& entity : page.entities()) {
    EXPECT_EQ(entity.decision().brain() + entity.decision().reason(), "");
  }
}

TEST_F(TokenReach, AClaimShowsEverythingInTheRadius) {
  const Exit minted =
      run({"token", "w", "1", "--see-all", "--secret-file", folder.write("secret", kSecret)});
  token = minted.out.substr(0, minted.out.find('\n'));
  Replica replica;
  open(replica);
  EXPECT_THAT(replica.entities(), ElementsAre(Key(1), Key(2), Key(3)));
  EXPECT_EQ(replica.entities().at(3).label->brain(), "secret");
  EXPECT_TRUE(path_to(token, 3));
}

TEST_F(TokenReach, SkippedEventsAreThoseThatWereInSight) {
  Replica replica;
  open(replica);
  step(40);
  open(replica);
  EXPECT_FALSE(replica.lost_events());
  EXPECT_GE(replica.events().size(), 6);
  for (const v1::Event& event : replica.events()) EXPECT_EQ(event.id(), 2U);

  step(6);
  step(30, paint("floor"));
  open(replica);
  EXPECT_FALSE(replica.lost_events());
  std::map<std::uint64_t, std::uint64_t> first_ticks;
  for (const v1::Event& event : replica.events()) {
    if (!event.inferred()) first_ticks.try_emplace(event.id(), event.tick());
  }
  EXPECT_LE(first_ticks.at(2), 43U);
  EXPECT_GT(first_ticks.at(3), 47U) << "it was behind the wall until then";

  step(6);
  step(30, paint("wall"));
  restart();
  open(replica);
  ASSERT_TRUE(replica.lost_events()) << "the grids of the past are not stored";
  EXPECT_EQ(replica.lost_events()->last(), 83U);
}

TEST_F(TokenReach, ItDoesNotOpenALaterWorldThoughTheServerIsKilledWhileTheWorldIsIdle) {
  must(path_to(token, 2));
  must(ask<v1::ListEntitiesRequest>(*admin));  // so that the world has dealt with the token
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  server->signal(SIGKILL);
  server->wait();
  server.reset();
  restart();
  must(ask<v1::DeleteWorldRequest>(*admin));
  make_world();
  EXPECT_THAT(message_of(path_to(token, 2)), HasSubstr("an earlier world of this name"));
}

TEST_F(TokenReach, ItDoesNotOpenALaterWorldOfTheSameNameThoughTheServerRestarts) {
  const std::string unused = mint("second");
  must(path_to(token, 2));
  restart();
  must(ask<v1::DeleteWorldRequest>(*admin));
  make_world();
  for (int round = 0; round < 2; ++round) {
    ASSERT_THAT(message_of(path_to(token, 2)), HasSubstr("an earlier world of this name"));
    EXPECT_EQ(code_of(ask<v1::GetGridRequest>(as(token))), Code::unauthenticated);
    EXPECT_EQ(code_of(end_of(*as(token).drive())), Code::unauthenticated);
    EXPECT_THAT(must(as(token).call(v1::ListWorldsRequest())).worlds(), IsEmpty());
    EXPECT_TRUE(path_to(unused, 2));
    if (round == 0) restart();
  }
}

TEST_F(TokenReach, RemovingItsEntityEndsItsStreamsAndQueriesUntilThatIsBack) {
  Replica replica;
  const auto frames = open(replica);
  const auto paths = as(token).stream_paths();
  v1::StreamPathsResponse response;
  paths->write(parse<v1::StreamPathsRequest>("world_id: 'w' queries {}"));
  ASSERT_TRUE(paths->read(response));

  must(ask<v1::SendInputsRequest>(*admin, "inputs {remove {id: 1}}"));
  ASSERT_EQ(code_of(ask<v1::QueryGridRequest>(as(token))), Code::permission_denied);
  for (const Status& status : {end_of(*frames), end_of(*paths)}) {
    EXPECT_EQ(code_of(status), Code::permission_denied);
    EXPECT_THAT(message_of(status), HasSubstr("entity 1 was removed"));
  }
  restart();
  EXPECT_EQ(code_of(path_to(mint("another"), 2)), Code::permission_denied);
  step(1, "inputs {spawn {id: 1 kind: ENTITY_KIND_PLAYER cell {}}}");
  EXPECT_TRUE(path_to(token, 2));
}

TEST_F(TokenReach, AScriptsRemovalCountsToo) {
  must(ask<v1::DeleteWorldRequest>(*admin));
  make_world("script {tick: 2 input {remove {id: 1}}}");
  Replica replica;
  const auto frames = open(replica);
  step();
  ASSERT_EQ(code_of(path_to(token, 2)), Code::permission_denied);
  EXPECT_EQ(code_of(end_of(*frames)), Code::permission_denied);
}

}  // namespace
}  // namespace prowl
