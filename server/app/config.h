#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "app/log.h"
#include "base/file.h"
#include "base/result.h"
#include "cluster/options.h"
#include "rpc/access/options.h"
#include "runtime/options.h"
#include "web/options.h"

namespace prowl {

inline constexpr std::string_view kDefaultHttp = "127.0.0.1:8080";

/// Paths, which are empty if they are not given.
struct CredentialFiles {
  std::string tls_cert;
  std::string tls_key;
  std::string tls_client_ca;
  std::string keys_file;
};

struct Config {
  std::string listen = "127.0.0.1:50051";
  /// An address, or empty for none. By default it is `kDefaultHttp`, if that is free.
  std::optional<std::string> http;
  bool insecure = false;
  std::string log_level = "info";
  LogFormat log_format = LogFormat::text;
  std::string metrics;  ///< An address, or empty for none.
  bool public_metrics = false;
  std::string data = "prowl-data";  ///< A folder, or empty for none.
  bool fsync = true;
  NodeOptions node;           ///< It is one if it has a store.
  double shutdown_grace = 5;  ///< Seconds.
  std::chrono::duration<double> health_timeout{10};
  RuntimeOptions runtime{.query_niceness = 10};
  CredentialFiles credential_files;
  ServerOptions server;
  GatewayOptions gateway;  ///< But for what follows from the other settings.

  /// Whether a caller needs a key, a token or a client certificate.
  bool has_credentials() const {
    return !server.keyring.empty() || (server.tls && server.tls->client_ca);
  }
};

/// One setting. Its key `log_level` in a file is `PROWL_LOG_LEVEL` in the environment and
/// `--log-level` as a flag.
struct Setting {
  std::string_view key;
  std::string_view value_name;  ///< Empty for a switch.
  std::string_view help;
  Status (*set)(Config& config, std::string_view text);
  bool is_list = false;  ///< Its items are separated by commas, or in a file may be a list.

  std::string flag() const;
  std::string variable() const;
};

std::span<const Setting> settings();

using Environment = std::function<const char*(const char* name)>;

struct ConfigSources {
  std::optional<File> file;
  Environment environment;
  std::map<std::string, std::string> flags;  ///< By key.
};

/// A flag beats the environment, which beats the file. An error names where the value came from.
Result<Config> load_config(const ConfigSources& sources);

}  // namespace prowl
