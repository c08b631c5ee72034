#include "sim/warnings.h"

#include <set>

#include "base/text.h"
#include "brain/read/factions.h"

namespace prowl {
namespace {

bool is_too_fast(double speed, const WorldSettings& settings) {
  return !settings.continuous && speed > settings.tick_rate;
}

std::string speed_warning(std::string_view whose, double speed, const WorldSettings& settings) {
  return fmt::format(
      "{}: speed: {:g} cells a second is more than the {} that one step in each tick gives; raise "
      "tick_rate",
      whose, speed, settings.tick_rate);
}

/// What the spawns and the script of a world give to its entities.
struct GivenTraits {
  const WorldSettings& settings;
  std::set<std::string> factions;
  std::size_t too_fast = 0;
  std::string first_too_fast;

  template <class Kind>
  void note(const Kind& input) {
    if constexpr (requires { input.faction; }) note_faction(input.faction);
    if constexpr (requires { number(input.id) + input.speed.value_or(0); }) {
      if (!is_too_fast(input.speed.value_or(0), settings) || too_fast++ > 0) return;
      first_too_fast =
          speed_warning(fmt::format("entity {}", number(input.id)), *input.speed, settings);
    }
  }

  void note_faction(const std::string& name) { factions.insert(name); }
  void note_faction(const std::optional<std::string>& name) { factions.insert(name.value_or("")); }
};

}  // namespace

std::vector<std::string> brain_warnings(const Brain& brain, const WorldSettings& settings) {
  std::vector<std::string> warnings = brain.warnings;
  const Behavior* fastest = nullptr;
  double most = 0;
  for (const Behavior& node : std::span(brain.nodes).subspan(kRootNode)) {
    if (!is_action(node.kind) || node.action_type->move == nullptr) continue;
    const Gait& gait = node.as<Action>().gait;
    const double speed = gait.speed.value_or(brain.speed * gait.speed_factor);
    if (speed <= most) continue;
    most = speed;
    fastest = &node;
  }
  if (fastest != nullptr && is_too_fast(most, settings)) {
    const std::string whose =
        fmt::format("{}:{}: {}", printable(brain.source.name), fastest->line, fastest->name());
    warnings.push_back(speed_warning(whose, most, settings));
  }
  return warnings;
}

std::vector<std::string> world_warnings(const World& world, std::span<const Spawn> spawns,
                                        std::span<const Cue> script) {
  GivenTraits given{world.settings()};
  for (const Spawn& spawn : spawns) given.note(spawn);
  for (const SpawnerPlan* plan : world.spawners().plans())
    given.note_faction(plan->spawner.spawn.faction);
  for (const Cue& cue : script) std::visit([&](const auto& kind) { given.note(kind); }, cue.input);
  std::vector<std::shared_ptr<const Brain>> brains;
  for (const std::string& name : world.brain_names()) {
    given.factions.insert(brains.emplace_back(*world.brain(name))->faction);
  }
  given.factions.erase("");

  std::vector<std::string> warnings;
  for (const auto& brain : brains) {
    std::ranges::move(brain_warnings(*brain, world.settings()), std::back_inserter(warnings));
    std::ranges::move(faction_warnings(*brain, given.factions), std::back_inserter(warnings));
  }
  if (given.too_fast > 1) given.first_too_fast += fmt::format(" ({} more)", given.too_fast - 1);
  if (given.too_fast > 0) warnings.push_back(std::move(given.first_too_fast));
  return warnings;
}

}  // namespace prowl
