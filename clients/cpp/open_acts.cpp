#include "cpp/open_acts.h"

#include <algorithm>

namespace prowl {
namespace {

/// Erases the entity's oldest act that matches, and says whether there was one.
template <class Matches>
bool erase_act(OpenActs& acts, std::uint64_t id, Matches matches) {
  const auto [first, last] = acts.equal_range(id);
  const auto act = std::find_if(first, last, [&](const auto& one) { return matches(one.second); });
  if (act == last) return false;
  acts.erase(act);
  return true;
}

void follow_event(const v1::Event& event, std::uint64_t tick, OpenActs& acts) {
  switch (event.kind()) {
    case v1::EVENT_KIND_ACT_STARTED:
      acts.emplace(event.id(), event)->second.set_tick(event.tick() != 0 ? event.tick() : tick);
      break;
    case v1::EVENT_KIND_ACT_SUCCEEDED:
    case v1::EVENT_KIND_ACT_FAILED:
    case v1::EVENT_KIND_ACT_HALTED:
      erase_act(acts, event.id(), [&](const v1::Event& act) { return act.name() == event.name(); });
      break;
    default: break;
  }
}

void infer_events(v1::Frame& keyframe, OpenActs held) {
  std::vector<const v1::Event*> unseen;
  for (const v1::Event& act : keyframe.acts()) {
    const auto is_same = [&](const v1::Event& other) {
      return other.name() == act.name() && other.tick() == act.tick();
    };
    if (!erase_act(held, act.id(), is_same)) unseen.push_back(&act);
  }
  for (const auto& [id, start] : held) {
    v1::Event& end = *keyframe.add_events() = start;
    end.set_kind(v1::EVENT_KIND_ACT_HALTED);
    end.clear_target_id();
    end.clear_tick();
    end.set_inferred(true);
  }
  for (const v1::Event* act : unseen) (*keyframe.add_events() = *act).set_inferred(true);
}

}  // namespace

void track_acts(v1::Frame& frame, bool is_first, OpenActs& acts) {
  for (const v1::Event& event : frame.events()) follow_event(event, frame.tick(), acts);
  for (const std::uint64_t id : frame.out_of_area()) acts.erase(id);
  if (frame.keyframe() == v1::KEYFRAME_UNSPECIFIED) return;
  if (!is_first) infer_events(frame, std::move(acts));
  acts.clear();
  for (const v1::Event& act : frame.acts()) acts.emplace(act.id(), act);
}

}  // namespace prowl
