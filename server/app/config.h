#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/file.h"
#include "base/result.h"
#include "runtime/options.h"

namespace prowl {

struct Config {
  std::string listen = "127.0.0.1:50051";
  bool insecure = false;
  std::string log_level = "info";
  double shutdown_grace = 5;  ///< Seconds.
  RuntimeOptions runtime;
};

/// One setting. Its key `log_level` in a file is `PROWL_LOG_LEVEL` in the environment and
/// `--log-level` as a flag.
struct Setting {
  std::string_view key;
  std::string_view value_name;  ///< Empty for a switch.
  std::string_view help;
  Status (*set)(Config& config, std::string_view text);

  std::string flag() const;
  std::string variable() const;
};

std::span<const Setting> settings();

struct ConfigSources {
  std::optional<File> file;
  std::function<const char*(const char* name)> environment;
  std::map<std::string, std::string> flags;  ///< By key.
};

/// A flag beats the environment, which beats the file. An error names where the value came from.
Result<Config> load_config(const ConfigSources& sources);

}  // namespace prowl
