#include "sim/warnings.h"

#include <set>

#include "base/near_miss.h"
#include "base/text.h"
#include "brain/knowledge/tuning.h"
#include "brain/read/factions.h"
#include "brain/variables.h"
#include "sim/knowledge/map_names.h"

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

const Gait* gait_of(const Behavior& node) {
  const bool moves = is_action(node.kind) && node.action_type->move != nullptr;
  return moves ? &node.as<Action>().gait : nullptr;
}

/// With the brain's fastest gait, such as `2x`. It is 0 for the brain's own speed, of which loading
/// the brain has warned.
double top_speed(const Brain& brain, double speed) {
  if (speed == brain.speed) return 0;
  double factor = 1;
  for (const Behavior& node : std::span(brain.nodes).subspan(kRootNode)) {
    if (const Gait* gait = gait_of(node)) factor = std::max(factor, gait->speed_factor);
  }
  return speed * factor;
}

/// The brain's speed with these values, and with its defaults for the rest.
double tuned_speed(const Brain& brain, std::span<const NamedValue> values) {
  double speed = brain.speed;
  if (brain.tuned.empty()) return speed;
  std::vector<std::uint32_t> words = brain.first_memory;
  Perception perception = brain.perception;
  if (set_variables(brain, Memory(words), values))
    apply_tuning(brain, Memory(words), perception, speed);
  return speed;
}

template <class Kind>
std::string faction_from(const Kind& input) {
  if constexpr (requires { input.faction; }) {
    return std::optional<std::string>(input.faction).value_or("");
  } else if constexpr (std::is_same_v<Kind, Spawner>) {
    return input.spawn.faction;
  } else {
    return "";
  }
}

template <class Kind>
std::span<const Fact> facts_from(const Kind& input) {
  if constexpr (requires { input.facts; }) {
    return input.facts;
  } else if constexpr (std::is_same_v<Kind, Spawner>) {
    return input.spawn.facts;
  } else {
    return {};
  }
}

/// Of the first fact that a brain reads and nothing gives.
void warn_of_facts(const Brain& brain, const std::set<std::string>& given,
                   std::vector<std::string>& warnings) {
  const auto use = std::ranges::find_if(brain.name_uses, [&](const NameUse& one) {
    return one.of == NameUse::Of::fact && !given.contains(one.name);
  });
  if (use == brain.name_uses.end()) return;
  warnings.push_back(fmt::format(
      "{0}: `.{1}` is no attribute, and nothing has a fact of that name, so it is 0; if the game "
      "sets it later, write `.fact({1})`",
      use->place, use->name));
}

}  // namespace

