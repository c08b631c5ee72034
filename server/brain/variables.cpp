#include "brain/variables.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/duration.h"
#include "base/near_miss.h"
#include "base/text.h"

namespace prowl {
namespace {

constexpr std::string_view kNone = "none";

std::optional<std::size_t> find_variable(const Brain& brain, std::string_view name) {
  const auto found = std::ranges::find(brain.variables, lower_case(name), &Variable::name);
  if (found == brain.variables.end()) return std::nullopt;
  return found - brain.variables.begin();
}

Error unknown_variable(const Brain& brain, std::string_view name) {
  std::vector<std::string_view> names(brain.variables.size());
  std::ranges::transform(brain.variables, names.begin(),
                         [](const Variable& known) -> std::string_view { return known.spelling; });
  return failure(Code::not_found, "the brain {} has no variable or parameter {}{}",
                 quote(brain.name), quote(name), near_miss(name, names));
}

Result<double> parse_word(const Brain& brain, const Variable& variable, std::string_view text) {
  std::vector<std::string_view> allowed;
  for (std::size_t i = 0; i < brain.words.size(); ++i) {
    if (((variable.words >> i) & 1U) != 0) allowed.emplace_back(brain.words[i]);
  }
  const std::string_view word = allowed[PROWL_TRY(parse_choice(text, allowed))];
  return static_cast<double>(std::ranges::find(brain.words, word) - brain.words.begin());
}

Result<double> parse_held(const Brain& brain, const Variable& variable, std::string_view text) {
  switch (variable.type) {
    case Type::boolean: return PROWL_TRY(parse_boolean(text)) ? 1.0 : 0.0;
    case Type::number: return parse_number(text, variable.min, variable.max);
    case Type::duration: return PROWL_TRY(parse_ticks_from_zero(text, brain.tick_rate)) * 1.0;
    case Type::word: return parse_word(brain, variable, text);
    default:
      if (lower_case(text) == kNone) return from_cell(kNowhere);
      return invalid("expected a cell, not {}", quote(text));
  }
}

Result<Reference> read_reference(const Brain& brain, Type type, const Value& value) {
  constexpr double kMostExact = 0x1p53;
  const auto* text = std::get_if<std::string>(&value);
  if (text != nullptr && lower_case(*text) == kNone) return Reference();
  if (type == Type::place) {
    if (text == nullptr) return invalid("expected the name of a place, or `none`");
    return reference_to(*PROWL_TRY(find_place(*brain.places, *text)));
  }
  if (text != nullptr) {
    if (const auto id = parse_unsigned(*text)) return Reference{*id, 0, Reference::To::id};
  } else if (const auto* id = std::get_if<double>(&value);
             id != nullptr && *id >= 0 && *id <= kMostExact && *id == std::floor(*id)) {
    return Reference{static_cast<std::uint64_t>(*id), 0, Reference::To::id};
  }
  return invalid("expected the id of an entity, or `none`; past 2^53, give the id as text");
}

Result<double> read_plain(const Brain& brain, const Variable& variable, const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value))
    return parse_held(brain, variable, *text);
  const auto* flag = std::get_if<bool>(&value);
  const auto* number = std::get_if<double>(&value);
  const auto* cell = std::get_if<Cell>(&value);
  if (flag != nullptr && variable.type == Type::boolean) return *flag ? 1.0 : 0.0;
  if (cell != nullptr && variable.type == Type::cell) return from_cell(*cell);
  if (number != nullptr && variable.type == Type::number) {
    PROWL_TRY(check_range(*number, variable.min, variable.max));
    return *number;
  }
  return invalid("expected {}{}", name_of(variable.type, kTypeNames),
                 variable.type == Type::duration ? ", as text such as 3s" : "");
}

/// As `find_places` reads it.
std::string name_of_place(const Brain& brain, const Reference& reference) {
  const std::vector<Place>& places = *brain.places;
  const auto found = std::ranges::find_if(
      places, [&](const Place& place) { return reference_to(place) == reference; });
  if (found == places.end()) return std::string(kNone);
  if (std::ranges::count(places, found->name, &Place::name) == 1) return found->name;
  return fmt::format("{}#{}", found->name,
                     std::ranges::count(places.begin(), found + 1, found->name, &Place::name));
}

void store(const Brain& brain, Memory memory, std::size_t index, const HeldValue& held) {
  hold(brain.variables[index], memory, held);
  if (brain.variables[index].is_parameter) {
    memory.set(brain.given, memory.get(brain.given) | (std::uint64_t{1} << index));
  }
}

}  // namespace

