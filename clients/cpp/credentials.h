#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/result.h"

namespace prowl {

struct ClientTls {
  std::string ca;  ///< PEM. If empty, the system's authorities are trusted.
  /// PEM, for a server that asks for a client certificate.
  std::string certificate;
  std::string private_key;
  std::string server_name;  ///< What the server's certificate must name, if not the address's host.
};

struct Credentials {
  std::string key;  ///< A key or a player's token, if the server needs one.
  std::optional<ClientTls> tls;
  /// Gives a key when there is none, and a new one whenever the server has refused the last, as it
  /// does an expired token. It runs on the calling thread, one at a time, and its error is the
  /// call's.
  std::function<Result<std::string>()> renew_key;
};

}  // namespace prowl
