#include "rpc/server.h"

#include <atomic>
#include <mutex>

#include <absl/synchronization/mutex.h>
#include <google/protobuf/stubs/logging.h>
#include <grpc/support/log.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/impl/service_type.h>
#include <spdlog/spdlog.h>

#include "base/text.h"
#include "grpc/health/v1/health.grpc.pb.h"
#include "maps/map.h"
#include "rpc/acceptor.h"
#include "rpc/access/gate.h"
#include "rpc/access/tls_credentials.h"
#include "rpc/access/transport.h"
#include "rpc/services/services.h"
#include "rpc/watchdog.h"
#include "runtime/runtime.h"
#include "runtime/streaming/open_streams.h"

namespace prowl {
namespace {

/// Room for the largest map, and for the brains and spawns beside it.
constexpr std::size_t kMaxRequestBytes = kMaxMapBytes + (32U << 20U);

void set_up_grpc() {
  // Debian builds Abseil with its deadlock detector on, which slows every call.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  gpr_set_log_function([](gpr_log_func_args* args) { spdlog::debug("gRPC: {:?}", args->message); });
  google::protobuf::SetLogHandler(
      [](google::protobuf::LogLevel level, const char*, int, const std::string& message) {
        const bool is_fatal = level == google::protobuf::LOGLEVEL_FATAL;
        spdlog::log(is_fatal ? spdlog::level::err : spdlog::level::debug, "protobuf: {}", message);
        if (is_fatal) spdlog::default_logger()->flush();
      });
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::health::v1::HealthCheckRequest::descriptor();  // links the messages in, for reflection
}

/// Any reply will do, since it shows that gRPC's threads take calls. The caller waits for it.
std::function<void(Task)> health_check_on(const std::shared_ptr<grpc::Channel>& channel) {
  return [stub = std::shared_ptr(grpc::health::v1::Health::NewStub(channel))](const Task& answer) {
    grpc::ClientContext context;
    grpc::health::v1::HealthCheckResponse response;
    std::ignore = stub->Check(&context, {}, &response);
    answer();
  };
}

}  // namespace

struct Server::State {
  State(const RuntimeOptions& options, const ServerOptions& serving)
      : gate(serving), runtime(options) {
    gate.set_capacity(runtime.capacity());
  }

