#include "store/sqlite_store.h"

#include <cerrno>
#include <filesystem>

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include "base/text.h"
#include "store/seal.h"

namespace prowl {
namespace {

constexpr std::int64_t kApplicationId = 0x5052574c;  // PRWL

// The ids have a table of their own, so that a damaged snapshot cannot hide the other worlds.
constexpr const char* kSqliteSchema = R"(
  CREATE TABLE worlds (id TEXT PRIMARY KEY, incarnation TEXT NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE snapshots (world TEXT PRIMARY KEY, sequence INTEGER NOT NULL,
                          data BLOB NOT NULL) STRICT;
  CREATE TABLE log (world TEXT NOT NULL, sequence INTEGER NOT NULL, data BLOB NOT NULL,
                    PRIMARY KEY (world, sequence)) STRICT;
  CREATE TABLE receipts (number INTEGER PRIMARY KEY, data BLOB NOT NULL) STRICT;
)";

// Every database gets this, since those of release 0.1.0 lack it.
constexpr const char* kReceiptLifetimes = R"(
  ALTER TABLE receipts ADD COLUMN kept_until INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX receipts_by_end ON receipts (kept_until);
)";

Error translate(const SQLite::Exception& error, int system_error) {
  const int code = error.getErrorCode();
  const bool has_no_room =
      system_error == ENOSPC || system_error == EDQUOT || system_error == EFBIG;
  if (code == SQLITE_FULL || (code == SQLITE_IOERR && has_no_room)) {
    return failure(Code::resource_exhausted, "the disk is full");
  }
  if (code == SQLITE_TOOBIG)
    return failure(Code::resource_exhausted, "a record is too large for SQLite");
  if (code == SQLITE_BUSY) return failure(Code::unavailable, "another server is using it");
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
    return failure(Code::data_loss, "the database is damaged ({})", error.what());
  }
  return failure(Code::unavailable, "the database failed ({})", error.what());
}

