#include "store/sqlite_store.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <gmock/gmock.h>

#include "support/corpus.h"
#include "support/results.h"
#include "support/scratch_folder.h"

namespace prowl {
namespace {

using testing::HasSubstr;
using Kind = StoreWrite::Kind;

class Sqlite : public testing::Test {
 protected:
  Status commit(const std::vector<StoreWrite>& writes) { return store->commit(writes); }

  void create(const std::string& world) {
    must(commit({{Kind::create, world, "first", {}, StoredPage{0, "made"}}}));
  }

  /// Every file of the folder, by name.
  std::map<std::string, std::string> files() const {
    std::map<std::string, std::string> all;
    for (const auto& entry : std::filesystem::directory_iterator(data)) {
      all[entry.path().filename()] = load(entry.path()).content;
    }
    return all;
  }

  ScratchFolder folder;
  std::string data = folder.path("new/data");
  std::string file = data + "/prowl.db";
  std::shared_ptr<Store> store = must(open_sqlite_store(data, false));
};

TEST_F(Sqlite, DeletingAWorldGivesItsRoomBack) {
  must(commit({{Kind::create, "w", "first", {}, StoredPage{0, std::string(2'000'000, 'x')}}}));
  must(commit({{Kind::erase, "w"}}));
  store.reset();
  EXPECT_LT(std::filesystem::file_size(file), 100'000U);
}

TEST_F(Sqlite, OneFolderHasOneOwnerEvenBeforeItWrites) {
  EXPECT_THAT(message_of(open_sqlite_store(data)), HasSubstr("another server is using it"));
  store.reset();
  store = must(open_sqlite_store(data));
  EXPECT_THAT(message_of(open_sqlite_store(data)), HasSubstr("another server is using it"));
}

TEST_F(Sqlite, ANewerFormatIsRefusedUntouchedEvenAfterACrash) {
  create("w");
  store.reset();
  std::map<std::string, std::string> crashed;
  {
    SQLite::Database newer(file, SQLite::OPEN_READWRITE);
    newer.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA user_version = 3");
    crashed = files();
  }
  ASSERT_EQ(crashed.size(), 3U);
  for (const auto& state : {files(), crashed}) {
    for (const auto& [name, content] : state) folder.write("new/data/" + name, content);
    EXPECT_THAT(message_of(open_sqlite_store(data)), HasSubstr("its format is 3"));
    EXPECT_TRUE(files() == state);
  }
}

TEST_F(Sqlite, AnOlderFormatIsRaisedSoThatItsReleaseDropsNothing) {
  store.reset();
  SQLite::Database(file, SQLite::OPEN_READWRITE).exec("PRAGMA user_version = 1");
  must(open_sqlite_store(data));
  EXPECT_EQ(SQLite::Database(file).execAndGet("PRAGMA user_version").getUInt(), kStorageFormat);
}

TEST_F(Sqlite, AWorldInACopyIsDoubtedUntilItsNextSnapshot) {
  create("saved");
  create("not-saved");
  const auto doubts_in = [&](const std::string& path) {
    store.reset();
    store = must(open_sqlite_store(path, false));
    return std::pair(must(store->load("saved")).may_be_copy,
                     must(store->load("not-saved")).may_be_copy);
  };
  EXPECT_EQ(doubts_in(data), std::pair(false, false));
  store.reset();
  const std::string copy = folder.path("copy");
  std::filesystem::copy(data, copy);
  EXPECT_EQ(doubts_in(copy), std::pair(true, true));
  must(commit({{Kind::update, "saved", "first", {}, StoredPage{0, "again"}}}));
  EXPECT_EQ(doubts_in(copy), std::pair(false, true));
  EXPECT_EQ(doubts_in(data), std::pair(false, false));

  store.reset();
  std::filesystem::resize_file(data + "/prowl.seal", files().at("prowl.seal").find('\n') + 1);
  EXPECT_EQ(doubts_in(data), std::pair(true, true));
}

TEST_F(Sqlite, OtherFilesAreRefusedUntouched) {
  store.reset();
  std::filesystem::remove(file);
  SQLite::Database(file, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec("CREATE TABLE t (x)");
  const auto foreign = files();
  EXPECT_THAT(message_of(open_sqlite_store(data)), HasSubstr("another program's database"));
  EXPECT_TRUE(files() == foreign);

  folder.write("new/data/prowl.db", std::string(5'000, 'x'));
  EXPECT_THAT(message_of(open_sqlite_store(data)), HasSubstr("the database is damaged"));
  EXPECT_EQ(load(file).content, std::string(5'000, 'x'));
  EXPECT_THAT(message_of(open_sqlite_store(file)), HasSubstr("cannot make this folder"));
}

}  // namespace
}  // namespace prowl