  Gate gate;  // first, since work in the runtime's queues holds passes
  Runtime runtime;
  OpenStreams streams;
  std::vector<std::unique_ptr<grpc::Service>> services;
  std::vector<std::unique_ptr<grpc::Server>> listeners;  // the last is the callers'
  std::vector<std::unique_ptr<Acceptor>> acceptors;      // which feed them
  std::shared_ptr<TlsCredentials> tls;                   // the callers', or null
  std::string address;
  std::atomic<bool> is_ready = true;
  std::atomic<bool> is_draining = false;
  std::mutex health_mutex;  // so that the latest verdict is the one that stands
  std::optional<Watchdog> watchdog;
};

Server::Server(const RuntimeOptions& options, const ServerOptions& serving)
    : state_(std::make_unique<State>(options, serving)) {
  // Buffers take a small part of `max_memory`.
  const std::size_t memory = state_->runtime.capacity().of(Limit::memory);
  max_request_size_ = options.max_request_size != 0 ? options.max_request_size
                                                    : std::min(kMaxRequestBytes, memory / 32);
  max_network_memory_ =
      std::min(serving.max_network_memory, std::max(memory / 8, 4 * max_request_size_));
}

Server::~Server() { stop(std::chrono::milliseconds(0)); }

Result<std::unique_ptr<Server>> Server::start(const RuntimeOptions& options,
                                              const std::string& address,
                                              const ServerOptions& serving) {
  set_up_grpc();
  std::unique_ptr<Server> server(new Server(options, serving));
  State& state = *server->state_;
  PROWL_TRY(state.runtime.recover().at("data"));

  std::vector<grpc::Service*> services;
  for (const auto make : {make_world_service, make_frame_service, make_path_service,
                          make_archive_service, make_debug_service}) {
    state.services.push_back(make({state.runtime, state.streams, state.gate}));
    services.push_back(state.services.back().get());
  }
  PROWL_TRY(server->listen(address, serving, services));
  return server;
}

Status Server::open_front(const std::string& address, const ServerOptions& serving,
                          std::span<grpc::Service* const> front) {
  return listen(address, serving, front);
}

Status Server::listen(const std::string& address, const ServerOptions& serving,
                      std::span<grpc::Service* const> services) {
  grpc::ServerBuilder builder;
  builder.SetMaxReceiveMessageSize(static_cast<int>(max_request_size_));
  guard_transport(serving, max_network_memory_, builder);
  // Nothing reads these statistics, and they cost time for every message.
  builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
  std::unique_ptr<Acceptor> acceptor;
  std::shared_ptr<grpc::experimental::ExternalConnectionAcceptor> intake;
  if (!address.empty()) {
    acceptor = PROWL_TRY(Acceptor::open(
        address, std::chrono::ceil<std::chrono::milliseconds>(serving.keepalive_timeout)));
    state_->tls = serving.tls ? std::make_shared<TlsCredentials>(*serving.tls) : nullptr;
    intake = builder.experimental().AddExternalConnectionAcceptor(
        grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD,
        state_->tls ? state_->tls : grpc::InsecureServerCredentials());
  }
  for (grpc::Service* service : services) builder.RegisterService(service);
  std::unique_ptr<grpc::Server> listener = builder.BuildAndStart();
  if (listener == nullptr) {
    return failure(Code::unavailable, "gRPC cannot serve on {}; log_level debug shows why",
                   printable(address));
  }
  for (const char* service :
       {"WorldService", "FrameService", "PathService", "ArchiveService", "DebugService"}) {
    listener->GetHealthCheckService()->SetServingStatus(fmt::format("prowl.v1.{}", service), true);
  }
  state_->listeners.push_back(std::move(listener));
  if (acceptor == nullptr) return {};
  state_->address = fmt::format("{}:{}", address.substr(0, address.rfind(':')), acceptor->port());
  acceptor->start([intake](int listening, int socket) {
    grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters connection;
    connection.listener_fd = listening;
    connection.fd = socket;
    intake->HandleNewConnection(&connection);
  });
  state_->acceptors.push_back(std::move(acceptor));
  return {};
}

const std::string& Server::address() const { return state_->address; }

void Server::watch_health(std::chrono::duration<double> patience) {
  State& state = *state_;
  std::vector<Watchdog::Part> parts = {
      {"the tick threads", std::bind_front(&Pool::post_through_lanes, &state.runtime.ticks())},
      {"the query threads", std::bind_front(&Pool::post, &state.runtime.queries()), true},
      {"gRPC's threads", health_check_on(channel())}};
  for (const auto& acceptor : state.acceptors) {
    parts.push_back({"the gRPC listener", std::bind_front(&Acceptor::post, acceptor.get())});
  }
  const std::scoped_lock lock(state.health_mutex);
  state.watchdog.emplace(std::move(parts), patience, [this] { publish_health(); });
}

void Server::set_ready(bool is_ready) {
  state_->is_ready = is_ready;
  publish_health();
}

bool Server::is_healthy() const {
  return state_->is_ready && !state_->is_draining &&
         (!state_->watchdog || state_->watchdog->trouble().empty());
}

bool Server::is_stuck() const {
  return !state_->is_draining && state_->watchdog && state_->watchdog->is_stuck();
}

void Server::publish_health() {
  const std::scoped_lock lock(state_->health_mutex);
  state_->listeners.back()->GetHealthCheckService()->SetServingStatus(is_healthy());
}

Runtime& Server::runtime() { return state_->runtime; }

std::shared_ptr<grpc::Channel> Server::channel() {
  return state_->listeners.back()->InProcessChannel({});
}

Result<Caller> Server::authenticate(std::string_view header) const {
  return state_->gate.authenticate(header);
}

void Server::replace_keyring(Keyring keyring) {
  state_->gate.replace_keyring(std::move(keyring));
  state_->streams.check_callers();
}

void Server::replace_tls(TlsFiles files) { state_->tls->replace(std::move(files)); }

void Server::drain() {
  state_->is_draining = true;
  if (state_->watchdog) state_->watchdog->stop();
  for (const auto& listener : state_->listeners) listener->GetHealthCheckService()->Shutdown();
  state_->streams.drain();
}

void Server::stop(std::chrono::milliseconds grace) {
  drain();
  state_->acceptors.clear();
  const auto deadline = std::chrono::system_clock::now() + grace;
  for (; !state_->listeners.empty(); state_->listeners.pop_back()) {
    state_->listeners.back()->Shutdown(deadline);
  }
}

}  // namespace prowl
