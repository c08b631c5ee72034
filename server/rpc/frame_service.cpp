#include <deque>

#include "prowl/v1/frame_service.grpc.pb.h"
#include "rpc/frame_parts.h"
#include "rpc/request_key.h"
#include "rpc/services.h"
#include "rpc/stream.h"
#include "rpc/wire_entities.h"
#include "runtime/runtime.h"

namespace prowl {
namespace {

/// A stream that follows a world. It asks for a frame only when the last is written, so however
/// slowly its client reads, it holds one.
template <class Reactor, class Response>
class Subscription : public Stream<Reactor, Response> {
 public:
  using Stream<Reactor, Response>::Stream;

  Status begin(Runtime& runtime, const v1::SubscribeRequest& request) {
    runtime_ = &runtime;
    world_ = PROWL_TRY(runtime.find(request.world_id()));
    omit_grid_ = request.omit_grid();
    if (request.has_resume()) cursor_ = {request.resume().epoch(), request.resume().tick()};
    return {};
  }

 protected:
  bool fill(Response& response) override {
    if (parts_) {
      parts_->next(*response.mutable_frame());
      if (parts_->done()) cursor_ = {world_->epoch(), std::exchange(parts_, std::nullopt)->tick()};
      return true;
    }
    if (world_ == nullptr || asked_ || (this->is_ending() && !this->owes())) return false;
    asked_ = true;
    world_->next_frame(
        this, cursor_,
        runtime_->off_strand([self = this->share(this)](const Result<Delivery>& next) {
          self->update([&] { self->take(next); });
        }));
    return false;
  }

  void release() override {
    if (world_ != nullptr) std::exchange(world_, nullptr)->forget(this);
    parts_.reset();
  }

  Runtime* runtime_ = nullptr;

  /// Null before the subscription begins, and once no more frames will come.
  HostedWorld* world() const { return world_.get(); }

  /// Whether the client has been sent the world as of `tick`, and is between two frames.
  bool has_sent(Tick tick) const {
    return !parts_ && cursor_ && cursor_->epoch == world_->epoch() && cursor_->tick >= tick;
  }

 private:
  void take(const Result<Delivery>& next) {
    asked_ = false;
    if (next) {
      parts_.emplace(*next, world_->epoch(), omit_grid_);
    } else {
      this->end(next.error());
      release();
    }
  }

