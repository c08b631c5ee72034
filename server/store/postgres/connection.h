#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/result.h"

struct pg_conn;
struct pg_result;

namespace prowl {

/// A statement and its parameters. Every column that it gives must be `text` or `bytea`.
struct Sql {
  const char* text;  ///< A literal, since it is prepared once and known by its address.
  std::vector<std::variant<std::string_view, std::uint64_t>> values;
};

using SqlRow = std::vector<std::string>;
using SqlRows = std::vector<SqlRow>;

/// A connection to PostgreSQL, which is made again after any failure. Not thread-safe.
///
/// It fails with `resource_exhausted` when the database is full, `data_loss` when that is damaged,
/// and otherwise `unavailable`. No error repeats the URL, which may hold a password.
class Postgres {
 public:
  using Check = std::function<Status(std::span<const SqlRows> results)>;

  static Status check_url(const std::string& url);

  /// Connects on first use, as the application `name`. A call fails once the database has been
  /// silent for `patience`.
  Postgres(std::string url, std::string name, std::chrono::milliseconds patience);

  /// Runs them as one transaction, in one round path corridor, and gives the rows of each.
  Result<std::vector<SqlRows>> run(std::span<const Sql> statements);
  Result<SqlRows> run(const Sql& statement);
  /// The first value of each row.
  Result<std::vector<std::string>> column(const Sql& statement);
  /// As `run`, but commits only if `check` passes.
  Status run_if(std::vector<Sql> statements, const Check& check);

  /// This machine's IP address on the connection, which must have been used.
  std::string own_host() const;

 private:
  using Reply = std::unique_ptr<pg_result, void (*)(pg_result*)>;
  using Time = std::chrono::steady_clock::time_point;

  Status connect();
  Result<std::vector<SqlRows>> exchange(std::span<const Sql> statements);
  bool send(const Sql& statement);
  Result<Reply> receive();
  Error disconnect(const pg_result* reply = nullptr);

  std::string url_;
  std::string name_;
  std::chrono::milliseconds patience_;
  std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
  std::map<const char*, std::string> prepared_;
  Error refusal_;  // of the latest attempt to connect, which stands until `retry_at_`
  Time retry_at_;
};

}  // namespace prowl
