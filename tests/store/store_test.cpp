// What every store must do, on SQLite and on PostgreSQL.
#include <gmock/gmock.h>

#include "store/sqlite_store.h"
#include "store/stores.h"
#include "support/scratch_folder.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Kind = StoreWrite::Kind;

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

}  // namespace
}  // namespace prowl
