#include "runtime/host/hosted_world.h"

#include <algorithm>
#include <cmath>

#include "runtime/host/on_strand.h"
#include "runtime/host/timed_tick.h"
#include "runtime/host/work_timer.h"
#include "runtime/interest/area_feed.h"
#include "runtime/limits/growth.h"
#include "runtime/queries/world_layers.h"
#include "runtime/rewind/past.h"
#include "sim/warnings.h"

namespace prowl {
namespace {

bool only_reports_positions(const Command& command) {
  const auto* inputs = std::get_if<Inputs>(&command);
  return inputs != nullptr && !inputs->empty() &&
         std::ranges::all_of(
             *inputs, [](const Input& input) { return std::holds_alternative<MovePlayer>(input); });
}

}  // namespace

HostedWorld::HostedWorld(std::string id, Handover handover, WorldState state,
                         std::size_t history_ticks, Pool& ticks, Pool& deliveries, Pool& queries,
                         Capacity& capacity, Indexer& indexer, std::shared_ptr<Lease> lease)
    : epoch_(handover.epoch),
      lease_(std::move(lease)),
      bounds_(state.world.grid()->bounds()),
      levels_(state.world.grid()->levels()),
      pool_(ticks),
      capacity_(capacity),
      strand_(ticks),
      events_(std::make_shared<EventLog>(std::move(handover), state.world.current_tick())),
      areas_(std::make_shared<AreaFeed>(deliveries, history_ticks, events_)),
      layers_(std::make_shared<WorldLayers>(indexer)),
      history_(history_ticks),
      state_(std::move(state)),
      rewinder_(std::make_shared<Rewinder>(queries, capacity, past_.max_bytes())),
      views_(layers_),
      info_{std::move(id), epoch_, state_.clock, state_.paused},
      first_grid_(world_.grid()) {
  info_.cues = world_.cue_count();
  info_.settings = world_.settings();
  info_.bounds = bounds_;
  info_.levels = levels_;
  info_.topology = first_grid_->topology();
  info_.diagonals = first_grid_->diagonals();
  info_.brains = std::make_shared<BrainFiles>(world_.brain_files());
  publish_state();
}

void HostedWorld::start(std::optional<LogWriterStart> stored) {
  const auto post = [weak = weak_from_this()](Task task) {
    if (const auto self = weak.lock())
      self->strand_.post([self, task = std::move(task)] { task(); });
  };
  areas_->connect([this, post] {
    post([this] {
      if (closed_) return;
      const FramePtr keyframe = current_keyframe();
      areas_->start(keyframe,
                    keyframe->tick == handed_at_ && keyframe->inputs != events_->inputs_at_tick());
    });
  });
  // Nobody else has the world yet.
  if (stored) info_.fault = stored->fault;
  if (stored && stored->keeps_epoch) handed_at_ = world_.current_tick();
  post([this, post, stored = std::move(stored)] {
    past_.set_time_scale(state_.time_scale);
    past_.begin(world_, state_.acts, pool_);
    if (stored) {
      log_writer_.emplace(*stored,
                          LogWriter::Host{.post = post,
                                          .save = [this] { return save(); },
                                          .on_fault_change = [this] { publish_state(); },
                                          .shut = [this](const Error& reason) { shut(reason); }});
      log_writer_->keep_up();
    }
    if (state_.clock == Clock::real_time && !state_.paused) start_timer();
  });
}

void HostedWorld::close(Error reason) {
  strand_.post([self = shared_from_this(), reason = std::move(reason)] {
    self->shut(reason);
    if (self->log_writer_) self->log_writer_->abandon(reason);
  });
}

void HostedWorld::stop(Error reason, Task done) {
  strand_.post([self = shared_from_this(), reason = std::move(reason), done = std::move(done)] {
    self->shut(reason);
    self->is_handing_over_ = true;
    self->log_writer_ ? self->log_writer_->finish(done) : done();
  });
}

void HostedWorld::shut(const Error& reason) {
  closed_ = reason;
  strand_.cancel_alarm();
  areas_->close(reason);
  for (const auto& [reader, reply] : std::exchange(waiting_, {})) reply(reason);
  for (const auto& recording : std::exchange(recordings_, {})) {
    if (const auto feed = recording.lock()) feed->end(reason);
  }
}

bool HostedWorld::is_open() {
  if (!closed_ && !has_lease()) shut(failure(Code::aborted, "{}", kLeaseEnded));
  return !closed_;
}

WorldInfo HostedWorld::info() const {
  const std::scoped_lock lock(mutex_);
  return info_;
}

std::size_t HostedWorld::entity_count() const {
  const std::scoped_lock lock(mutex_);
  return info_.entities();
}

std::shared_ptr<const WorldView> HostedWorld::view() const {
  const std::scoped_lock lock(mutex_);
  return view_;
}

Status HostedWorld::admit(const TokenUse& use) {
  if (!PROWL_TRY(tokens().admit(use))) return {};
  strand_.post([this, self = shared_from_this(), use] {
    if (!log_writer_ || !is_open()) return;
    log_writer_->add(std::make_shared<const LogEntry>(use));
    log_writer_->when_stored([](const Status& /*stored*/) {});  // or an idle world would put it off
    log_writer_->keep_up();
  });
  return {};
}

// A retry logs nothing, but waits in case its first try is not stored yet.
template <class T, class Work>
void HostedWorld::answer(Reply<T> reply, bool waits, Work work) {
  const std::uint64_t entries_before = entries_;
  Result<T> result = work();
  const bool has_logged = entries_ != entries_before;
  if (log_writer_ && waits && (result || has_logged)) {
    log_writer_->when_stored(
        [reply = std::move(reply), result = std::move(result), has_logged](const Status& stored) {
          if (stored) return reply(result);
          reply(has_logged ? stored.error()
                           : failure(Code::unavailable,
                                     "the store failed before it could confirm this; retry"));
        });
  } else {
    reply(std::move(result));
  }
  if (log_writer_) log_writer_->keep_up();
}

void HostedWorld::submit(Command command, RequestKey key, Reply<Outcome> reply, Screen screen) {
  if (const auto* inputs = std::get_if<Inputs>(&command)) {
    if (const Status room = check_room_for(*inputs, entity_count(), capacity_); !room) {
      return reply(room.error());
    }
  }
  const std::size_t growth = growth_of(command, bounds_);
  on_strand(std::move(reply), growth,
            [this, command = std::move(command), key = std::move(key),
             screen = std::move(screen)](Reply<Outcome> done) mutable {
              const bool waits = !schedule_ || !only_reports_positions(command);
              answer(std::move(done), waits,
                     [&] { return perform_once(std::move(command), key, screen, waits); });
            });
}

void HostedWorld::step(StepCommand command, Reply<Stepped> reply) {
  if (const Status room = check_room_for(command.inputs, entity_count(), capacity_); !room) {
    return reply(room.error());
  }
  if (command.ticks == 0 || command.ticks > kMaxStepTicks) {
    return reply(invalid("ticks: {} is not from 1 to {}", command.ticks, kMaxStepTicks));
  }
  const std::size_t growth = growth_of(command.inputs, bounds_);
  on_strand(std::move(reply), growth,
            [this, command = std::move(command)](Reply<Stepped> done) mutable {
              answer(std::move(done), true, [&] { return perform(std::move(command)); });
            });
}

void HostedWorld::keyframe(Reply<FramePtr> reply) {
  on_strand(std::move(reply), 0, [this](const Reply<FramePtr>& done) { done(current_keyframe()); });
}

Result<Outcome> HostedWorld::perform_once(Command command, const RequestKey& key,
                                          const Screen& screen, bool waits) {
  if (const ReceiptPtr known = PROWL_TRY(state_.requests.find(0, key))) return known->outcome;
  if (log_writer_) PROWL_TRY(log_writer_->check_room(waits));
  Result<Outcome> outcome = perform(std::move(command), screen);
  if (!key.id.empty()) {
    const auto receipt = std::make_shared<const Receipt>(Receipt{.key = key, .outcome = outcome});
    state_.requests.add(receipt);
    note(receipt);
  }
  return outcome;
}

Result<Outcome> HostedWorld::perform(Command command, const Screen& screen) {
  const WorkTimer timer(log_writer_);
  Outcome outcome;
  if (auto* inputs = std::get_if<Inputs>(&command)) {
    outcome = apply(std::move(*inputs), screen);
  } else if (auto* edit = std::get_if<GridEdit>(&command)) {
    PROWL_TRY(world_.apply(*edit).at("edit"));
    Inputs edits{std::move(*edit)};
    views_.note(edits[0], world_);
    state_.note(edits[0]);
    note(std::move(edits));
  } else if (const auto* load = std::get_if<LoadBrain>(&command)) {
    PROWL_TRY(load_brain(*load));
  } else {
    PROWL_TRY(set_timer(std::get<SetTimer>(command)));
    note(std::get<SetTimer>(command));
  }
  publish_state();
  return stamped(std::move(outcome));
}

Status HostedWorld::load_brain(const LoadBrain& load) {
  PROWL_TRY(load.check(world_));
  PROWL_TRY(world_.load_brain(load.brain));
  past_.add(load.brain);
  breakpoints_.note_reload(load.brain->name);
  note(load.brain->source);
  const std::scoped_lock lock(mutex_);
  info_.brains = std::make_shared<BrainFiles>(world_.brain_files());
  return {};
}

Outcome HostedWorld::apply(Inputs inputs, const Screen& screen) {
  Outcome outcome;
  Inputs accepted;
  InputWarnings warnings(world_);
  for (std::uint32_t i = 0; i < inputs.size(); ++i) {
    Status status = screen ? screen(world_, inputs[i]) : Status();
    if (status) status = world_.apply(inputs[i]);
    if (status) {
      warnings.note(inputs[i]);
      views_.note(inputs[i], world_);
      state_.note(inputs[i]);
      if (is_logged()) accepted.push_back(std::move(inputs[i]));
      continue;
    }
    capacity_.note(status.error());
    outcome.rejections.push_back({i, status.error().code});
    if (outcome.messages.size() < kMaxExplainedRejections) {
      outcome.messages.push_back(status.error().message);
    }
  }
  warnings.add_to(outcome.warnings);
  if (!accepted.empty()) note(std::move(accepted));
  return outcome;
}

Status HostedWorld::set_timer(const SetTimer& timer) {
  if (state_.clock == Clock::stepped) {
    return failure(Code::failed_precondition, "{}: a stepped world has no timer to stop or start",
                   timer.paused ? "paused" : "time_scale");
  }
  const double scale = timer.time_scale.value_or(state_.time_scale);
  const double most = std::min(kMaxTimeScale, double{kMaxTickRate} / world_.settings().tick_rate);
  if (std::isnan(scale) || scale < kMinTimeScale || scale > most) {
    return invalid("time_scale: {} is not from {} to {}", scale, kMinTimeScale, most);
  }
  const bool keeps_time = schedule_ && scale == state_.time_scale;
  state_.set(timer);
  if (keeps_time && !state_.paused) return {};
  schedule_.reset();
  strand_.cancel_alarm();
  if (!state_.paused) start_timer();
  return {};
}

void HostedWorld::start_timer() {
  schedule_.emplace(world_.settings().tick_rate, TimePoint::clock::now(), state_.time_scale);
  await_tick();
}

void HostedWorld::note(LogEntry entry) {
  if (!is_logged()) return;
  const auto shared = std::make_shared<const LogEntry>(std::move(entry));
  ++entries_;
  if (log_writer_) log_writer_->add(shared);
  std::erase_if(recordings_, [&](const auto& recording) {
    const auto feed = recording.lock();
    return feed == nullptr || !feed->push(shared);
  });
}

void HostedWorld::await_tick() {
  strand_.set_alarm(schedule_->due(), [this, self = shared_from_this()] {
    using Wall = std::chrono::system_clock;
    const TimePoint now = TimePoint::clock::now();
    const Wall::time_point started = Wall::now();
    if (!is_open()) return;
    const auto lateness = std::chrono::duration_cast<Wall::duration>(now - schedule_->due());
    const bool is_late = schedule_->begin_tick(now);
    if (is_late) ++late_ticks_;
    capacity_.monitor().note_lateness(lateness, is_late);
    const WorkTimer timer(log_writer_);
    const FramePtr frame = run_tick(Timing{started - lateness, started});
    note(Ticked{frame->tick, frame->hash});
    if (schedule_) {
      await_tick();
    } else {
      note(SetTimer{.paused = true});  // by a breakpoint
      if (log_writer_) log_writer_->when_stored([](const Status& /*stored*/) {});
    }
    if (log_writer_) log_writer_->keep_up();
  });
}

FramePtr HostedWorld::run_tick(std::optional<Timing> timing) {
  const TimePoint began = TimePoint::clock::now();
  const Frame& ticked = timed_tick(world_, pool_, capacity_.monitor());
  const Past::Duration work = TimePoint::clock::now() - began;
  check_breakpoints(ticked);
  state_.step_frame = nullptr;
  long_step_.reset();
  state_.note(ticked);
  log_events(ticked);
  const auto frame = state_.publish(ticked);
  const bool is_memory_tight = capacity_.is_memory_tight();
  history_.push(frame, is_memory_tight);
  views_.note_upheaval();
  publish_state();
  if (timing) timing->published = std::chrono::system_clock::now();
  frame->timing = timing;
  areas_->push(frame, world_.grid(), is_memory_tight);
  for (const auto& [reader, reply] : std::exchange(waiting_, {})) reply(Delivery::of(frame));
  past_.add_tick(world_, state_.acts, pool_, work);
  return frame;
}

SavedWorld HostedWorld::save() const {
  SavedWorld saved = state_.save(pool_);
  if (is_handing_over_) saved.handover = events_->save();
  return saved;
}

FramePtr HostedWorld::current_keyframe() {
  if (FramePtr kept = history_.keyframe()) return kept;
  FramePtr made = state_.publish(world_.keyframe());
  history_.set_keyframe(made);
  return made;
}

// Call it after every change to the world.
void HostedWorld::publish_state() {
  history_.set_keyframe(nullptr);
  auto view = views_.view(world_);
  const Grid& grid = *world_.grid();
  const std::scoped_lock lock(mutex_);
  view_.swap(view);
  if (info_.tick != world_.current_tick() &&
      world_.current_tick() % world_.settings().tick_rate == 0) {
    info_.navigation_bytes = world_.navigation_bytes();
  }
  info_.tick = world_.current_tick();
  info_.paused = state_.paused;
  info_.time_scale = state_.time_scale;
  if (log_writer_) info_.fault = log_writer_->fault();
  info_.revision = grid.revision();
  info_.blocked_cells = grid.blocked_cells();
  info_.regions = grid.region_count();
  info_.late_ticks = late_ticks_;
  info_.places = world_.places()->size();
  info_.spawners = world_.spawners().report();
  info_.npcs = world_.npc_count();
  info_.players = world_.player_count();
  info_.objects = world_.object_count();
}

Outcome HostedWorld::stamped(Outcome outcome) const {
  outcome.tick = world_.current_tick();
  outcome.revision = world_.grid()->revision();
  outcome.accepted_inputs = world_.accepted_inputs();
  return outcome;
}

}  // namespace prowl
