#include "cli/connection/credentials.h"

#include <cstdlib>

#include "app/access_settings.h"
#include "base/duration.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/terminal/output.h"
#include "grid/distance.h"
#include "rpc/access/player_token.h"
#include "scenario/files.h"

namespace prowl::cli {
namespace {

/// The one line of a file that holds a key, a token or a secret.
Result<std::string> read_secret(const std::string& path) {
  const File file = PROWL_TRY(load_private_file(path));
  Lines lines(file.content);
  const auto line = lines.next_filled();
  if (line && !lines.next_filled()) return std::string(trim(*line));
  return invalid("{} should hold one line and nothing else", quote(path));
}

// Not left to CLI11, where a variable of any other subcommand would overwrite this one's flag.
Result<AccessFlags> with_environment(AccessFlags flags) {
  const auto fill = [](Text& flag, const char* name) {
    const char* value = std::getenv(name);
    if (!flag && value != nullptr && *value != '\0') flag = value;
  };
  fill(flags.key_file, "PROWL_KEY_FILE");
  fill(flags.ca, "PROWL_CA");
  fill(flags.server_name, "PROWL_SERVER_NAME");
  fill(flags.client_cert, "PROWL_CLIENT_CERT");
  fill(flags.client_key, "PROWL_CLIENT_KEY");
  Text tls;
  fill(tls, "PROWL_TLS");
  if (tls && !flags.tls) flags.tls = PROWL_TRY(parse_boolean(*tls).at("PROWL_TLS"));
  return flags;
}

Result<ClientTls> load_tls(const AccessFlags& flags) {
  ClientTls tls{.server_name = flags.server_name.value_or("")};
  if (flags.ca) {
    const File ca = PROWL_TRY(load_file(*flags.ca).at("--ca"));
    PROWL_TRY(check_certificates(ca).at("--ca"));
    tls.ca = ca.content;
  }
  if (flags.client_cert.has_value() != flags.client_key.has_value()) {
    return invalid("give both --client-cert and --client-key, or neither");
  }
  if (flags.client_cert) {
    const File certificate = PROWL_TRY(load_file(*flags.client_cert).at("--client-cert"));
    const File key = PROWL_TRY(load_private_file(*flags.client_key).at("--client-key"));
    PROWL_TRY(check_identity(certificate, key));
    tls.certificate = certificate.content;
    tls.private_key = key.content;
  }
  return tls;
}

Result<std::string> signing_secret(const Options& options) {
  if (options.access.secret_file) {
    std::string secret = PROWL_TRY(read_secret(*options.access.secret_file).at("--secret-file"));
    PROWL_TRY(check_secret(secret).at("--secret-file"));
    return secret;
  }
  const Keyring keyring =
      PROWL_TRY(load_keyring(options.access.keys_file.value_or(""), std::getenv));
  for (const TokenSecret& known : keyring.secrets()) {
    if (matches_any(known.worlds, options.world)) return known.secret;
  }
  return invalid(
      "no token secret is for the world {}; give --secret-file or --keys-file, or set "
      "PROWL_TOKEN_SECRET",
      quote(options.world));
}

}  // namespace

Result<Credentials> load_client_credentials(const Options& options) {
  const AccessFlags flags = PROWL_TRY(with_environment(options.access));
  Credentials credentials;
  if (flags.key_file) {
    credentials.key = PROWL_TRY(read_secret(*flags.key_file).at("--key-file"));
  } else if (const char* key = std::getenv("PROWL_KEY")) {
    credentials.key = trim(key);
  }
  if (flags.tls || flags.ca || flags.client_cert || flags.client_key || flags.server_name) {
    credentials.tls = PROWL_TRY(load_tls(flags));
  }
  return credentials;
}

Status run_key(const Options& /*options*/) {
  show(PROWL_TRY(generate_secret()) + "\n");
  return {};
}

Status run_token(const Options& options) {
  const AccessFlags& flags = options.access;
  PROWL_TRY(check_name(options.world).at("WORLD"));
  const std::uint64_t entity = PROWL_TRY(parse_unsigned(flags.entity).at("ENTITY"));
  PlayerSight sight{EntityId{entity}, kDefaultPlayerRadius, flags.sees_all};
  if (flags.radius) {
    sight.radius = PROWL_TRY(parse_integer(*flags.radius, 0, kMaxStepsApart).at("--radius"));
  }
  const std::chrono::duration<double> lifetime(
      PROWL_TRY(parse_seconds(flags.lifetime).at("--lifetime")));
  const std::string secret = PROWL_TRY(signing_secret(options));
  const std::string id = PROWL_TRY(generate_secret()).substr(0, 16);
  show(mint_token(options.world, sight, WallTime::clock::now(),
                  std::chrono::ceil<std::chrono::seconds>(lifetime), secret, id) +
       "\n");
  return {};
}

}  // namespace prowl::cli
