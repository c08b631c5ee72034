#pragma once

#include <span>

#include "app/config.h"

namespace prowl {

/// Of TLS, keys, keepalive and what each caller may use.
std::span<const Setting> access_settings();

/// Reads the files that the settings name or systemd gives, and the keys in the environment, into
/// `config.server`.
Status load_credentials(const Environment& environment, Config& config);

/// Nothing if no TLS file is named.
Result<std::optional<TlsFiles>> load_tls(const CredentialFiles& paths);

/// Its error does not repeat a key that was given in place of the name.
Result<File> load_private_file(const std::string& path);

/// The keys and token secrets of a keys file, if one is named, and of the environment.
Result<Keyring> load_keyring(const std::string& keys_file, const Environment& environment);

}  // namespace prowl
