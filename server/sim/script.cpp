// The inputs that a world gives itself, at set ticks.
#include "sim/state/state_hasher.h"
#include "sim/world.h"

namespace prowl {
namespace {

bool is_due(const Cue& cue, Tick tick) {
  return tick == cue.at || (tick > cue.at && cue.every > 0 && (tick - cue.at) % cue.every == 0);
}

}  // namespace

std::uint64_t World::hash_of_cue(std::size_t index) const {
  return MessageHasher().add(index).add(script_[index]).value();
}

void World::play_script() {
  for (std::size_t i = 0; i < script_.size(); ++i) {
    Cue& cue = script_[i];
    if (!is_due(cue, tick_ + 1)) continue;
    // No game is there to hear of a refusal, so a spawn takes the nearest free cell.
    const auto* spawn = std::get_if<Spawn>(&cue.input);
    static_cast<void>(spawn != nullptr ? handle(*spawn, true) : perform(cue.input));
    auto* hazard = std::get_if<Hazard>(&cue.input);
    if (hazard == nullptr) continue;
    script_hash_ -= hash_of_cue(i);
    hazard->id += std::uint64_t{1} << 32U;
    script_hash_ += hash_of_cue(i);
  }
}

}  // namespace prowl
