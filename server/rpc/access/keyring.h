// No error from here repeats any text that could be a secret.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.h"
#include "base/result.h"
#include "rpc/access/caller.h"

namespace prowl {

inline constexpr std::size_t kMinSecretBytes = 32;
inline constexpr std::size_t kMaxSecretBytes = 512;
/// Of keys, and of token secrets.
inline constexpr std::size_t kMaxKeys = 1'000;
inline constexpr std::size_t kMaxTokenSecrets = 32;

/// Signs the tokens of the players of some worlds.
struct TokenSecret {
  std::string name;
  std::string secret;
  std::vector<std::string> worlds;
};

/// A server's keys and token secrets.
class Keyring {
 public:
  /// Adds the entries of a keys file.
  Status read(const File& file);
  Status add_key(std::string_view key, Caller caller);
  Status add_secret(TokenSecret secret);

  bool empty() const { return keys_.empty() && secrets_.empty(); }
  const std::vector<TokenSecret>& secrets() const { return secrets_; }

  /// The holder of a key, or null. The time that it takes says nothing of any key.
  const Caller* find(std::string_view key) const;

 private:
  using Digest = std::array<unsigned char, 32>;
  struct Key {
    Digest digest;
    Caller caller;
  };

  static Digest digest_of(std::string_view key);
  Status check_new(const std::string& name, std::string_view secret) const;

  std::vector<Key> keys_;
  std::vector<TokenSecret> secrets_;
};

/// Refuses a key or secret that is easy to guess, or that a header cannot carry.
Status check_secret(std::string_view secret);

/// 256 random bits, in hexadecimal.
Result<std::string> generate_secret();

}  // namespace prowl
