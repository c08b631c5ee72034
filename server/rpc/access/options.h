#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string_view>

#include "rpc/access/keyring.h"
#include "rpc/access/tls.h"

namespace prowl {

/// So many at once, and so many again in each period.
struct RequestRate {
  std::int64_t count = 0;
  std::chrono::seconds period{1};

  friend bool operator==(const RequestRate&, const RequestRate&) = default;
};

/// Each is named as its setting is. docs/reference/security.md says what they mean.
struct CallerLimits {
  RequestRate max_request_rate{200'000};
  std::size_t max_streams = 20'000;

  RequestRate max_player_request_rate{200};
  std::size_t max_player_streams = 8;
  std::size_t max_player_calls = 16;
  std::size_t max_player_batch = 64;
  std::size_t max_player_request_size = 16'384;
  std::chrono::duration<double> max_player_time{0.1};
  std::chrono::duration<double> player_move_slack{0.5};
  std::size_t max_players = 100'000;
  std::chrono::seconds max_token_lifetime{3'600};

  friend bool operator==(const CallerLimits&, const CallerLimits&) = default;
};

/// A call that has ended, refused or not.
struct CallReport {
  std::string_view method;  ///< Such as `FindPath`. The text lasts as long as the program.
  int code = 0;             ///< gRPC's.
  std::chrono::steady_clock::duration duration{};
  bool is_stream = false;
};

struct ServerOptions {
  std::optional<TlsFiles> tls;
  Keyring keyring;  ///< If it is empty, every caller is an admin of every world.
  CallerLimits limits;
  std::chrono::duration<double> keepalive_time{30};
  std::chrono::duration<double> keepalive_timeout{20};
  std::size_t max_network_memory = std::size_t{1} << 30U;

  // These are called on any thread, and must be brief.
  std::function<void(const CallReport& report)> on_call;
  /// With 1 when a stream is let in, and -1 when it ends.
  std::function<void(std::string_view method, int change)> on_stream;
};

}  // namespace prowl
