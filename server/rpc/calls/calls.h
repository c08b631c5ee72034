#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/server_callback.h>

#include "base/result.h"
#include "rpc/calls/admission.h"

namespace prowl {

template <class T>
grpc::Status to_grpc(const Result<T>& result) {
  if (result) return grpc::Status::OK;
  return {static_cast<grpc::StatusCode>(result.error().code), result.error().message};
}

/// A unary call in progress. It is finished exactly once. Its response lives until then, and its
/// request as long as any copy of this.
class Call {
 public:
  explicit Call(AdmissionPtr admission)
      : admission_(std::move(admission)),
        context_(admission_->context()),
        reactor_(context_->DefaultReactor()) {}

  const Pass& pass() const { return admission_->pass(); }
  const Caller& caller() const { return pass().caller(); }
  bool may_open(const std::string& world) const { return admission_->check_world(world).ok(); }
  bool is_cancelled() const { return context_->IsCancelled(); }
  void finish(const Status& status) const { reactor_->Finish(admission_->end(to_grpc(status))); }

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
  AdmissionPtr admission_;
  grpc::CallbackServerContext* context_;
  grpc::ServerUnaryReactor* reactor_;
};

}  // namespace prowl
