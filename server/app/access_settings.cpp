#include "app/access_settings.h"

#include <array>
#include <filesystem>

#include "app/sizes.h"
#include "base/duration.h"
#include "base/text.h"
#include "scenario/files.h"

namespace prowl {
namespace {

template <std::string CredentialFiles::* Field>
Status set_path(Config& config, std::string_view text) {
  if (trim(text).empty()) return invalid("name a file, or leave the setting out");
  config.credential_files.*Field = trim(text);
  return {};
}

template <std::size_t CallerLimits::* Field>
Status set_count(Config& config, std::string_view text) {
  config.server.limits.*Field = PROWL_TRY(parse_integer(text, 1, INT32_MAX));
  return {};
}

template <RequestRate CallerLimits::* Field>
Status set_rate(Config& config, std::string_view text) {
  constexpr std::array<std::string_view, 3> kUnits = {"s", "min", "h"};
  constexpr std::array kSeconds = {1, 60, 3'600};
  const std::size_t slash = text.find('/');
  RequestRate rate{PROWL_TRY(parse_integer(text.substr(0, slash), 1, INT32_MAX))};
  if (slash != std::string_view::npos) {
    const std::size_t unit = PROWL_TRY(parse_choice(trim(text.substr(slash + 1)), kUnits));
    rate.period = std::chrono::seconds(kSeconds[unit]);
  }
  config.server.limits.*Field = rate;
  return {};
}

Status set_time(std::chrono::duration<double>& field, std::string_view text, double least) {
  const double seconds = PROWL_TRY(parse_seconds(text));
  if (seconds < least) return invalid("{} is under the least, {:g}ms", quote(text), least * 1'000);
  field = std::chrono::duration<double>(seconds);
  return {};
}

constexpr std::array kAccessSettings = {
    Setting{"tls_cert", "FILE", "Serve TLS with this certificate chain, in PEM",
            set_path<&CredentialFiles::tls_cert>},
    Setting{"tls_key", "FILE", "Its private key, in PEM", set_path<&CredentialFiles::tls_key>},
    Setting{"tls_client_ca", "FILE", "Require client certificates signed by this CA",
            set_path<&CredentialFiles::tls_client_ca>},
    Setting{"keys_file", "FILE", "The keys and token secrets that callers need",
            set_path<&CredentialFiles::keys_file>},
    Setting{"keepalive_time", "TIME", "How long a connection is silent before it is pinged (30s)",
            [](Config& config, std::string_view text) {
              return set_time(config.server.keepalive_time, text, 0.1);
            }},
    Setting{"keepalive_timeout", "TIME", "How long it then has to answer (20s)",
            [](Config& config, std::string_view text) {
              return set_time(config.server.keepalive_timeout, text, 0.1);
            }},
    Setting{"max_network_memory", "SIZE", "The memory for gRPC's buffers (1GiB)",
            [](Config& config, std::string_view text) -> Status {
              config.server.max_network_memory =
                  PROWL_TRY(parse_size(text, 16 * kMiB, 1'024 * kGiB));
              return {};
            }},
    Setting{"max_request_rate", "RATE", "The most requests with one key (200000/s)",
            set_rate<&CallerLimits::max_request_rate>},
    Setting{"max_streams", "N", "The most open streams with one key (20000)",
            set_count<&CallerLimits::max_streams>},
    Setting{"max_players", "N", "The most players with live tokens (100000)",
            set_count<&CallerLimits::max_players>},
    Setting{"max_player_request_rate", "RATE", "The most requests of one player (200/s)",
            set_rate<&CallerLimits::max_player_request_rate>},
    Setting{"max_player_streams", "N", "The most open streams of one player (8)",
            set_count<&CallerLimits::max_player_streams>},
    Setting{"max_player_calls", "N", "The most unanswered calls of one player (16)",
            set_count<&CallerLimits::max_player_calls>},
    Setting{"max_player_batch", "N", "The most items in a player's batch (64)",
            set_count<&CallerLimits::max_player_batch>},
    Setting{"max_player_request_size", "SIZE", "The largest request of a player (16KiB)",
            [](Config& config, std::string_view text) -> Status {
              config.server.limits.max_player_request_size = PROWL_TRY(parse_size(text, 1, kGiB));
              return {};
            }},
    Setting{"max_player_time", "TIME", "The CPU time that one player gets in a second (100ms)",
            [](Config& config, std::string_view text) {
              return set_time(config.server.limits.max_player_time, text, 1e-6);
            }},
    Setting{"player_move_slack", "TIME", "How much standing still a player can make up (500ms)",
            [](Config& config, std::string_view text) {
              return set_time(config.server.limits.player_move_slack, text, 0);
            }},
    Setting{"max_token_lifetime", "TIME", "The longest life of a player's token (60min)",
            [](Config& config, std::string_view text) -> Status {
              std::chrono::duration<double> time{};
              PROWL_TRY(set_time(time, text, 1));
              config.server.limits.max_token_lifetime =
                  std::chrono::round<std::chrono::seconds>(time);
              return {};
            }},
};

/// systemd copies files that only root can read into this folder, for the service's own user.
void take_systemd_credentials(const std::filesystem::path& folder, CredentialFiles& paths) {
  const auto take = [&](const char* name, std::string& path) {
    std::error_code
        ignored;  // one that cannot be looked at must stop the server, not leave it open
    const auto type = std::filesystem::status(folder / name, ignored).type();
    if (path.empty() && type != std::filesystem::file_type::not_found) path = folder / name;
  };
  take("prowl.keys_file", paths.keys_file);
  take("prowl.tls_cert", paths.tls_cert);
  take("prowl.tls_key", paths.tls_key);
  take("prowl.tls_client_ca", paths.tls_client_ca);
}

}  // namespace

Result<std::optional<TlsFiles>> load_tls(const CredentialFiles& paths) {
  if (paths.tls_cert.empty() && paths.tls_key.empty() && paths.tls_client_ca.empty()) {
    return std::optional<TlsFiles>();
  }
  if (paths.tls_cert.empty() || paths.tls_key.empty()) {
    return invalid("TLS needs both tls_cert and tls_key");
  }
  TlsFiles files;
  files.certificate = PROWL_TRY(load_private_file(paths.tls_cert).at("tls_cert"));
  files.key = PROWL_TRY(load_private_file(paths.tls_key).at("tls_key"));
  PROWL_TRY(check_identity(files.certificate, files.key).at("tls_cert and tls_key"));
  if (!paths.tls_client_ca.empty()) {
    files.client_ca = PROWL_TRY(load_file(paths.tls_client_ca).at("tls_client_ca"));
    PROWL_TRY(check_certificates(*files.client_ca).at("tls_client_ca"));
  }
  return std::optional(std::move(files));
}

std::span<const Setting> access_settings() { return kAccessSettings; }

Result<File> load_private_file(const std::string& path) {
  Result<File> file = load_file(path);
  const bool could_be_secret =
      path.find_first_of("\n{") != std::string::npos || path.find("-----") != std::string::npos ||
      path.ends_with('=') || (check_secret(path) && path.find_first_of("/.") == std::string::npos);
  if (file || !could_be_secret) return file;
  return invalid("expected the name of a file, not what is in it");
}

// A variable that is set but empty is an error, since it would leave the server open.
Result<Keyring> load_keyring(const std::string& keys_file, const Environment& environment) {
  Keyring keyring;
  if (!keys_file.empty())
    PROWL_TRY(keyring.read(PROWL_TRY(load_private_file(keys_file).at("keys_file"))));
  if (const char* text = environment("PROWL_KEYS")) PROWL_TRY(keyring.read({"PROWL_KEYS", text}));
  constexpr const char* kAdmin = "PROWL_ADMIN_KEY";
  if (const char* key = environment(kAdmin)) {
    PROWL_TRY(keyring.add_key(trim(key), {Role::admin, kAdmin, {"*"}}).at(kAdmin));
  }
  constexpr const char* kSecret = "PROWL_TOKEN_SECRET";
  if (const char* secret = environment(kSecret)) {
    PROWL_TRY(keyring.add_secret({kSecret, std::string(trim(secret)), {"*"}}).at(kSecret));
  }
  return keyring;
}

Status load_credentials(const Environment& environment, Config& config) {
  if (const char* folder = environment("CREDENTIALS_DIRECTORY")) {
    take_systemd_credentials(folder, config.credential_files);
  }
  config.server.tls = PROWL_TRY(load_tls(config.credential_files));
  config.server.keyring = PROWL_TRY(load_keyring(config.credential_files.keys_file, environment));
  return {};
}

}  // namespace prowl
