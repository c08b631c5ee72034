// What a brain declares above its behaviour: variables, parameters, world variables and events.
#include <algorithm>

#include "base/duration.h"
#include "base/near_miss.h"
#include "brain/compile.h"
#include "brain/read/expression_names.h"
#include "brain/read/reader.h"
#include "brain/variables.h"

namespace prowl {
namespace {

/// In the order of `Type`.
constexpr std::array<std::string_view, 3> kBlankTypes = {"cell", "entity", "place"};

Result<Type> type_of(const Node& value) {
  if (value.is_list()) return Type::cell;
  const std::string text = lower_case(PROWL_TRY(value.text()));
  if (text == "true" || text == "false") return Type::boolean;
  if (text.find_first_of("0123456789+-.") != 0) {
    return value.error(
        fmt::format("{} is not true, false, a number, a duration or a cell, nor `entity`, `place` "
                    "or `cell`; for words, list all that it can be{}",
                    quote(text), near_miss(text, kBlankTypes)));
  }
  return text.back() >= 'a' ? Type::duration : Type::number;
}

Result<double> parse_per_second(std::string_view text, double min, int tick_rate) {
  if (text.ends_with("/s")) text.remove_suffix(2);
  return PROWL_TRY(parse_number(text, min, Variable::kMaxNumber)) / tick_rate;
}

/// `entity`, `place` or `cell`, which start as none.
std::optional<Type> type_named(const Node& value) {
  const auto place = value.read(parse_choice, kBlankTypes);
  if (!place) return std::nullopt;
  return static_cast<Type>(static_cast<std::size_t>(Type::cell) + *place);
}

bool lists_words(const Node& entry) {
  return entry.is_list() && !one_or_more(entry).empty() && !type_of(one_or_more(entry)[0]);
}

Status check_entries(const Section& list) {
  for (const Node* layer : list.layers()) {
    if (layer->is_null() || (layer->is_map() && layer->entries().empty())) continue;
    PROWL_TRY(named_entries(*layer, kMaxVariables));
  }
  return {};
}

Status read_range(const Node& entry, Variable& variable, int tick_rate) {
  for (const char* key : {"min", "max", "rate", "decay"}) {
    const Node* node = entry.find(key);
    if (node != nullptr && variable.type != Type::number)
      return node->error("only a number has this");
  }
  PROWL_TRY(entry.read_into(variable.min, "min", parse_number, variable.min, variable.max));
  PROWL_TRY(entry.read_into(variable.max, "max", parse_number, variable.min, variable.max));
  PROWL_TRY(
      entry.read_into(variable.rate, "rate", parse_per_second, -Variable::kMaxNumber, tick_rate));
  PROWL_TRY(entry.read_into(variable.decay, "decay", parse_per_second, 0, tick_rate));
  if (variable.rate != 0 && variable.decay != 0)
    return entry.error("give `rate` or `decay`, not both");
  return {};
}

}  // namespace

Status BrainReader::read_variables(const Section& list, bool are_parameters) {
  PROWL_TRY(check_entries(list));
  if (are_parameters && !list.keys().empty()) brain_.given = take_slot<std::uint64_t>();
  for (const std::string_view key : list.keys()) {
    Variable variable = PROWL_TRY(read_variable(list.under(key), are_parameters));
    PROWL_TRY(declare(*list.find(key), std::move(variable)));
  }
  return {};
}

Status BrainReader::declare(const Node& at, Variable variable) {
  PROWL_TRY(check_count(brain_.variables.size() + 1, kMaxVariables).at(at.place()));
  PROWL_TRY(check_new_name(variable.name, brain_).at(at.place()));
  variable.slot.word =
      is_reference(variable.type) ? take_slot<Reference>().word : take_slot(variable.initial).word;
  if (variable.rate != 0 || variable.decay != 0) brain_.drifting.push_back(brain_.variables.size());
  brain_.variables.push_back(std::move(variable));
  return {};
}

// Their names follow `world.`, so they can be any that an expression can spell.
Status BrainReader::read_world_variables(const Section& list) {
  PROWL_TRY(check_entries(list));
  for (const std::string_view key : list.keys()) {
    const std::string place = list.find(key)->place();
    PROWL_TRY(check_count(brain_.world_variables.size() + 1, kMaxVariables).at(place));
    PROWL_TRY(check_spelling(key).at(place));
    brain_.world_variables.push_back(PROWL_TRY(read_variable(list.under(key), true)));
    if (brain_.world_variables.back().type == Type::place)
      return list.find(key)->error("a world variable cannot be a place; make it a cell");
  }
  return {};
}

// A first value, a type's name, or a list of words, or a map that has one under `value` or `words`.
// A first value alone, in a brain that extends another, keeps the rest of what that declares.
Result<Variable> BrainReader::read_variable(const Section& entries, bool is_parameter) {
  const Node* const last = entries.layers().back();
  const Node* declaration = last;
  for (const Node* layer : entries.layers()) {
    if (layer->is_map() || lists_words(*layer)) declaration = layer;
  }
  const Node& entry = *declaration;
  Variable variable{
      .name = entry.key(), .spelling = entry.written_key(), .is_parameter = is_parameter};
  const Node* value = &entry;
  const Node* words = nullptr;
  if (entry.is_map()) {
    PROWL_TRY(is_parameter ? entry.allow_keys({"value", "words", "min", "max"})
                           : entry.allow_keys({"value", "words", "min", "max", "rate", "decay"}));
    words = entry.find("words");
    value = words == nullptr ? PROWL_TRY(entry.require("value")) : entry.find("value");
  } else if (lists_words(entry)) {
    words = std::exchange(value, nullptr);
  }
  if (last != declaration) value = last;
  if (const auto named = words == nullptr ? type_named(*value) : std::nullopt) {
    variable.type = *named;
    variable.initial = *named == Type::cell ? from_cell(kNowhere) : 0;
    value = nullptr;
  } else {
    variable.type = words == nullptr ? PROWL_TRY(type_of(*value)) : Type::word;
  }
  if (words != nullptr) PROWL_TRY(read_words(*words, variable));
  if (variable.type == Type::duration) {
    variable.min = 0;
    variable.max = kMaxTicks;
  }
  PROWL_TRY(read_range(entry, variable, brain_.tick_rate));
  if (value == nullptr) return variable;
  Value first;
  if (variable.type == Type::cell) {
    first = PROWL_TRY(written_cell(*value));
  } else {
    first = PROWL_TRY(value->text());
  }
  variable.initial = PROWL_TRY(from_value(brain_, variable, first).at(value->place())).number;
  return variable;
}

Status BrainReader::read_words(const Node& list, Variable& variable) {
  for (const Node& item : PROWL_TRY(filled_list(list, kMaxWords))) {
    const std::string word = lower_case(PROWL_TRY(item.text()));
    const std::size_t index = std::ranges::find(brain_.words, word) - brain_.words.begin();
    if (index == brain_.words.size()) {
      PROWL_TRY(check_new_name(word, brain_).at(item.place()));
      PROWL_TRY(check_count(index + 1, kMaxWords).at(item.place()));
      brain_.words.push_back(word);
    }
    if (variable.words == 0) variable.initial = static_cast<double>(index);
    variable.words |= std::uint64_t{1} << index;
  }
  return {};
}

Status BrainReader::read_events(const Node& list) {
  const std::size_t own = brain_.events.size() - kBuiltInEvents.size();
  PROWL_TRY(check_count(own + one_or_more(list).size(), kMaxEvents).at(list.place()));
  for (const Node& item : one_or_more(list)) {
    const std::string name = lower_case(PROWL_TRY(item.text()));
    PROWL_TRY(check_new_name(name, Brain()).at(item.place()));
    if (std::ranges::count(brain_.events, name) > 0) {
      return item.error(quote(name) + " is already an event");
    }
    brain_.events.push_back(name);
  }
  return {};
}

}  // namespace prowl
