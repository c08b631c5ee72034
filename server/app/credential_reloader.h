#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/config.h"
#include "rpc/server.h"
#include "runtime/threads/repeater.h"
#include "web/gateway.h"

namespace prowl {

/// While it lives, a server follows changes to its keys file and its TLS files. Files that cannot
/// be used change nothing, and the log says why.
class CredentialReloader {
 public:
  /// The server and the gateway, which may be null, must outlive it.
  CredentialReloader(const CredentialFiles& paths, Server& server, Gateway* gateway);

 private:
  /// Files that are loaded together.
  struct Group {
    std::string name;
    std::vector<std::string> paths;
    std::function<Status()> load;
    std::vector<std::string> loaded;  ///< The contents that are in use.
    std::vector<std::string> seen;    ///< Those of the latest look.
    std::string complaint;            ///< The latest that was logged.
  };

  void watch(Group group);
  static void look_at(Group& group);

  std::vector<Group> groups_;
  std::optional<Repeater> thread_;
};

}  // namespace prowl
