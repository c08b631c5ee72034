#include "brain/variables.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/duration.h"
#include "base/near_miss.h"
#include "base/text.h"

namespace prowl {
namespace {

std::optional<std::size_t> find_variable(const Brain& brain, std::string_view name) {
  const auto found = std::ranges::find(brain.variables, lower_case(name), &Variable::name);
  if (found == brain.variables.end()) return std::nullopt;
  return found - brain.variables.begin();
}

Error unknown_variable(const Brain& brain, std::string_view name) {
  std::vector<std::string_view> names(brain.variables.size());
  std::ranges::transform(brain.variables, names.begin(),
                         [](const Variable& known) -> std::string_view { return known.name; });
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
    default: return invalid("expected a cell, not {}", quote(text));
  }
}

void store(const Brain& brain, Memory memory, std::size_t index, double held) {
  memory.set(brain.variables[index].slot, held);
  if (brain.variables[index].is_parameter) {
    memory.set(brain.given, memory.get(brain.given) | (std::uint64_t{1} << index));
  }
}

}  // namespace

Value to_value(const Brain& brain, Type type, double held) {
  switch (type) {
    case Type::boolean: return held != 0;
    case Type::duration: return fmt::format("{:.0f} ticks", held);
    case Type::word: return brain.words[static_cast<std::size_t>(held)];
    case Type::cell: return to_cell(held);
    default: return held;
  }
}

Result<double> from_value(const Brain& brain, const Variable& variable, const Value& value) {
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

Status set_variables(const Brain& brain, Memory memory, std::span<const NamedValue> values) {
  std::vector<std::pair<std::size_t, double>> checked;
  for (const auto& [name, value] : values) {
    const auto index = find_variable(brain, name);
    if (!index) return unknown_variable(brain, name);
    const double held = PROWL_TRY(from_value(brain, brain.variables[*index], value).at(name));
    checked.emplace_back(*index, held);
  }
  for (const auto& [index, held] : checked) store(brain, memory, index, held);
  return {};
}

void assign(const Variable& variable, Memory memory, double value) {
  if (variable.type == Type::number || variable.type == Type::duration) {
    value = std::clamp(std::isnan(value) ? 0 : value, variable.min, variable.max);
  }
  memory.set(variable.slot, value);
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
    const Value value = to_value(from, source.type, old.get(source.slot));
    if (const auto held = from_value(to, to.variables[*index], value)) {
      store(to, fresh, *index, *held);
    }
  }
}

Result<Events> find_event(const Brain& brain, std::string_view name) {
  const std::vector<std::string_view> names(brain.events.begin(), brain.events.end());
  return Events{1} << PROWL_TRY(parse_choice(name, names));
}

}  // namespace prowl
