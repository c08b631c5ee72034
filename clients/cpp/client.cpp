#include "cpp/client.h"

#include <algorithm>
#include <random>

#include <grpcpp/grpcpp.h>

#include "cpp/backoff.h"
#include "cpp/key_cache.h"
#include "cpp/replica.h"
#include "grpc/health/v1/health.grpc.pb.h"
#include "prowl/v1/archive_service.grpc.pb.h"
#include "prowl/v1/debug_service.grpc.pb.h"
#include "prowl/v1/frame_service.grpc.pb.h"
#include "prowl/v1/path_service.grpc.pb.h"
#include "prowl/v1/world_service.grpc.pb.h"

namespace prowl {
namespace {

using Worlds = v1::WorldService::Stub;
using Frames = v1::FrameService::Stub;
using Paths = v1::PathService::Stub;
using Archives = v1::ArchiveService::Stub;
using Debugging = v1::DebugService::Stub;

Status from_grpc(const grpc::Status& status) {
  if (status.ok()) return {};
  return Error{static_cast<Code>(status.error_code()), status.error_message()};
}

/// A connection, and the key that its calls carry.
struct KeyedChannel {
  std::shared_ptr<grpc::Channel> channel;
  std::shared_ptr<KeyCache> keys;
};

/// gRPC works on a lost connection only while a thread waits for it, or else every 5 s, and fails
/// each call at once in the meantime.
void give_time_to_reconnect(grpc::Channel& channel) {
  if (channel.GetState(false) != GRPC_CHANNEL_TRANSIENT_FAILURE) return;
  channel.WaitForConnected(std::chrono::system_clock::now() + std::chrono::milliseconds(100));
}

/// The context of one call, with the key that it carries.
class KeyedContext {
 public:
  explicit KeyedContext(const KeyedChannel& line) : keys_(line.keys), key_(keys_->current()) {
    give_time_to_reconnect(*line.channel);
    if (!key_) {
      context_.TryCancel();
    } else if (!key_->empty()) {
      // gRPC aborts on a header that is not printable, so such a key is sent as a wrong one.
      std::string header = "Bearer " + *key_;
      std::ranges::replace_if(header, [](char c) { return c < ' ' || c > '~'; }, '?');
      context_.AddMetadata("authorization", header);
    }
  }

  grpc::ClientContext* get() { return &context_; }

  /// Takes the status that ended the call, and gives what came of it.
  Status end(const grpc::Status& status) {
    if (!key_) return key_.error();
    awaits_new_key_ = status.error_code() == grpc::UNAUTHENTICATED && keys_->refuse(*key_);
    return from_grpc(status);
  }

  bool awaits_new_key() const { return awaits_new_key_; }

 private:
  std::shared_ptr<KeyCache> keys_;
  Result<std::string> key_;
  grpc::ClientContext context_;
  bool awaits_new_key_ = false;
};

using Timeout = std::optional<std::chrono::milliseconds>;

struct CallLimits {
  Timeout timeout;
  std::chrono::milliseconds patience;
};

std::string fresh_request_id() {
  std::random_device chance;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", chance(), chance(), chance(), chance());
}

/// Makes a call that ends by itself, and once more if its key was refused and there is another.
template <class Response, class Call>
Result<Response> with_key(const KeyedChannel& line, Timeout timeout, Call call) {
  for (bool is_first = true;; is_first = false) {
    KeyedContext context(line);
    if (timeout) context.get()->set_deadline(std::chrono::system_clock::now() + *timeout);
    Response response;
    const Status status = context.end(call(context.get(), response));
    if (status) return response;
    if (!is_first || !context.awaits_new_key()) return status.error();
  }
}

template <class Response, class Call>
Result<Response> complete(const KeyedChannel& line, CallLimits limits, Call call) {
  return persist(limits.patience, {},
                 [&] { return with_key<Response>(line, limits.timeout, call); });
}

template <class Stub, class Request, class Response>
Result<Response> unary(const KeyedChannel& line, CallLimits limits, Stub& stub,
                       grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                    Response*),
                       const Request& request) {
  if constexpr (requires { request.request_id(); }) {
    if (limits.patience.count() > 0 && request.request_id().empty()) {
      Request named = request;
      named.set_request_id(fresh_request_id());
      return unary(line, limits, stub, method, named);
    }
  }
  return complete<Response>(line, limits, [&](auto* context, Response& response) {
    return (stub.*method)(context, request, &response);
  });
}

/// What both kinds of streaming call have in common.
template <class Interface, class GrpcStream, class Response>
class StreamingCall : public Interface {
 public:
  template <class Open>
  StreamingCall(const KeyedChannel& line, Open open)
      : context_(line), stream_(open(context_.get())) {}
  ~StreamingCall() override { context_.get()->TryCancel(); }

