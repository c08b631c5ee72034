#include "runtime/persistence/import.h"

#include "runtime/limits/growth.h"
#include "runtime/rewind/past.h"
#include "sim/snapshot.h"

namespace prowl {

Import::Import(ImportSpec spec, const ReplayHost& host, Capacity& capacity,
               std::shared_ptr<Past> past)
    : spec_(std::move(spec)), host_(host), capacity_(capacity), past_(std::move(past)) {
  fingerprint_.add(spec_.until_tick.value_or(UINT64_MAX));
  fingerprint_.add(spec_.paused ? 1U + unsigned{*spec_.paused} : 0U);
}

Status Import::add(std::string_view bytes, const std::function<bool()>& is_cancelled) {
  if (has_arrived()) return {};
  Reservation room = PROWL_TRY(capacity_.reserve(reader_.unread() + bytes.size()));
  reader_.add(bytes);
  room.reset();
  while (!has_arrived()) {
    const auto record = PROWL_TRY(reader_.next());
    if (!record) break;
    fingerprint_.add(*record);
    PROWL_TRY(replay_ ? read_page(*record, is_cancelled) : read_world(*record).at("the archive"));
  }
  return {};
}

Status Import::read_world(std::string_view record) {
  Reservation room = PROWL_TRY(capacity_.admit_world(0, 0, PROWL_TRY(unpacked_size(record))));
  // A quarter of the memory is always free of worlds.
  Result<SavedWorld> unpacked = unpack_world(record, capacity_.of(Limit::memory) / 4);
  if (!unpacked && unpacked.error().code == Code::resource_exhausted) {
    return capacity_.refuse(Limit::memory, unpacked.error().message);
  }
  SavedWorld saved = PROWL_TRY(std::move(unpacked));
  room.reset();
  first_tick_ = saved.snapshot->tick;
  if (spec_.until_tick.value_or(first_tick_) < first_tick_) {
    return invalid("it begins at tick {}, after `until_tick`", first_tick_);
  }
  room = PROWL_TRY(capacity_.admit_world(saved.snapshot->grid->bounds().area(),
                                         saved.snapshot->entities.size(), 0));
  replay_ = PROWL_TRY(Replay::begin(std::move(saved), host_));
  return {};
}

Status Import::read_page(std::string_view record, const std::function<bool()>& is_cancelled) {
  const World& world = replay_->state().world;
  const std::string place = fmt::format("the archive after tick {}", world.current_tick());
  const Reservation room =
      PROWL_TRY(capacity_.admit_world(0, 0, PROWL_TRY(unpacked_size(record).at(place))));
  const auto page = PROWL_TRY(unpack_page(record).at(place));
  // Another version's inputs may have been bent to fit, and could not be given again as they are.
  if (past_ != nullptr && replay_->is_same_version()) {
    WorldState& state = replay_->state();
    state.past = std::move(past_);
    state.past->begin_recording();
    state.past->begin(world, state.acts, host_.parallel);
  }
  for (const LogEntry& entry : page) {
    if (has_arrived()) break;
    if (is_cancelled()) return failure(Code::cancelled, "the import was cancelled");
    const auto* inputs = std::get_if<Inputs>(&entry);
    const Reservation growth = PROWL_TRY(
        capacity_.reserve(inputs == nullptr ? 0 : growth_of(*inputs, world.grid()->bounds())));
    PROWL_TRY(replay_->apply(entry).at("the archive"));
    if (const auto& divergence = replay_->divergence()) return divergence->at("the replay differs");
  }
  return {};
}

bool Import::has_arrived() {
  return replay_ && replay_->state().world.current_tick() == spec_.until_tick;
}

Result<Replay> Import::finish() {
  if (!replay_) {
    return reader_.unread() > 0 || reader_.has_header()
               ? failure(Code::data_loss, "the archive is cut short before the end of its world")
               : invalid("the archive is empty");
  }
  WorldState& state = replay_->state();
  const Tick tick = state.world.current_tick();
  if (!has_arrived() && reader_.unread() > 0) {
    return failure(Code::data_loss, "the archive is cut short; it can be replayed until tick {}",
                   tick);
  }
  if (!has_arrived() && spec_.until_tick) {
    return invalid("the archive ends at tick {}, before `until_tick`", tick);
  }
  if (state.clock == Clock::real_time) state.paused = spec_.paused.value_or(state.paused);
  if (state.past != nullptr) state.past->end_recording(state.world);
  return *std::move(replay_);
}

}  // namespace prowl
