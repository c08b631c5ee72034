#include "runtime/import.h"

namespace prowl {

Import::Import(ImportSpec spec, const ReplayHost& host) : spec_(std::move(spec)), host_(host) {
  fingerprint_.add(spec_.until_tick.value_or(UINT64_MAX));
  fingerprint_.add(spec_.paused ? 1U + unsigned{*spec_.paused} : 0U);
}

Status Import::add(std::string_view bytes, const std::function<bool()>& is_cancelled) {
  if (!has_arrived()) reader_.add(bytes);
  while (!has_arrived()) {
    const auto record = PROWL_TRY(reader_.next());
    if (!record) break;
    fingerprint_.add(*record);
    PROWL_TRY(read_record(*record, is_cancelled));
  }
  return {};
}

Status Import::read_record(std::string_view record, const std::function<bool()>& is_cancelled) {
  if (!replay_) {
    replay_ = PROWL_TRY(Replay::begin(record, host_).at("the archive's world"));
    first_tick_ = replay_->state().world.current_tick();
    if (spec_.until_tick.value_or(first_tick_) >= first_tick_) return {};
    return invalid("until_tick: the archive begins at tick {}", first_tick_);
  }
  const Tick tick = replay_->state().world.current_tick();
  const auto page = PROWL_TRY(unpack_page(record).at(fmt::format("the archive after tick {}", tick)));
  for (const LogEntry& entry : page) {
    if (has_arrived()) break;
    if (is_cancelled()) return failure(Code::cancelled, "the import was cancelled");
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
    return invalid("until_tick: the archive ends at tick {}", tick);
  }
  if (state.clock == Clock::real_time) state.paused = spec_.paused.value_or(state.paused);
  return *std::move(replay_);
}

}  // namespace prowl
