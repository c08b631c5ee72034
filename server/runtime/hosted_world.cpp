#include "runtime/hosted_world.h"

#include "runtime/area_feed.h"
#include "runtime/growth.h"
#include "runtime/timed_tick.h"

namespace prowl {

HostedWorld::HostedWorld(World world, WorldInfo info, std::size_t history_ticks, Pool& ticks,
                         Pool& deliveries, Capacity& capacity)
    : epoch_(info.epoch),
      clock_(info.clock),
      first_grid_(world.grid()),
      pool_(ticks),
      capacity_(capacity),
      strand_(ticks),
      areas_(std::make_shared<AreaFeed>(deliveries, history_ticks)),
      world_(std::move(world)),
      history_(history_ticks),
      info_(std::move(info)) {
  info_.settings = world_.settings();
  info_.bounds = first_grid_->bounds();
  info_.topology = first_grid_->topology();
  info_.diagonals = first_grid_->diagonals();
  info_.places = world_.places()->size();
  info_.brains = std::make_shared<std::vector<std::string>>(world_.brain_names());
  publish_state();
}

void HostedWorld::start() {
  areas_->connect([weak = weak_from_this()] {
    const auto self = weak.lock();
    if (self == nullptr) return;
    self->strand_.post([self] {
      if (!self->closed_) self->areas_->start(self->current_keyframe());
    });
  });
  if (clock_ == Clock::real_time) submit(SetPaused{info().paused}, {}, [](const auto&) {});
}

void HostedWorld::close(Error reason) {
  strand_.post([self = shared_from_this(), reason = std::move(reason)] {
    self->closed_ = reason;
    self->strand_.cancel_alarm();
    self->areas_->close(reason);
    for (const auto& [reader, reply] : std::exchange(self->waiting_, {})) reply(reason);
  });
}

WorldInfo HostedWorld::info() const {
  const std::scoped_lock lock(mutex_);
  return info_;
}

std::shared_ptr<const WorldView> HostedWorld::view() const {
  const std::scoped_lock lock(mutex_);
  return view_;
}

template <class T, class Work>
void HostedWorld::on_strand(Reply<T> reply, Work work, std::size_t growth) {
  Result<Reservation> turn = capacity_.admit_command(queued_, growth);
  if (!turn) return reply(turn.error());
  strand_.post([self = shared_from_this(), reply = std::move(reply), work = std::move(work),
                turn = *std::move(turn)]() mutable {
    Result<T> result = self->closed_ ? Result<T>(*self->closed_) : work();
    turn.reset();
    reply(std::move(result));
  });
}

void HostedWorld::submit(Command command, RequestKey key, Reply<Outcome> reply, Screen screen) {
  const std::size_t growth = growth_of(command, first_grid_->bounds());
  on_strand(
      std::move(reply),
      [this, command = std::move(command), key = std::move(key), screen = std::move(screen)] {
        return requests_.once(epoch_, key, [&] { return perform(command, screen); });
      },
      growth);
}

void HostedWorld::step(StepCommand command, Reply<Stepped> reply) {
  const std::size_t growth = growth_of(command.inputs, first_grid_->bounds());
  on_strand(
      std::move(reply), [this, command = std::move(command)] { return perform(command); }, growth);
}

void HostedWorld::keyframe(Reply<FramePtr> reply) {
  on_strand(std::move(reply), [this] { return Result(current_keyframe()); });
}

void HostedWorld::explain(EntityId id, Reply<Explanation> reply) {
  on_strand(std::move(reply), [this, id] { return world_.explain(id); });
}

void HostedWorld::next_frame(const void* reader, std::optional<Cursor> cursor,
                             Reply<Delivery> reply) {
  strand_.post([this, self = shared_from_this(), reader, cursor = std::move(cursor),
                reply = std::move(reply)]() mutable {
    if (closed_) return reply(*closed_);
    const Result<KeyframeReason> reason = check_cursor(cursor, false);
    if (!reason) return reply(reason.error());
    if (*reason != KeyframeReason::none) return reply(Delivery{current_keyframe(), *reason});
    if (cursor->tick == world_.current_tick()) {
      waiting_[reader] = std::move(reply);
      return;
    }
    const FramePtr next = history_.find(cursor->tick + 1);
    reply(Delivery::of(next != nullptr ? next : current_keyframe()));
  });
}

void HostedWorld::next_frame(const void* reader, std::optional<Cursor> cursor, const Area& area,
                             Reply<Delivery> reply) {
  const Result<KeyframeReason> reason = check_cursor(cursor, true);
  if (!reason) return reply(reason.error());
  if (*reason != KeyframeReason::none) cursor.reset();
  areas_->next_frame(reader, {area, std::move(cursor), *reason, std::move(reply)});
}

void HostedWorld::move_area(const void* reader, const Area& area) {
  areas_->move_area(reader, area);
}

void HostedWorld::forget(const void* reader) {
  strand_.post([self = shared_from_this(), reader] { self->waiting_.erase(reader); });
  areas_->forget(reader);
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

Result<Outcome> HostedWorld::perform(const Command& command, const Screen& screen) {
  Outcome outcome;
  if (const auto* inputs = std::get_if<Inputs>(&command)) {
    outcome = apply(*inputs, screen);
  } else if (const auto* edit = std::get_if<GridEdit>(&command)) {
    PROWL_TRY(world_.apply(*edit).at("edit"));
    views_.note_upheaval();
  } else if (const auto* load = std::get_if<LoadBrain>(&command)) {
    PROWL_TRY(world_.load_brain(load->brain));
    const std::scoped_lock lock(mutex_);
    info_.brains = std::make_shared<std::vector<std::string>>(world_.brain_names());
  } else {
    PROWL_TRY(set_paused(std::get<SetPaused>(command).paused));
  }
  publish_state();
  return stamped(std::move(outcome));
}

Result<Stepped> HostedWorld::perform(const StepCommand& command) {
  const Tick latest = world_.current_tick();
  if (last_step_ && command.tick == latest && last_step_->frame->tick == latest) {
    if (command.fingerprint == last_fingerprint_) return *last_step_;
    return failure(Code::failed_precondition, "tick: {} has already run, with other inputs",
                   latest);
  }
  if (schedule_) {
    return failure(Code::failed_precondition,
                   "the world runs in real time; pause it, or create it with the stepped clock");
  }
  if (command.tick != 0 && command.tick != latest + 1) {
    return failure(Code::failed_precondition, "tick: the next is {}, not {}", latest + 1,
                   command.tick);
  }
  views_.note_upheaval();
  Outcome outcome = apply(command.inputs);
  FramePtr frame = run_tick();
  last_fingerprint_ = command.fingerprint;
  last_step_ = {stamped(std::move(outcome)), std::move(frame)};
  return *last_step_;
}

Outcome HostedWorld::apply(const Inputs& inputs, const Screen& screen) {
  Outcome outcome;
  for (std::uint32_t i = 0; i < inputs.size(); ++i) {
    Status status = screen ? screen(world_, inputs[i]) : Status();
    if (status) status = world_.apply(inputs[i]);
    if (status) {
      views_.note(inputs[i], world_);
      continue;
    }
    capacity_.note(status.error());
    outcome.rejections.push_back({i, status.error().code});
    if (outcome.messages.size() < kMaxExplainedRejections) {
      outcome.messages.push_back(status.error().message);
    }
  }
  return outcome;
}

Status HostedWorld::set_paused(bool paused) {
  if (clock_ == Clock::stepped) {
    return failure(Code::failed_precondition,
                   "paused: a stepped world has no timer to stop or start");
  }
  if (paused) {
    schedule_.reset();
    strand_.cancel_alarm();
  } else if (!schedule_) {
    schedule_.emplace(world_.settings().tick_rate, TimePoint::clock::now());
    await_tick();
  }
  const std::scoped_lock lock(mutex_);
  info_.paused = paused;
  return {};
}

void HostedWorld::await_tick() {
  strand_.set_alarm(schedule_->due(), [this, self = shared_from_this()] {
    using Wall = std::chrono::system_clock;
    const TimePoint now = TimePoint::clock::now();
    const Wall::time_point started = Wall::now();
    const auto lateness = std::chrono::duration_cast<Wall::duration>(now - schedule_->due());
    const bool is_late = schedule_->begin_tick(now);
    if (is_late) ++late_ticks_;
    capacity_.monitor().note_lateness(lateness, is_late);
    run_tick(Timing{started - lateness, started});
    await_tick();
  });
}

FramePtr HostedWorld::run_tick(std::optional<Timing> timing) {
  const auto frame =
      std::make_shared<PublishedFrame>(timed_tick(world_, pool_, capacity_.monitor()));
  history_.push(frame, capacity_.is_memory_tight());
  views_.note_upheaval();
  publish_state();
  if (timing) timing->published = std::chrono::system_clock::now();
  frame->timing = timing;
  areas_->push(frame, world_.grid());
  for (const auto& [reader, reply] : std::exchange(waiting_, {})) reply(Delivery::of(frame));
  return frame;
}

FramePtr HostedWorld::current_keyframe() {
  if (keyframe_ == nullptr) keyframe_ = std::make_shared<const PublishedFrame>(world_.keyframe());
  return keyframe_;
}

// Call it after every change to the world.
void HostedWorld::publish_state() {
  keyframe_ = nullptr;
  auto view = views_.view(world_);
  const Grid& grid = *world_.grid();
  const std::scoped_lock lock(mutex_);
  view_.swap(view);
  info_.tick = world_.current_tick();
  info_.revision = grid.revision();
  info_.blocked_cells = grid.blocked_cells();
  info_.regions = grid.region_count();
  info_.late_ticks = late_ticks_;
  info_.npcs = world_.npc_count();
  info_.players = world_.player_count();
}

Outcome HostedWorld::stamped(Outcome outcome) const {
  outcome.tick = world_.current_tick();
  outcome.revision = world_.grid()->revision();
  outcome.accepted_inputs = world_.accepted_inputs();
  return outcome;
}

}  // namespace prowl
