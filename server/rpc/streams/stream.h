#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include <grpcpp/alarm.h>

#include "rpc/calls/calls.h"
#include "runtime/streaming/open_streams.h"

namespace prowl {

/// Keeps gRPC's rules for a streaming call: one write in flight, and one `Finish`, after the last.
///
/// A subclass changes its state only inside `update`, on any thread. After each update the stream
/// writes what `fill` has ready, or finishes if it is ending and nothing is owed. Callbacks hold
/// `share()`, so the object outlives the call, and an update after the end does nothing.
template <class Reactor, class Response>
class Stream : public Reactor, public Drainable, public std::enable_shared_from_this<Drainable> {
 public:
  Stream(AdmissionPtr admission, OpenStreams& streams)
      : admission_(std::move(admission)), streams_(streams) {}

  /// Makes a stream, calls its `begin(args...)`, which may fail, and gives the reactor for gRPC.
  template <class Subclass, class... Args>
  static Reactor* open(const AdmissionPtr& admission, OpenStreams& streams, Args&&... args) {
    const auto stream = std::make_shared<Subclass>(admission, streams);
    streams.add(stream);
    if (const auto& expires = admission->pass().caller().expires) stream->expire_at(*expires);
    stream->update([&] {
      Status status = admission->pass().caller().sight ? stream->end_with_entity() : Status();
      if (status) status = stream->begin(std::forward<Args>(args)...);
      stream->end_on_error(status);
    });
    stream->check_caller();  // the keys may have changed before it was among the open streams
    return stream.get();
  }

  void drain() final {
    update([this] {
      if (!is_ending()) end(failure(Code::unavailable, "the server is stopping"));
    });
  }

  void check_caller() final {
    update([this] { end_on_error(admission_->check_caller()); });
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
  const Admission& admission() const { return *admission_; }
  const Pass& pass() const { return admission_->pass(); }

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
      this->Finish(admission_->end(aborted_ ? grpc::Status::CANCELLED : to_grpc(*status_)));
    }
  }

  /// Finishes with `status` once all that is owed is sent. The first error stands.
  void end(const Status& status) {
    if (status_ && !status_->ok()) return;
    status_ = status;
    if (has_acted_ && !status && status.error().code == Code::aborted)
      status_ = Error{Code::unavailable, status.error().message};
  }
  /// From now on it never ends with `aborted`, at which a cluster would repeat its requests.
  void note_command() { has_acted_ = true; }
  void end_on_error(const Status& status) {
    if (!status) end(status);
  }
  /// Ends the call at once, for a client that has stopped reading and so cannot be told why.
  void cut_off() { admission_->context()->TryCancel(); }
  bool is_ending() const { return status_ || aborted_; }

  template <class Subclass>
  static std::shared_ptr<Subclass> share(Subclass* self) {
    return {self->shared_from_this(), self};
  }

 private:
  Status end_with_entity() {
    return admission_->watch_entity([weak = std::weak_ptr(share(this))](const Error& error) {
      if (const auto self = weak.lock()) self->update([&] { self->end(error); });
    });
  }

  /// A client that has stopped reading cannot be told why, and is cut off a little later.
  void expire_at(WallTime time) {
    const auto then = [weak = std::weak_ptr(share(this))](auto change) {
      return [weak, change](bool is_due) {
        if (const auto self = is_due ? weak.lock() : nullptr) self->update([&] { change(*self); });
      };
    };
    expiry_.emplace().Set(time, then([](Stream& self) {
                            self.end(failure(Code::unauthenticated, "token: it has expired"));
                          }));
    cut_off_.emplace().Set(time + std::chrono::seconds(2),
                           then([](Stream& self) { self.cut_off(); }));
  }

  AdmissionPtr admission_;
  std::optional<grpc::Alarm> expiry_;
  std::optional<grpc::Alarm> cut_off_;
  OpenStreams& streams_;
  std::mutex mutex_;
  Response response_;
  std::optional<Status> status_;
  bool writing_ = false;
  bool aborted_ = false;
  bool finished_ = false;
  bool has_acted_ = false;
};

}  // namespace prowl
