// Makes gRPC calls of any kind, as bytes, for coroutines.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <boost/asio/awaitable.hpp>

#include "base/result.h"

namespace grpc {
class Channel;
}

namespace prowl {

template <class T = void>
using Async = boost::asio::awaitable<T>;

/// One call. After `start`, one coroutine may write while another reads. The server sends no
/// message until the one before has been read, so a slow reader holds nothing here.
class RelayedCall {
 public:
  virtual ~RelayedCall() = default;

  virtual Async<bool> start() = 0;
  /// False means that the call has ended.
  virtual Async<bool> write(std::string request) = 0;
  virtual Async<bool> end_writes() = 0;
  /// The next response. After the last there is none, and `finish` says why.
  virtual Async<std::optional<std::string>> read() = 0;
  virtual Async<Status> finish() = 0;
  /// Ends the call, if it has not ended. `finish` then gives `reason`, unless the call succeeded.
  virtual void cancel(Error reason) = 0;
};

/// Thread-safe. It must outlive its calls.
class Relay {
 public:
  explicit Relay(const std::shared_ptr<grpc::Channel>& channel);
  ~Relay();

  /// Calls as whoever sent the `authorization` header.
  Result<std::shared_ptr<RelayedCall>> open(const std::string& path, std::string_view authorization,
                                            std::optional<std::chrono::milliseconds> timeout = {});

  /// From now on `open` fails, and leaves the channel alone. Waits until no call is left, or the
  /// time is up.
  void drain(std::chrono::milliseconds most);
  /// Cancels the calls, and hands back every coroutine that waits on one. None may run afterwards.
  void shut_down();

 private:
  struct State;
  class GrpcCall;
  std::unique_ptr<State> state_;
};

}  // namespace prowl
