// What a brain declares above its behaviour: senses, variables, parameters and events.
#include <algorithm>
#include <numbers>

#include "base/duration.h"
#include "brain/compile.h"
#include "brain/read/factions.h"
#include "brain/read/parse_expression.h"
#include "brain/read/reader.h"
#include "brain/variables.h"

namespace prowl {
namespace {

constexpr int kDefaultRememberSeconds = 3;
constexpr int kMaxDormantDistance = 4'096;
constexpr std::size_t kMaxEnemyFactions = 16;

/// By its series, since the library's may differ between machines. Takes 0 to 180.
double cosine(double degrees) {
  const double angle = degrees * std::numbers::pi / 180;
  double sum = 0;
  double term = 1;
  for (int n = 2; n < 40; n += 2) {
    sum += std::exchange(term, -term * angle * angle / (n * (n - 1)));
  }
  return sum;
}

Result<Type> type_of(const Node& value) {
  if (value.is_list()) return Type::cell;
  const std::string text = lower_case(PROWL_TRY(value.text()));
  if (text == "true" || text == "false") return Type::boolean;
  if (text.find_first_of("0123456789+-.") != 0) {
    return value.error(fmt::format(
        "{} is not true, false, a number, a duration or a cell; for words, list all that it can be",
        quote(text)));
  }
  return text.back() >= 'a' ? Type::duration : Type::number;
}

Result<double> parse_per_second(std::string_view text, double min, int tick_rate) {
  if (text.ends_with("/s")) text.remove_suffix(2);
  return PROWL_TRY(parse_number(text, min, Variable::kMaxNumber)) / tick_rate;
}

Result<std::int64_t> parse_hidden_range(std::string_view text) {
  if (auto steps = parse_integer(text, 0, kMaxSight); steps || !parse_boolean(text)) return steps;
  return *parse_boolean(text) ? kFarAway : 0;
}

Result<double> parse_margin(std::string_view text) {
  constexpr double kMost = 10;
  if (!text.ends_with('%')) return parse_number(text, 0, kMost);
  return PROWL_TRY(parse_number(text.substr(0, text.size() - 1), 0, 100 * kMost)) / 100;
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

Status BrainReader::read_senses(const Node& senses) {
  PROWL_TRY(senses.allow_keys({"sight", "lose_sight", "cone", "hearing", "remember", "every",
                               "choose", "enemies", "dormant_beyond", "sees_hidden", "threat"}));
  Perception& perception = brain_.perception;
  for (const char* key : {"lose_sight", "cone", "every"}) {
    const Node* node = senses.find(key);
    if (node != nullptr && senses.find("sight") == nullptr)
      return node->error("this needs `sight`");
  }
  PROWL_TRY(senses.read_into(perception.sight, "sight", parse_integer, 1, kMaxSight));
  perception.lose_sight = perception.sight;
  PROWL_TRY(senses.read_into(perception.lose_sight, "lose_sight", parse_integer, perception.sight,
                             kMaxSight));
  double cone = 360;
  PROWL_TRY(senses.read_into(cone, "cone", parse_number, 1, 360));
  if (cone < 360) perception.cone_cosine = cosine(cone / 2);
  PROWL_TRY(senses.read_into(perception.hearing, "hearing", parse_number, 0, 4));
  perception.remember = kDefaultRememberSeconds * brain_.tick_rate;
  PROWL_TRY(
      senses.read_into(perception.remember, "remember", parse_ticks_from_zero, brain_.tick_rate));
  PROWL_TRY(senses.read_into(perception.every, "every", parse_ticks, brain_.tick_rate));
  PROWL_TRY(
      senses.read_into(perception.preference, "choose", parse_enum<Preference>, kPreferenceNames));
  PROWL_TRY(senses.read_into(perception.dormant_beyond, "dormant_beyond", parse_integer,
                             std::max(1, perception.lose_sight), kMaxDormantDistance));
  PROWL_TRY(senses.read_into(perception.sees_hidden, "sees_hidden", parse_hidden_range));
  if (const Node* threat = senses.find("threat")) {
    PROWL_TRY(threat->allow_keys({"half_life", "margin"}));
    PROWL_TRY(
        threat->read_into(perception.threat_half_life, "half_life", parse_ticks, brain_.tick_rate));
    PROWL_TRY(threat->read_into(perception.threat_margin, "margin", parse_margin));
  }
  if (const Node* enemies = senses.find("enemies")) {
    PROWL_TRY(check_count(one_or_more(*enemies).size(), kMaxEnemyFactions).at(enemies->place()));
    perception.enemies.clear();
    const auto hunt = [&](const std::string& faction) {
      if (std::ranges::count(perception.enemies, faction) == 0)
        perception.enemies.push_back(faction);
    };
    for (const Node& item : one_or_more(*enemies)) {
      const std::string faction = PROWL_TRY(item.name());
      hunt(faction);
      // A game never names the players' faction, so any spelling of it means them.
      if (lower_case(faction) == kPlayerFaction) {
        hunt(std::string(kPlayerFaction));
      } else if (is_nearly_players(faction)) {
        warn(item, fmt::format("{} is not the faction of players, which is \"{}\"", quote(faction),
                               kPlayerFaction));
      }
    }
  }
  return {};
}

Status BrainReader::read_variables(const Node& list, bool are_parameters) {
  if (list.is_null() || (list.is_map() && list.entries().empty())) return {};
  if (are_parameters) brain_.given = take_slot<std::uint64_t>();
  for (const Node& entry : PROWL_TRY(named_entries(list, kMaxVariables))) {
    PROWL_TRY(check_count(brain_.variables.size() + 1, kMaxVariables).at(entry.place()));
    Variable variable = PROWL_TRY(read_variable(entry, are_parameters));
    PROWL_TRY(check_new_name(variable.name, brain_).at(entry.place()));
    variable.slot = take_slot(variable.initial);
    if (variable.rate != 0 || variable.decay != 0)
      brain_.drifting.push_back(brain_.variables.size());
    brain_.variables.push_back(std::move(variable));
  }
  return {};
}

// A first value, or a list of words, or a map that has either under `value` or `words`.
Result<Variable> BrainReader::read_variable(const Node& entry, bool is_parameter) {
  Variable variable{.name = entry.key(), .is_parameter = is_parameter};
  const Node* value = &entry;
  const Node* words = nullptr;
  if (entry.is_map()) {
    PROWL_TRY(is_parameter ? entry.allow_keys({"value", "words", "min", "max"})
                           : entry.allow_keys({"value", "words", "min", "max", "rate", "decay"}));
    words = entry.find("words");
    value = words == nullptr ? PROWL_TRY(entry.require("value")) : entry.find("value");
  } else if (entry.is_list() && !one_or_more(entry).empty() && !type_of(one_or_more(entry)[0])) {
    words = std::exchange(value, nullptr);
  }
  variable.type = words == nullptr ? PROWL_TRY(type_of(*value)) : Type::word;
  if (words != nullptr) PROWL_TRY(read_words(*words, variable));
  if (variable.type == Type::duration) {
    variable.min = 0;
    variable.max = kMaxTicks;
  }
  PROWL_TRY(read_range(entry, variable, brain_.tick_rate));
  if (value == nullptr) return variable;
  Value first;
  if (variable.type == Type::cell) {
    first = PROWL_TRY(value->cell());
  } else {
    first = PROWL_TRY(value->text());
  }
  variable.initial = PROWL_TRY(from_value(brain_, variable, first).at(value->place()));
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
  PROWL_TRY(check_count(one_or_more(list).size(), kMaxEvents).at(list.place()));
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
