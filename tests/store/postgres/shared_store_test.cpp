// What only a store that several nodes share must do.
#include <gmock/gmock.h>

#include "store/postgres/schema.h"
#include "store/stores.h"
#include "support/scrape.h"

namespace prowl {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Kind = StoreWrite::Kind;

class SharedStore : public testing::Test {
 protected:
  static StoreWrite page(std::uint64_t lease_epoch, const std::string& bytes) {
    return {.world = "w", .incarnation = "first", .log = {{1, bytes}}, .lease_epoch = lease_epoch};
  }

  std::string url = database().add();
  TestNode a{url, "a"};
  TestNode b{url, "b"};
};

TEST_F(SharedStore, OnlyTheOwnerReadsWritesReplacesOrErases) {
  must(commit(*a.store, {creation("w")}));
  must(b.roster.transfer({{Transfer{"w", "b"}}}));
  EXPECT_THAT(must(b.store->world_ids()), IsEmpty());
  EXPECT_EQ(b.store->load("w").error().code, Code::aborted);
  EXPECT_EQ(commit(*b.store, {page(0, "x")}).error().code, Code::aborted);
  EXPECT_EQ(commit(*b.store, {{Kind::erase, "w"}}).error().code, Code::aborted);
  for (const TestNode* node : {&a, &b}) {
    EXPECT_EQ(commit(*node->store, {creation("w", "second")}).error().code, Code::already_exists);
  }
  EXPECT_THAT(contents(*a.store, "w"), ElementsAre("0 made"));
}

TEST_F(SharedStore, AWriteFromAnEarlierEpochIsRefusedEvenWhenTheWorldHasComeBack) {
  must(commit(*a.store, {creation("w")}));
  must(a.roster.transfer({{Transfer{"w", "b", "whole"}}}));
  EXPECT_EQ(commit(*a.store, {page(0, "late")}).error().code, Code::aborted);
  EXPECT_EQ(must(b.store->load("w")).handed_epoch, "whole");
  EXPECT_EQ(must(b.store->load("w")).handed_epoch, "");
  must(b.roster.transfer({{Transfer{"w", "a"}}}));
  const std::uint64_t epoch = must(a.store->load("w")).lease_epoch;
  EXPECT_EQ(commit(*a.store, {page(0, "late")}).error().code, Code::aborted);
  must(commit(*a.store, {page(epoch, "new")}));
  EXPECT_THAT(contents(*a.store, "w"), ElementsAre("0 made", "1 new"));
}

TEST_F(SharedStore, AnOlderFormatIsRaisedSoThatItsReleaseDropsNothing) {
  Postgres sql(url, "test", 1h);
  must(sql.run(Sql{"UPDATE prowl_cluster SET format = 1"}));
  must(open_postgres_store(url, "c"));
  EXPECT_THAT(must(sql.column({"SELECT format::text FROM prowl_cluster"})),
              ElementsAre(std::to_string(kStorageFormat)));
}

TEST_F(SharedStore, AHandedEpochHoldsInNoRestoredDump) {
  must(commit(*a.store, {creation("w")}));
  must(a.roster.transfer({{Transfer{"w", "b", "whole"}}}));
  const ScratchFolder folder;
  const std::string dump = folder.path("dump.sql");
  const std::string tools = "/usr/lib/postgresql/15/bin/";
  ASSERT_EQ(
      Program(Tool({tools + "pg_dump", "--clean", "--if-exists", "--file", dump, url})).wait().code,
      0);
  EXPECT_EQ(must(b.store->load("w")).handed_epoch, "whole");
  for (const std::string& into : {url, url, database().add()}) {
    const Exit loaded =
        Program(Tool({tools + "psql", "--set=ON_ERROR_STOP=1", "--file", dump, into})).wait();
    ASSERT_EQ(loaded.code, 0) << loaded.err;
    EXPECT_EQ(must(must(open_postgres_store(into, "b"))->load("w")).handed_epoch, "");
  }
}

TEST_F(SharedStore, OnlyANodeWhoseLeaseHasEndedIsEvictedEvenWhileItHoldsALock) {
  const TestNode frozen(url, "frozen", 500ms);
  must(commit(*frozen.store, {creation("w")}));
  Postgres session(url, application_of("frozen"), 1h);
  const Status committed =
      session.run_if({{"UPDATE prowl_worlds SET incarnation = 'stale'"}}, [&](auto) {
        eventually([&] { return must(a.roster.members()).size() == 2; });
        EXPECT_THAT(must(a.roster.evict()), ElementsAre("frozen"));
        return Status();
      });
  EXPECT_FALSE(committed);
  EXPECT_THAT(must(a.roster.orphans()), ElementsAre("w"));
  EXPECT_EQ(commit(*frozen.store, {page(0, "late")}).error().code, Code::aborted);
  must(a.roster.transfer({{Transfer{"w", "b"}}}));
  EXPECT_EQ(must(b.store->load("w")).incarnation, "first");
}

TEST_F(SharedStore, ItOutlastsACrashOfTheDatabase) {
  must(commit(*a.store, {creation("w")}));
  database().stop(true);
  EXPECT_EQ(commit(*a.store, {page(0, "lost")}).error().code, Code::unavailable);
  database().start();
  EXPECT_THAT(must(b.store->world_ids()), IsEmpty());
  eventually([&] { return a.store->world_ids().ok(); });
  EXPECT_THAT(contents(*a.store, "w"), ElementsAre("0 made"));
}

TEST_F(SharedStore, ANewerFormatIsRefusedAndNoErrorShowsThePassword) {
  must(Postgres(url, "test", 1h).run(Sql{"UPDATE prowl_cluster SET format = 3"}));
  EXPECT_THAT(message_of(open_postgres_store(url, "c")), HasSubstr("its format is 3"));
  const std::string wrong = "postgresql://prowl:hunter2" + url.substr(url.find('@')) + "_none";
  EXPECT_THAT(message_of(open_postgres_store(wrong, "c")),
              testing::AllOf(HasSubstr("_none\" does not exist"), Not(HasSubstr("hunter2"))));
  EXPECT_THAT(message_of(Postgres::check_url("postgresql://prowl:hunter2%zz@db")),
              testing::AllOf(HasSubstr("percent-encoded"), Not(HasSubstr("hunter2"))));
}

}  // namespace
}  // namespace prowl
