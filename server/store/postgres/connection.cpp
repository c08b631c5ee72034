#include "store/postgres/connection.h"

#include <array>

#include <fmt/format.h>
#include <libpq-fe.h>
#include <netdb.h>
#include <poll.h>

#include "base/text.h"

namespace prowl {
namespace {

constexpr int kBinary = 1;
constexpr std::chrono::milliseconds kReconnectPause{100};

// A session that this end has given up on must not keep its locks, or go on waiting for one. A
// commit waits for the disk and any synchronous standby; only `remote_apply` waits for more.
constexpr const char* kSetUpSession = R"(
  SELECT set_config('idle_in_transaction_session_timeout', $1, false),
         set_config('lock_timeout', $1, false),
         set_config('default_transaction_isolation', 'read committed', false),
         set_config('synchronous_commit', CASE current_setting('synchronous_commit')
                      WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, false))";

/// As the server last reported. A primary that is about to hand over may be made so in mid-session.
bool has_turned_read_only(const PGconn* connection) {
  const char* const value = PQparameterStatus(connection, "default_transaction_read_only");
  return value != nullptr && std::string_view(value) == "on";
}

SqlRows rows_of(const PGresult* reply) {
  SqlRows rows(PQntuples(reply));
  for (int row = 0; row < PQntuples(reply); ++row) {
    for (int column = 0; column < PQnfields(reply); ++column) {
      rows[row].emplace_back(PQgetvalue(reply, row, column), PQgetlength(reply, row, column));
    }
  }
  return rows;
}

}  // namespace

Status Postgres::check_url(const std::string& url) {
  PQconninfoOption* const parsed = PQconninfoParse(url.c_str(), nullptr);
  const bool is_url =
      parsed != nullptr && (url.starts_with("postgresql://") || url.starts_with("postgres://"));
  PQconninfoFree(parsed);
  if (is_url) return {};
  return invalid(
      "expected postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with any special character "
      "percent-encoded");
}

Postgres::Postgres(std::string url, std::string name, std::chrono::milliseconds patience)
    : url_(std::move(url)),
      name_(std::move(name)),
      patience_(patience),
      connection_(nullptr, PQfinish) {}

Result<std::vector<SqlRows>> Postgres::run(std::span<const Sql> statements) {
  PROWL_TRY(connect());
  return exchange(statements);
}

Result<SqlRows> Postgres::run(const Sql& statement) {
  return std::move(PROWL_TRY(run({&statement, 1}))[0]);
}

Result<std::vector<std::string>> Postgres::column(const Sql& statement) {
  SqlRows rows = PROWL_TRY(run(statement));
  std::vector<std::string> values;
  values.reserve(rows.size());
  for (SqlRow& row : rows) values.push_back(std::move(row[0]));
  return values;
}

Status Postgres::run_if(std::vector<Sql> statements, const Check& check) {
  statements.insert(statements.begin(), {"BEGIN"});
  const std::vector<SqlRows> results = PROWL_TRY(run(statements));
  Status verdict = check(std::span(results).subspan(1));
  const Sql end{verdict ? "COMMIT" : "ROLLBACK"};
  PROWL_TRY(exchange({&end, 1}));
  return verdict;
}

std::string Postgres::own_host() const {
  sockaddr_storage storage{};
  auto* const address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  std::array<char, NI_MAXHOST> host{};
  const bool has_ip =
      getsockname(PQsocket(connection_.get()), address, &size) == 0 &&
      storage.ss_family != AF_UNIX &&
      getnameinfo(address, size, host.data(), host.size(), nullptr, 0, NI_NUMERICHOST) == 0;
  if (!has_ip) return "127.0.0.1";
  return storage.ss_family == AF_INET6 ? fmt::format("[{}]", host.data()) : host.data();
}

Status Postgres::connect() {
  // An idle connection has nothing to read, unless the server has ended it.
  pollfd idle{PQsocket(connection_.get()), POLLIN};
  if (connection_ != nullptr && poll(&idle, 1, 0) == 0 &&
      !has_turned_read_only(connection_.get())) {
    return {};
  }
  if (Time::clock::now() < retry_at_) return refusal_;

  // The URL overrides what comes before it. Of its hosts, libpq takes the first that can be
  // written.
  const std::array<const char*, 6> keys = {"connect_timeout", "target_session_attrs", "dbname",
                                           "application_name", "client_encoding"};
  const std::array<const char*, 6> values = {"3", "read-write", url_.c_str(), name_.c_str(),
                                             "UTF8"};
  prepared_.clear();
  connection_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
  PGconn* const connection = connection_.get();
  if (PQstatus(connection) == CONNECTION_OK && PQsetnonblocking(connection, 1) == 0 &&
      PQenterPipelineMode(connection) == 1) {
    PQsetNoticeProcessor(connection, [](void*, const char*) {}, nullptr);
    const Sql set_up{kSetUpSession, {static_cast<std::uint64_t>(patience_.count())}};
    PROWL_TRY(exchange({&set_up, 1}));
    return {};
  }
  refusal_ = disconnect();
  retry_at_ = Time::clock::now() + kReconnectPause;
  return refusal_;
}