  bool read(Response& response) override { return stream_->Read(&response); }
  Status finish() override { return context_.end(stream_->Finish()); }
  void cancel() override { context_.get()->TryCancel(); }

 protected:
  GrpcStream& stream() { return *stream_; }

 private:
  KeyedContext context_;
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
  Upload(const KeyedChannel& line, Archives& stub)
      : context_(line), stream_(stub.ImportWorld(context_.get(), &response_)) {}
  ~Upload() override { context_.get()->TryCancel(); }

  bool write(const v1::ImportWorldRequest& request) override { return stream_->Write(request); }
  void cancel() override { context_.get()->TryCancel(); }

  Result<v1::ImportWorldResponse> finish() override {
    stream_->WritesDone();
    PROWL_TRY(context_.end(stream_->Finish()));
    return response_;
  }

 private:
  KeyedContext context_;
  v1::ImportWorldResponse response_;
  std::unique_ptr<grpc::ClientWriter<v1::ImportWorldRequest>> stream_;
};

std::shared_ptr<grpc::Channel> connect(const std::string& address,
                                       const std::optional<ClientTls>& tls) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 2'000);
  // Pings find a connection that died in silence, on which a stream would wait for ever.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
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
  KeyedChannel line;
  std::unique_ptr<Worlds> worlds = v1::WorldService::NewStub(line.channel);
  std::unique_ptr<Frames> frames = v1::FrameService::NewStub(line.channel);
  std::unique_ptr<Paths> paths = v1::PathService::NewStub(line.channel);
  std::unique_ptr<Archives> archives = v1::ArchiveService::NewStub(line.channel);
  std::unique_ptr<Debugging> debugging = v1::DebugService::NewStub(line.channel);
};

Client::Client(const std::string& address, const Credentials& credentials)
    : stubs_(std::make_shared<Stubs>(
          Stubs{{connect(address, credentials.tls),
                 std::make_shared<KeyCache>(credentials.key, credentials.renew_key)}})) {}

Client::Client(const std::shared_ptr<grpc::Channel>& channel, const std::string& key)
    : stubs_(std::make_shared<Stubs>(Stubs{{channel, std::make_shared<KeyCache>(key, nullptr)}})) {}

bool Client::renews_key() const { return stubs_->line.keys->can_renew(); }

Client Client::with_timeout(std::chrono::milliseconds timeout) const {
  Client copy = *this;
  copy.timeout_ = timeout;
  return copy;
}

Client Client::with_patience(std::chrono::milliseconds patience) const {
  Client copy = *this;
  copy.patience_ = patience;
  return copy;
}

Status Client::await_health(std::chrono::milliseconds timeout) const {
  using grpc::health::v1::HealthCheckResponse;
  grpc::ClientContext context;
  context.set_wait_for_ready(true);
  context.set_deadline(std::chrono::system_clock::now() + timeout);
  HealthCheckResponse response;
  const auto stub = grpc::health::v1::Health::NewStub(stubs_->line.channel);
  PROWL_TRY(from_grpc(stub->Check(&context, {}, &response)));
  if (response.status() == HealthCheckResponse::SERVING) return {};
  return failure(Code::unavailable, "the server is stopping or unhealthy; its log says why");
}

Result<v1::CreateWorldResponse> Client::call(const v1::CreateWorldRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->worlds, &Worlds::CreateWorld, request);
}

Result<v1::ListWorldsResponse> Client::call(const v1::ListWorldsRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->worlds, &Worlds::ListWorlds, request);
}

Result<v1::GetWorldResponse> Client::call(const v1::GetWorldRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->worlds, &Worlds::GetWorld, request);
}

Result<v1::UpdateWorldResponse> Client::call(const v1::UpdateWorldRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->worlds, &Worlds::UpdateWorld, request);
}

Result<v1::DeleteWorldResponse> Client::call(const v1::DeleteWorldRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->worlds, &Worlds::DeleteWorld, request);
}

Result<v1::ListPlacesResponse> Client::call(const v1::ListPlacesRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->worlds, &Worlds::ListPlaces, request);
}

Result<v1::EditGridResponse> Client::call(const v1::EditGridRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->worlds, &Worlds::EditGrid, request);
}

Result<v1::LoadBrainResponse> Client::call(const v1::LoadBrainRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->worlds, &Worlds::LoadBrain, request);
}

