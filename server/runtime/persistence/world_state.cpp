#include "runtime/persistence/world_state.h"

#include <algorithm>

#include "runtime/rewind/past.h"
#include "sim/snapshot.h"

namespace prowl {

void WorldState::set(const SetTimer& timer) {
  if (clock != Clock::real_time) return;
  paused = timer.paused.value_or(paused);
  time_scale = std::min(timer.time_scale.value_or(time_scale),  // an import may ask for more
                        double{kMaxTickRate} / world.settings().tick_rate);
  if (past != nullptr) past->set_time_scale(time_scale);
}

void WorldState::note(const Input& input) const {
  tokens->note(input, world.cue_count() > 0);
  if (past != nullptr) past->add(input);
}

void WorldState::note(const Frame& frame) {
  acts.note(frame);
  if (world.cue_count() > 0) tokens->note_scripted(frame);
}

std::shared_ptr<PublishedFrame> WorldState::publish(Frame frame) const {
  auto published = std::make_shared<PublishedFrame>(std::move(frame));
  if (published->is_keyframe()) published->acts = acts.all();
  return published;
}

SavedWorld WorldState::save(ParallelFor& parallel) const {
  SavedWorld saved{std::make_shared<Snapshot>(world.snapshot(parallel)),
                   clock,
                   paused,
                   {requests.receipts().begin(), requests.receipts().end()},
                   step,
                   step_frame,
                   time_scale,
                   acts.all(),
                   requests.spent().save(TimePoint::clock::now())};
  tokens->save(saved);
  return saved;
}

}  // namespace prowl
