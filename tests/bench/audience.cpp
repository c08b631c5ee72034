#include "bench/audience.h"

#include <deque>

#include <absl/synchronization/mutex.h>
#include <grpcpp/create_channel.h>

#include "prowl/v1/frame_service.grpc.pb.h"

namespace prowl {
namespace {

struct Listener {
  std::size_t index = 0;
  bool is_started = false;
  grpc::ClientContext context;
  std::unique_ptr<grpc::ClientAsyncReader<v1::SubscribeResponse>> stream;
  v1::SubscribeResponse response;
};

}  // namespace

struct Audience::State {
  grpc::CompletionQueue queue;
  std::vector<std::unique_ptr<v1::FrameService::Stub>> stubs;
  std::deque<Listener> listeners;
};

Audience::Audience(const std::string& address, int connections,
                   const std::vector<v1::SubscribeRequest>& requests)
    : state_(std::make_unique<State>()) {
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  for (int i = 0; i < connections; ++i) {
    state_->stubs.push_back(v1::FrameService::NewStub(
        grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments)));
  }
  for (std::size_t i = 0; i < requests.size(); ++i) {
    Listener& listener = state_->listeners.emplace_back();
    listener.index = i;
    listener.stream = state_->stubs[i % connections]->AsyncSubscribe(&listener.context, requests[i],
                                                                     &state_->queue, &listener);
  }
}

Audience::~Audience() {
  for (Listener& listener : state_->listeners) listener.context.TryCancel();
  state_->queue.Shutdown();
  void* tag = nullptr;
  for (bool ok = false; state_->queue.Next(&tag, &ok);) {
  }
}

void Audience::listen(std::chrono::system_clock::time_point until, const OnMessage& on_message) {
  void* tag = nullptr;
  bool ok = false;
  while (std::chrono::system_clock::now() < until &&
         state_->queue.AsyncNext(&tag, &ok, until) == grpc::CompletionQueue::GOT_EVENT) {
    Listener& listener = *static_cast<Listener*>(tag);
    if (!ok) throw std::runtime_error("a subscription ended");
    if (std::exchange(listener.is_started, true)) on_message(listener.index, listener.response);
    listener.stream->Read(&listener.response, &listener);
  }
}

}  // namespace prowl
