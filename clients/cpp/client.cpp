#include "cpp/client.h"

#include <algorithm>

#include <grpcpp/grpcpp.h>

#include "cpp/replica.h"
#include "grpc/health/v1/health.grpc.pb.h"
#include "prowl/v1/archive_service.grpc.pb.h"
#include "prowl/v1/frame_service.grpc.pb.h"
#include "prowl/v1/path_service.grpc.pb.h"
#include "prowl/v1/world_service.grpc.pb.h"

namespace prowl {
namespace {

using Worlds = v1::WorldService::Stub;
using Frames = v1::FrameService::Stub;
using Paths = v1::PathService::Stub;
using Archives = v1::ArchiveService::Stub;

Status from_grpc(const grpc::Status& status) {
  if (status.ok()) return {};
  return Error{static_cast<Code>(status.error_code()), status.error_message()};
}

/// gRPC aborts on a header that is not printable, so such a key is sent as a wrong one.
std::string authorization_of(std::string key) {
  std::ranges::replace_if(key, [](char c) { return c < ' ' || c > '~'; }, '?');
  return key.empty() ? "" : "Bearer " + key;
}

grpc::ClientContext* authorized(grpc::ClientContext& context, const std::string& authorization) {
  if (!authorization.empty()) context.AddMetadata("authorization", authorization);
  return &context;
}

template <class Stub, class Request, class Response>
Result<Response> unary(const std::string& authorization, Stub& stub,
                       grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                    Response*),
                       const Request& request) {
  grpc::ClientContext context;
  Response response;
  PROWL_TRY(from_grpc((stub.*method)(authorized(context, authorization), request, &response)));
  return response;
}

/// What both kinds of streaming call have in common.
template <class Interface, class GrpcStream, class Response>
class StreamingCall : public Interface {
 public:
  template <class Open>
  StreamingCall(const std::string& authorization, Open open)
      : stream_(open(authorized(context_, authorization))) {}
  ~StreamingCall() override { context_.TryCancel(); }

  bool read(Response& response) override { return stream_->Read(&response); }
  Status finish() override { return from_grpc(stream_->Finish()); }
  void cancel() override { context_.TryCancel(); }

 protected:
  GrpcStream& stream() { return *stream_; }

 private:
  grpc::ClientContext context_;
  std::unique_ptr<GrpcStream> stream_;
};

template <class Response>
using ReaderCall = StreamingCall<Reader<Response>, grpc::ClientReader<Response>, Response>;

template <class Request, class Response>
class DuplexCall final
    : public StreamingCall<Duplex<Request, Response>, grpc::ClientReaderWriter<Request, Response>,
                           Response> {
 public:
  using DuplexCall::StreamingCall::StreamingCall;

  bool write(const Request& request) override { return this->stream().Write(request); }
  void close_writes() override { this->stream().WritesDone(); }
};

class Upload final : public Writer<v1::ImportWorldRequest, v1::ImportWorldResponse> {
 public:
  Upload(const std::string& authorization, Archives& stub)
      : stream_(stub.ImportWorld(authorized(context_, authorization), &response_)) {}
  ~Upload() override { context_.TryCancel(); }

  bool write(const v1::ImportWorldRequest& request) override { return stream_->Write(request); }

  Result<v1::ImportWorldResponse> finish() override {
    stream_->WritesDone();
    PROWL_TRY(from_grpc(stream_->Finish()));
    return response_;
  }

 private:
  grpc::ClientContext context_;
  v1::ImportWorldResponse response_;
  std::unique_ptr<grpc::ClientWriter<v1::ImportWorldRequest>> stream_;
};

std::shared_ptr<grpc::Channel> connect(const std::string& address,
                                       const std::optional<ClientTls>& tls) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  if (address.starts_with("127.") || address.starts_with("localhost:") ||
      address.starts_with("[::1]:")) {
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY,
                     0);  // a proxy cannot reach this machine's loopback
  }
  if (!tls)
    return grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
  if (!tls->server_name.empty()) arguments.SetSslTargetNameOverride(tls->server_name);
  return grpc::CreateCustomChannel(
      address, grpc::SslCredentials({tls->ca, tls->private_key, tls->certificate}), arguments);
}

}  // namespace

struct Client::Stubs {
  std::shared_ptr<grpc::Channel> channel;
  std::string authorization;
  std::unique_ptr<Worlds> worlds = v1::WorldService::NewStub(channel);
  std::unique_ptr<Frames> frames = v1::FrameService::NewStub(channel);
  std::unique_ptr<Paths> paths = v1::PathService::NewStub(channel);
  std::unique_ptr<Archives> archives = v1::ArchiveService::NewStub(channel);
};

Client::Client(const std::string& address, const Credentials& credentials)
    : Client(connect(address, credentials.tls), credentials.key) {}

Client::Client(const std::shared_ptr<grpc::Channel>& channel, const std::string& key)
    : stubs_(std::make_shared<const Stubs>(Stubs{channel, authorization_of(key)})) {}

Status Client::await_health(std::chrono::milliseconds timeout) const {
  using grpc::health::v1::HealthCheckResponse;
  grpc::ClientContext context;
  context.set_wait_for_ready(true);
  context.set_deadline(std::chrono::system_clock::now() + timeout);
  HealthCheckResponse response;
  const auto stub = grpc::health::v1::Health::NewStub(stubs_->channel);
  PROWL_TRY(from_grpc(stub->Check(&context, {}, &response)));
  if (response.status() == HealthCheckResponse::SERVING) return {};
  return failure(Code::unavailable, "the server is stopping");
}

