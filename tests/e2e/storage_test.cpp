#include <sys/resource.h>

#include "base/random.h"
#include "e2e/json_lines.h"
#include "e2e/served.h"
#include "support/corpus.h"

namespace prowl {
namespace {

using testing::HasSubstr;

class Kept : public testing::Test {
 protected:
  Kept() { start(); }
  void TearDown() override { stop(); }

  void start() {
    server.emplace(serve);
    address = server->await("listening on ");
  }

  std::string stop() {
    server->signal(SIGTERM);
    const Exit exit = server->wait();
    EXPECT_EQ(exit.code, 0) << exit.err;
    return exit.err;
  }

  Words at_server(Words words) const {
    words.insert(words.end(), {"--server", address});
    return words;
  }

  Json ask(const Words& words) const { return run_json(at_server(words)).at(0); }

  Result<v1::StepResponse> step(const std::string& world) const {
    return Client(address).call(parse<v1::StepRequest>("world_id: '" + world + "'"));
  }

  std::vector<std::string> hashes(const std::string& world, int ticks) const {
    const Client client(address);
    const auto request = parse<v1::StepRequest>("world_id: '" + world + "'");
    std::vector<std::string> all(ticks);
    for (std::string& hash : all) {
      hash = fmt::format("{:016x}", must(client.call(request)).frame().hash());
    }
    return all;
  }

  void limit_file_size(rlim_t bytes) const {
    const rlimit limit{bytes, RLIM_INFINITY};
    ASSERT_EQ(prlimit(server->pid(), RLIMIT_FSIZE, &limit, nullptr), 0);
  }

