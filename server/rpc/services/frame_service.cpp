#include <deque>

#include "prowl/v1/frame_service.pb.h"
#include "rpc/calls/gated_service.h"
#include "rpc/codec/wire_inputs.h"
#include "rpc/services/request_key.h"
#include "rpc/services/services.h"
#include "rpc/streams/movable_areas.h"
#include "rpc/streams/subscription.h"

namespace prowl {
namespace {

using Bytes = grpc::ByteBuffer;

template <class Response>
void append_outcome(const Outcome& outcome, Rope& message) {
  Response response;
  encode(outcome, *response.mutable_outcome());
  response.AppendToString(&message.tail());
}

template <class Request>
Result<StepCommand> decode_step(const Request& request, const Levels& levels,
                                const Capacity& capacity) {
  Inputs inputs = PROWL_TRY(decode_inputs(request.inputs(), levels, capacity));
  const std::uint32_t ticks = std::max(request.ticks(), 1U);
  return StepCommand{request.tick(), std::move(inputs), fingerprint_of(request) + ticks - 1, ticks};
}

class SubscribeStream final
    : public Subscription<grpc::ServerWriteReactor<Bytes>, v1::SubscribeResponse>,
      public AreaOwner {
 public:
  using Subscription::Subscription;

  Status begin(Runtime& runtime, MovableAreas& areas, const v1::SubscribeRequest& request) {
    runtime_ = &runtime;
    areas_ = &areas;
    PROWL_TRY(subscribe(request));
    if (request.has_area()) id_ = areas.add(request.world_id(), share(this));
    return {};
  }

  Status move_area(const Area& area) override {
    Status status;
    update([&] { status = set_area(area).at("area"); });
    return status;
  }

  const Caller& subscriber() const override { return pass().caller(); }

 private:
  // The id does not wait for a frame, since one that resumes a paused world gets none.
  bool fill(Bytes& response) override {
    Rope message;
    if (!id_.empty() && !std::exchange(is_id_sent_, true)) {
      v1::SubscribeResponse first;
      first.set_subscription_id(id_);
      first.AppendToString(&message.tail());
    } else if (!fill_frame(message)) {
      return false;
    }
    hand_over(std::move(message), response);
    return true;
  }

  void release() override {
    if (!id_.empty()) areas_->remove(id_);
    Subscription::release();
  }

  MovableAreas* areas_ = nullptr;
  std::string id_;
  bool is_id_sent_ = false;
};

/// A subscription that reads too. An outcome waits for the frame of its tick, and reading waits
/// while many outcomes do, so a client that pipelines its steps cannot outrun its own frames.
class DriveStream final
    : public Subscription<grpc::ServerBidiReactor<Bytes, Bytes>, v1::DriveResponse> {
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
      if (!is_ending()) end_on_error(handle_request());
    });
  }

 private:
  static constexpr std::size_t kMaxPending = 16;

  Status handle_request() {
    const auto request = PROWL_TRY(admission().take<v1::DriveRequest>(request_));
    request_.Clear();
    if (request.has_subscribe() != (world() == nullptr)) {
      return invalid("subscribe: the first request must be one, and no other");
    }
    if (request.has_subscribe()) return subscribe(request.subscribe());
    if (request.has_move_area()) {
      return set_area(
                 PROWL_TRY(decode_area(request.move_area(), world()->levels()).at("move_area")))
          .at("move_area");
    }
    if (request.has_inputs()) {
      PROWL_TRY(pass().check_batch(request.inputs().inputs_size()).at("inputs"));
      Inputs inputs = PROWL_TRY(
          decode_inputs(request.inputs().inputs(), world()->levels(), runtime_->capacity()));
      submit_for(pass(), *world(), std::move(inputs), key_of(request.inputs()), await_outcome());
    } else if (request.has_step()) {
      constexpr const Right* kStep = find_right("/prowl.v1.FrameService/Step");
      PROWL_TRY(pass().check_right(*kStep));
      StepCommand command =
          PROWL_TRY(decode_step(request.step(), world()->levels(), runtime_->capacity()));
      world()->step(std::move(command), [reply = await_outcome()](const Result<Stepped>& stepped) {
        reply(stepped ? Result(stepped->outcome) : stepped.error());
      });
    } else {
      return invalid("the request is empty, or of a kind that this server does not know");
    }
    return {};
  }

  Reply<Outcome> await_outcome() {
    note_command();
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

  bool fill(Bytes& response) override {
    Rope message;
    const bool filled = fill_outcome(message) || fill_frame(message);
    if (filled) hand_over(std::move(message), response);
    // The next request waits for the last to succeed, so that nothing applies after a failure.
    const bool has_room = pending_.empty() || (pending_.back() && pending_.size() < kMaxPending);
    if (!reading_ && !is_ending() && has_room) {
      reading_ = true;
      StartRead(&request_);
    }
    return filled;
  }

  bool fill_outcome(Rope& message) {
    if (pending_.empty() || !pending_.front()) return false;
    const std::optional<Outcome>& outcome = pending_.front();
    if (world() != nullptr && !has_sent(outcome->tick)) return false;
    append_outcome<v1::DriveResponse>(*outcome, message);
    pending_.pop_front();
    return true;
  }

  bool owes() const override { return !pending_.empty(); }

  Bytes request_;
  bool reading_ = false;
  std::deque<std::optional<Outcome>> pending_;  // only the last may still be on the strand
};

