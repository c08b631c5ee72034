#include "app/credential_reloader.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include <spdlog/spdlog.h>

#include "app/access_settings.h"
#include "app/gateway_wiring.h"
#include "scenario/files.h"

namespace prowl {
namespace {

// Reading, unlike inotify, also sees a swapped link, which is how Kubernetes updates a secret.
constexpr std::chrono::milliseconds kLookPause{500};

std::vector<std::string> contents_of(const std::vector<std::string>& paths) {
  std::vector<std::string> contents;
  contents.reserve(paths.size());
  for (const std::string& path : paths) {
    const Result<File> file = load_file(path);
    contents.push_back(file ? file->content : "");
  }
  return contents;
}

}  // namespace

CredentialReloader::CredentialReloader(const CredentialFiles& paths, Server& server,
                                       Gateway* gateway) {
  watch({"the keys", {paths.keys_file}, [&server, paths]() -> Status {
           server.replace_keyring(PROWL_TRY(load_keyring(paths.keys_file, std::getenv)));
           return {};
         }});
  watch({"the TLS files",
         {paths.tls_cert, paths.tls_key, paths.tls_client_ca},
         [&server, gateway, paths]() -> Status {
           TlsFiles files = *PROWL_TRY(load_tls(paths));
           // gRPC would keep its old files without a word, so they are tried with or without a
           // gateway.
           const GatewayOptions::Tls tls = gateway_tls_of(files);
           PROWL_TRY(gateway != nullptr ? gateway->replace_tls(tls) : Gateway::check_tls(tls));
           server.replace_tls(std::move(files));
           return {};
         }});
  if (groups_.empty()) return;
  thread_.emplace(kLookPause, [this] { std::ranges::for_each(groups_, look_at); });
}

void CredentialReloader::watch(Group group) {
  std::erase(group.paths, "");
  const auto is_pipe = [](const std::string& path) {  // or a device; either can be read only once
    std::error_code ignored;
    return std::filesystem::is_other(path, ignored);
  };
  if (group.paths.empty() || std::ranges::any_of(group.paths, is_pipe)) return;
  // The files may have changed while the server was restoring its worlds.
  group.seen = contents_of(group.paths);
  if (group.load()) group.loaded = group.seen;
  groups_.push_back(std::move(group));
}

void CredentialReloader::look_at(Group& group) {
  // A file that differs from the last look may be half written.
  const std::vector<std::string> before = std::exchange(group.seen, contents_of(group.paths));
  if (group.seen != before) {
    group.complaint.clear();
    return;
  }
  if (group.seen == group.loaded) return;
  if (const Status status = group.load()) {
    group.loaded = group.seen;
    spdlog::info("reloaded {}", group.name);
  } else if (std::exchange(group.complaint, status.error().message) != status.error().message) {
    spdlog::error("cannot reload {}, so the old ones stay: {}", group.name, group.complaint);
  }
}

}  // namespace prowl
