// Frames go to gRPC as bytes, and not as messages, so that readers can share them.
#pragma once

#include <grpcpp/support/byte_buffer.h>

#include "prowl/v1/frame_service.pb.h"
#include "rpc/access/player_view.h"
#include "rpc/codec/frame_parts.h"
#include "rpc/streams/stream.h"
#include "runtime/runtime.h"

namespace prowl {

/// Each slice holds a share in its stretch until gRPC has sent it.
inline void hand_over(Rope message, grpc::ByteBuffer& buffer) {
  std::vector<grpc::Slice> slices;
  for (Rope::Stretch& stretch : std::move(message).stretches()) {
    auto* held = new Rope::Stretch(std::move(stretch));
    slices.emplace_back(
        const_cast<char*>((*held)->data()), (*held)->size(),
        [](void* share) { delete static_cast<Rope::Stretch*>(share); }, held);
  }
  grpc::ByteBuffer(slices.data(), slices.size()).Swap(&buffer);
}

inline Result<Area> decode_area(const v1::Area& message, const Levels& levels) {
  if (!message.has_rect() && !message.has_around()) return invalid("give `rect` or `around`");
  Area area = decode(message.rect()).rect;
  if (message.has_around()) {
    area = Around{EntityId{message.around().entity_id()}, message.around().radius()};
  }
  PROWL_TRY(check_area(area));
  if (message.has_rect()) area = PROWL_TRY(levels.part_in_grid(decode(message.rect())).at("rect"));
  return area;
}

/// A stream that follows a world. It asks for a frame only when the last is written, so however
/// slowly its client reads, it holds one.
template <class Reactor, class Response>
class Subscription : public Stream<Reactor, grpc::ByteBuffer> {
 public:
  using Stream<Reactor, grpc::ByteBuffer>::Stream;

 protected:
  Status subscribe(const v1::SubscribeRequest& request) {
    PROWL_TRY(this->admission().check_world(request.world_id()));
    auto found = PROWL_TRY(runtime_->find(request.world_id()));
    const Levels& levels = found->levels();
    if (request.has_area()) area_ = PROWL_TRY(decode_area(request.area(), levels).at("area"));
    area_ = PROWL_TRY(area_for(this->pass().caller(), area_).at("area"));
    // The point may be of an earlier world of this id, with other levels.
    const Result<Rect> held = levels.part_in_grid(decode(request.resume().area()));
    PROWL_TRY(this->pass().meter_grid(request.omit_grid() ? Rect() : found->info().bounds));
    world_ = std::move(found);
    monitor().note_subscribers(1);
    omit_grid_ = request.omit_grid();
    if (const v1::ResumePoint& resume = request.resume(); request.has_resume()) {
      cursor_ = {resume.epoch(), resume.tick(),
                 if_set(resume.has_area() && held, held ? *held : Rect()), true};
    }
    return {};
  }

  Status set_area(const Area& area) {
    if (!area_) return invalid("this subscription is to the whole world; give it an area at first");
    area_ = PROWL_TRY(area_for(this->pass().caller(), area));
    if (world_ != nullptr && asked_) world_->move_area(this, *area_);
    return {};
  }

  /// Appends the next part of a frame, if there is one.
  bool fill_frame(Rope& message) {
    if (parts_) {
      if (hold_) runtime_->capacity().held_frames().note_progress(hold_, TimePoint::clock::now());
      this->pass().charged([&] { parts_->next(Response::kFrameFieldNumber, message); });
      if (parts_->done()) cursor_ = std::exchange(parts_, std::nullopt)->cursor();
      return true;
    }
    hold_.reset();
    if (world_ == nullptr || asked_ || (this->is_ending() && !this->owes())) return false;
    asked_ = true;
    auto reply = [self = this->share(this)](const Result<Delivery>& next) { self->enqueue(next); };
    area_ ? world_->next_frame(this, cursor_, *area_, std::move(reply))
          : world_->next_frame(this, cursor_, std::move(reply));
    return false;
  }

  void release() override {
    if (world_ != nullptr) {
      monitor().note_subscribers(-1);
      std::exchange(world_, nullptr)->forget(this);
    }
    parts_.reset();
    hold_.reset();
  }

  Runtime* runtime_ = nullptr;

  /// Null before the subscription begins, and once no more frames will come.
  HostedWorld* world() const { return world_.get(); }

  /// Whether the client has been sent the world as of `tick`, and is between two frames.
  bool has_sent(Tick tick) const {
    return !parts_ && cursor_ && cursor_->epoch == world_->epoch() &&
           cursor_->area.has_value() == area_.has_value() && cursor_->tick >= tick;
  }

 private:
  Monitor& monitor() const { return runtime_->capacity().monitor(); }

  Error lack_of_room() const {
    return runtime_->capacity().refuse(Limit::memory,
                                       "the frames on their way to other subscribers take a "
                                       "quarter of the server's memory; try again");
  }

  // On the world's strand. A keyframe counts while it waits to be encoded, or they could pile up.
  void enqueue(const Result<Delivery>& next) {
    HeldFrames::Hold hold;
    const bool is_counted = next && !next->window && next->frame->is_keyframe();
    if (is_counted) {
      const HeldFrames::Block block{next->frame.get(),
                                    std::span(next->frame->entered).size_bytes()};
      hold = runtime_->capacity().held_frames().hold({block}, nullptr, TimePoint::clock::now());
    }
    const auto later = runtime_->off_strand(
        [self = this->share(this), hold](const Result<Delivery>& taken) { self->take(taken); });
    later(is_counted && !hold ? lack_of_room() : next);
  }

  void take(const Result<Delivery>& next) {
    this->update([&] {
      asked_ = false;
      if (const Status status = next ? begin_frame(*next) : next.error(); !status) {
        this->end(status);
        release();
      }
    });
  }

  Status begin_frame(const Delivery& next) {
    monitor().note_delivery(next.reason);
    this->pass().charged(
        [&] { parts_.emplace(next, world_->epoch(), world_->levels(), omit_grid_); });
    std::vector<HeldFrames::Block> blocks = parts_->blocks();
    if (blocks.empty()) return {};
    const auto later = runtime_->off_strand([weak = std::weak_ptr(this->share(this))](Limit limit) {
      const auto self = weak.lock();
      if (self == nullptr) return;
      self->update([&] {
        self->monitor().note_refusal(limit);
        self->cut_off();
      });
    });
    hold_ = runtime_->capacity().held_frames().hold(
        std::move(blocks), [later] { later(Limit::memory); }, TimePoint::clock::now());
    return hold_ ? Status() : lack_of_room();
  }

  std::shared_ptr<HostedWorld> world_;
  bool omit_grid_ = false;
  std::optional<Area> area_;
  std::optional<Cursor> cursor_;
  std::optional<FrameParts> parts_;
  HeldFrames::Hold hold_;  // until the frame's last part is written
  bool asked_ = false;
};

}  // namespace prowl