class FrameService final : public GatedService {
 public:
  explicit FrameService(const ServiceParts& parts)
      : GatedService("prowl.v1.FrameService", parts),
        runtime_(parts.runtime),
        streams_(parts.streams) {
    serve("Subscribe", &FrameService::subscribe);
    serve("Drive", &FrameService::drive);
    serve("MoveAreas", &FrameService::move_areas);
    serve("Step", &FrameService::step);
  }

  grpc::ServerWriteReactor<Bytes>* subscribe(const AdmissionPtr& admission,
                                             const v1::SubscribeRequest& request) {
    return SubscribeStream::open<SubscribeStream>(admission, streams_, runtime_, areas_, request);
  }

  grpc::ServerBidiReactor<Bytes, Bytes>* drive(const AdmissionPtr& admission) {
    return DriveStream::open<DriveStream>(admission, streams_, runtime_);
  }

  grpc::ServerUnaryReactor* move_areas(const Call& call, const v1::MoveAreasRequest* request,
                                       v1::MoveAreasResponse* response) {
    return call.run([&]() -> Status {
      const Levels levels = PROWL_TRY(runtime_.find(request->world_id()))->levels();
      PROWL_TRY(runtime_.capacity().check(Limit::batch_inputs, request->moves_size()).at("moves"));
      for (int i = 0; i < request->moves_size(); ++i) {
        const Status status =
            move_area(call.caller(), request->world_id(), levels, request->moves(i));
        if (status) continue;
        const bool is_explained =
            std::cmp_less(response->rejections_size(), kMaxExplainedRejections);
        v1::Rejection& added = *response->add_rejections();
        added.set_index(i);
        encode(is_explained ? status.error() : Error{status.error().code}, *added.mutable_error());
      }
      return {};
    });
  }

  grpc::ServerUnaryReactor* step(const Call& call, const v1::StepRequest* request,
                                 Bytes* response) {
    return call.start([&]() -> Status {
      const auto world = PROWL_TRY(runtime_.find(request->world_id()));
      const std::uint32_t part = request->part();
      StepCommand command = PROWL_TRY(decode_step(*request, world->levels(), runtime_.capacity()));
      if (part > 0 && (command.tick == 0 || command.last_tick() != world->info().tick)) {
        return invalid("part: only a repeat of the latest step, by its tick, can ask for part {}",
                       part);
      }
      world->step(std::move(command), call.then([=](const Stepped& stepped) {
        return encode_step(stepped, *world, part, *response);
      }));
      return {};
    });
  }

 private:
  Status move_area(const Caller& caller, const std::string& world, const Levels& levels,
                   const v1::AreaMove& move) {
    const Area area = PROWL_TRY(decode_area(move.area(), levels).at("area"));
    return areas_.move(caller, world, move.subscription_id(), area);
  }

  static Status encode_step(const Stepped& stepped, const HostedWorld& world, std::uint32_t part,
                            Bytes& response) {
    Delivery last = Delivery::of(stepped.frame);
    last.recap = stepped.recap.value_or(Recap());
    FrameParts parts(last, world.epoch(), world.levels(), false);
    Rope message;
    for (std::uint32_t made = 0; made <= part; ++made) {
      if (parts.done()) {
        return invalid("part: this frame has parts 0 to {}, not {}", made - 1, part);
      }
      message = {};
      parts.next(v1::StepResponse::kFrameFieldNumber, message);
    }
    for (const FramePtr& frame : part == 0 ? stepped.earlier : std::vector<FramePtr>()) {
      FrameParts(Delivery::of(frame), world.epoch(), world.levels(), false)
          .next(v1::StepResponse::kEarlierFramesFieldNumber, message, SIZE_MAX);
    }
    append_outcome<v1::StepResponse>(stepped.outcome, message);
    hand_over(std::move(message), response);
    return {};
  }

  Runtime& runtime_;
  OpenStreams& streams_;
  MovableAreas areas_;
};

}  // namespace

std::unique_ptr<grpc::Service> make_frame_service(const ServiceParts& parts) {
  return std::make_unique<FrameService>(parts);
}

}  // namespace prowl
