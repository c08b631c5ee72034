#include "runtime/hosted_world.h"

namespace prowl {

HostedWorld::HostedWorld(World world, WorldInfo info, std::size_t history_ticks, Pool& pool)
    : epoch_(info.epoch),
      clock_(info.clock),
      first_grid_(world.grid()),
      pool_(pool),
      strand_(pool),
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
  if (clock_ == Clock::real_time) submit(SetPaused{info().paused}, {}, [](const auto&) {});
}

void HostedWorld::close(Error reason) {
  strand_.post([self = shared_from_this(), reason = std::move(reason)] {
    self->closed_ = reason;
    self->strand_.cancel_alarm();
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
void HostedWorld::on_strand(Reply<T> reply, Work work) {
  strand_.post(
      [self = shared_from_this(), reply = std::move(reply), work = std::move(work)]() mutable {
        reply(self->closed_ ? Result<T>(*self->closed_) : work());
      });
}

void HostedWorld::submit(Command command, RequestKey key, Reply<Outcome> reply) {
  on_strand(std::move(reply), [this, command = std::move(command), key = std::move(key)] {
    return requests_.once(epoch_, key, [&] { return perform(command); });
  });
}

void HostedWorld::step(StepCommand command, Reply<Stepped> reply) {
  on_strand(std::move(reply),
            [this, command = std::move(command)]() mutable { return perform(std::move(command)); });
}

void HostedWorld::keyframe(Reply<FramePtr> reply) {
  on_strand(std::move(reply), [this] { return Result(current_keyframe()); });
}

void HostedWorld::next_frame(const void* reader, std::optional<Cursor> cursor,
                             Reply<Delivery> reply) {
  strand_.post([this, self = shared_from_this(), reader, cursor = std::move(cursor),
                reply = std::move(reply)]() mutable {
    using enum KeyframeReason;
    if (closed_) return reply(*closed_);
    if (!cursor) return reply(Delivery{current_keyframe(), initial});
    if (cursor->epoch != epoch_) return reply(Delivery{current_keyframe(), new_epoch});
    if (cursor->tick > world_.current_tick()) {
      return reply(invalid("resume.tick: {} is ahead of the world, which is at tick {}",
                           cursor->tick, world_.current_tick()));
    }
    if (cursor->tick == world_.current_tick()) {
      waiting_[reader] = std::move(reply);
      return;
    }
    const FramePtr next = history_.find(cursor->tick + 1);
    reply(Delivery::of(next != nullptr ? next : current_keyframe()));
  });
}

void HostedWorld::forget(const void* reader) {
  strand_.post([self = shared_from_this(), reader] { self->waiting_.erase(reader); });
}

Result<Outcome> HostedWorld::perform(const Command& command) {
  Outcome outcome;
  if (const auto* inputs = std::get_if<Inputs>(&command)) {
    outcome = apply(*inputs);
  } else if (const auto* edit = std::get_if<GridEdit>(&command)) {
    PROWL_TRY(world_.apply(*edit).at("edit"));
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

Result<Stepped> HostedWorld::perform(StepCommand command) {
  const Tick latest = world_.current_tick();
  if (last_step_ && command.tick == latest && last_step_->frame->tick == latest) {
    if (command.inputs == last_inputs_) return *last_step_;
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
  Outcome outcome = apply(command.inputs);
  FramePtr frame = run_tick();
  last_inputs_ = std::move(command.inputs);
  last_step_ = {stamped(std::move(outcome)), std::move(frame)};
  return *last_step_;
}

Outcome HostedWorld::apply(const Inputs& inputs) {
  Outcome outcome;
  for (std::uint32_t i = 0; i < inputs.size(); ++i) {
    const Status status = world_.apply(inputs[i]);
    if (status) continue;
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
    if (schedule_->begin_tick(TimePoint::clock::now())) ++late_ticks_;
    run_tick();
    await_tick();
  });
}

FramePtr HostedWorld::run_tick() {
  auto frame = std::make_shared<const Frame>(world_.tick(pool_));
  history_.push(frame);
  publish_state();
  for (const auto& [reader, reply] : std::exchange(waiting_, {})) reply(Delivery::of(frame));
  return frame;
}

FramePtr HostedWorld::current_keyframe() {
  if (keyframe_ == nullptr) keyframe_ = std::make_shared<const Frame>(world_.keyframe());
  return keyframe_;
}

// Call it after every change to the world.
void HostedWorld::publish_state() {
  keyframe_ = nullptr;
  auto view = std::make_shared<const WorldView>(world_);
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
  return outcome;
}

}  // namespace prowl