  ScratchFolder folder;
  std::string file = folder.path("world.prowl");
  Words serve = {"serve", "--listen", "127.0.0.1:0", "--data", folder.path("data")};
  std::optional<Program> server;
  std::string address;
};

TEST_F(Kept, ADeployDoesNotLoseTheRoom) {
  for (const char* id : {"room", "unbroken"}) {
    ask({"world", "create", id, "--scenario", "guards", "--stepped"});
  }
  EXPECT_EQ(hashes("room", 100), hashes("unbroken", 100));
  const std::vector<std::string> expected = hashes("unbroken", 100);
  EXPECT_THAT(stop(), testing::Not(HasSubstr("live in memory")));
  EXPECT_FALSE(std::filesystem::exists(folder.path("data/prowl.db-wal")));
  start();
  EXPECT_EQ(hashes("room", 100), expected);
}

TEST_F(Kept, ASecondServerOnTheSameFolderFails) {
  const Exit second = run(serve);
  EXPECT_EQ(second.code, 1);
  EXPECT_THAT(second.err, HasSubstr("prowl.db: another server is using it"));
}

TEST_F(Kept, AFullDiskRefusesChangesUntilThereIsRoomAndWorldsRunOn) {
  ask({"world", "create", "w", "--scenario", "lion", "--stepped"});
  ask({"world", "create", "live", "--scenario", "lion"});
  hashes("w", 3);
  limit_file_size(1);
  const Result<v1::StepResponse> refused = step("w");
  ASSERT_EQ(message_of(refused), "the change could not be stored: the disk is full");
  EXPECT_EQ(refused.error().code, Code::resource_exhausted);
  const Json shown = ask({"world", "show", "w"});
  EXPECT_EQ(shown["tick"], 3);
  EXPECT_EQ(shown["fault"], "the disk is full");
  EXPECT_THAT(run(at_server({"world", "create", "new", "--scenario", "lion"})).err,
              HasSubstr("the disk is full"));
  server->await("world \"live\" cannot be stored");
  EXPECT_EQ(run_json(at_server({"watch", "live", "--ticks", "3"})).size(), 3U);
  EXPECT_EQ(ask({"world", "export", "w", file})["tick"], 3);

  limit_file_size(RLIM_INFINITY);
  server->await("world \"w\" is stored again");
  hashes("w", 1);
  server->signal(SIGKILL);
  server->wait();
  start();
  EXPECT_EQ(ask({"world", "show", "w"})["tick"], 4);
}

TEST_F(Kept, AWorldWhoseBytesChangedOnDiskIsListedWithItsFault) {
  ask({"world", "create", "w", "--scenario", "lion", "--stepped"});
  ask({"world", "create", "other", "--scenario", "hexes", "--stepped"});
  ask({"world", "export", "w", file});
  stop();
  std::string database = load(folder.path("data/prowl.db")).content;
  // Its row has its name and then zstd's magic number. SQLite may have left stale copies too.
  const std::string snapshot = "w\x28\xb5\x2f\xfd";
  for (auto at = database.find(snapshot); at != std::string::npos;
       at = database.find(snapshot, at + 1)) {
    database[at + 90] ^= 1;
  }
  folder.write("data/prowl.db", database);

  start();
  EXPECT_THAT(run(at_server({"world", "list"})).out,
              HasSubstr("w: FAULT: the world \"w\" cannot be restored: its snapshot"));
  EXPECT_EQ(step("w").error().code, Code::data_loss);
  EXPECT_EQ(hashes("other", 1).size(), 1U);
  EXPECT_THAT(run(at_server({"world", "delete", "w"})), exits_with(0));
  EXPECT_EQ(ask({"world", "import", "w", file})["fault"], nullptr);
}

TEST_F(Kept, ACloneGoesOnAsItsOriginalDoes) {
  ask({"world", "create", "w", "--scenario", "aircraft", "--stepped"});
  hashes("w", 30);
  EXPECT_EQ(ask({"world", "export", "w", file})["tick"], 30);
  EXPECT_EQ(ask({"world", "import", "clone", file})["tick"], 30);
  EXPECT_EQ(hashes("clone", 50), hashes("w", 50));
  EXPECT_THAT(run(at_server({"world", "import", "w", file})).err, HasSubstr("already exists"));

  const std::string before = load(file).content;
  EXPECT_THAT(run(at_server({"world", "export", "none", file})), exits_with(1));
  EXPECT_EQ(load(file).content, before);
  EXPECT_THAT(run({"replay", "config/prowl.yaml"}).err, HasSubstr("not an archive"));
  EXPECT_THAT(run({"replay", folder.path("none")}).err, HasSubstr("No such file"));
}

TEST_F(Kept, AWorldLargerThanAMessageMovesInParts) {
  std::string rows;
  Random random(1);
  for (int i = 1; i <= 1'200 * 1'201; ++i) {
    rows += i % 1'201 == 0 ? '\n' : static_cast<char>('1' + random.below(9));
  }
  folder.write("map.txt", rows);
  ask({"world", "create", "w", "--scenario", folder.write("big.yaml", "map: map.txt"), "--paused"});
  EXPECT_GT(ask({"world", "export", "w", file})["bytes"], 512 * 1024);
  EXPECT_EQ(ask({"world", "import", "clone", file})["paused"], true);
  run_json(at_server({"world", "export-map", "clone", folder.path("clone.txt")}));
  run_json(at_server({"world", "export-map", "w", folder.path("w.txt")}));
  EXPECT_TRUE(load(folder.path("clone.txt")).content == load(folder.path("w.txt")).content);
}

TEST_F(Kept, AReplayExplainsAnyTickAsTheLiveWorldDid) {
  ask({"world", "create", "w", "--scenario", "lion", "--stepped"});
  hashes("w", 10);
  Program recorder(at_server({"record", "w", file, "--ticks", "60"}));
  recorder.await("recording from tick 10");
  hashes("w", 20);
  ask({"brain", "load", "w", "config/brains/lion.yaml"});
  const std::string hash = hashes("w", 15).back();
  const Json explained = ask({"explain", "w", "1"});
  const std::string last = hashes("w", 25).back();
  EXPECT_THAT(recorder.wait().out, HasSubstr("w: saved ticks 10 to 70"));

  EXPECT_EQ(run_json({"replay", file}).at(0),
            Json({{"first_tick", 10}, {"tick", 70}, {"hash", last}, {"checked_ticks", 60}}));
  const std::vector<Json> stopped = run_json({"replay", file, "--until", "45", "--explain", "1"});
  EXPECT_EQ(stopped.at(0)["hash"], hash);
  EXPECT_EQ(stopped.at(1), explained);
}

TEST_F(Kept, AnInterruptedRecordingOfARealTimeWorldReplays) {
  ask({"world", "create", "w", "--scenario", "wolves"});
  Program recorder(at_server({"record", "w", file, "--json"}));
  recorder.await("recording from tick");
  const auto size = std::filesystem::file_size(file);
  while (std::filesystem::file_size(file) < size + 200)
    run(at_server({"watch", "w", "--ticks", "3"}));
  recorder.signal(SIGINT);
  const Exit exit = recorder.wait();
  EXPECT_THAT(exit, exits_with(0));
  const Json replayed = ask({"replay", file});
  EXPECT_EQ(replayed["tick"], Json::parse(exit.out)["tick"]);
  EXPECT_GT(replayed["checked_ticks"], 0);
  EXPECT_EQ(run_json(at_server({"world", "list"})).size(), 1U);
}

}  // namespace
}  // namespace prowl
