#include "store/postgres/schema.h"

#include <array>

#include "base/text.h"
#include "store/store.h"

namespace prowl {
namespace {

constexpr std::uint64_t kSetUpLock = 0x5052574c;  // PRWL

// A world's lease is its `owner` and `lease_epoch`, and ends when its owner's row does. So a node
// renews all of its leases with one write. Records come compressed.
constexpr const char* kSchema = R"(DO $$ BEGIN IF to_regclass('prowl_cluster') IS NULL THEN
  CREATE TABLE prowl_cluster (format integer NOT NULL, certificate text, private_key text);
  CREATE TABLE prowl_nodes (id text PRIMARY KEY, address text NOT NULL, expires timestamptz NOT NULL,
                            worlds bigint NOT NULL, load bigint NOT NULL, is_open boolean NOT NULL);
  CREATE TABLE prowl_worlds (id text COLLATE "C" PRIMARY KEY, incarnation text NOT NULL,
                             owner text REFERENCES prowl_nodes ON DELETE SET NULL,
                             lease_epoch bigint NOT NULL DEFAULT 0, handed_epoch text);
  CREATE INDEX ON prowl_worlds (owner);
  CREATE TABLE prowl_snapshots (world text COLLATE "C" PRIMARY KEY
                                  REFERENCES prowl_worlds ON DELETE CASCADE,
                                sequence bigint NOT NULL, data bytea NOT NULL);
  CREATE TABLE prowl_log (world text COLLATE "C" REFERENCES prowl_worlds ON DELETE CASCADE,
                          sequence bigint, data bytea NOT NULL, PRIMARY KEY (world, sequence));
  CREATE TABLE prowl_receipts (number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
                               world text NOT NULL, data bytea NOT NULL);
  CREATE INDEX ON prowl_receipts (world);
  ALTER TABLE prowl_snapshots ALTER data SET STORAGE EXTERNAL;
  ALTER TABLE prowl_log ALTER data SET STORAGE EXTERNAL;
END IF; IF to_regclass('prowl_receipts_by_end') IS NULL THEN
  ALTER TABLE prowl_receipts ADD kept_until timestamptz NOT NULL DEFAULT '-infinity';
  CREATE INDEX prowl_receipts_by_end ON prowl_receipts (kept_until);
END IF; END $$)";

}  // namespace

Status set_up_schema(Postgres& database) {
  const std::array<Sql, 5> statements = {{
      {"SELECT pg_advisory_xact_lock($1)::text", {kSetUpLock}},
      {kSchema},
      {"INSERT INTO prowl_cluster (format) SELECT $1 WHERE NOT EXISTS (SELECT FROM prowl_cluster)",
       {std::uint64_t{kStorageFormat}}},
      {"UPDATE prowl_cluster SET format = $1 WHERE format < $1", {std::uint64_t{kStorageFormat}}},
      {"SELECT format::text FROM prowl_cluster"},
  }};
  const std::uint64_t format =
      PROWL_TRY(parse_unsigned(PROWL_TRY(database.run(statements)).back()[0][0]));
  if (format <= kStorageFormat) return {};
  return failure(Code::failed_precondition,
                 "its format is {}, and this Prowl reads up to {}; use a newer Prowl", format,
                 kStorageFormat);
}

}  // namespace prowl
