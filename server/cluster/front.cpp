#include "cluster/front.h"

#include <deque>

#include <grpcpp/impl/codegen/server_callback_handlers.h>
#include <grpcpp/impl/service_type.h>

#include "cluster/forwarded_call.h"
#include "cluster/listing.h"
#include "prowl/v1/archive_service.pb.h"
#include "prowl/v1/debug_service.pb.h"
#include "prowl/v1/frame_service.pb.h"
#include "prowl/v1/path_service.pb.h"
#include "prowl/v1/world_service.pb.h"

namespace prowl {
namespace {

using Bytes = grpc::ByteBuffer;
using Context = grpc::CallbackServerContext;
using Method = grpc::internal::RpcServiceMethod;

struct Refusal final : grpc::ServerBidiReactor<Bytes, Bytes> {
  explicit Refusal(const Error& error) { Finish(status_of(error)); }
  void OnDone() override { delete this; }
};

/// On the wire, a call of any kind is a stream in both directions.
class FrontService final : public grpc::Service {
 public:
  FrontService(const google::protobuf::ServiceDescriptor& service, Directory& directory,
               const Authenticate& authenticate, OpenStreams& calls) {
    for (int i = 0; i < service.method_count(); ++i) {
      const ForwardedMethod& method = methods_.emplace_back(*service.method(i));
      const auto admit = [&authenticate, &name = service.method(i)->name()](Context* context) {
        return authenticate(name, authorization_of(*context));
      };
      if (!method.world.exists()) {
        add(method, Method::NORMAL_RPC,
            new grpc::internal::CallbackUnaryHandler<Bytes, Bytes>(
                [&, admit](Context* context, const Bytes* request, Bytes* response) {
                  return list_across_nodes(directory, method.path, admit(context),
                                           {context, request, response});
                }));
        continue;
      }
      add(method, Method::BIDI_STREAMING,
          new grpc::internal::CallbackBidiHandler<Bytes, Bytes>(
              [&, admit](Context* context) -> grpc::ServerBidiReactor<Bytes, Bytes>* {
                Result<Visitor> visitor = admit(context);
                if (!visitor) return new Refusal(visitor.error());
                return forward_call(directory, calls, method, *std::move(visitor), *context);
              }));
    }
  }

 private:
  void add(const ForwardedMethod& method, Method::RpcType type,
           grpc::internal::MethodHandler* handler) {
    auto* added = new Method(method.path.c_str(), type, handler);
    added->SetServerApiType(Method::ApiType::CALL_BACK);
    AddMethod(added);
  }

  std::deque<ForwardedMethod> methods_;
};

}  // namespace

struct Front::State {
  Authenticate authenticate;
  OpenStreams calls;
  std::vector<std::unique_ptr<FrontService>> services;
};

Front::Front(Directory& directory, Authenticate authenticate) : state_(std::make_unique<State>()) {
  state_->authenticate = std::move(authenticate);
  for (const auto* request :
       {v1::GetWorldRequest::descriptor(), v1::StepRequest::descriptor(),
        v1::FindPathRequest::descriptor(), v1::ExportWorldRequest::descriptor(),
        v1::GetTimelineRequest::descriptor()}) {
    state_->services.push_back(std::make_unique<FrontService>(
        *request->file()->service(0), directory, state_->authenticate, state_->calls));
  }
}

Front::~Front() = default;

std::vector<grpc::Service*> Front::services() const {
  std::vector<grpc::Service*> services;
  services.reserve(state_->services.size());
  for (const auto& service : state_->services) services.push_back(service.get());
  return services;
}

void Front::drain() { state_->calls.drain(); }

}  // namespace prowl
