#include "web/relay.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

#include <boost/asio/post.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

namespace prowl {
namespace {

namespace asio = boost::asio;

/// What gRPC's queue hands back when an operation is done.
struct Tag {
  virtual ~Tag() = default;
  virtual void complete(bool ok) = 0;
};

template <class Handler>
struct Resumer final : Tag {
  explicit Resumer(Handler waiting) : handler(std::move(waiting)) {}
  void complete(bool ok) override {
    const auto executor = asio::get_associated_executor(handler);
    asio::post(executor, [ok, resume = std::move(handler)]() mutable { resume(ok); });
  }

  Handler handler;
};

/// Starts an operation with `begin(tag)`, and waits for it.
template <class Begin>
Async<bool> completion_of(Begin begin) {
  return asio::async_initiate<const asio::use_awaitable_t<>&, void(bool)>(
      [begin](auto handler) { begin(static_cast<Tag*>(new Resumer(std::move(handler)))); },
      asio::use_awaitable);
}

}  // namespace

struct Relay::State {
  explicit State(const std::shared_ptr<grpc::Channel>& channel) : stub(channel) {}

  grpc::GenericStub stub;
  grpc::CompletionQueue queue;
  std::thread poller;

  std::mutex mutex;
  std::condition_variable has_fewer;
  std::set<grpc::ClientContext*> calls;
  bool is_open = true;
};

class Relay::GrpcCall final : public RelayedCall {
 public:
  /// Call it with the relay's mutex held.
  GrpcCall(State& relay, const std::string& path, std::string_view authorization,
           std::optional<std::chrono::milliseconds> timeout)
      : relay_(relay) {
    if (!authorization.empty()) context_.AddMetadata("authorization", std::string(authorization));
    if (timeout) context_.set_deadline(std::chrono::system_clock::now() + *timeout);
    stream_ = relay.stub.PrepareCall(&context_, path, &relay.queue);
    relay.calls.insert(&context_);
  }

  ~GrpcCall() override {
    const std::scoped_lock lock(relay_.mutex);
    relay_.calls.erase(&context_);
    relay_.has_fewer.notify_all();
  }

  Async<bool> start() override {
    return completion_of([this](Tag* tag) { stream_->StartCall(tag); });
  }

  Async<bool> write(std::string request) override {
    const grpc::Slice slice(request);
    request_ = grpc::ByteBuffer(&slice, 1);
    return completion_of([this](Tag* tag) {
      stream_->Write(request_, tag);
      request_.Clear();
    });
  }

  Async<bool> end_writes() override {
    return completion_of([this](Tag* tag) { stream_->WritesDone(tag); });
  }

  Async<std::optional<std::string>> read() override {
    const bool has_come =
        co_await completion_of([this](Tag* tag) { stream_->Read(&response_, tag); });
    grpc::Slice whole;
    if (!has_come || !response_.DumpToSingleSlice(&whole).ok()) co_return std::nullopt;
    response_.Clear();
    co_return std::string(whole.begin(), whole.end());
  }

  Async<Status> finish() override {
    co_await completion_of([this](Tag* tag) { stream_->Finish(&status_, tag); });
    // A call that took effect says so, unless its answer was lost here.
    if (reason_ && (!status_.ok() || reason_->code == Code::internal)) co_return *reason_;
    if (status_.ok()) co_return Status();
    co_return failure(static_cast<Code>(status_.error_code()), "{}", status_.error_message());
  }

  void cancel(Error reason) override {
    if (!reason_) reason_ = std::move(reason);
    context_.TryCancel();
  }

 private:
  State& relay_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream_;
  grpc::ByteBuffer request_;
  grpc::ByteBuffer response_;
  grpc::Status status_;
  std::optional<Error> reason_;
};

Relay::Relay(const std::shared_ptr<grpc::Channel>& channel)
    : state_(std::make_unique<State>(channel)) {
  state_->poller = std::thread([this] {
    void* tag = nullptr;
    bool ok = false;
    while (state_->queue.Next(&tag, &ok))
      std::unique_ptr<Tag>(static_cast<Tag*>(tag))->complete(ok);
  });
}

Relay::~Relay() { shut_down(); }

Result<std::shared_ptr<RelayedCall>> Relay::open(const std::string& path,
                                                 std::string_view authorization,
                                                 std::optional<std::chrono::milliseconds> timeout) {
  // gRPC aborts on a header with anything else.
  if (!std::ranges::all_of(authorization,
                           [](char letter) { return letter >= ' ' && letter <= '~'; })) {
    return failure(Code::unauthenticated, "a key or a token is printable ASCII, and this is not");
  }
  const std::scoped_lock lock(state_->mutex);
  if (!state_->is_open) return failure(Code::unavailable, "the server is stopping");
  return std::shared_ptr<RelayedCall>(
      std::make_shared<GrpcCall>(*state_, path, authorization, timeout));
}

void Relay::drain(std::chrono::milliseconds most) {
  std::unique_lock lock(state_->mutex);
  state_->is_open = false;
  state_->has_fewer.wait_for(lock, most, [this] { return state_->calls.empty(); });
}

void Relay::shut_down() {
  if (!state_->poller.joinable()) return;
  {
    const std::scoped_lock lock(state_->mutex);
    for (grpc::ClientContext* call : state_->calls) call->TryCancel();
  }
  state_->queue.Shutdown();
  state_->poller.join();
}

}  // namespace prowl
