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

/// An operation that starts before anyone waits for it.
class EarlyOperation {
 public:
  /// The tag to start it with, which keeps `owner` alive until it is done.
  Tag* tag(std::shared_ptr<void> owner) { return new Done(*this, std::move(owner)); }

  Async<bool> completion() {
    return completion_of([this](Tag* waiter) {
      const std::scoped_lock lock(mutex_);
      waiter_.reset(waiter);
      resume_if_done();
    });
  }

 private:
  struct Done final : Tag {
    Done(EarlyOperation& early, std::shared_ptr<void> kept)
        : operation(early), owner(std::move(kept)) {}
    void complete(bool ok) override {
      const std::scoped_lock lock(operation.mutex_);
      operation.ok_ = ok;
      operation.resume_if_done();
    }

    EarlyOperation& operation;
    std::shared_ptr<void> owner;
  };

  void resume_if_done() {
    if (ok_ && waiter_ != nullptr) std::exchange(waiter_, nullptr)->complete(*ok_);
  }

  std::mutex mutex_;
  std::optional<bool> ok_;
  std::unique_ptr<Tag> waiter_;
};

/// What gRPC may still use after a call is dropped.
struct CallParts {
  grpc::ClientContext context;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream;
  grpc::ByteBuffer response;
  grpc::Status status;
  EarlyOperation first_read;
  EarlyOperation finish;
};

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

/// gRPC's in-process transport never frees a call whose requests end after the server has finished
/// it, unless the status was asked for before that, and the call is then cancelled. So every call
/// asks at its start, and is cancelled at its end. The first read comes earlier still, or a
/// response that is sent with the status would be dropped.
class Relay::GrpcCall final : public RelayedCall {
 public:
  /// Call it with the relay's mutex held.
  GrpcCall(State& relay, const std::string& path, std::string_view authorization,
           std::optional<std::chrono::milliseconds> timeout)
      : relay_(relay) {
    grpc::ClientContext& context = parts_->context;
    if (!authorization.empty()) context.AddMetadata("authorization", std::string(authorization));
    if (timeout) context.set_deadline(std::chrono::system_clock::now() + *timeout);
    parts_->stream = relay.stub.PrepareCall(&context, path, &relay.queue);
    relay.calls.insert(&context);
  }

  ~GrpcCall() override {
    parts_->context.TryCancel();
    const std::scoped_lock lock(relay_.mutex);
    relay_.calls.erase(&parts_->context);
    relay_.has_fewer.notify_all();
  }

  Async<bool> start() override {
    return completion_of([this](Tag* tag) {
      parts_->stream->StartCall(tag);
      parts_->stream->Read(&parts_->response, parts_->first_read.tag(parts_));
      parts_->stream->Finish(&parts_->status, parts_->finish.tag(parts_));
    });
  }

  Async<bool> write(std::string request) override {
    const grpc::Slice slice(request);
    request_ = grpc::ByteBuffer(&slice, 1);
    return completion_of([this](Tag* tag) {
      parts_->stream->Write(request_, tag);
      request_.Clear();
    });
  }

  Async<bool> end_writes() override {
    return completion_of([this](Tag* tag) { parts_->stream->WritesDone(tag); });
  }

  Async<std::optional<std::string>> read() override {
    const bool has_come = co_await next_read();
    grpc::Slice whole;
    if (!has_come || !parts_->response.DumpToSingleSlice(&whole).ok()) co_return std::nullopt;
    parts_->response.Clear();
    co_return std::string(whole.begin(), whole.end());
  }

  Async<Status> finish() override {
    co_await parts_->finish.completion();
    const grpc::Status& status = parts_->status;
    // A call that took effect says so, unless its answer was lost here.
    if (reason_ && (!status.ok() || reason_->code == Code::internal)) co_return *reason_;
    if (status.ok()) co_return Status();
    co_return failure(static_cast<Code>(status.error_code()), "{}", status.error_message());
  }

  void cancel(Error reason) override {
    if (!reason_) reason_ = std::move(reason);
    parts_->context.TryCancel();
  }

 private:
  Async<bool> next_read() {
    if (!std::exchange(has_read_, true)) return parts_->first_read.completion();
    return completion_of([this](Tag* tag) { parts_->stream->Read(&parts_->response, tag); });
  }

  State& relay_;
  std::shared_ptr<CallParts> parts_ = std::make_shared<CallParts>();
  grpc::ByteBuffer request_;
  std::optional<Error> reason_;
  bool has_read_ = false;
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
