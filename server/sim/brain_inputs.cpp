// Loading brains, and setting the variables that they all read.
#include "base/text.h"
#include "brain/progress.h"
#include "brain/variables.h"
#include "sim/knowledge/map_names.h"
#include "sim/world.h"

namespace prowl {
namespace {

Status check_map_use(const Grid& grid, const MapUse& use) {
  if (use.cell) return check_inside(grid.bounds(), *use.cell);
  const auto direction = grid.topology().direction_of(*use.heading);
  if (direction && grid.directions().has(*direction)) return {};
  return invalid("no step goes {} on this world's grid", name_of(*use.heading, kHeadingNames));
}

Result<std::vector<HeldValue>> world_values_for(const Brain& brain,
                                                std::span<const NamedValue> given) {
  std::vector<HeldValue> values;
  values.reserve(brain.world_variables.size());
  for (const Variable& variable : brain.world_variables) {
    values.push_back({variable.initial});
    const auto found = std::ranges::lower_bound(given, variable.name, {}, &NamedValue::name);
    if (found == given.end() || found->name != variable.name) continue;
    const std::string place =
        fmt::format("world.{} of the brain {}", variable.spelling, quote(brain.name));
    values.back() = PROWL_TRY(from_value(brain, variable, found->value).at(place));
  }
  return values;
}

}  // namespace

BrainFiles World::brain_files() const {
  BrainFiles files;
  for (const auto& [name, loaded_brain] : loaded_brains_)
    files[name] = {loaded_brain.brain, &loaded_brain.brain->source};
  return files;
}

Result<std::shared_ptr<const Brain>> World::compile(const File& file) const {
  return compile_with(file, nullptr);
}

Result<std::shared_ptr<const Brain>> World::compile_with(const File& file,
                                                         const Brain* newcomer) const {
  const auto find_base = [&](const std::string& name) -> Result<File> {
    if (newcomer != nullptr && name == newcomer->name) return newcomer->source;
    const auto found = loaded_brains_.find(name);
    return found == loaded_brains_.end() ? base_among(brain_files())(name)
                                         : found->second.brain->source;
  };
  return compile_brain(file, settings_.tick_rate, places_, find_base, grid_->levels());
}

// Its bases, or the places that it names, may have changed while it was on its way here.
Result<std::vector<std::shared_ptr<const Brain>>> World::family_of(
    const std::shared_ptr<const Brain>& brain) const {
  const std::shared_ptr<const Brain> suited = PROWL_TRY(suited_to(brain, places_));
  std::vector family = {suited};
  if (!brain->bases.empty()) family.front() = PROWL_TRY(compile(brain->source));
  PROWL_TRY(check_map_names(*family.front(), *grid_, *places_));
  for (const auto& [name, loaded_brain] : loaded_brains_) {
    if (std::ranges::count(loaded_brain.brain->bases, brain->name) == 0) continue;
    const std::string heir = fmt::format("{}, which extends it", quote(name));
    family.push_back(PROWL_TRY(compile_with(loaded_brain.brain->source, brain.get()).at(heir)));
  }
  for (const auto& member : family) PROWL_TRY(check_one_brain(*member));
  return family;
}

Status World::check_one_brain(const Brain& brain) const {
  for (const MapUse& use : brain.map_uses) PROWL_TRY(check_map_use(*grid_, use).at(use.place));
  if (loaded_brains_.size() == kMaxBrains && !loaded_brains_.contains(brain.name)) {
    return failure(Code::resource_exhausted, "the world is at its limit of {} brains", kMaxBrains);
  }
  PROWL_TRY(world_values_for(brain, world_variables_));
  return {};
}

Status World::check_brain(const Brain& brain) const {
  PROWL_TRY(family_of(brain.shared_from_this()));
  return {};
}

Status World::load_brain(const std::shared_ptr<const Brain>& brain) {
  for (const auto& member : PROWL_TRY(family_of(brain))) install_brain(member);
  return {};
}

void World::install_brain(const std::shared_ptr<const Brain>& brain, bool keeps_progress) {
  LoadedBrain& loaded_brain = loaded_brains_[brain->name];
  // The old brain leaves its states first, since what it does on the way reads its own values.
  const std::shared_ptr<const Brain> old = loaded_brain.brain;
  for (std::size_t i = 0; old != nullptr && !keeps_progress && i < entities_.size(); ++i) {
    if (entities_.loaded_brain[i] == &loaded_brain)
      halt_actions(i, *old, entities_.memory(i), true);
  }
  loaded_brain.brain = brain;
  loaded_brain.world_values = *world_values_for(*brain, world_variables_);
  brains_hash_ -= std::exchange(loaded_brain.hash, Hasher().add(brain->source.content).value());
  brains_hash_ += loaded_brain.hash;
  loaded_brain.obeys = has_obey(*brain);
  loaded_brain.enemies.clear();
  for (const std::string& name : brain->perception.enemies) {
    const Faction enemy = faction_named(name);
    if (std::ranges::count(loaded_brain.enemies, enemy) == 0) loaded_brain.enemies.push_back(enemy);
  }

  if (brain->reads_world) wake_list_.allow_watching();
  wake_list_.clear_brains();
  reads_targets_ = reads_rooms_ = false;
  for (const auto& [name, each] : loaded_brains_) {
    wake_list_.add_brain(each.brain->perception, each.enemies);
    reads_targets_ |= each.brain->reads_targets;
    reads_rooms_ |= each.brain->reads_reach;
  }
  reads_rooms_ ? rooms_.follow(*grid_, nullptr) : rooms_.clear();
  rooms_.follow(motion_.movers());
  entities_.tuning.for_each([&](std::size_t /*index*/, const Tuning& tuning) {
    wake_list_.add_brain(tuning.perception, tuning.enemies);
  });
  std::optional<ProgressCopier> progress;
  if (keeps_progress) progress.emplace(*old, *brain);
  std::vector<std::uint32_t> before;
  for (std::size_t i = 0; old != nullptr && i < entities_.size(); ++i) {
    if (entities_.loaded_brain[i] != &loaded_brain) continue;
    if (progress) before.assign(entities_.words(i).begin(), entities_.words(i).end());
    const Events signals = entities_.sleep[i].events;
    change_brain(i, *old, loaded_brain);
    if (!progress) continue;
    progress->copy(Memory(before), entities_.memory(i), entities_.senses[i].route.size());
    entities_.sleep[i].events = signals;
  }
  plans_.clear();
}

Status World::handle(const SetWorldVariables& set) {
  PROWL_TRY(check_count(set.values.size(), kMaxWorldVariables).at("values"));
  PROWL_TRY(check_count(set.unset.size(), kMaxWorldVariables).at("unset"));
  std::map<std::string, Value> by_name;
  for (const auto& [name, value] : world_variables_) by_name[name] = value;
  for (const std::string& name : set.unset) by_name.erase(lower_case(name));
  for (const auto& [name, value] : set.values) {
    PROWL_TRY(check_name(name).at("values"));
    if (const auto* text = std::get_if<std::string>(&value))
      PROWL_TRY(check_name(*text).at("values: " + quote(name)));
    by_name[lower_case(name)] = value;
  }
  if (by_name.size() > kMaxWorldVariables) {
    return failure(Code::resource_exhausted, "values: the world is at its limit of {} variables",
                   kMaxWorldVariables);
  }
  std::vector<NamedValue> given;
  given.reserve(by_name.size());
  for (auto& [name, value] : by_name) given.push_back({name, std::move(value)});
  std::vector<std::pair<LoadedBrain*, std::vector<HeldValue>>> readers;
  for (auto& [name, loaded_brain] : loaded_brains_) {
    if (loaded_brain.brain->world_variables.empty()) continue;
    std::vector<HeldValue> values =
        PROWL_TRY(world_values_for(*loaded_brain.brain, given).at("values"));
    if (values != loaded_brain.world_values) readers.emplace_back(&loaded_brain, std::move(values));
  }

  for (auto& [reader, values] : readers) reader->world_values = std::move(values);
  if (!readers.empty()) wake_list_.note_world_change();
  world_variables_ = std::move(given);
  variables_hash_ = world_variables_.empty() ? 0 : MessageHasher().add(world_variables_).value();
  return {};
}

}  // namespace prowl
