#pragma once

#include <stdexcept>

#include <grpcpp/impl/codegen/server_callback_handlers.h>
#include <grpcpp/impl/service_type.h>

#include "rpc/calls/calls.h"
#include "rpc/services/services.h"

namespace prowl {

/// A service that can be reached only through the gate.
///
/// It stands in for the generated base classes, which parse a request before anyone has looked at
/// who sent it or how large it is. A subclass calls `serve` for each RPC, and its handler runs only
/// for a caller with that right, on the world that the request's `world_id` names.
class GatedService : public grpc::Service {
 protected:
  using Bytes = grpc::ByteBuffer;

  /// `name` is such as `prowl.v1.WorldService`.
  GatedService(std::string_view name, const ServiceParts& parts)
      : name_(name), gate_(parts.gate), worlds_(parts.runtime) {}

  template <class Self, class Request, class Response>
  void serve(std::string_view rpc,
             grpc::ServerUnaryReactor* (Self::*handle)(const Call&, const Request*, Response*)) {
    const Right& right = right_of(rpc);
    add<grpc::internal::CallbackUnaryHandler<Bytes, Response>>(
        right, Method::NORMAL_RPC,
        [=, this, &right](Context* context, const Bytes* bytes, Response* response) {
          const auto admission = std::make_shared<Admission>(gate_, worlds_, right, false, context);
          const Call call(admission);
          const auto request = admission->enter_with<Request>(*bytes);
          if (!request) return call.run([&] { return Status(request.error()); });
          return (static_cast<Self*>(this)->*handle)(call, *request, response);
        });
  }

  template <class Self, class Request, class Response>
  void serve(std::string_view rpc,
             grpc::ServerWriteReactor<Response>* (Self::*handle)(const AdmissionPtr&,
                                                                 const Request&)) {
    const Right& right = right_of(rpc);
    add<grpc::internal::CallbackServerStreamingHandler<Bytes, Response>>(
        right, Method::SERVER_STREAMING, [=, this, &right](Context* context, const Bytes* bytes) {
          const auto admission = std::make_shared<Admission>(gate_, worlds_, right, true, context);
          const auto request = admission->enter_with<Request>(*bytes);
          return request ? (static_cast<Self*>(this)->*handle)(admission, **request)
                         : refuse<grpc::ServerWriteReactor<Response>>(*admission, request.error());
        });
  }

  // A stream that reads hands each request to `Admission::take`.

  template <class Self, class Response>
  void serve(std::string_view rpc,
             grpc::ServerBidiReactor<Bytes, Response>* (Self::*handle)(const AdmissionPtr&)) {
    const Right& right = right_of(rpc);
    add<grpc::internal::CallbackBidiHandler<Bytes, Response>>(
        right, Method::BIDI_STREAMING, [=, this, &right](Context* context) {
          const auto admission = std::make_shared<Admission>(gate_, worlds_, right, true, context);
          const Status status = admission->enter();
          return status ? (static_cast<Self*>(this)->*handle)(admission)
                        : refuse<grpc::ServerBidiReactor<Bytes, Response>>(*admission, status);
        });
  }

  template <class Self, class Response>
  void serve(std::string_view rpc,
             grpc::ServerReadReactor<Bytes>* (Self::*handle)(const AdmissionPtr&, Response*)) {
    const Right& right = right_of(rpc);
    add<grpc::internal::CallbackClientStreamingHandler<Bytes, Response>>(
        right, Method::CLIENT_STREAMING, [=, this, &right](Context* context, Response* response) {
          const auto admission = std::make_shared<Admission>(gate_, worlds_, right, true, context);
          const Status status = admission->enter();
          return status ? (static_cast<Self*>(this)->*handle)(admission, response)
                        : refuse<grpc::ServerReadReactor<Bytes>>(*admission, status);
        });
  }

 private:
  using Context = grpc::CallbackServerContext;
  using Method = grpc::internal::RpcServiceMethod;

  template <class Reactor>
  static Reactor* refuse(Admission& admission, const Status& status) {
    struct Refusal final : Reactor {
      void OnDone() override { delete this; }
    };
    auto* refusal = new Refusal;
    refusal->Finish(admission.end(to_grpc(status)));
    return refusal;
  }

  const Right& right_of(std::string_view rpc) const {
    if (const Right* right = find_right(fmt::format("/{}/{}", name_, rpc))) return *right;
    throw std::logic_error(fmt::format("{} has no row in rights.h", rpc));
  }

  template <class Handler, class Open>
  void add(const Right& right, Method::RpcType type, Open open) {
    // The name is a whole string literal, so it ends in a zero.
    auto* method = new Method(&right.method.front(), type, new Handler(std::move(open)));
    method->SetServerApiType(Method::ApiType::CALL_BACK);
    AddMethod(method);
  }

  std::string_view name_;
  Gate& gate_;
  Runtime& worlds_;
};

}  // namespace prowl
