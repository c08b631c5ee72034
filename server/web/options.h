#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace prowl {

/// The largest request that a caller may send, and the setting that says so.
struct RequestCeiling {
  std::size_t bytes = 0;
  std::string_view setting;
};

/// What becomes of a new connection.
enum class Welcome : std::uint8_t { serve, refuse, close };

struct GatewayOptions {
  /// In PEM. With no certificate there is no TLS, and with no CA a client needs no certificate.
  struct Tls {
    std::string certificate;
    std::string key;
    std::string client_ca;
  };

  std::vector<std::string> allowed_origins;  ///< As `parse_origins` gives them.
  std::vector<std::string> allowed_hosts;    ///< As `parse_hosts` gives them.
  std::size_t max_connections = 10'000;
  std::size_t max_network_memory = std::size_t{1} << 30U;  ///< For all requests in hand.
  /// How long a peer may stall, or leave a ping unanswered.
  std::chrono::milliseconds patience{50'000};
  int threads = 0;  ///< 0 is one per core.
  Tls tls;
  /// Takes an `authorization` header, on any thread. The gateway asks so that it need not take in
  /// what the server would refuse; the server still decides on every call.
  std::function<Result<RequestCeiling>(std::string_view authorization)> ceiling_of;
  /// Says whether the process can spare a new connection's file descriptor. One that is refused
  /// can still check health.
  std::function<Welcome(int descriptor)> welcome;
  std::function<bool()> is_stuck;    ///< For `/livez`, on any thread.
  std::function<bool()> is_healthy;  ///< For `/healthz`, on any thread.
};

}  // namespace prowl
