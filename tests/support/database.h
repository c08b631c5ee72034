#pragma once

#include <optional>
#include <string>

#include "support/program.h"

namespace prowl {

/// A port of loopback that nothing has now, from outside the range that the system hands out.
int free_port();

/// A real PostgreSQL on loopback, in a scratch folder. It ends with this object, or this thread.
class Database {
 public:
  Database();
  /// A streaming standby of the one at `primary`, as HOST:PORT.
  explicit Database(const std::string& primary);
  ~Database();

  std::string address() const { return "127.0.0.1:" + port_; }

  /// Makes an empty database, and gives its URL.
  std::string add();
  void start();
  /// Ends every session, as for maintenance; or, if `crashes`, at once and with no checkpoint.
  void stop(bool crashes = false);
  /// Makes a standby the primary.
  void promote();
  /// Starts a primary that has stopped as a standby.
  void start_as_standby();

 private:
  Tool tool(const std::string& name, const Words& arguments) const;

  ScratchFolder folder_;
  std::string port_ = std::to_string(free_port());
  int count_ = 0;
  std::optional<Program> server_;
};

}  // namespace prowl
