// The server's settings and credentials. The name of the input's first file says what it is:
//
//   keys     a keys file
//   token    a player's token
//   claims   a token's header on one line and then its claims, which this signs
//   another  a config file. Each further file is named for a setting's key or for a variable, and
//            holds the value of that flag or variable
#include <algorithm>

#include <absl/strings/escaping.h>
#include <openssl/hmac.h>

#include "app/config.h"
#include "base/document.h"
#include "fuzz/bundle.h"
#include "fuzz/claims.h"
#include "fuzz/target.h"
#include "rpc/access/player_token.h"
#include "scenario/files.h"

namespace prowl {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kKey = "key-0123456789abcdef0123456789abcdef";
constexpr std::string_view kSecret = "secret-0123456789abcdef0123456789abcdef";
/// What both of those hold.
constexpr std::string_view kHidden = "0123456789abcdef";
constexpr WallTime kNow(1'000'000s);
constexpr auto kLifetime = 3'600s;

template <class T>
bool accepted_in_secret(const Result<T>& result) {
  if (result) return true;
  const std::string& message = result.error().message;
  claim(message.find(kHidden) == std::string::npos, "an error repeats no secret", message);
  return accepted(result);
}

std::string sign(const std::string& text) {
  const std::size_t split = std::min(text.find('\n'), text.size());
  const std::string body = absl::WebSafeBase64Escape(text.substr(0, split)) + '.' +
                           absl::WebSafeBase64Escape(text.substr(split));
  std::string mac(32, '\0');
  HMAC(EVP_sha256(), kSecret.data(), kSecret.size(),
       reinterpret_cast<const unsigned char*>(body.data()), body.size(),
       reinterpret_cast<unsigned char*>(mac.data()), nullptr);
  return body + '.' + absl::WebSafeBase64Escape(mac);
}

bool run_token(const std::string& token) {
  const std::array secrets = {TokenSecret{"game", std::string(kSecret), {"arena-*"}}};
  const Result<Caller> caller = verify_token(token, secrets, kNow, kLifetime);
  if (!accepted_in_secret(caller)) return false;
  claim(caller->role == Role::player && caller->sight, "a token makes a player and no more");
  claim(caller->worlds.size() == 1 && caller->worlds.front().starts_with("arena-"),
        "a token is for one world, which its secret signs for");
  claim(caller->expires >= kNow && caller->expires <= kNow + kLifetime + 60s,
        "a token ends within its lifetime");
  return true;
}

const std::string& genuine_token() {
  static const std::string token =
      mint_token("arena-1", {EntityId{7}, 9}, kNow, 60s, std::string(kSecret));
  return token;
}

/// Loading these would open whatever file the fuzzer names.
bool names_a_file(const std::vector<File>& files) {
  const Result<Node> root = Node::parse(files.front(), std::size_t{1} << 20U);
  return std::ranges::any_of(settings(), [&](const Setting& setting) {
    if (setting.value_name != "FILE") return false;
    const Node* node = root ? root->find(setting.key) : nullptr;
    return (node != nullptr && node->is_scalar() && !node->text()->empty()) ||
           std::ranges::any_of(files, [&](const File& file) {
             return file.name == setting.key || file.name == setting.variable();
           });
  });
}

bool run_config(const std::vector<File>& files) {
  if (names_a_file(files)) return false;
  ConfigSources sources{.file = files.front()};
  for (const File& flag : std::span(files).subspan(1)) sources.flags[flag.name] = flag.content;
  sources.environment = [&](const char* name) {
    const auto variable = std::ranges::find(files, name, &File::name);
    return variable == files.end() ? nullptr : variable->content.c_str();
  };
  const Result<Config> config = load_config(sources);
  if (!accepted(config)) return false;
  const int workers = config->runtime.workers;
  claim(workers >= 0 && workers <= kMaxWorkers, "the workers are within their limit");
  claim(config->shutdown_grace >= 0, "the grace is a time");
  return true;
}

bool run(std::string_view input) {
  const std::vector<File> files = unbundle(input);
  const auto& [name, content] = files.front();
  if (name == "keys") return accepted_in_secret(Keyring().read(files.front()));
  if (name == "claims") return run_token(sign(content));
  if (name != "token") return run_config(files);
  const bool is_taken = run_token(content);
  claim(is_taken == (content == genuine_token()), "a token cannot be changed", content);
  return is_taken;
}

}  // namespace

FuzzTarget fuzz_target() {
  const std::string keys = fmt::format(
      "version: 1\nkeys:\n  - name: one\n    role: game-server\n    worlds: [lobby, arena-*]\n"
      "    key: {0}\n  - {{name: two, role: admin, worlds: '*', key: {0}2}}\n"
      "token_secrets:\n  - {{name: game, worlds: [arena-*], secret: {1}}}\n",
      kKey, kSecret);
  FuzzTarget target{
      "settings",
      {bundle({sure(load_file("config/prowl.yaml"))}),
       "==a.json\n{\"listen\": \"[::1]:0\", \"shutdown_grace\": \"1.5min\"}",
       bundle({{"a.yaml", "workers: &n 2\nmax_worlds: *n\nmax_request_rate: 9/min"},
               {"listen", "localhost:1"},
               {"PROWL_SHUTDOWN_GRACE", "400ms"},
               {"PROWL_ADMIN_KEY", std::string(kKey)}}),
       bundle({{"keys", keys}}), bundle({{"token", genuine_token()}}),
       ("==claims\n{\"alg\": \"HS256\", \"typ\": \"JWT\"}\n{\"aud\": [\"prowl\"], \"sub\": \"7\",\n"
        "\"world\": \"arena-1\", \"radius\": 9,\n\"iat\": 999990, \"nbf\": 0, \"exp\": 1000060}")},
      "0.0.0.0 true false null none RS256 crit observer player",
      run};
  for (const Setting& setting : settings()) {
    target.vocabulary += fmt::format(" {} {}", setting.key, setting.variable());
  }
  return target;
}

}  // namespace prowl
