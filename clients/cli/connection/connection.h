#pragma once

#include <memory>
#include <string>

#include "cli/connection/stream_timer.h"
#include "cli/options.h"
#include "cpp/client.h"
#include "rpc/server.h"

namespace prowl::cli {

/// What `--timeout` or PROWL_TIMEOUT says, or else `usual`.
Result<std::chrono::milliseconds> timeout_of(const Options& options, std::chrono::seconds usual);

/// A client of `--server`, or else of a server in this process.
class Connection {
 public:
  /// With `listen`, the server in this process is reached over that address, and others can join.
  static Result<std::unique_ptr<Connection>> open(const Options& options,
                                                  const std::string& listen = "");
  /// Deletes the scratch world.
  ~Connection();

  /// Its calls have the timeout. Its streams need `timed` or `timed_feed`.
  const Client& client() const { return client_; }
  const std::string& address() const { return address_; }

  template <class Stream>
  Timed<Stream> timed(std::unique_ptr<Stream> stream) const {
    return {std::move(stream), timeout_};
  }
  /// For a stream of a world's ticks, which is rightly quiet while the world is paused. After its
  /// first message, it goes on for as long as the server answers other calls.
  template <class Stream>
  Timed<Stream> timed_feed(std::unique_ptr<Stream> stream) const {
    return {std::move(stream), timeout_, [this] { return is_answering(); }};
  }

  /// Null with `--server`.
  Server* embedded() const { return embedded_.get(); }

  /// Names a world that lasts as long as this connection, apart from others on a shared server.
  const std::string& claim_scratch_name(const std::string& name);
  /// Call it once that world exists. The server deletes the world if this process is then killed.
  Status hold_scratch_world();
  /// Names, makes and holds one.
  Result<v1::CreateWorldResponse> create_scratch_world(const std::string& name,
                                                       v1::CreateWorldRequest request);

 private:
  Connection(std::unique_ptr<Server> embedded, Client client, std::string address,
             Timeout timeout = {});
  bool is_answering() const;

  std::unique_ptr<Server> embedded_;
  Client client_;
  std::string address_;
  Timeout timeout_;
  std::string scratch_world_;
  std::optional<Timed<Duplex<v1::StreamPathsRequest, v1::StreamPathsResponse>>> hold_;
};

}  // namespace prowl::cli
