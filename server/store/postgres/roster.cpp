#include "store/postgres/roster.h"

#include "base/text.h"
#include "store/postgres/schema.h"

namespace prowl {
namespace {

constexpr const char* kRenew = R"(
  INSERT INTO prowl_nodes VALUES ($1, $2, clock_timestamp() + $3 * interval '1 ms', $4, $5, $6)
  ON CONFLICT (id) DO UPDATE SET expires = excluded.expires, worlds = excluded.worlds,
                                 load = excluded.load, is_open = excluded.is_open)";

// A world that a node has been given since it last reported counts as one of the mean load.
constexpr const char* kMembers = R"(
  SELECT id, address, (worlds + unseen)::text,
    (load + unseen * (1 + sum(load) OVER () / greatest(sum(worlds) OVER (), 1)))::bigint::text,
    is_open::text
  FROM prowl_nodes AS node, LATERAL (SELECT greatest(count(*) - node.worlds, 0) AS unseen
                                     FROM prowl_worlds WHERE owner = node.id) AS given
  WHERE expires > clock_timestamp() ORDER BY id)";

// A node that froze within a transaction would hold its locks for ever.
constexpr const char* kEndSessions = R"(
  SELECT pg_terminate_backend(pid)::text FROM pg_stat_activity JOIN prowl_nodes
  ON application_name = $1 || id WHERE expires < clock_timestamp() AND id <> $2 AND usename = user)";

constexpr const char* kEvict =
    "DELETE FROM prowl_nodes WHERE expires < clock_timestamp() AND id <> $1 RETURNING id";

// If two nodes place the same orphans at once, each passes over those that the other has locked.
constexpr const char* kTransfer = R"(
  UPDATE prowl_worlds SET owner = (SELECT id FROM prowl_nodes WHERE id = $2 FOR KEY SHARE),
    lease_epoch = lease_epoch + 1,
    handed_epoch = CASE WHEN owner = $4 THEN $3::text || '@' || )" PROWL_THIS_COPY R"(
                        ELSE handed_epoch END
  WHERE id = (SELECT id FROM prowl_worlds WHERE id = $1 AND (owner = $4 OR owner IS NULL)
              FOR NO KEY UPDATE SKIP LOCKED))";

}  // namespace

Roster::Roster(const std::string& url, std::string node, std::chrono::milliseconds lease)
    : node_(std::move(node)), lease_(lease), database_(url, application_of(node_), lease) {}

Result<ClusterIdentity> Roster::agree_on(const ClusterIdentity& offer) {
  const SqlRows rows = PROWL_TRY(database_.run(
      Sql{"UPDATE prowl_cluster SET certificate = coalesce(certificate, $1), "
          "private_key = coalesce(private_key, $2) RETURNING certificate, private_key",
          {offer.certificate, offer.key}}));
  return ClusterIdentity{rows.at(0)[0], rows.at(0)[1]};
}

Status Roster::renew(const Member& self) {
  const auto millis = static_cast<std::uint64_t>(lease_.count());
  PROWL_TRY(database_.run(Sql{
      kRenew, {node_, self.address, millis, self.worlds, self.load, std::uint64_t{self.is_open}}}));
  return {};
}

Status Roster::resign() {
  PROWL_TRY(database_.run(Sql{"DELETE FROM prowl_nodes WHERE id = $1", {node_}}));
  return {};
}

Result<std::vector<std::string>> Roster::evict() {
  PROWL_TRY(database_.run(Sql{kEndSessions, {application_of(""), node_}}));
  return database_.column({kEvict, {node_}});
}

Result<std::vector<Member>> Roster::members() {
  const SqlRows rows = PROWL_TRY(database_.run(Sql{kMembers}));
  std::vector<Member> members;
  members.reserve(rows.size());
  for (const SqlRow& row : rows) {
    const std::uint64_t worlds = PROWL_TRY(parse_unsigned(row[2]));
    const std::uint64_t load = PROWL_TRY(parse_unsigned(row[3]));
    members.push_back({row[0], row[1], worlds, load, row[4] == "true"});
  }
  return members;
}

Result<std::vector<std::string>> Roster::orphans() {
  return database_.column({"SELECT id FROM prowl_worlds WHERE owner IS NULL ORDER BY id"});
}

Status Roster::transfer(std::span<const Transfer> transfers) {
  std::vector<Sql> statements;
  statements.reserve(transfers.size());
  for (const Transfer& one : transfers)
    statements.push_back({kTransfer, {one.world, one.to, one.handed_epoch, node_}});
  PROWL_TRY(database_.run(statements));
  return {};
}

Result<std::vector<std::optional<std::string>>> Roster::owners_of(
    std::span<const std::string> worlds) {
  std::vector<Sql> statements;
  statements.reserve(worlds.size());
  for (const std::string& world : worlds)
    statements.push_back({"SELECT owner FROM prowl_worlds WHERE id = $1", {world}});
  const std::vector<SqlRows> results = PROWL_TRY(database_.run(statements));
  std::vector<std::optional<std::string>> owners(worlds.size());
  for (std::size_t i = 0; i < owners.size(); ++i) {
    if (!results[i].empty()) owners[i] = results[i][0][0];
  }
  return owners;
}

Result<std::vector<std::string>> Roster::worlds_after(std::string_view id) {
  return database_.column({"SELECT id FROM prowl_worlds WHERE id > $1 ORDER BY id", {id}});
}

}  // namespace prowl