Result<v1::GetBrainResponse> Client::call(const v1::GetBrainRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->worlds, &Worlds::GetBrain, request);
}

Result<v1::SendInputsResponse> Client::call(const v1::SendInputsRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->worlds, &Worlds::SendInputs, request);
}

Result<v1::ListSpawnersResponse> Client::call(const v1::ListSpawnersRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->worlds, &Worlds::ListSpawners,
               request);
}

Result<v1::ListEntitiesResponse> Client::call(const v1::ListEntitiesRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->worlds, &Worlds::ListEntities,
               request);
}

Result<v1::ExplainEntityResponse> Client::call(const v1::ExplainEntityRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->worlds, &Worlds::ExplainEntity,
               request);
}

Result<v1::MoveAreasResponse> Client::call(const v1::MoveAreasRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->frames, &Frames::MoveAreas, request);
}

Result<v1::StepResponse> Client::call(const v1::StepRequest& request) const {
  return unary(stubs_->line, {timeout_, {}}, *stubs_->frames, &Frames::Step, request);
}

Result<v1::FindPathResponse> Client::call(const v1::FindPathRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->paths, &Paths::FindPath, request);
}

Result<v1::FindPathsResponse> Client::call(const v1::FindPathsRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->paths, &Paths::FindPaths, request);
}

Result<v1::QueryGridResponse> Client::call(const v1::QueryGridRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->paths, &Paths::QueryGrid, request);
}

Result<v1::GetTimelineResponse> Client::call(const v1::GetTimelineRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->debugging, &Debugging::GetTimeline,
               request);
}

Result<v1::ListMomentsResponse> Client::call(const v1::ListMomentsRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->debugging, &Debugging::ListMoments,
               request);
}

Result<v1::SetBreakpointsResponse> Client::call(const v1::SetBreakpointsRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->debugging, &Debugging::SetBreakpoints,
               request);
}

Result<v1::GetSpawnResponse> Client::call(const v1::GetSpawnRequest& request) const {
  return unary(stubs_->line, {timeout_, patience_}, *stubs_->debugging, &Debugging::GetSpawn,
               request);
}

Result<v1::GetGridResponse> Client::call(const v1::GetGridRequest& request) const {
  return complete<v1::GetGridResponse>(
      stubs_->line, {timeout_, patience_}, [&](auto* context, auto& whole) {
        const auto parts = stubs_->worlds->GetGrid(context, request);
        for (v1::GetGridResponse part; parts->Read(&part);) {
          whole.set_revision(part.revision());
          append_part(std::move(*part.mutable_grid()), *whole.mutable_grid());
        }
        return parts->Finish();
      });
}

std::unique_ptr<Reader<v1::SubscribeResponse>> Client::subscribe(
    const v1::SubscribeRequest& request) const {
  return std::make_unique<ReaderCall<v1::SubscribeResponse>>(
      stubs_->line, [&](auto* context) { return stubs_->frames->Subscribe(context, request); });
}

std::unique_ptr<Duplex<v1::DriveRequest, v1::DriveResponse>> Client::drive() const {
  return std::make_unique<DuplexCall<v1::DriveRequest, v1::DriveResponse>>(
      stubs_->line, [&](auto* context) { return stubs_->frames->Drive(context); });
}

std::unique_ptr<Duplex<v1::StreamPathsRequest, v1::StreamPathsResponse>> Client::stream_paths()
    const {
  return std::make_unique<DuplexCall<v1::StreamPathsRequest, v1::StreamPathsResponse>>(
      stubs_->line, [&](auto* context) { return stubs_->paths->StreamPaths(context); });
}

std::unique_ptr<Reader<v1::ExportWorldResponse>> Client::export_world(
    const v1::ExportWorldRequest& request) const {
  return std::make_unique<ReaderCall<v1::ExportWorldResponse>>(
      stubs_->line, [&](auto* context) { return stubs_->archives->ExportWorld(context, request); });
}

std::unique_ptr<Writer<v1::ImportWorldRequest, v1::ImportWorldResponse>> Client::import_world()
    const {
  return std::make_unique<Upload>(stubs_->line, *stubs_->archives);
}

std::unique_ptr<Reader<v1::GetPastFrameResponse>> Client::past_frame(
    const v1::GetPastFrameRequest& request) const {
  return std::make_unique<ReaderCall<v1::GetPastFrameResponse>>(stubs_->line, [&](auto* context) {
    return stubs_->debugging->GetPastFrame(context, request);
  });
}

}  // namespace prowl
