#include "rpc/server.h"

#include <atomic>

#include <absl/synchronization/mutex.h>
#include <google/protobuf/stubs/logging.h>
#include <grpc/support/log.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/impl/service_type.h>
#include <spdlog/spdlog.h>

#include "base/text.h"
#include "grpc/health/v1/health.pb.h"
#include "maps/map.h"
#include "rpc/acceptor.h"
#include "rpc/access/gate.h"
#include "rpc/access/transport.h"
#include "rpc/services.h"
#include "runtime/open_streams.h"
#include "runtime/runtime.h"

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
  std::string address;
  std::atomic<bool> is_healthy = true;
  std::atomic<bool> is_draining = false;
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
  for (const auto make :
       {make_world_service, make_frame_service, make_path_service, make_archive_service}) {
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
    intake = builder.experimental().AddExternalConnectionAcceptor(
        grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD,
        credentials_of(serving));
  }
  for (grpc::Service* service : services) builder.RegisterService(service);
  std::unique_ptr<grpc::Server> listener = builder.BuildAndStart();
  if (listener == nullptr) {
    return failure(Code::unavailable, "gRPC cannot serve on {}; log_level debug shows why",
                   printable(address));
  }
  for (const char* service : {"WorldService", "FrameService", "PathService", "ArchiveService"}) {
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

bool Server::is_healthy() const { return state_->is_healthy && !state_->is_draining; }

void Server::set_healthy(bool is_healthy) {
  state_->is_healthy = is_healthy;
  state_->listeners.back()->GetHealthCheckService()->SetServingStatus(is_healthy);
}

Runtime& Server::runtime() { return state_->runtime; }

std::shared_ptr<grpc::Channel> Server::channel() {
  return state_->listeners.back()->InProcessChannel({});
}

Result<Caller> Server::authenticate(std::string_view header) const {
  return state_->gate.authenticate(header);
}

void Server::drain() {
  state_->is_draining = true;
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
