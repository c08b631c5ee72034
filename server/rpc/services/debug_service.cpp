#include <atomic>

#include "prowl/v1/debug_service.pb.h"
#include "rpc/calls/gated_service.h"
#include "rpc/codec/wire_inputs.h"
#include "rpc/codec/wire_past.h"
#include "rpc/services/reading.h"
#include "rpc/services/services.h"
#include "rpc/streams/subscription.h"

namespace prowl {
namespace {

/// One keyframe of a past tick, in parts.
class PastFrameStream final
    : public Stream<grpc::ServerWriteReactor<grpc::ByteBuffer>, grpc::ByteBuffer> {
 public:
  using Stream::Stream;

  Status begin(Runtime& runtime, const v1::GetPastFrameRequest& request) {
    if (request.has_area()) PROWL_TRY(check_area(decode(request.area()).rect).at("area"));
    const auto world = PROWL_TRY(runtime.find(request.world_id()));
    levels_ = world->levels();
    const Rect part = PROWL_TRY(levels_.part_in_grid(decode(request.area())).at("area"));
    const auto area = if_set(request.has_area(), part);
    runtime_ = &runtime;
    epoch_ = world->epoch();
    known_revision_ = request.known_revision();
    const auto later = runtime.off_strand([self = share(this)](const Result<FramePtr>& frame) {
      self->update([&] { self->end(frame ? self->take(*frame) : frame.error()); });
    });
    world->visit({request.tick(), [is_over = is_over_] { return is_over->load(); }},
                 [later, area](const Result<const World*>& past) {
                   later(past ? Result(keyframe_of(**past, area)) : past.error());
                 });
    return {};
  }

 private:
  static FramePtr keyframe_of(const World& world, const std::optional<Rect>& area) {
    Frame frame = world.keyframe();
    if (area) {
      std::erase_if(frame.entered,
                    [&](const EntityState& entity) { return !area->contains(entity.cell); });
    }
    return std::make_shared<PublishedFrame>(std::move(frame));
  }

  // Nobody shares this frame, so it counts for as long as a reader that has stalled holds it.
  Status take(const FramePtr& frame) {
    FrameParts parts(Delivery{frame, KeyframeReason::initial}, epoch_, levels_,
                     frame->revision == known_revision_);
    if (std::vector<HeldFrames::Block> blocks = parts.blocks(); !blocks.empty()) {
      const auto cut = runtime_->off_strand([weak = std::weak_ptr(share(this))](Limit /*limit*/) {
        if (const auto self = weak.lock()) self->update([&] { self->cut_off(); });
      });
      hold_ = runtime_->capacity().held_frames().hold(
          std::move(blocks), [cut] { cut(Limit::memory); }, TimePoint::clock::now());
      if (!hold_) {
        return runtime_->capacity().refuse(
            Limit::memory, "the frames on their way to other readers take too much; try again");
      }
    }
    parts_.emplace(std::move(parts));
    return {};
  }

  bool fill(grpc::ByteBuffer& response) override {
    if (!parts_ || parts_->done()) return false;
    if (hold_) runtime_->capacity().held_frames().note_progress(hold_, TimePoint::clock::now());
    Rope message;
    parts_->next(v1::GetPastFrameResponse::kFrameFieldNumber, message);
    hand_over(std::move(message), response);
    return true;
  }

  void release() override {
    *is_over_ = true;
    parts_.reset();
    hold_.reset();
  }

  Runtime* runtime_ = nullptr;
  std::string epoch_;
  Levels levels_;
  Revision known_revision_ = 0;
  const std::shared_ptr<std::atomic<bool>> is_over_ = std::make_shared<std::atomic<bool>>();
  std::optional<FrameParts> parts_;
  HeldFrames::Hold hold_;
};

class DebugService final : public GatedService {
 public:
  explicit DebugService(const ServiceParts& parts)
      : GatedService("prowl.v1.DebugService", parts),
        runtime_(parts.runtime),
        streams_(parts.streams) {
    serve("GetTimeline", &DebugService::get_timeline);
    serve("ListMoments", &DebugService::list_moments);
    serve("GetPastFrame", &DebugService::get_past_frame);
    serve("SetBreakpoints", &DebugService::set_breakpoints);
    serve("GetSpawn", &DebugService::get_spawn);
  }

  grpc::ServerUnaryReactor* get_timeline(const Call& call, const v1::GetTimelineRequest* request,
                                         v1::GetTimelineResponse* response) {
    return call.start([&]() -> Status {
      PROWL_TRY(runtime_.find(request->world_id()))
          ->timeline(call.then([=](const Timeline& timeline) -> Status {
            encode(timeline, *response);
            return {};
          }));
      return {};
    });
  }

  grpc::ServerUnaryReactor* list_moments(const Call& call, const v1::ListMomentsRequest* request,
                                         v1::ListMomentsResponse* response) {
    return call.start([&]() -> Status {
      const auto world = PROWL_TRY(runtime_.find(request->world_id()));
      const TickRange ticks{request->from_tick(),
                            request->has_to_tick() ? request->to_tick() : UINT64_MAX};
      world->lane(
          EntityId{request->entity_id()}, ticks, [call] { return call.is_cancelled(); },
          call.then([=, levels = world->levels()](const Lane& lane) -> Status {
            encode(lane, levels, *response);
            return {};
          }));
      return {};
    });
  }

  grpc::ServerWriteReactor<Bytes>* get_past_frame(const AdmissionPtr& admission,
                                                  const v1::GetPastFrameRequest& request) {
    return PastFrameStream::open<PastFrameStream>(admission, streams_, runtime_, request);
  }

  grpc::ServerUnaryReactor* set_breakpoints(const Call& call,
                                            const v1::SetBreakpointsRequest* request,
                                            v1::SetBreakpointsResponse* /*response*/) {
    return call.start([&]() -> Status {
      const auto world = PROWL_TRY(runtime_.find(request->world_id()));
      PROWL_TRY(check_count(request->breakpoints_size(), kMaxBreakpoints).at("breakpoints"));
      std::vector<Breakpoint> breakpoints;
      PROWL_TRY(decode_all(request->breakpoints(), "breakpoints", decode_breakpoint, breakpoints));
      world->set_breakpoints(std::move(breakpoints),
                             call.then([](const Outcome&) { return Status(); }));
      return {};
    });
  }

  grpc::ServerUnaryReactor* get_spawn(const Call& call, const v1::GetSpawnRequest* request,
                                      v1::GetSpawnResponse* response) {
    return call.start([&]() -> Status {
      const auto world = PROWL_TRY(runtime_.find(request->world_id()));
      const EntityId id{request->entity_id()};
      read_world(
          runtime_, *world, call, std::nullopt, [id](const World& now) { return now.spawn_of(id); },
          [=, levels = world->levels()](const Respawn& respawn) -> Status {
            encode(respawn.spawn, levels, *response->mutable_spawn());
            encode(respawn.home, levels, *response->mutable_home());
            return {};
          });
      return {};
    });
  }

 private:
  Runtime& runtime_;
  OpenStreams& streams_;
};

}  // namespace

std::unique_ptr<grpc::Service> make_debug_service(const ServiceParts& parts) {
  return std::make_unique<DebugService>(parts);
}

}  // namespace prowl
