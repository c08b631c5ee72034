#include "brain/brain.h"

#include <algorithm>

namespace prowl {
namespace {

Behavior run_mix(const Mix& mix, Memory memory, Random& random) {
  std::uint32_t& choice = memory[mix.slot];
  std::uint32_t& ticks_left = memory[mix.slot + 1];
  if (ticks_left == 0) {
    const auto drawn =
        std::ranges::upper_bound(mix.options, random.fraction(), {}, &Mix::Option::below);
    choice = static_cast<std::uint32_t>(drawn - mix.options.begin());
    ticks_left = mix.dwell;
  }
  --ticks_left;
  return mix.options[choice].behavior;
}

Intent run_action(const Action& action, const Senses& senses, Memory memory) {
  Intent intent{action.movement, &action, &action.acting};
  const Intent stalled{Movement::idle, &action, &action.stalled};
  if (intent.has_target() && !senses.has_target) return stalled;
  if (action.movement != Movement::patrol) return intent;

  std::uint32_t& place = memory[action.slot];
  if (!action.steps.empty()) {
    place %= action.steps.size();
    intent.step = action.steps[place];
    return intent;
  }
  const std::span<const Cell> waypoints =
      action.waypoints.empty() ? senses.route : action.waypoints;
  if (waypoints.empty()) return stalled;
  place %= waypoints.size();
  intent.waypoint = waypoints[place];
  return intent;
}

}  // namespace

Intent decide(const Brain& brain, const Senses& senses, Memory memory, Random& random) {
  Behavior behavior = brain.root;
  while (behavior.kind == Behavior::Kind::mix) {
    behavior = run_mix(brain.mixes[behavior.index], memory, random);
  }
  return run_action(brain.actions[behavior.index], senses, memory);
}

void advance_patrol(const Intent& intent, Memory memory) { ++memory[intent.action->slot]; }

}  // namespace prowl
