#pragma once

#include <deque>
#include <fstream>
#include <mutex>
#include <thread>

#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <sys/resource.h>

#include "e2e/served.h"
#include "support/scrape.h"

namespace prowl {

/// A test with a real server whose memory the system caps, and whose peak must stay within
/// `max_memory`. ASan's own memory rules both out. With `PROWL_DEFAULT_LIMITS` set, each limit is
/// left at its default.
class Capped : public testing::Test {
 protected:
#ifdef __SANITIZE_ADDRESS__
  static constexpr bool kHasAsan = true;
#else
  static constexpr bool kHasAsan = false;
#endif

  static bool at_defaults() { return std::getenv("PROWL_DEFAULT_LIMITS") != nullptr; }

  /// Starts a server with `flag` at `small`, or else at the default `stated`. Gives which it is.
  std::int64_t limit(const std::string& flag, std::int64_t small, std::int64_t stated) {
    start(at_defaults() ? Words{} : Words{flag, std::to_string(small)});
    return at_defaults() ? stated : small;
  }

  void start(const Words& flags) {
    Words words = {"serve",
                   "--listen",
                   "127.0.0.1:0",
                   "--metrics",
                   "127.0.0.1:0",
                   "--workers",
                   "1",
                   "--query-niceness",
                   "0",
                   "--max-memory",
                   fmt::format("{}MiB", mebibytes)};
    words.insert(words.end(), flags.begin(), flags.end());
    server.emplace(
        words, Words{"ASAN_OPTIONS=quarantine_size_mb=0:allocator_release_to_os_interval_ms=0"});
    address = server->await("listening on ");
    client.emplace(address);
    metrics.emplace(*server);
    if (kHasAsan) return;
    // This cap counts what is mapped, so it must allow for threads' stacks, which are hardly used.
    const rlim_t bytes = status_bytes("VmData:") + ((mebibytes + 64) << 20U);
    const rlimit cap{bytes, bytes};
    ASSERT_EQ(prlimit(server->pid(), RLIMIT_DATA, &cap, nullptr), 0);
  }

  void TearDown() override {
    if (!server) return;
    if (!kHasAsan) {
      EXPECT_LE(status_bytes("VmHWM:"), mebibytes << 20U);
    }
    client.reset();  // or the server would wait out its grace for this connection
    server->signal(SIGTERM);
    const Exit exit = server->wait();
    EXPECT_EQ(exit.code, 0) << exit.err;
  }

  std::size_t status_bytes(const std::string& key) const {
    std::ifstream status(fmt::format("/proc/{}/status", server->pid()));
    for (std::string line; std::getline(status, line);) {
      if (line.starts_with(key)) return std::stoull(line.substr(key.size())) << 10U;
    }
    throw std::runtime_error("the server has died");
  }

  /// A stepped world of one terrain: 0 is floor, and 1 is wall.
  static v1::CreateWorldRequest ground(int width, int height, const std::string& id = "w",
                                       char terrain = 0) {
    auto request = parse<v1::CreateWorldRequest>(
        fmt::format("world_id: '{}' clock: CLOCK_STEPPED grid {{bounds {{width: {} height: {}}}}}",
                    id, width, height));
    request.mutable_grid()->mutable_cells()->assign(static_cast<std::size_t>(width) * height,
                                                    terrain);
    return request;
  }

  template <class Request>
  static Request about_w(const std::string& text = "") {
    return parse<Request>("world_id: 'w' " + text);
  }

  /// Checks that an error is the refusal for `setting`, and that the server has counted it.
  void expect_refusal(const Error& error, const std::string& setting) const {
    EXPECT_EQ(error.code, Code::resource_exhausted) << error.message;
    EXPECT_THAT(error.message, testing::EndsWith("(" + setting + ")"));
    EXPECT_GT((*metrics)["prowl_refusals_total{limit=\"" + setting + "\"}"], 0);
  }
  void expect_refusal(const v1::Error& error, const std::string& setting) const {
    expect_refusal(Error{static_cast<Code>(error.code()), error.message()}, setting);
  }
  template <class T>
  void expect_refusal(const Result<T>& result, const std::string& setting) const {
    ASSERT_FALSE(result.ok()) << setting;
    expect_refusal(result.error(), setting);
  }

  std::size_t mebibytes = at_defaults() || kHasAsan ? 4'096 : 512;
  std::optional<Program> server;
  std::string address;
  std::optional<Client> client;
  std::optional<Scraper> metrics;
};

/// Unary calls that are all under way at once. Destroying it cancels them.
class PendingCalls {
 public:
  explicit PendingCalls(const std::string& address) : stub_(connected(address)) {}

  ~PendingCalls() {
    for (Pending& call : calls_) call.context.TryCancel();
    while (ended().size() < calls_.size()) std::this_thread::yield();
  }

  /// `method` is as in `PathService/FindPath`.
  grpc::ClientContext& send(const std::string& method, const google::protobuf::Message& request,
                            std::chrono::milliseconds deadline = std::chrono::minutes(3)) {
    return send(method, request.SerializeAsString(), deadline);
  }
  grpc::ClientContext& send(const std::string& method, const std::string& request,
                            std::chrono::milliseconds deadline = std::chrono::minutes(3)) {
    Pending& call = calls_.emplace_back();
    call.method = "/prowl.v1." + method;
    const grpc::Slice bytes(request);
    call.request = grpc::ByteBuffer(&bytes, 1);
    call.context.set_deadline(std::chrono::system_clock::now() + deadline);
    stub_.UnaryCall(&call.context, call.method, {}, &call.request, &call.response,
                    [this](const grpc::Status& status) {
                      const std::scoped_lock lock(mutex_);
                      ended_.push_back(status.ok() ? Status()
                                                   : Error{static_cast<Code>(status.error_code()),
                                                           status.error_message()});
                    });
    return call.context;
  }

  /// Waits until `count` have ended, and gives the errors among all that have.
  std::vector<Error> errors_after(std::size_t count) {
    eventually([&] { return ended().size() >= count; });
    std::vector<Error> errors;
    for (const Status& status : ended()) {
      if (!status) errors.push_back(status.error());
    }
    return errors;
  }

 private:
  struct Pending {
    grpc::ClientContext context;
    std::string method;
    grpc::ByteBuffer request;
    grpc::ByteBuffer response;
  };

  // Calls that wait for a connection are not sent in order.
  static std::shared_ptr<grpc::Channel> connected(const std::string& address) {
    auto channel = grpc::CreateChannel(address, grpc::InsecureChannelCredentials());
    EXPECT_TRUE(
        channel->WaitForConnected(std::chrono::system_clock::now() + std::chrono::minutes(1)));
    return channel;
  }

  std::vector<Status> ended() {
    const std::scoped_lock lock(mutex_);
    return ended_;
  }

  grpc::GenericStub stub_;
  std::deque<Pending> calls_;
  std::mutex mutex_;
  std::vector<Status> ended_;
};

}  // namespace prowl
