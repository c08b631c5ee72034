#include "store/postgres/postgres_store.h"

#include "base/text.h"
#include "store/postgres/schema.h"

namespace prowl {
namespace {

constexpr std::chrono::seconds kPatience{15};

// Every write begins with this. It finds no row for a stale writer, and otherwise locks out a
// change of owner until the commit.
#define PROWL_FENCE                                                                    \
  "WITH fence AS (SELECT id FROM prowl_worlds WHERE id = $1 AND incarnation = $2 AND " \
  "owner = $3 AND lease_epoch = $4 FOR NO KEY UPDATE)"

constexpr const char* kPutPage = PROWL_FENCE R"(
  INSERT INTO prowl_log SELECT id, $5, $6 FROM fence
  ON CONFLICT (world, sequence) DO UPDATE SET data = excluded.data RETURNING world)";

constexpr const char* kPutSnapshot = PROWL_FENCE R"(,
  trimmed AS (DELETE FROM prowl_log WHERE world = (SELECT id FROM fence) AND sequence <= $5)
  INSERT INTO prowl_snapshots SELECT id, $5, $6 FROM fence ON CONFLICT (world)
  DO UPDATE SET sequence = excluded.sequence, data = excluded.data RETURNING world)";

constexpr const char* kCreate = R"(
  INSERT INTO prowl_worlds AS known (id, incarnation, owner) VALUES ($1, $2, $3) ON CONFLICT (id)
  DO UPDATE SET id = known.id WHERE known.incarnation = excluded.incarnation RETURNING id)";

// It gives a row unless the world is another's.
constexpr const char* kErase = R"(
  WITH erased AS (DELETE FROM prowl_worlds WHERE id = $1 AND owner = $2 RETURNING id)
  SELECT id FROM erased UNION ALL SELECT '' WHERE NOT EXISTS (SELECT FROM prowl_worlds WHERE id = $1))";

constexpr const char* kPutReceipt = R"(
  WITH added AS (INSERT INTO prowl_receipts (world, data, kept_until)
    VALUES ($1, $2, now() + $4::bigint * interval '1 second') RETURNING number)
  DELETE FROM prowl_receipts WHERE number IN (SELECT number FROM prowl_receipts
    WHERE kept_until <= now() AND number <= (SELECT number FROM added) - $3 FOR UPDATE SKIP LOCKED))";

// Loading begins a new epoch of the lease, so no write that is still on its way can land later. A
// handed epoch is good for one load, since a second may follow a crash.
constexpr const char* kTake = R"(
  UPDATE prowl_worlds AS world SET lease_epoch = world.lease_epoch + 1, handed_epoch = NULL
  FROM prowl_worlds AS before WHERE world.id = $1 AND world.owner = $2 AND before.id = $1
  RETURNING world.incarnation, world.lease_epoch::text,
    CASE WHEN split_part(before.handed_epoch, '@', 2) = )" PROWL_THIS_COPY R"(
         THEN split_part(before.handed_epoch, '@', 1) END)";

Result<StoredPage> page_of(SqlRow& row) {
  return StoredPage{PROWL_TRY(parse_unsigned(row[0])), std::move(row[1])};
}

class PostgresStore final : public Store {
 public:
  PostgresStore(const std::string& url, const std::string& node)
      : node_(node), database_(url, application_of(node), kPatience) {}

  Status set_up() { return set_up_schema(database_); }

  Result<std::vector<std::string>> world_ids() override {
    return database_.column({"SELECT id FROM prowl_worlds WHERE owner = $1 ORDER BY id", {node_}});
  }

  Result<std::vector<std::string>> receipts() override {
    return database_.column({"SELECT data FROM prowl_receipts ORDER BY number"});
  }

  Result<std::vector<std::string>> others_receipts(const std::string& world) override {
    return database_.column(
        {"SELECT data FROM prowl_receipts WHERE world = $1 ORDER BY number", {world}});
  }

  Result<StoredWorld> load(const std::string& world) override {
    const std::vector<Sql> statements = {
        {kTake, {world, node_}},
        {"SELECT sequence::text, data FROM prowl_snapshots WHERE world = $1", {world}},
        {"SELECT sequence::text, data FROM prowl_log WHERE world = $1 ORDER BY prowl_log.sequence",
         {world}}};
    Result<std::vector<SqlRows>> taken = database_.run(statements);
    // A full disk says nothing against the world, so the load is worth another try.
    if (!taken && taken.error().code == Code::resource_exhausted)
      return Error{Code::unavailable, taken.error().message};
    std::vector<SqlRows> results = PROWL_TRY(std::move(taken));
    if (results[0].empty()) return not_owned(world);
    if (results[1].empty()) return failure(Code::data_loss, "its snapshot is missing");
    const SqlRow& lease = results[0][0];
    StoredWorld stored{.incarnation = lease[0],
                       .snapshot = PROWL_TRY(page_of(results[1][0])),
                       .lease_epoch = PROWL_TRY(parse_unsigned(lease[1])),
                       .handed_epoch = lease[2]};
    for (SqlRow& row : results[2]) stored.log.push_back(PROWL_TRY(page_of(row)));
    return stored;
  }

  Status commit(std::span<const StoreWrite> writes) override {
    std::vector<Sql> statements;
    for (const StoreWrite& write : writes) add(write, statements);
    return database_.run_if(statements, [&](std::span<const SqlRows> results) -> Status {
      for (std::size_t i = 0; i < results.size(); ++i) {
        if (!results[i].empty() || statements[i].text == kPutReceipt) continue;
        const auto world = std::get<std::string_view>(statements[i].values[0]);
        if (statements[i].text != kCreate) return not_owned(world);
        return failure(Code::already_exists, "a world named {} already exists", quote(world));
      }
      return {};
    });
  }

 private:
  static Error not_owned(std::string_view world) {
    return failure(Code::aborted, "the world {} was deleted, or has gone to another owner",
                   quote(world));
  }

  void add(const StoreWrite& write, std::vector<Sql>& statements) const {
    using enum StoreWrite::Kind;
    const auto put = [&](const char* text, const StoredPage& page) {
      statements.push_back(
          {text,
           {write.world, write.incarnation, node_, write.lease_epoch, page.sequence, page.bytes}});
    };
    if (write.kind == create)
      statements.push_back({kCreate, {write.world, write.incarnation, node_}});
    if (write.kind == erase) statements.push_back({kErase, {write.world, node_}});
    for (const StoredPage& page : write.log) put(kPutPage, page);
    if (write.snapshot) put(kPutSnapshot, *write.snapshot);
    if (!write.receipt.empty())
      statements.push_back(
          {kPutReceipt, {write.world, write.receipt, kStoredReceipts, write.receipt_seconds}});
  }

  std::string node_;
  Postgres database_;
};

}  // namespace

Result<std::shared_ptr<Store>> open_postgres_store(const std::string& url,
                                                   const std::string& node) {
  const auto store = std::make_shared<PostgresStore>(url, node);
  PROWL_TRY(store->set_up());
  return std::shared_ptr<Store>(store);
}

}  // namespace prowl
