// What a node asks of PostgreSQL, and how it follows a primary that moves.
#include "cluster/cluster.h"

namespace prowl {
namespace {

class OnDatabase : public testing::Test {
 protected:
  void TearDown() override {
    if (!node || !node->is_running()) return;
    node->signal(SIGTERM);
    EXPECT_THAT(node->wait(), exits_with(0));
  }

  void start_node(const std::string& store) {
    node.emplace(Words{"serve", "--store", store, "--listen", "127.0.0.1:0", "--workers", "2",
                       "--lease", "30s"});
    address = node->await("listening on ");
  }

  Exit create_world() const {
    return run({"world", "create", "w", "--scenario", "chase", "--stepped", "--server", address});
  }

  /// A step names its tick, so it applies once however often it is tried.
  void step_to(std::uint64_t tick) const {
    const Client client = Client(address).with_timeout(std::chrono::seconds(10));
    const auto step = parse<v1::StepRequest>(fmt::format("world_id: 'w' tick: {}", tick));
    eventually([&] { return client.call(step).ok(); });
  }

  std::uint64_t tick() const {
    return must(Client(address).call(parse<v1::GetWorldRequest>("world_id: 'w'"))).world().tick();
  }

  Database first;
  std::string url = first.add();
  Postgres sql{url, "test", std::chrono::minutes(1)};
  std::optional<Database> second;
  std::optional<Program> node;
  std::string address;
};

TEST_F(OnDatabase, ANodeFollowsASwitchoverAndSaysWhyItCouldNotRenew) {
  second.emplace(first.address());
  start_node(fmt::format("postgresql://prowl@{},{}{}", first.address(), second->address(),
                         url.substr(url.rfind('/'))));
  ASSERT_THAT(create_world(), exits_with(0));
  step_to(1);
  eventually([&] {
    return !must(sql.column({"SELECT state FROM pg_stat_replication WHERE state = 'streaming'"}))
                .empty();
  });

  first.stop();  // which sends the standby all that it lacks
  first.start_as_standby();
  node->await("this node cannot renew its lease: the database failed (");
  node->await("read-only");
  second->promote();
  node->await("this node renews its lease again");
  step_to(2);
  EXPECT_EQ(tick(), 2U);
}

TEST_F(OnDatabase, CommitsAreSynchronousWhateverTheDefault) {
  must(sql.run(Sql{"ALTER ROLE prowl SET synchronous_commit = off"}));
  start_node(url);
  must(sql.run(
      Sql{"ALTER TABLE prowl_snapshots ADD CHECK (current_setting('synchronous_commit') = 'on')"}));
  EXPECT_THAT(create_world(), exits_with(0));
}

TEST_F(OnDatabase, AKilledCommandLeavesNoWorld) {
  start_node(url);
  const auto worlds = [&] { return must(sql.column({"SELECT id FROM prowl_worlds"})).size(); };
  Program command({"sim", "chase", "--ticks", "1000000", "--json", "--server", address});
  command.await("\"tick\": 1,");
  EXPECT_EQ(worlds(), 1U);
  command.signal(SIGKILL);
  eventually([&] { return worlds() == 0; });
}

TEST_F(OnDatabase, AStopWithoutTheDatabaseFails) {
  start_node(url);
  ASSERT_THAT(create_world(), exits_with(0));
  step_to(1);
  first.stop();
  node->signal(SIGTERM);
  const Exit exit = node->wait();
  EXPECT_THAT(exit, exits_with(1));
  EXPECT_THAT(exit.err, testing::HasSubstr("1 of the worlds could not be saved"));
}

}  // namespace
}  // namespace prowl
