#include "rpc/access/keyring.h"

#include <set>

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include "base/document.h"

namespace prowl {
namespace {

constexpr std::size_t kMaxKeysFileBytes = std::size_t{1} << 20U;
constexpr std::size_t kMinDistinctBytes = 8;

/// Reads entries with errors of its own, since those of `Node` quote what they found.
class KeysReader {
 public:
  explicit KeysReader(const File& file) : file_(file), name_(printable(file.name)) {}

  Status read_into(Keyring& keyring) const {
    const Result<Node> root = Node::parse(file_, kMaxKeysFileBytes);
    if (!root) return unreadable(root.error());
    PROWL_TRY(allow(*root, {"version", "keys", "token_secrets"}));
    const auto keys = PROWL_TRY(entries(*root, "keys"));
    const auto secrets = PROWL_TRY(entries(*root, "token_secrets"));
    if (keys.empty() && secrets.empty()) {
      return invalid("{}: there is no entry under `keys` or `token_secrets`", name_);
    }
    for (const Node& entry : keys) {
      PROWL_TRY(allow(entry, {"name", "role", "worlds", "key"}));
      Caller caller;
      caller.name = PROWL_TRY(text(entry, "name"));
      caller.role = PROWL_TRY(role(entry));
      caller.worlds = PROWL_TRY(worlds(entry));
      const std::string key = PROWL_TRY(text(entry, "key"));
      PROWL_TRY(keyring.add_key(key, std::move(caller)).at(place(entry)));
    }
    for (const Node& entry : secrets) {
      PROWL_TRY(allow(entry, {"name", "worlds", "secret"}));
      TokenSecret secret;
      secret.name = PROWL_TRY(text(entry, "name"));
      secret.worlds = PROWL_TRY(worlds(entry));
      secret.secret = PROWL_TRY(text(entry, "secret"));
      PROWL_TRY(keyring.add_secret(std::move(secret)).at(place(entry)));
    }
    return {};
  }

 private:
  std::string place(const Node& node) const { return fmt::format("{}:{}", name_, node.line()); }

  // Keeps only the line and column.
  Error unreadable(const Error& error) const {
    if (error.code == Code::resource_exhausted) return error;
    const std::size_t end = error.message.find(": ", name_.size());
    return invalid(
        "{}: expected YAML of version 1, with `keys:` or `token_secrets:` and no field twice; "
        "indent with plain spaces, and a * on its own needs quotes",
        error.message.substr(0, end));
  }

  Status allow(const Node& node, std::initializer_list<std::string_view> fields) const {
    if (node.allow_keys(fields)) return {};
    const auto all = node.entries();
    const auto stray = std::ranges::find_if(all, [&](const Node& field) {
      return std::ranges::find(fields, field.key()) == fields.end();
    });
    return invalid("{}: expected only the fields {}", place(stray == all.end() ? node : *stray),
                   fmt::join(fields, ", "));
  }

  Result<std::span<const Node>> entries(const Node& root, std::string_view field) const {
    const Node* list = root.find(field);
    if (list == nullptr) return std::span<const Node>();
    if (auto items = list->items()) return items;
    return invalid("{}: {}: expected a list, with `- ` before each entry", place(*list), field);
  }

  Result<std::string> text(const Node& entry, std::string_view field) const {
    const Node* node = entry.find(field);
    if (node != nullptr && node->is_scalar()) return std::string(trim(*node->text()));
    return invalid("{}: `{}` needs one value", place(entry), field);
  }

  Result<Role> role(const Node& entry) const {
    std::string name = PROWL_TRY(text(entry, "role"));
    std::ranges::replace(name, ' ', '-');
    if (auto known = parse_enum<Role>(name, std::span(kRoleNames).first(3))) return known;
    return invalid("{}: role: expected admin, game-server or observer", place(entry));
  }

  Result<std::vector<std::string>> worlds(const Node& entry) const {
    const Error wrong = invalid(
        "{}: worlds: expected a list of ids, each of which may end in *, as in [lobby, arena-*] or "
        "[\"*\"]",
        place(entry));
    const Node* list = entry.find("worlds");
    if (list == nullptr) return wrong;
    std::vector<std::string> patterns;
    for (const Node& item : list->is_list() ? *list->items() : std::span(list, 1)) {
      const Result<std::string> pattern = item.name();
      if (!pattern || pattern->find('*') < pattern->size() - 1) return wrong;
      if (!list->is_list() && pattern->find(',') != std::string::npos) return wrong;
      patterns.push_back(*pattern);
    }
    if (patterns.empty()) return wrong;
    return patterns;
  }

  const File& file_;
  std::string name_;
};

}  // namespace

Status Keyring::read(const File& file) { return KeysReader(file).read_into(*this); }

Status Keyring::add_key(std::string_view key, Caller caller) {
  PROWL_TRY(check_count(keys_.size() + 1, kMaxKeys).at("keys"));
  PROWL_TRY(check_new(caller.name, key));
  keys_.push_back({digest_of(key), std::move(caller)});
  return {};
}

Status Keyring::add_secret(TokenSecret secret) {
  PROWL_TRY(check_count(secrets_.size() + 1, kMaxTokenSecrets).at("token_secrets"));
  PROWL_TRY(check_new(secret.name, secret.secret));
  secrets_.push_back(std::move(secret));
  return {};
}

const Caller* Keyring::find(std::string_view key) const {
  const Digest digest = digest_of(key);
  const Caller* holder = nullptr;
  for (const Key& known : keys_) {
    if (CRYPTO_memcmp(known.digest.data(), digest.data(), digest.size()) == 0) {
      holder = &known.caller;
    }
  }
  return holder;
}

Keyring::Digest Keyring::digest_of(std::string_view key) {
  Digest digest{};
  SHA256(reinterpret_cast<const unsigned char*>(key.data()), key.size(), digest.data());
  return digest;
}

Status Keyring::check_new(const std::string& name, std::string_view secret) const {
  if (!check_name(name)) return invalid("name: expected 1 to {} printable bytes", kMaxNameBytes);
  PROWL_TRY(check_secret(secret));
  const auto is_named = [&](const Key& key) { return key.caller.name == name; };
  if (std::ranges::any_of(keys_, is_named) ||
      std::ranges::count(secrets_, name, &TokenSecret::name) > 0) {
    return invalid("name: an earlier entry has the same");
  }
  if (find(secret) != nullptr || std::ranges::count(secrets_, secret, &TokenSecret::secret) > 0) {
    return invalid("an earlier entry has the same key or secret");
  }
  return {};
}

Status check_secret(std::string_view secret) {
  if (!std::ranges::all_of(secret, [](char c) { return c > ' ' && c <= '~'; })) {
    return invalid("a key or secret is printable ASCII with no spaces");
  }
  if (secret.size() < kMinSecretBytes || secret.size() > kMaxSecretBytes ||
      std::set(secret.begin(), secret.end()).size() < kMinDistinctBytes) {
    return invalid(
        "a key or secret needs {} to {} characters, at least {} of them different; `prowl key` "
        "makes one",
        kMinSecretBytes, kMaxSecretBytes, kMinDistinctBytes);
  }
  return {};
}

Result<std::string> generate_secret() {
  std::array<unsigned char, 32> bytes{};
  if (RAND_bytes(bytes.data(), bytes.size()) != 1) {
    return failure(Code::internal, "the system gives no random bytes");
  }
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

}  // namespace prowl
