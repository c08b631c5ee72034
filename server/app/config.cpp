#include "app/config.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

#include <boost/asio/ip/address.hpp>

#include "app/access_settings.h"
#include "app/sizes.h"
#include "base/document.h"
#include "base/duration.h"
#include "base/text.h"
#include "grid/spec.h"
#include "store/postgres/connection.h"
#include "web/sites.h"

namespace prowl {
namespace {

constexpr std::size_t kMaxConfigBytes = 65'536;
constexpr std::array<std::string_view, 5> kLogLevels = {"debug", "info", "warn", "error", "off"};

std::string_view host_of(std::string_view address) { return address.substr(0, address.rfind(':')); }

Result<std::string> parse_address(std::string_view text) {
  text = trim(text);
  const std::string_view host = host_of(text);
  const bool is_ambiguous = host.find(':') != std::string_view::npos && !host.starts_with('[');
  if (host.empty() || host == text || is_ambiguous) {
    return invalid("{} is not HOST:PORT, as in 127.0.0.1:50051 or [::1]:50051", quote(text));
  }
  const auto port = PROWL_TRY(parse_integer(text.substr(host.size() + 1), 0, 65'535).at("port"));
  // gRPC would take whichever of the name's addresses is free, and so start beside another server.
  return fmt::format("{}:{}", lower_case(host) == "localhost" ? "127.0.0.1" : host, port);
}

bool is_loopback(std::string_view address) {
  std::string host(host_of(address));
  std::erase_if(host, [](char c) { return c == '[' || c == ']'; });
  boost::system::error_code error;
  const auto parsed = boost::asio::ip::make_address(host, error);
  return !error && parsed.is_loopback();
}

template <class T, class Value>
Status assign(T& field, Result<Value> value) {
  field = static_cast<T>(PROWL_TRY(std::move(value)));
  return {};
}

template <std::size_t RuntimeOptions::* Field, std::int64_t Most = INT32_MAX>
Status set_limit(Config& config, std::string_view text) {
  return assign(config.runtime.*Field, parse_integer(text, 1, Most));
}

constexpr std::int64_t kMaxWork = 1'000'000'000'000'000;

constexpr std::array kSettings = {
    Setting{"listen", "ADDR", "Where to serve gRPC; port 0 takes any (127.0.0.1:50051)",
            [](Config& config, std::string_view text) {
              return assign(config.listen, parse_address(text));
            }},
    Setting{
        "http", "ADDR",
        "Where to serve the gateway and the viewer, or off (auto: 127.0.0.1:8080 if it is free)",
        [](Config& config, std::string_view text) -> Status {
          config.http.reset();
          if (text != "auto") config.http = text == "off" ? "" : PROWL_TRY(parse_address(text));
          return {};
        }},
    Setting{"allowed_origins", "LIST", "The sites whose pages may use the gateway (none)",
            [](Config& config, std::string_view text) {
              return assign(config.gateway.allowed_origins, parse_origins(text));
            },
            true},
    Setting{"allowed_hosts", "LIST",
            "The gateway's names, beside localhost and IP addresses (none)",
            [](Config& config, std::string_view text) {
              return assign(config.gateway.allowed_hosts, parse_hosts(text));
            },
            true},
    Setting{"max_http_connections", "N", "The most connections to the gateway (10000)",
            [](Config& config, std::string_view text) {
              return assign(config.gateway.max_connections, parse_integer(text, 1, INT32_MAX));
            }},
    Setting{"insecure", "", "Allow an address other than loopback, with no authentication",
            [](Config& config, std::string_view text) {
              return assign(config.insecure, parse_boolean(text));
            }},
    Setting{"data", "DIR", "The folder to keep worlds in, or off for memory alone (./prowl-data)",
            [](Config& config, std::string_view text) -> Status {
              if (text.empty())
                return invalid(
                    "name a folder, give off for memory alone, or leave the setting out");
              config.data = text == "off" ? "" : text;
              return {};
            }},
    Setting{"fsync", "BOOL", "Wait for the disk, so that changes survive a power cut too (true)",
            [](Config& config, std::string_view text) {
              return assign(config.fsync, parse_boolean(text));
            }},
    Setting{"store", "URL", "Be a node of the cluster in this database, as postgresql://... (none)",
            [](Config& config, std::string_view text) -> Status {
              config.node.store = trim(text);
              return Postgres::check_url(config.node.store);
            }},
    Setting{"peer_listen", "ADDR",
            "Where to serve other nodes (auto: any port, on the address that reaches the store)",
            [](Config& config, std::string_view text) {
              return assign(config.node.peer_listen,
                            text == "auto" ? std::string() : parse_address(text));
            }},
    Setting{"peer_address", "ADDR", "Where they reach this node (auto: peer_listen)",
            [](Config& config, std::string_view text) {
              return assign(config.node.peer_address,
                            text == "auto" ? std::string() : parse_address(text));
            }},
    Setting{"lease", "TIME", "How long a silent node keeps its worlds (3s)",
            [](Config& config, std::string_view text) -> Status {
              const std::chrono::duration<double> time(PROWL_TRY(parse_seconds(text)));
              if (time.count() < 1 || time.count() > 300)
                return invalid("{} is not from 1s to 5min", quote(text));
              config.node.lease = std::chrono::round<std::chrono::milliseconds>(time);
              return {};
            }},
    Setting{"snapshot_interval", "N", "How many entries of a world's log bring a snapshot (1000)",
            set_limit<&RuntimeOptions::snapshot_interval>},
    Setting{"workers", "N", "Threads in each pool (0: one per core)",
            [](Config& config, std::string_view text) {
              return assign(config.runtime.workers, parse_integer(text, 0, kMaxWorkers));
            }},
    Setting{"log_level", "LEVEL", "debug, info, warn, error or off (info)",
            [](Config& config, std::string_view text) -> Status {
              config.log_level = kLogLevels[PROWL_TRY(parse_choice(text, kLogLevels))];
              return {};
            }},
    Setting{"log_format", "FORMAT", "text or json (text)",
            [](Config& config, std::string_view text) {
              return assign(config.log_format, parse_enum<LogFormat>(text, kLogFormatNames));
            }},
    Setting{"metrics", "ADDR", "Where to serve Prometheus metrics over HTTP (off)",
            [](Config& config, std::string_view text) {
              return assign(config.metrics, text == "off" ? std::string() : parse_address(text));
            }},
    Setting{"public_metrics", "", "Allow metrics on an address other than loopback",
            [](Config& config, std::string_view text) {
              return assign(config.public_metrics, parse_boolean(text));
            }},
    Setting{"query_niceness", "N", "How far query threads yield to ticks, from 0 to 19 (10)",
            [](Config& config, std::string_view text) {
              return assign(config.runtime.query_niceness, parse_integer(text, 0, 19));
            }},
    Setting{"shutdown_grace", "TIME", "How long calls get to finish after SIGTERM (5s)",
            [](Config& config, std::string_view text) {
              return assign(config.shutdown_grace, parse_seconds(text));
            }},
    Setting{"health_timeout", "TIME", "How long threads may not answer before health fails (10s)",
            [](Config& config, std::string_view text) -> Status {
              const std::chrono::duration<double> time(PROWL_TRY(parse_seconds(text)));
              if (time.count() < 0.1) return invalid("{} is under the least, 100ms", quote(text));
              config.health_timeout = time;
              return {};
            }},
    Setting{"history_ticks", "N", "How far back a subscriber can resume (256)",
            [](Config& config, std::string_view text) {
              return assign(config.runtime.history_ticks, parse_integer(text, 32, 1'000'000));
            }},
    Setting{"rewind", "TIME", "How much of each world's past can be looked into, or off (60s)",
            [](Config& config, std::string_view text) {
              return assign(config.runtime.rewind,
                            text == "off" ? Result(0.0) : parse_seconds(text));
            }},
    Setting{"max_rewind_memory", "SIZE",
            "The most memory for one world's past (auto: max_memory/4)",
            [](Config& config, std::string_view text) {
              return assign(config.runtime.max_rewind_memory,
                            parse_size(text, kMiB, 65'536 * kGiB, "auto"));
            }},
    Setting{"max_worlds", "N", "The most worlds (10000)", set_limit<&RuntimeOptions::max_worlds>},
    Setting{"max_entities", "N", "The most entities in one world (1000000)",
            set_limit<&RuntimeOptions::max_entities>},
    Setting{"max_cells", "N", "The most cells in one world (16777216)",
            set_limit<&RuntimeOptions::max_cells, kMaxCells>},
    Setting{"max_batch_inputs", "N", "The most inputs in one call (100000)",
            set_limit<&RuntimeOptions::max_batch_inputs, kMaxInputs>},
    Setting{"max_batch_queries", "N", "The most queries in one call (10000)",
            set_limit<&RuntimeOptions::max_batch_queries, kMaxQueries>},
    Setting{"max_query_work", "N", "The most steps of search for one query (100000000)",
            set_limit<&RuntimeOptions::max_query_work, kMaxWork>},
    Setting{"max_player_query_work", "N", "The same for a player's query (2000000)",
            set_limit<&RuntimeOptions::max_player_query_work, kMaxWork>},
    Setting{"max_batch_work", "N", "The most steps of search for one batch (1000000000)",
            set_limit<&RuntimeOptions::max_batch_work, kMaxWork>},
    Setting{"max_queued_queries", "N", "The most calls that query threads have in hand (10000)",
            set_limit<&RuntimeOptions::max_queued_queries>},
    Setting{"max_queued_commands", "N", "The most calls that one world has in hand (10000)",
            set_limit<&RuntimeOptions::max_queued_commands>},
    Setting{"max_memory", "SIZE", "The most memory, as in 4GiB (auto: the cgroup's or machine's)",
            [](Config& config, std::string_view text) {
              return assign(config.runtime.max_memory,
                            parse_size(text, 64 * kMiB, 65'536 * kGiB, "auto"));
            }},
    Setting{"max_index_memory", "SIZE", "The most memory for one map's path index, or off (140MiB)",
            [](Config& config, std::string_view text) {
              return assign(config.runtime.max_index_memory,
                            parse_size(text, kMiB, 64 * kGiB, "off"));
            }},
    Setting{"max_index_time", "TIME", "The most CPU time for building it (60s)",
            [](Config& config, std::string_view text) {
              return assign(config.runtime.max_index_time, parse_seconds(text));
            }},
    Setting{"max_request_size", "SIZE", "The largest request (auto: max_memory/32, up to 288MiB)",
            [](Config& config, std::string_view text) {
              return assign(config.runtime.max_request_size, parse_size(text, kMiB, kGiB, "auto"));
            }},
};

Status check_exposure(const Config& config, std::string_view address) {
  if (address.empty() || config.insecure || config.has_credentials() || is_loopback(address))
    return {};
  return invalid(
      "{} is not loopback, and anyone who can reach it could change every world; give it keys "
      "(keys_file or PROWL_ADMIN_KEY), or if the network is private, pass --insecure or set "
      "PROWL_INSECURE=true",
      printable(address));
}

Status read_file(const File& file, Config& config) {
  const Node root = PROWL_TRY(Node::parse(file, kMaxConfigBytes));
  std::vector<std::string_view> keys = {"version"};
  for (const Setting& setting : settings()) keys.push_back(setting.key);
  PROWL_TRY(root.allow_keys(keys));
  for (const Setting& setting : settings()) {
    const Node* node = root.find(setting.key);
    if (node == nullptr) continue;
    if (!setting.is_list || node->is_scalar()) {
      PROWL_TRY(node->read([&](std::string_view text) { return setting.set(config, text); }));
      continue;
    }
    std::string list;
    for (const Node& item : PROWL_TRY(node->items())) list += PROWL_TRY(item.text()) + ',';
    PROWL_TRY(setting.set(config, list).at(node->place()));
  }
  return {};
}

}  // namespace

std::string Setting::flag() const {
  std::string name = fmt::format("--{}", key);
  std::ranges::replace(name, '_', '-');
  return name;
}

std::string Setting::variable() const {
  std::string name = fmt::format("PROWL_{}", key);
  for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
  return name;
}

std::span<const Setting> settings() {
  static const std::vector<Setting> all = [] {
    std::vector<Setting> joined(kSettings.begin(), kSettings.end());
    joined.insert(joined.end(), access_settings().begin(), access_settings().end());
    return joined;
  }();
  return all;
}

Result<Config> load_config(const ConfigSources& sources) {
  Config config;
  if (sources.file) PROWL_TRY(read_file(*sources.file, config));
  for (const Setting& setting : settings()) {
    const auto flag = sources.flags.find(std::string(setting.key));
    const char* variable = sources.environment(setting.variable().c_str());
    // To pass over an empty path would leave the server open, or its worlds unsaved.
    const bool is_path =
        setting.value_name == "FILE" || setting.value_name == "DIR" || setting.value_name == "URL";
    if (flag != sources.flags.end()) {
      PROWL_TRY(setting.set(config, flag->second).at(setting.flag()));
    } else if (variable != nullptr && (is_path || *variable != '\0')) {
      PROWL_TRY(setting.set(config, variable).at(setting.variable()));
    }
  }
  if (!config.node.store.empty()) config.data.clear();
  PROWL_TRY(load_credentials(sources.environment, config));
  PROWL_TRY(check_exposure(config, config.listen).at("listen"));
  PROWL_TRY(check_exposure(config, config.http.value_or("")).at("http"));
  if (!config.metrics.empty() && !config.public_metrics && !is_loopback(config.metrics)) {
    return invalid(
        "metrics: {} is not loopback, and metrics need no key; to let the network read them, pass "
        "--public-metrics or set PROWL_PUBLIC_METRICS=true",
        printable(config.metrics));
  }
  return config;
}

}  // namespace prowl
