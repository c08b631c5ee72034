#include "runtime/persistence/replay.h"

#include "runtime/rewind/past.h"
#include "sim/snapshot.h"

namespace prowl {

Result<Replay> Replay::begin(SavedWorld saved, const ReplayHost& host) {
  Snapshot& snapshot = *saved.snapshot;
  const bool is_same_version = snapshot.simulation_version == kSimulationVersion;
  if (snapshot.grid->revision() == 1) snapshot.grid = host.grids.share(snapshot.grid);

  World world = PROWL_TRY(World::restore(std::move(snapshot), host.max_entities));
  WorldState state{std::move(world), saved.clock};
  state.set({saved.paused, saved.time_scale});
  state.acts = Acts(saved.acts);
  state.tokens->restore(saved);
  state.requests.spent().restore(saved.spent_requests, TimePoint::clock::now());
  for (const ReceiptPtr& receipt : saved.receipts) state.requests.add(receipt);
  if (saved.step_frame != nullptr && saved.step_frame->tick == state.world.current_tick()) {
    state.step = std::move(saved.step);
    state.step_frame = state.publish(*saved.step_frame);
  }
  return Replay(std::move(state), host.parallel, is_same_version);
}

Status Replay::apply(const LogEntry& entry) {
  const Tick tick = state_.world.current_tick();
  const Status status = std::visit([this](const auto& kind) { return redo(kind); }, entry);
  if (status) return {};
  return status.error().at(fmt::format("its log after tick {}", tick));
}

Status Replay::redo(const std::vector<Input>& inputs) {
  for (const Input& input : inputs) {
    PROWL_TRY(redo_input(input));
    state_.note(input);
  }
  return {};
}

Status Replay::redo_input(const Input& input) {
  World& world = state_.world;
  if (is_exact()) {
    const Status status = world.apply(input);
    if (status) return {};
    divergence_ = failure(Code::data_loss, "an input after tick {} is now refused: {}",
                          world.current_tick(), status.error().message);
  }
  return world.insist(input);
}

Status Replay::redo(const File& brain) {
  World& world = state_.world;
  const auto compiled = PROWL_TRY(world.compile(brain));
  PROWL_TRY(world.load_brain(compiled));
  if (state_.past != nullptr) state_.past->add(compiled);
  return {};
}

Status Replay::redo(const SetTimer& timer) {
  state_.set(timer);
  return {};
}

Status Replay::redo(const Ticked& ticked) {
  if (ticked.tick != state_.world.current_tick() + 1) {
    return failure(Code::data_loss, "it skips to tick {}", ticked.tick);
  }
  const TimePoint began = TimePoint::clock::now();
  const Frame& frame = state_.world.tick(*parallel_);
  if (is_exact() && frame.hash != ticked.hash) {
    divergence_ = failure(Code::data_loss, "tick {} has the hash {:016x}, and was {:016x}",
                          frame.tick, frame.hash, ticked.hash);
  }
  if (is_exact()) ++checked_ticks_;
  state_.note(frame);
  state_.step = ticked.step.value_or(StepReceipt());
  state_.step_frame = ticked.step ? state_.publish(frame) : nullptr;
  if (state_.past != nullptr)
    state_.past->add_tick(state_.world, state_.acts, *parallel_, TimePoint::clock::now() - began);
  return {};
}

Status Replay::redo(const ReceiptPtr& receipt) {
  state_.requests.add(receipt);
  return {};
}

Status Replay::redo(const TokenUse& use) const {
  state_.tokens->restore(use);
  return {};
}

}  // namespace prowl