StoredPage page_of(const SQLite::Statement& row) {
  return {static_cast<std::uint64_t>(row.getColumn(0).getInt64()), row.getColumn(1).getString()};
}

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(const std::string& path)
      : seal_(path), database_(path, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE) {}

  /// With `has_journal`, the last writer left changes in the write-ahead log.
  Status set_up(bool has_journal, bool fsync) {
    sqlite3_db_config(database_.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, int{has_journal},
                      nullptr);
    return guarded([&]() -> Status {
      database_.exec("PRAGMA locking_mode = EXCLUSIVE");
      const bool is_new = number("SELECT count(*) FROM sqlite_schema") == 0;
      if (!is_new) PROWL_TRY(check_format());
      sqlite3_db_config(database_.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);

      if (is_new) database_.exec("PRAGMA auto_vacuum = INCREMENTAL");
      database_.exec(fmt::format(
          "PRAGMA journal_mode = WAL; PRAGMA synchronous = {}; PRAGMA secure_delete = OFF;"
          "PRAGMA journal_size_limit = 8388608; BEGIN EXCLUSIVE",
          fsync ? "FULL" : "NORMAL"));
      if (is_new) {
        database_.exec(fmt::format("{} PRAGMA application_id = {}", kSqliteSchema, kApplicationId));
      }
      if (number("PRAGMA user_version") < kStorageFormat) {
        database_.exec(fmt::format("PRAGMA user_version = {}", kStorageFormat));
      }
      if (number("SELECT count(*) FROM sqlite_schema WHERE name = 'receipts_by_end'") == 0) {
        database_.exec(kReceiptLifetimes);
      }
      database_.exec("COMMIT");
      seal_.break_open(PROWL_TRY(world_ids()));
      return {};
    });
  }

  Result<std::vector<std::string>> world_ids() override {
    return column("SELECT id FROM worlds ORDER BY id");
  }

  Result<std::vector<std::string>> receipts() override {
    return column("SELECT data FROM receipts ORDER BY number");
  }

  Result<StoredWorld> load(const std::string& world) override {
    return guarded([&]() -> Result<StoredWorld> {
      SQLite::Statement snapshot = query(
          "SELECT sequence, data, incarnation FROM worlds JOIN snapshots ON world = id "
          "WHERE id = ?",
          world);
      if (!snapshot.executeStep()) return failure(Code::data_loss, "its snapshot is missing");
      StoredWorld stored{snapshot.getColumn(2).getString(), page_of(snapshot)};
      stored.may_be_copy = seal_.doubts(world);
      SQLite::Statement log =
          query("SELECT sequence, data FROM log WHERE world = ? ORDER BY sequence", world);
      while (log.executeStep()) stored.log.push_back(page_of(log));
      return stored;
    });
  }

  Status commit(std::span<const StoreWrite> writes) override {
    Status status = guarded([&]() -> Status {
      SQLite::Transaction transaction(database_);
      for (const StoreWrite& write : writes) PROWL_TRY(make(write));
      transaction.commit();
      for (const StoreWrite& write : writes) {
        if (write.snapshot || write.kind == StoreWrite::Kind::erase) seal_.trust(write.world);
      }
      return {};
    });
    // Emptying the write-ahead log may make room for the next attempt.
    if (!status && status.error().code == Code::resource_exhausted) {
      database_.tryExec("PRAGMA wal_checkpoint(TRUNCATE)");
    }
    return status;
  }

 private:
  template <class Work>
  auto guarded(Work work) -> decltype(work()) {
    errno = 0;
    try {
      return work();
    } catch (const SQLite::Exception& error) {
      return translate(error, errno);
    }
  }

  template <class... Values>
  SQLite::Statement query(const char* sql, const Values&... values) {
    SQLite::Statement statement(database_, sql);
    int index = 0;
    (statement.bind(++index, values), ...);
    return statement;
  }

  std::int64_t number(const char* sql) { return database_.execAndGet(sql).getInt64(); }

  Result<std::vector<std::string>> column(const char* sql) {
    return guarded([&]() -> Result<std::vector<std::string>> {
      std::vector<std::string> values;
      for (SQLite::Statement rows(database_, sql); rows.executeStep();) {
        values.push_back(rows.getColumn(0).getString());
      }
      return values;
    });
  }

  Status check_format() {
    if (number("PRAGMA application_id") != kApplicationId) {
      return failure(Code::failed_precondition, "it is another program's database");
    }
    const std::int64_t format = number("PRAGMA user_version");
    if (format <= kStorageFormat) return {};
    return failure(Code::failed_precondition,
                   "its format is {}, and this Prowl reads up to {}; use a newer Prowl", format,
                   kStorageFormat);
  }

  Status make(const StoreWrite& write) {
    using enum StoreWrite::Kind;
    if (write.kind != update) {
      query("DELETE FROM worlds WHERE id = ?", write.world).exec();
      query("DELETE FROM snapshots WHERE world = ?", write.world).exec();
      query("DELETE FROM log WHERE world = ?", write.world).exec();
    } else if (!query("SELECT 1 FROM worlds WHERE id = ? AND incarnation = ?", write.world,
                      write.incarnation)
                    .executeStep()) {
      return failure(Code::not_found, "the world {} was deleted", quote(write.world));
    }
    if (write.kind == erase) database_.exec("PRAGMA incremental_vacuum");
    if (write.kind == create) {
      query("INSERT INTO worlds VALUES (?, ?)", write.world, write.incarnation).exec();
    }
    for (const StoredPage& page : write.log) {
      put("INSERT OR REPLACE INTO log VALUES (?, ?, ?)", write.world, page);
    }
    if (write.snapshot) {
      query("DELETE FROM log WHERE world = ? AND sequence <= ?", write.world,
            static_cast<std::int64_t>(write.snapshot->sequence))
          .exec();
      put("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)", write.world, *write.snapshot);
    }
    if (!write.receipt.empty()) {
      run_with_blob(query("INSERT INTO receipts (kept_until, data) VALUES (unixepoch() + ?, ?)",
                          static_cast<std::int64_t>(write.receipt_seconds)),
                    write.receipt);
      query(
          "DELETE FROM receipts INDEXED BY receipts_by_end "
          "WHERE kept_until <= unixepoch() AND number <= last_insert_rowid() - ?",
          std::int64_t{kStoredReceipts})
          .exec();
    }
    return {};
  }

  void put(const char* sql, const std::string& world, const StoredPage& page) {
    run_with_blob(query(sql, world, static_cast<std::int64_t>(page.sequence)), page.bytes);
  }

  /// The blob is the last parameter.
  static void run_with_blob(SQLite::Statement statement, const std::string& bytes) {
    statement.bindNoCopy(statement.getBindParameterCount(), bytes.data(),
                         static_cast<int>(bytes.size()));
    statement.exec();
  }

  Seal seal_;  // it outlives the database, whose closing is the last change to the file
  SQLite::Database database_;
};

}  // namespace

Result<std::shared_ptr<Store>> open_sqlite_store(const std::string& folder, bool fsync) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return invalid("{}: cannot make this folder: {}", printable(folder), error.message());
  // SQLite would read a relative name that starts with "file:" as a URI.
  const std::string path = std::filesystem::absolute(folder) / "prowl.db";
  const bool has_journal = std::filesystem::exists(path + "-wal", error);
  try {
    const auto store = std::make_shared<SqliteStore>(path);
    PROWL_TRY(store->set_up(has_journal, fsync).at(printable(path)));
    return std::shared_ptr<Store>(store);
  } catch (const SQLite::Exception& exception) {
    return translate(exception, errno).at(printable(path));
  }
}

}  // namespace prowl
