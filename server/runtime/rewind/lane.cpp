#include "runtime/rewind/lane.h"

#include <algorithm>

namespace prowl {
namespace {

constexpr std::chrono::milliseconds kMaxLaneTime{500};
constexpr std::size_t kMaxLaneTextBytes = std::size_t{1} << 20U;

/// What an entity is doing after a frame, given what it did before.
std::optional<Decision> decision_after(const Frame& frame, EntityId id,
                                       const std::optional<Decision>& before) {
  const auto entered = std::ranges::find(frame.entered, id, &EntityState::id);
  if (entered != frame.entered.end()) return entered->decision;
  if (frame.is_keyframe() || std::ranges::count(frame.left, id) > 0) return std::nullopt;
  const auto decided = std::ranges::find(frame.decisions, id, &DecisionChange::id);
  return decided != frame.decisions.end() ? decided->decision : before;
}

bool are_alike(const std::optional<Decision>& a, const std::optional<Decision>& b) {
  return a && b ? a->label == b->label && a->target == b->target : !a && !b;
}

}  // namespace

// A tick's events come only with its frame, so it starts from the tick before, if there is one.
Result<bool> LaneReader::step(Replayer& replayer, const Reel& reel) {
  if (began_) {
    if (!replayer.is_at(lane_.ticks.last)) return true;
    note(*PROWL_TRY(replayer.advance(reel, wanted_.last)), false);
  } else {
    const Tick start = wanted_.first - (wanted_.first > reel.earliest() ? 1 : 0);
    if (!replayer.is_at(start)) {
      PROWL_TRY(replayer.step_toward(reel, start));
      return false;
    }
    began_ = TimePoint::clock::now();
    const Frame keyframe = replayer.world().keyframe();
    decision_ = decision_after(keyframe, id_, std::nullopt);
    note(start == wanted_.first ? keyframe : *PROWL_TRY(replayer.advance(reel, wanted_.last)),
         true);
  }
  lane_.ticks = {wanted_.first, replayer.world().current_tick()};
  lane_.has_more = lane_.ticks.last < wanted_.last;
  return !lane_.has_more || lane_.entries.size() + kMaxEventsPerTick >= kMaxEntries ||
         text_bytes_ >= kMaxLaneTextBytes || TimePoint::clock::now() - *began_ >= kMaxLaneTime;
}

void LaneReader::note(const Frame& frame, bool is_first) {
  const std::optional<Decision> before =
      std::exchange(decision_, decision_after(frame, id_, decision_));
  if (!are_alike(before, decision_) || (is_first && decision_)) add({frame.tick, decision_});
  std::size_t events = 0;
  for (const Event& event : frame.events) {
    if (event.id == id_ && ++events <= kMaxEventsPerTick) add({frame.tick, decision_, event});
  }
}

void LaneReader::add(Lane::Entry entry) {
  if (const Label* label = entry.decision ? entry.decision->label.get() : nullptr)
    text_bytes_ += label->action.size() + label->reason.size() + label->brain.size();
  if (entry.event) text_bytes_ += entry.event->name.size();
  lane_.entries.push_back(std::move(entry));
}

}  // namespace prowl
