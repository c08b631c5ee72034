// What every store must do, on SQLite and on PostgreSQL; and then what only a shared one must.
#include <thread>

#include <gmock/gmock.h>

#include "store/postgres/postgres_store.h"
#include "store/postgres/roster.h"
#include "store/postgres/schema.h"
#include "store/sqlite_store.h"
#include "support/database.h"
#include "support/results.h"
#include "support/scrape.h"

namespace prowl {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Kind = StoreWrite::Kind;

Database& database() {
  static Database shared;
  return shared;
}

Status commit(Store& store, const std::vector<StoreWrite>& writes) { return store.commit(writes); }

StoreWrite creation(const std::string& world, const std::string& incarnation = "first") {
  return {Kind::create, world, incarnation, {}, StoredPage{0, "made"}};
}

/// The snapshot, and then each page.
std::vector<std::string> contents(Store& store, const std::string& world) {
  StoredWorld stored = must(store.load(world));
  stored.log.insert(stored.log.begin(), stored.snapshot);
  std::vector<std::string> texts;
  texts.reserve(stored.log.size());
  for (const StoredPage& page : stored.log)
    texts.push_back(fmt::format("{} {}", page.sequence, page.bytes));
  return texts;
}

struct TestNode {
  TestNode(const std::string& url, const std::string& id, std::chrono::milliseconds lease = 1h)
      : store(must(open_postgres_store(url, id))), roster(url, id, lease) {
    must(roster.renew({id}));
  }

  std::shared_ptr<Store> store;
  Roster roster;
};

class AnyStore : public testing::TestWithParam<std::string> {
 protected:
  AnyStore() { reopen(); }

  void reopen() {
    store.reset();
    store = url.empty() ? must(open_sqlite_store(folder.path("data"), false))
                        : TestNode(url, "a").store;
  }

  ScratchFolder folder;
  std::string url = GetParam() == "PostgreSQL" ? database().add() : "";
  std::shared_ptr<Store> store;
};

INSTANTIATE_TEST_SUITE_P(, AnyStore, testing::Values("SQLite", "PostgreSQL"),
                         [](const auto& test) { return test.param; });

TEST_P(AnyStore, ASnapshotReplacesThePagesThatItHolds) {
  must(commit(*store, {creation("w"),
                       creation("w"),
                       {Kind::update, "w", "first", {{1, "a"}, {2, "b"}, {10, "c"}}}}));
  const StoreWrite write{Kind::update, "w", "first", {{9, "d"}}, StoredPage{2, "later"}};
  must(commit(*store, {write, write}));
  reopen();
  EXPECT_THAT(contents(*store, "w"), ElementsAre("2 later", "9 d", "10 c"));
}

TEST_P(AnyStore, ALateWriteCannotReachANewWorldOfTheSameNameAndFailsItsWholeCommit) {
  must(commit(*store, {creation("other"), creation("w")}));
  must(commit(*store,
              {{Kind::update, "w", "first", {{1, "a"}}}, {Kind::erase, "w"}, {Kind::erase, "w"}}));
  EXPECT_THAT(must(store->world_ids()), ElementsAre("other"));
  must(commit(*store, {creation("w", "second")}));
  const Status late = commit(*store, {{Kind::update, "other", "first", {{1, "x"}}},
                                      {Kind::update, "w", "first", {{2, "b"}}}});
  EXPECT_THAT(message_of(late), HasSubstr("the world \"w\" was deleted"));
  EXPECT_THAT(contents(*store, "w"), ElementsAre("0 made"));
  EXPECT_THAT(contents(*store, "other"), ElementsAre("0 made"));
}

TEST_P(AnyStore, NamesAndBytesStayAsTheyAreAndSortByByte) {
  const std::string name = "'); DROP TABLE worlds; -- \u72ee";
  std::string bytes(8'000'000, '\0');
  bytes[1] = '\xff';
  must(commit(
      *store,
      {creation("a"), creation("B"), {Kind::create, name, "first", {}, StoredPage{0, bytes}}}));
  EXPECT_THAT(must(store->world_ids()), ElementsAre(name, "B", "a"));
  EXPECT_TRUE(must(store->load(name)).snapshot.bytes == bytes);
}

TEST_P(AnyStore, OnlyTheLatestReceiptsAreKept) {
  std::vector<StoreWrite> writes(kStoredReceipts + 1, {Kind::erase, "w"});
  for (std::size_t i = 0; i < writes.size(); ++i) writes[i].receipt = std::to_string(i);
  must(commit(*store, writes));
  const std::vector<std::string> receipts = must(store->receipts());
  ASSERT_EQ(receipts.size(), kStoredReceipts);
  EXPECT_EQ(receipts.front(), "1");
}

TEST_P(AnyStore, AnOlderReceiptIsKeptUntilItsTimeIsUp) {
  std::vector<StoreWrite> writes(kStoredReceipts + 2, {Kind::erase, "w"});
  for (std::size_t i = 0; i < writes.size(); ++i) writes[i].receipt = std::to_string(i);
  writes[0].receipt_seconds = 600;
  must(commit(*store, writes));
  const std::vector<std::string> receipts = must(store->receipts());
  ASSERT_EQ(receipts.size(), kStoredReceipts + 1);
  EXPECT_EQ(receipts[0] + " " + receipts[1], "0 2");
}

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
  must(Postgres(url, "test", 1h).run(Sql{"UPDATE prowl_cluster SET format = 2"}));
  EXPECT_THAT(message_of(open_postgres_store(url, "c")), HasSubstr("its format is 2"));
  const std::string wrong = "postgresql://prowl:hunter2" + url.substr(url.find('@')) + "_none";
  EXPECT_THAT(message_of(open_postgres_store(wrong, "c")),
              testing::AllOf(HasSubstr("_none\" does not exist"), Not(HasSubstr("hunter2"))));
  EXPECT_THAT(message_of(Postgres::check_url("postgresql://prowl:hunter2%zz@db")),
              testing::AllOf(HasSubstr("percent-encoded"), Not(HasSubstr("hunter2"))));
}

}  // namespace
}  // namespace prowl
