#pragma once

#include <optional>
#include <string>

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
};

}  // namespace prowl
