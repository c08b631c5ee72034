#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "rpc/calls.h"
#include "rpc/open_streams.h"

namespace prowl {

/// Keeps gRPC's rules for a streaming call: one write in flight, and one `Finish`, after the last.
///
/// A subclass changes its state only inside `update`, on any thread. After each update the stream
/// writes what `fill` has ready, or finishes if it is ending and nothing is owed. Callbacks hold
/// `share()`, so the object outlives the call, and an update after the end does nothing.
template <class Reactor, class Response>
class Stream : public Reactor, public Drainable, public std::enable_shared_from_this<Drainable> {
 public:
  explicit Stream(OpenStreams& streams) : streams_(streams) {}

  /// Makes a stream, calls its `begin(args...)`, which may fail, and gives the reactor for gRPC.
  template <class Subclass, class... Args>
  static Reactor* open(OpenStreams& streams, Args&&... args) {
    const auto stream = std::make_shared<Subclass>(streams);
    streams.add(stream);
    stream->update([&] { stream->end_on_error(stream->begin(std::forward<Args>(args)...)); });
    return stream.get();
  }

  void drain() final {
    update([this] {
      if (!is_ending()) end(failure(Code::unavailable, "the server is stopping"));
    });
  }

  void OnWriteDone(bool ok) final {
    update([&] {
      writing_ = false;
      aborted_ |= !ok;
    });
  }

  void OnCancel() final {
    update([this] { aborted_ = true; });
  }

  void OnDone() final {
    const auto self = this->shared_from_this();
    {
      const std::scoped_lock lock(mutex_);
      release();
    }
    streams_.remove(self);
  }

 protected:
  /// Puts the next message in `response`, if one is ready.
  virtual bool fill(Response& response) = 0;
  /// Whether a message that is not ready yet must be sent before the end.
  virtual bool owes() const { return false; }
  /// Lets go of what the stream holds in the runtime.
  virtual void release() {}

  template <class Change>
  void update(Change change) {
    const std::scoped_lock lock(mutex_);
    if (finished_) return;
    change();
    if (writing_) return;
    response_.Clear();
    if (!aborted_ && fill(response_)) {
      writing_ = true;
      this->StartWrite(&response_);
    } else if (aborted_ || (status_ && !owes())) {
      finished_ = true;
      this->Finish(aborted_ ? grpc::Status::CANCELLED : to_grpc(*status_));
    }
  }

  /// Finishes with `status` once all that is owed is sent. The first error stands.
  void end(const Status& status) {
    if (!status_ || status_->ok()) status_ = status;
  }
  void end_on_error(const Status& status) {
    if (!status) end(status);
  }
  bool is_ending() const { return status_ || aborted_; }

  template <class Subclass>
  static std::shared_ptr<Subclass> share(Subclass* self) {
    return {self->shared_from_this(), self};
  }

 private:
  OpenStreams& streams_;
  std::mutex mutex_;
  Response response_;
  std::optional<Status> status_;
  bool writing_ = false;
  bool aborted_ = false;
  bool finished_ = false;
};

}  // namespace prowl