  std::shared_ptr<HostedWorld> world_;
  bool omit_grid_ = false;
  std::optional<Cursor> cursor_;
  std::optional<FrameParts> parts_;
  bool asked_ = false;
};

using SubscribeStream =
    Subscription<grpc::ServerWriteReactor<v1::SubscribeResponse>, v1::SubscribeResponse>;

/// A subscription that reads too. An outcome waits for the frame of its tick, and reading waits
/// while many outcomes do, so a client that pipelines its steps cannot outrun its own frames.
class DriveStream final
    : public Subscription<grpc::ServerBidiReactor<v1::DriveRequest, v1::DriveResponse>,
                          v1::DriveResponse> {
 public:
  using Subscription::Subscription;

  Status begin(Runtime& runtime) {
    runtime_ = &runtime;
    return {};
  }

  void OnReadDone(bool ok) override {
    update([&] {
      reading_ = false;
      if (!ok) return end({});
      if (!is_ending()) end_on_error(handle(request_));
    });
  }

 private:
  static constexpr std::size_t kMaxPending = 16;

  Status handle(const v1::DriveRequest& request) {
    if (request.has_subscribe() != (world() == nullptr)) {
      return invalid("subscribe: the first request must be one, and no other");
    }
    if (request.has_subscribe()) return Subscription::begin(*runtime_, request.subscribe());
    if (request.has_inputs()) {
      Inputs inputs = PROWL_TRY(decode_inputs(request.inputs().inputs()));
      world()->submit(std::move(inputs), key_of(request.inputs()), await_outcome());
    } else if (request.has_step()) {
      Inputs inputs = PROWL_TRY(decode_inputs(request.step().inputs()));
      world()->step({request.step().tick(), std::move(inputs)},
                    [reply = await_outcome()](const Result<Stepped>& stepped) {
                      reply(stepped ? Result(stepped->outcome) : stepped.error());
                    });
    } else {
      return invalid("the request is empty, or of a kind that this server does not know");
    }
    return {};
  }

  Reply<Outcome> await_outcome() {
    pending_.emplace_back();
    return runtime_->off_strand([self = share(this)](const Result<Outcome>& outcome) {
      self->update([&] {
        if (outcome) {
          self->pending_.back() = *outcome;
        } else {
          self->pending_.pop_back();
          self->end(outcome.error());
        }
      });
    });
  }

  bool fill(v1::DriveResponse& response) override {
    const bool filled = fill_outcome(response) || Subscription::fill(response);
    // The next request waits for the last to succeed, so that nothing applies after a failure.
    const bool has_room = pending_.empty() || (pending_.back() && pending_.size() < kMaxPending);
    if (!reading_ && !is_ending() && has_room) {
      reading_ = true;
      StartRead(&request_);
    }
    return filled;
  }

  bool fill_outcome(v1::DriveResponse& response) {
    if (pending_.empty() || !pending_.front()) return false;
    const std::optional<Outcome>& outcome = pending_.front();
    if (world() != nullptr && !has_sent(outcome->tick)) return false;
    encode(*outcome, *response.mutable_outcome());
    pending_.pop_front();
    return true;
  }

  bool owes() const override { return !pending_.empty(); }

  v1::DriveRequest request_;
  bool reading_ = false;
  std::deque<std::optional<Outcome>> pending_;  // only the last may still be on the strand
};

class FrameService final : public v1::FrameService::CallbackService {
 public:
  FrameService(Runtime& runtime, OpenStreams& streams) : runtime_(runtime), streams_(streams) {}

  grpc::ServerWriteReactor<v1::SubscribeResponse>* Subscribe(
      grpc::CallbackServerContext* /*context*/, const v1::SubscribeRequest* request) override {
    return SubscribeStream::open<SubscribeStream>(streams_, runtime_, *request);
  }

  grpc::ServerBidiReactor<v1::DriveRequest, v1::DriveResponse>* Drive(
      grpc::CallbackServerContext* /*context*/) override {
    return DriveStream::open<DriveStream>(streams_, runtime_);
  }

  grpc::ServerUnaryReactor* Step(grpc::CallbackServerContext* context,
                                 const v1::StepRequest* request,
                                 v1::StepResponse* response) override {
    const Call call(context);
    return call.start([&]() -> Status {
      const auto world = PROWL_TRY(runtime_.find(request->world_id()));
      const std::uint32_t part = request->part();
      if (part > 0 && (request->tick() == 0 || request->tick() != world->info().tick)) {
        return invalid("part: only a repeat of the latest step, by its tick, can ask for part {}",
                       part);
      }
      Inputs inputs = PROWL_TRY(decode_inputs(request->inputs()));
      world->step({request->tick(), std::move(inputs)}, call.then([=](const Stepped& stepped) {
        return encode_step(stepped, world->epoch(), part, *response);
      }));
      return {};
    });
  }

 private:
  static Status encode_step(const Stepped& stepped, const std::string& epoch, std::uint32_t part,
                            v1::StepResponse& response) {
    FrameParts parts(Delivery::of(stepped.frame), epoch, false);
    for (std::uint32_t made = 0; made <= part; ++made) {
      if (parts.done()) {
        return invalid("part: this frame has parts 0 to {}, not {}", made - 1, part);
      }
      response.clear_frame();
      parts.next(*response.mutable_frame());
    }
    encode(stepped.outcome, *response.mutable_outcome());
    return {};
  }

  Runtime& runtime_;
  OpenStreams& streams_;
};

}  // namespace

std::unique_ptr<grpc::Service> make_frame_service(Runtime& runtime, OpenStreams& streams) {
  return std::make_unique<FrameService>(runtime, streams);
}

}  // namespace prowl