Result<v1::CreateWorldResponse> Client::call(const v1::CreateWorldRequest& request) const {
  return unary(stubs_->authorization, *stubs_->worlds, &Worlds::CreateWorld, request);
}

Result<v1::ListWorldsResponse> Client::call(const v1::ListWorldsRequest& request) const {
  return unary(stubs_->authorization, *stubs_->worlds, &Worlds::ListWorlds, request);
}

Result<v1::GetWorldResponse> Client::call(const v1::GetWorldRequest& request) const {
  return unary(stubs_->authorization, *stubs_->worlds, &Worlds::GetWorld, request);
}

Result<v1::UpdateWorldResponse> Client::call(const v1::UpdateWorldRequest& request) const {
  return unary(stubs_->authorization, *stubs_->worlds, &Worlds::UpdateWorld, request);
}

Result<v1::DeleteWorldResponse> Client::call(const v1::DeleteWorldRequest& request) const {
  return unary(stubs_->authorization, *stubs_->worlds, &Worlds::DeleteWorld, request);
}

Result<v1::ListPlacesResponse> Client::call(const v1::ListPlacesRequest& request) const {
  return unary(stubs_->authorization, *stubs_->worlds, &Worlds::ListPlaces, request);
}

Result<v1::EditGridResponse> Client::call(const v1::EditGridRequest& request) const {
  return unary(stubs_->authorization, *stubs_->worlds, &Worlds::EditGrid, request);
}

Result<v1::LoadBrainResponse> Client::call(const v1::LoadBrainRequest& request) const {
  return unary(stubs_->authorization, *stubs_->worlds, &Worlds::LoadBrain, request);
}

Result<v1::SendInputsResponse> Client::call(const v1::SendInputsRequest& request) const {
  return unary(stubs_->authorization, *stubs_->worlds, &Worlds::SendInputs, request);
}

Result<v1::ListEntitiesResponse> Client::call(const v1::ListEntitiesRequest& request) const {
  return unary(stubs_->authorization, *stubs_->worlds, &Worlds::ListEntities, request);
}

Result<v1::ExplainEntityResponse> Client::call(const v1::ExplainEntityRequest& request) const {
  return unary(stubs_->authorization, *stubs_->worlds, &Worlds::ExplainEntity, request);
}

Result<v1::MoveAreasResponse> Client::call(const v1::MoveAreasRequest& request) const {
  return unary(stubs_->authorization, *stubs_->frames, &Frames::MoveAreas, request);
}

Result<v1::StepResponse> Client::call(const v1::StepRequest& request) const {
  return unary(stubs_->authorization, *stubs_->frames, &Frames::Step, request);
}

Result<v1::FindPathResponse> Client::call(const v1::FindPathRequest& request) const {
  return unary(stubs_->authorization, *stubs_->paths, &Paths::FindPath, request);
}

Result<v1::FindPathsResponse> Client::call(const v1::FindPathsRequest& request) const {
  return unary(stubs_->authorization, *stubs_->paths, &Paths::FindPaths, request);
}

Result<v1::QueryGridResponse> Client::call(const v1::QueryGridRequest& request) const {
  return unary(stubs_->authorization, *stubs_->paths, &Paths::QueryGrid, request);
}

Result<v1::GetGridResponse> Client::call(const v1::GetGridRequest& request) const {
  ReaderCall<v1::GetGridResponse> parts(stubs_->authorization, [&](auto* context) {
    return stubs_->worlds->GetGrid(context, request);
  });
  v1::GetGridResponse whole;
  for (v1::GetGridResponse part; parts.read(part);) {
    whole.set_revision(part.revision());
    append_part(std::move(*part.mutable_grid()), *whole.mutable_grid());
  }
  PROWL_TRY(parts.finish());
  return whole;
}

std::unique_ptr<Reader<v1::SubscribeResponse>> Client::subscribe(
    const v1::SubscribeRequest& request) const {
  return std::make_unique<ReaderCall<v1::SubscribeResponse>>(
      stubs_->authorization,
      [&](auto* context) { return stubs_->frames->Subscribe(context, request); });
}

std::unique_ptr<Duplex<v1::DriveRequest, v1::DriveResponse>> Client::drive() const {
  return std::make_unique<DuplexCall<v1::DriveRequest, v1::DriveResponse>>(
      stubs_->authorization, [&](auto* context) { return stubs_->frames->Drive(context); });
}

std::unique_ptr<Duplex<v1::StreamPathsRequest, v1::StreamPathsResponse>> Client::stream_paths()
    const {
  return std::make_unique<DuplexCall<v1::StreamPathsRequest, v1::StreamPathsResponse>>(
      stubs_->authorization, [&](auto* context) { return stubs_->paths->StreamPaths(context); });
}

std::unique_ptr<Reader<v1::ExportWorldResponse>> Client::export_world(
    const v1::ExportWorldRequest& request) const {
  return std::make_unique<ReaderCall<v1::ExportWorldResponse>>(
      stubs_->authorization,
      [&](auto* context) { return stubs_->archives->ExportWorld(context, request); });
}

std::unique_ptr<Writer<v1::ImportWorldRequest, v1::ImportWorldResponse>> Client::import_world()
    const {
  return std::make_unique<Upload>(stubs_->authorization, *stubs_->archives);
}

}  // namespace prowl
