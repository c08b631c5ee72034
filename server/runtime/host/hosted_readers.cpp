// How a hosted world hands its frames to those who follow it.
#include "runtime/host/hosted_world.h"
#include "runtime/interest/area_feed.h"

namespace prowl {

void HostedWorld::next_frame(const void* reader, std::optional<Cursor> cursor,
                             Reply<Delivery> reply) {
  strand_.post([this, self = shared_from_this(), reader, cursor = std::move(cursor),
                reply = std::move(reply)]() mutable {
    const Result<KeyframeReason> reason = check_cursor(cursor, false);
    // A reader gets every tick that ran here, so that it can go on from the last somewhere else.
    const bool can_follow = reason && *reason == KeyframeReason::none;
    if (const FramePtr next = can_follow ? history_.find(cursor->tick + 1) : nullptr) {
      return reply(Delivery::of(next));
    }
    if (!is_open()) return reply(*closed_);
    if (!reason) return reply(reason.error());
    const Tick tick = world_.current_tick();
    if (can_follow && cursor->tick == tick) {
      waiting_[reader] = std::move(reply);
      return;
    }
    reply(Delivery{current_keyframe(), can_follow ? KeyframeReason::behind : *reason, std::nullopt,
                   cursor ? events_->recap(*cursor, tick) : Recap()});
  });
}

void HostedWorld::next_frame(const void* reader, std::optional<Cursor> cursor, const Area& area,
                             Reply<Delivery> reply) {
  const Result<KeyframeReason> reason = check_cursor(cursor, true);
  if (!reason) return reply(reason.error());
  if (const auto* around = std::get_if<Around>(&area)) events_->follow(*around);
  areas_->next_frame(reader, {area, std::move(cursor), *reason, std::move(reply)});
}

void HostedWorld::move_area(const void* reader, const Area& area) {
  areas_->move_area(reader, area);
}

void HostedWorld::forget(const void* reader) {
  strand_.post([self = shared_from_this(), reader] { self->waiting_.erase(reader); });
  areas_->forget(reader);
}

void HostedWorld::log_events(const Frame& frame) {
  const double per_second = world_.settings().tick_rate * std::max(state_.time_scale, 1.0);
  const std::size_t max_bytes =
      capacity_.is_memory_full() ? EventLog::kMaxBytesWhenFull
                                 : std::min(EventLog::kMaxBytes, capacity_.of(Limit::memory) / 8);
  events_->add(frame, world_, static_cast<Tick>(EventLog::kSeconds * per_second), max_bytes);
}

// Why no delta can follow the cursor, however long the history.
Result<KeyframeReason> HostedWorld::check_cursor(const std::optional<Cursor>& cursor,
                                                 bool has_area) const {
  using enum KeyframeReason;
  if (!cursor) return initial;
  if (cursor->epoch != epoch_) return new_epoch;
  const std::scoped_lock lock(mutex_);
  if (cursor->tick > info_.tick) {
    return invalid("resume.tick: {} is ahead of the world, which is at tick {}", cursor->tick,
                   info_.tick);
  }
  return cursor->area.has_value() == has_area ? none : new_scope;
}

}  // namespace prowl
