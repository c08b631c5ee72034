#include "sim/spawning/place_properties.h"

#include "base/text.h"
#include "brain/movement.h"
#include "sim/state/traits.h"

namespace prowl {
namespace {

template <class T, class Parse, class... Args>
Status read_property(const Place& place, std::string_view name, T& value, Parse parse,
                     const Args&... args) {
  const std::string* text = filled_property(place, name);
  if (text != nullptr) value = PROWL_TRY(parse(*text, args...).at(name));
  return {};
}

Result<std::string> parse_trimmed_name(std::string_view text) {
  PROWL_TRY(check_name(trim(text)));
  return std::string(trim(text));
}

Status take_tags_and_facts(const Place& place, Spawn& spawn) {
  constexpr std::string_view kOfFact = "facts.";
  if (const std::string* tags = filled_property(place, "tags")) {
    std::ranges::move(names_in_list(*tags), std::back_inserter(spawn.tags));
  }
  for (const auto& [name, text] : place.properties) {
    if (!lower_case(name).starts_with(kOfFact)) continue;
    const double value =
        PROWL_TRY(parse_number(text, -Variable::kMaxNumber, Variable::kMaxNumber).at(name));
    spawn.facts.push_back({name.substr(kOfFact.size()), value});
  }
  return EntityTraits{.tags = spawn.tags, .facts = spawn.facts}.settle();
}

/// As LDtk writes a point, or with a comma. It is on the level of `near`.
Result<Cell> parse_cell_near(std::string_view text, Cell near, const Levels& levels) {
  const auto words = split(text, ", ");
  if (words.size() != 2) return invalid("expected a cell, as in 3,4, and not {}", quote(text));
  const auto number_in = [](std::string_view word) {
    return parse_integer(word, -2 * std::int64_t{kMaxOrigin}, 2 * std::int64_t{kMaxOrigin});
  };
  const Cell own{static_cast<std::int32_t>(PROWL_TRY(number_in(words[0]))),
                 static_cast<std::int32_t>(PROWL_TRY(number_in(words[1])))};
  return levels.in_grid(LevelCell{own, levels.z_of(near)});
}

}  // namespace

const std::string* filled_property(const Place& place, std::string_view name) {
  const std::string* value = find_property(place, name);
  return value == nullptr || trim(*value).empty() ? nullptr : value;
}

// Any other `kind` is the game's own, such as `slime`.
bool spawns_objects(const Place& place) {
  const std::string* kind = find_property(place, "kind");
  return kind != nullptr && lower_case(trim(*kind)) == "object";
}

Status take_traits(const Place& place, Spawn& spawn) {
  if (spawns_objects(place)) {
    spawn.kind = EntityKind::object;
    spawn.brain = spawn.route_place = "";
    spawn.parameters.clear();
    spawn.route.clear();
  }
  if (spawn.kind == EntityKind::object)
    PROWL_TRY(read_property(place, "solid", spawn.solid, parse_boolean));
  PROWL_TRY(read_property(place, "size", spawn.mover.size, parse_integer, 1, kMaxMoverSize));
  PROWL_TRY(read_property(place, "faction", spawn.faction, parse_trimmed_name));
  PROWL_TRY(read_property(place, "speed", spawn.speed, parse_number, kMinSpeed, kMaxSpeed));
  PROWL_TRY(read_property(place, "health", spawn.health, parse_number, kHealthRange.min,
                          kHealthRange.max));
  PROWL_TRY(read_property(place, "facing", spawn.facing, parse_enum<Heading>, kHeadingNames));
  PROWL_TRY(read_property(place, "look", spawn.look, parse_trimmed_name));
  PROWL_TRY(read_property(place, "hidden", spawn.hidden, parse_boolean));
  PROWL_TRY(read_property(place, "slots", spawn.slots, parse_integer, 0, kMaxSlots));
  return take_tags_and_facts(place, spawn);
}

Result<Spawn> spawn_with_parameters(const SpawnerPlan& plan, const Brain& brain) {
  Spawn spawn = plan.spawner.spawn;
  for (const auto& [name, text] : plan.properties) {
    const std::string lower = lower_case(name);
    const auto variable = std::ranges::find(brain.variables, lower, &Variable::name);
    if (variable == brain.variables.end() || !variable->is_parameter) continue;
    Value value = text;
    if (variable->type == Type::cell)
      value = PROWL_TRY(parse_cell_near(text, spawn.cell, brain.levels).at(name));
    std::erase_if(spawn.parameters,
                  [&](const NamedValue& old) { return lower_case(old.name) == lower; });
    spawn.parameters.push_back({name, std::move(value)});
  }
  return spawn;
}

}  // namespace prowl