Result<std::vector<SqlRows>> Postgres::exchange(std::span<const Sql> statements) {
  std::vector<bool> is_wanted;  // for each reply; those to preparations are not
  for (const Sql& statement : statements) {
    if (!prepared_.contains(statement.text)) is_wanted.push_back(false);
    is_wanted.push_back(true);
    if (!send(statement)) return disconnect();
  }
  if (PQpipelineSync(connection_.get()) != 1) return disconnect();

  std::vector<SqlRows> results;
  for (const bool wanted : is_wanted) {
    const Reply reply = PROWL_TRY(receive());
    const ExecStatusType status = PQresultStatus(reply.get());
    if (status != PGRES_TUPLES_OK && status != PGRES_COMMAND_OK) return disconnect(reply.get());
    if (wanted) results.push_back(rows_of(reply.get()));
    PROWL_TRY(receive());  // the null that ends a statement
  }
  const Reply end = PROWL_TRY(receive());
  if (PQresultStatus(end.get()) != PGRES_PIPELINE_SYNC) return disconnect(end.get());
  return results;
}

// In binary, both `text` and `bytea` are the bytes themselves. Numbers go as digits.
bool Postgres::send(const Sql& statement) {
  const auto [prepared, is_new] =
      prepared_.try_emplace(statement.text, std::to_string(prepared_.size()));
  const char* const name = prepared->second.c_str();
  if (is_new && PQsendPrepare(connection_.get(), name, statement.text, 0, nullptr) != 1)
    return false;

  const std::size_t count = statement.values.size();
  std::vector<std::string> digits(count);
  std::vector<const char*> values(count, "");
  std::vector<int> sizes(count);
  std::vector<int> formats(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (const auto* bytes = std::get_if<std::string_view>(&statement.values[i])) {
      if (!bytes->empty()) values[i] = &bytes->front();
      sizes[i] = static_cast<int>(bytes->size());
      formats[i] = kBinary;
    } else {
      digits[i] = std::to_string(std::get<std::uint64_t>(statement.values[i]));
      values[i] = digits[i].c_str();
    }
  }
  return PQsendQueryPrepared(connection_.get(), name, static_cast<int>(count), values.data(),
                             sizes.data(), formats.data(), kBinary) == 1;
}

Result<Postgres::Reply> Postgres::receive() {
  PGconn* const connection = connection_.get();
  while (PQisBusy(connection) == 1) {
    const int unsent = PQflush(connection);
    if (PQisBusy(connection) == 0) break;  // flushing reads too
    pollfd socket{PQsocket(connection),
                  static_cast<short>(unsent == 1 ? POLLIN | POLLOUT : POLLIN)};
    if (unsent >= 0 && poll(&socket, 1, static_cast<int>(patience_.count())) == 0) {
      connection_.reset();
      return failure(Code::unavailable, "the database did not answer in {} ms", patience_.count());
    }
    if (unsent < 0 || PQconsumeInput(connection) == 0) return disconnect();
  }
  return Reply(PQgetResult(connection), PQclear);
}

// Closing rolls back what is open, and leaves no doubt about what has been prepared.
Error Postgres::disconnect(const PGresult* reply) {
  const auto field = [&](int name) {
    const char* const value = PQresultErrorField(reply, name);
    return std::string(value != nullptr ? value : "");
  };
  std::string cause = field(PG_DIAG_MESSAGE_PRIMARY);
  if (cause.empty()) cause = PQerrorMessage(connection_.get());
  cause = fmt::to_string(fmt::join(split(cause, " \t\r\n"), " "));
  const std::string state = field(PG_DIAG_SQLSTATE);
  connection_.reset();
  if (state == "53100") return failure(Code::resource_exhausted, "the database's disk is full");
  if (state == "XX001" || state == "XX002")
    return failure(Code::data_loss, "the database is damaged ({})", cause);
  return failure(Code::unavailable, "the database failed ({})", cause);
}

}  // namespace prowl
