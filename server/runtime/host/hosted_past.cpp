// How a hosted world is looked into, now or in its past, and how a breakpoint stops it.
#include <spdlog/spdlog.h>

#include "base/text.h"
#include "runtime/host/hosted_world.h"
#include "runtime/host/on_strand.h"
#include "runtime/rewind/past.h"

namespace prowl {

// The reel is taken on the strand, so it has every tick that the caller can have heard of.
void HostedWorld::visit(When when, Reply<const World*> reply) {
  on_strand(std::move(reply), 0, [this, when = std::move(when)](const Reply<const World*>& done) {
    if (!when.tick) return done(&world_);
    Result<Reel> reel = past_.reel();
    if (!reel) return done(reel.error().at("tick"));
    rewinder_->visit(*std::move(reel), *when.tick, when.is_cancelled, done);
  });
}

void HostedWorld::lane(EntityId id, TickRange ticks, IsCancelled is_cancelled, Reply<Lane> reply) {
  on_strand(std::move(reply), 0,
            [this, id, ticks, is_cancelled = std::move(is_cancelled)](const Reply<Lane>& done) {
              Result<Reel> reel = past_.reel();
              if (!reel) return done(reel.error());
              rewinder_->list(*std::move(reel), id, ticks, is_cancelled, done);
            });
}

void HostedWorld::timeline(Reply<Timeline> reply) {
  on_strand(std::move(reply), 0, [this](const Reply<Timeline>& done) {
    done(Timeline{past_.ticks(), past_.bytes(), breakpoints_.all(), breakpoints_.hit()});
  });
}

void HostedWorld::set_breakpoints(std::vector<Breakpoint> breakpoints, Reply<Outcome> reply) {
  on_strand(std::move(reply), 0,
            [this, breakpoints = std::move(breakpoints)](const Reply<Outcome>& done) mutable {
              if (state_.clock == Clock::stepped && !breakpoints.empty()) {
                return done(failure(Code::failed_precondition,
                                    "breakpoints: a stepped world has no timer to stop"));
              }
              const Status status = breakpoints_.set(std::move(breakpoints), world_);
              done(status ? Result(stamped({})) : status.error());
            });
}

// Before the tick's frame goes out, so that whoever has that finds the world paused.
void HostedWorld::check_breakpoints(const Frame& frame) {
  if (!breakpoints_.check(world_, frame) || !schedule_) return;
  state_.set({.paused = true});
  schedule_.reset();
  spdlog::info("a breakpoint paused world {} at tick {}, for entity {}", quote(info().id),
               frame.tick, number(breakpoints_.hit()->entity));
}

void HostedWorld::record(const std::shared_ptr<ArchiveFeed>& feed, std::optional<Tick> from) {
  strand_.post([this, self = shared_from_this(), feed, from] {
    if (closed_) return feed->end(*closed_);
    std::erase_if(recordings_, [](const auto& recording) { return recording.expired(); });
    const Result<bool> goes_on =
        from ? start_from_past(*feed, *from) : feed->start(state_.save(pool_));
    if (!goes_on) return feed->end(goes_on.error().at("from_tick"));
    if (*goes_on) recordings_.push_back(feed);
  });
}

Result<bool> HostedWorld::start_from_past(ArchiveFeed& feed, Tick from) const {
  Reel reel = PROWL_TRY(past_.reel());
  const Checkpoint first = reel.checkpoint_for(from);
  SavedWorld saved{.snapshot = first.snapshot,
                   .clock = state_.clock,
                   .paused = state_.paused || (state_.clock == Clock::real_time && !feed.goes_on()),
                   .time_scale = state_.time_scale,
                   .acts = *first.acts};
  tokens().save(saved);
  return feed.start(std::move(saved), ReelLog(std::move(reel), first.tick));
}

}  // namespace prowl