std::vector<std::string> brain_warnings(const Brain& brain, const WorldSettings& settings) {
  std::vector<std::string> warnings = brain.warnings;
  const Behavior* fastest = nullptr;
  double most = 0;
  for (const Behavior& node : std::span(brain.nodes).subspan(kRootNode)) {
    const Gait* gait = gait_of(node);
    const double speed =
        gait == nullptr ? 0 : gait->speed.value_or(brain.speed * gait->speed_factor);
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

std::vector<std::string> brain_warnings(const Brain& brain, const WorldSettings& settings,
                                        const Grid& grid, std::span<const Place> places) {
  std::vector<std::string> warnings = brain_warnings(brain, settings);
  if (const auto lacks = check_map_names(brain, grid, places))
    warnings.insert(warnings.end(), lacks->begin(), lacks->end());
  return warnings;
}

void InputWarnings::note(const Input& input) {
  if (const auto* spawn = std::get_if<Spawn>(&input)) return note(*spawn);
  if (const auto* spawner = std::get_if<Spawner>(&input)) return note(*spawner);
  if (const auto* set = std::get_if<SetWorldVariables>(&input)) return note_names(*set);
  if (const auto* traits = std::get_if<SetTraits>(&input); traits != nullptr && traits->speed) {
    const Brain* brain = world_.brain_of(traits->id);
    if (brain != nullptr) note_speed(traits->id, top_speed(*brain, *traits->speed));
  } else if (const auto* variables = std::get_if<SetVariables>(&input)) {
    const Brain* brain = world_.brain_of(variables->id);
    if (brain == nullptr) return;
    note_speed(variables->id, top_speed(*brain, tuned_speed(*brain, variables->values)));
  }
}

void InputWarnings::note(const Spawn& spawn) {
  note_side(spawn);
  note_speed(spawn.id, speed_from(spawn));
}

void InputWarnings::note(const Spawner& spawner) {
  note_side(spawner.spawn);
  const double speed = speed_from(spawner.spawn);
  if (counts_first(speed))
    first_ = speed_warning("the spawner " + quote(spawner.name), speed, world_.settings());
}

void InputWarnings::add_to(std::vector<std::string>& warnings) const {
  if (!infighting_.empty()) warnings.push_back(infighting_);
  if (!misspelling_.empty()) warnings.push_back(misspelling_);
  if (count_ == 0) return;
  warnings.push_back(count_ == 1 ? first_ : fmt::format("{} ({} more)", first_, count_ - 1));
}

// A player that the game moves can take several steps in a tick.
double InputWarnings::speed_from(const Spawn& spawn) const {
  if (!spawn.speed && spawn.parameters.empty()) return 0;
  if (spawn.kind != EntityKind::npc)
    return spawn.route.empty() && spawn.route_place.empty() ? 0 : spawn.speed.value_or(0);
  const auto brain = world_.brain(spawn.brain);
  if (!brain) return spawn.speed.value_or(0);
  return top_speed(**brain, spawn.speed ? *spawn.speed : tuned_speed(**brain, spawn.parameters));
}

// A brain that names its own faction among its enemies means a free-for-all.
void InputWarnings::note_side(const Spawn& spawn) {
  if (spawn.faction.empty() || spawn.kind != EntityKind::npc || !infighting_.empty()) return;
  const auto found = world_.brain(spawn.brain);
  if (!found) return;
  const Brain& brain = **found;
  if (brain.spares_allies || brain.perception.filters_targets || !brain.perception.needs_target ||
      brain.faction == spawn.faction ||
      std::ranges::count(brain.perception.enemies, spawn.faction) == 0) {
    return;
  }
  infighting_ = fmt::format(
      "faction: {} is among the `enemies` of the brain {}, so its NPCs hunt their own side; give "
      "it "
      "`senses: {{spare_allies: true}}`",
      quote(spawn.faction), quote(brain.name));
}

// A game may set a variable for a brain that it loads later.
void InputWarnings::note_names(const SetWorldVariables& set) {
  constexpr std::size_t kMostCompared = 8;
  if (!declared_) {
    declared_.emplace();
    for (const std::string& name : world_.brain_names()) {
      for (const Variable& variable : (*world_.brain(name))->world_variables) {
        if (declared_->size() < 4 * kMaxWorldVariables) declared_->insert(variable.name);
      }
    }
  }
  for (const auto& [name, value] : set.values) {
    if (!misspelling_.empty() || undeclared_.size() == kMostCompared) return;
    if (declared_->contains(lower_case(name)) || !undeclared_.insert(name).second) continue;
    const std::vector<std::string_view> known(declared_->begin(), declared_->end());
    if (const std::string hint = near_miss(name, known); !hint.empty())
      misspelling_ = fmt::format("no brain reads the world variable {}{}", quote(name), hint);
  }
}

void InputWarnings::note_speed(EntityId id, double speed) {
  if (counts_first(speed))
    first_ = speed_warning(fmt::format("entity {}", number(id)), speed, world_.settings());
}

bool InputWarnings::counts_first(double speed) {
  return is_too_fast(speed, world_.settings()) && count_++ == 0;
}

std::vector<std::string> world_warnings(const World& world, const SpawnList& spawns,
                                        std::span<const Cue> script) {
  InputWarnings inputs(world);
  std::set<std::string> factions;
  std::set<std::string> facts;
  const auto note_traits = [&](const auto& input) {
    factions.insert(faction_from(input));
    for (const Fact& fact : facts_from(input)) facts.insert(lower_case(fact.name));
  };
  for (const Spawn& spawn : spawns) {
    inputs.note(spawn);
    note_traits(spawn);
  }
  for (const SpawnerPlan* plan : world.spawners().plans()) {
    inputs.note(plan->spawner);
    note_traits(plan->spawner);
  }
  for (const Cue& cue : script) {
    inputs.note(cue.input);
    std::visit(note_traits, cue.input);
  }
  for (const Place& place : *world.places()) {
    for (const auto& [name, text] : place.properties) facts.insert(lower_case(name));
  }
  std::vector<std::shared_ptr<const Brain>> brains;
  for (const std::string& name : world.brain_names()) {
    factions.insert(brains.emplace_back(*world.brain(name))->faction);
  }
  factions.erase("");

  std::vector<std::string> warnings;
  for (const auto& brain : brains) {
    std::ranges::move(brain_warnings(*brain, world.settings(), *world.grid(), *world.places()),
                      std::back_inserter(warnings));
    std::ranges::move(faction_warnings(*brain, factions), std::back_inserter(warnings));
    warn_of_facts(*brain, facts, warnings);
  }
  inputs.add_to(warnings);
  return warnings;
}

}  // namespace prowl