Value to_value(const Brain& brain, Type type, const HeldValue& whole) {
  const auto& [held, reference] = whole;
  switch (type) {
    case Type::entity:
      return reference.empty() ? std::string(kNone) : std::to_string(reference.key);
    case Type::place: return name_of_place(brain, reference);
    case Type::boolean: return held != 0;
    case Type::duration: return fmt::format("{:.0f} ticks", held);
    case Type::word: return brain.words[static_cast<std::size_t>(held)];
    case Type::cell:
      return to_cell(held) == kNowhere ? Value(std::string(kNone)) : Value(to_cell(held));
    default: return held;
  }
}

Result<HeldValue> from_value(const Brain& brain, const Variable& variable, const Value& value) {
  HeldValue held;
  if (is_reference(variable.type)) {
    held.reference = PROWL_TRY(read_reference(brain, variable.type, value));
  } else {
    held.number = PROWL_TRY(read_plain(brain, variable, value));
  }
  return held;
}

Status set_variables(const Brain& brain, Memory memory, std::span<const NamedValue> values) {
  std::vector<std::pair<std::size_t, HeldValue>> checked;
  for (const auto& [name, value] : values) {
    const auto index = find_variable(brain, name);
    if (!index) return unknown_variable(brain, name);
    const HeldValue held = PROWL_TRY(from_value(brain, brain.variables[*index], value).at(name));
    checked.emplace_back(*index, held);
  }
  for (const auto& [index, held] : checked) store(brain, memory, index, held);
  return {};
}

HeldValue held_in(const Variable& variable, Memory memory) {
  if (is_reference(variable.type)) return {.reference = memory.get(variable.reference())};
  return {memory.get(variable.slot)};
}

HeldValue held_of(Type type, double value, const Scope& scope) {
  if (!is_reference(type)) return {value};
  if (value == kNobody) return {};
  return {.reference = scope.knowledge().refer_to(type, to_index(value))};
}

double value_in(const Variable& variable, const Scope& scope) {
  return scope.load(
      {is_reference(variable.type) ? Opcode::reference : Opcode::slot, variable.slot.word});
}

void hold(const Variable& variable, Memory memory, const HeldValue& held) {
  if (variable.claim && held_in(variable, memory) != held) memory.set(*variable.claim, {});
  is_reference(variable.type) ? memory.set(variable.reference(), held.reference)
                              : memory.set(variable.slot, held.number);
}

void release(const Variable& variable, Memory memory) {
  hold(variable, memory, {variable.type == Type::cell ? from_cell(kNowhere) : 0});
}

void assign(const Variable& variable, const Scope& scope, double value) {
  if (variable.type == Type::number || variable.type == Type::duration) {
    value = std::clamp(std::isnan(value) ? 0 : value, variable.min, variable.max);
  }
  hold(variable, scope.memory, held_of(variable.type, value, scope));
}

void drift(const Brain& brain, Memory memory, std::uint32_t ticks) {
  for (const std::size_t index : brain.drifting) {
    const Variable& variable = brain.variables[index];
    const double value = memory.get(variable.slot) + (variable.rate * ticks);
    const double decay = variable.decay * ticks;
    const double moved =
        decay == 0 ? value : std::clamp(variable.initial, value - decay, value + decay);
    memory.set(variable.slot, std::clamp(moved, variable.min, variable.max));
  }
}

void carry_over(const Brain& from, Memory old, const Brain& to, Memory fresh) {
  for (std::size_t i = 0; i < from.variables.size(); ++i) {
    const Variable& source = from.variables[i];
    const auto index = find_variable(to, source.name);
    if (!index || to.variables[*index].type != source.type) continue;
    if (source.is_parameter && ((old.get(from.given) >> i) & 1U) == 0) continue;
    const Variable& heir = to.variables[*index];
    const Reference claim = source.claim ? old.get(*source.claim) : Reference();
    if (!claim.empty() && !heir.claim) continue;
    Result<HeldValue> held = held_in(source, old);
    if (source.type < Type::cell) held = from_value(to, heir, to_value(from, source.type, *held));
    if (held) store(to, fresh, *index, *held);
    if (heir.claim) fresh.set(*heir.claim, claim);
  }
}

Result<Events> find_event(const Brain& brain, std::string_view name) {
  const std::vector<std::string_view> names(brain.events.begin(), brain.events.end());
  return Events{1} << PROWL_TRY(parse_choice(name, names));
}

}  // namespace prowl
