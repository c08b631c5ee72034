#include "fuzz/raw_call.h"

#include <condition_variable>
#include <mutex>

#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

namespace prowl {

class RawCall::Reactor final : public grpc::ClientBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer> {
 public:
  Reactor(const std::shared_ptr<grpc::Channel>& channel, std::string path,
          const std::vector<std::string>& requests)
      : path_(std::move(path)) {
    requests_.reserve(requests.size());
    for (const std::string& bytes : requests) {
      const grpc::Slice slice(bytes);
      requests_.emplace_back(&slice, 1);
    }
    grpc::GenericStub(channel).PrepareBidiStreamingCall(&context_, path_, {}, this);
    write_next();
    StartRead(&response_);
    StartCall();
  }

  /// The in-process transport would otherwise keep the call, as web/relay.cpp explains.
  ~Reactor() override { context_.TryCancel(); }

  bool await(std::chrono::milliseconds time, bool or_response) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, time,
                             [&] { return has_ended_ || (or_response && !responses_.empty()); });
  }

  const std::vector<std::string>& responses() const { return responses_; }
  const Status& status() const { return status_; }

 private:
  void write_next() {
    sent_ < requests_.size() ? StartWrite(&requests_[sent_++]) : StartWritesDone();
  }

  void OnWriteDone(bool ok) override {
    if (ok) write_next();
  }

  void OnReadDone(bool ok) override {
    if (!ok) return;
    grpc::Slice slice;
    if (response_.DumpToSingleSlice(&slice).ok()) {
      const std::scoped_lock lock(mutex_);
      responses_.emplace_back(slice.begin(), slice.end());
      changed_.notify_all();
    }
    StartRead(&response_);
  }

  void OnDone(const grpc::Status& status) override {
    const std::scoped_lock lock(mutex_);
    if (!status.ok())
      status_ = Error{static_cast<Code>(status.error_code()), status.error_message()};
    has_ended_ = true;
    changed_.notify_all();
  }

  std::string path_;
  grpc::ClientContext context_;
  std::vector<grpc::ByteBuffer> requests_;
  std::size_t sent_ = 0;
  grpc::ByteBuffer response_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::string> responses_;
  Status status_;
  bool has_ended_ = false;
};

RawCall::RawCall(const std::shared_ptr<grpc::Channel>& channel, const std::string& path,
                 const std::vector<std::string>& requests)
    : reactor_(std::make_unique<Reactor>(channel, path, requests)) {}

RawCall::~RawCall() = default;

bool RawCall::await_end(std::chrono::milliseconds time) { return reactor_->await(time, false); }

bool RawCall::await_response_or_end(std::chrono::milliseconds time) {
  return reactor_->await(time, true);
}

const std::vector<std::string>& RawCall::responses() const { return reactor_->responses(); }

const Status& RawCall::status() const { return reactor_->status(); }

}  // namespace prowl
