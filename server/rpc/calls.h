#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/server_callback.h>

#include "base/result.h"

namespace prowl {

template <class T>
grpc::Status to_grpc(const Result<T>& result) {
  if (result) return grpc::Status::OK;
  return {static_cast<grpc::StatusCode>(result.error().code), result.error().message};
}

/// A unary call in progress. Its request and response live until it is finished, exactly once.
class Call {
 public:
  explicit Call(grpc::CallbackServerContext* context)
      : context_(context), reactor_(context->DefaultReactor()) {}

  bool is_cancelled() const { return context_->IsCancelled(); }
  void finish(const Status& status) const { reactor_->Finish(to_grpc(status)); }

  /// Runs `begin`, which either fails or sees to it that the call is finished.
  template <class Begin>
  grpc::ServerUnaryReactor* start(Begin begin) const {
    if (const Status status = begin(); !status) finish(status);
    return reactor_;
  }

  /// Runs `work`, and finishes with its status.
  template <class Work>
  grpc::ServerUnaryReactor* run(Work work) const {
    finish(work());
    return reactor_;
  }

  /// A reply for the runtime: it finishes with the error, or with what `respond(value)` gives.
  template <class Respond>
  auto then(const Respond& respond) const {
    return [call = *this, respond](const auto& result) {
      call.finish(result ? respond(*result) : result.error());
    };
  }

 private:
  grpc::CallbackServerContext* context_;
  grpc::ServerUnaryReactor* reactor_;
};

}  // namespace prowl
