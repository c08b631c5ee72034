// Reading any action by its `ActionType`: its settings, its memory, and the words in which it tells
// clients what it does.
#include <algorithm>

#include "base/duration.h"
#include "brain/read/reader.h"

namespace prowl {
namespace {

Result<double> parse_chance(std::string_view text) {
  if (text.ends_with('%')) {
    return PROWL_TRY(parse_number(text.substr(0, text.size() - 1), 0, 100)) / 100;
  }
  if (const auto chance = parse_number(text, 0, 1)) return *chance;
  return invalid("{} is not a chance; write it as 0.8 or as 80%", quote(text));
}

Result<Heading> parse_heading(std::string_view text) {
  constexpr std::array<std::string_view, 8> kInitials = {"e", "se", "s", "sw",
                                                         "w", "nw", "n", "ne"};
  if (auto heading = parse_enum<Heading>(text, kInitials)) return heading;
  return parse_enum<Heading>(text, kHeadingNames);
}

}  // namespace

/// Reads one value into each kind of `ActionSetting::Target`.
struct BrainReader::SettingReader {
  BrainReader& reader;
  const Node& node;

  template <class T>
  static Status set(T* target, Result<T> value) {
    *target = PROWL_TRY(std::move(value));
    return {};
  }

  Status operator()(const ActionSetting::Number& number) const {
    const bool has_floor = number.at_least != nullptr && number.at_least->is_constant();
    *number.value = PROWL_TRY(reader.expression(node, Type::number));
    if (!number.value->is_constant()) return {};
    const double min = has_floor ? number.at_least->code[0].constant : number.min;
    return check_range(number.value->code[0].constant, min, number.max).at(node.place());
  }
  Status operator()(const ActionSetting::Duration& duration) const {
    return set(duration.value, reader.expression(node, Type::duration));
  }
  Status operator()(ActionSetting::Where where) const {
    return set(where.value, reader.cell_expression(node));
  }
  Status operator()(ActionSetting::Ticks ticks) const {
    *ticks.value = PROWL_TRY(node.read(parse_ticks_from_zero, reader.brain_.tick_rate));
    return {};
  }
  Status operator()(ActionSetting::Chance chance) const {
    return set(chance.value, node.read(parse_chance));
  }
  Status operator()(bool* flag) const { return set(flag, node.read(parse_boolean)); }
  Status operator()(Style* style) const {
    return set(style, node.read(parse_enum<Style>, kStyleNames));
  }
  Status operator()(const Place** place) const { return set(place, reader.place(node)); }
  Status operator()(std::string* name) const { return set(name, node.name()); }

  Status operator()(ActionSetting::Speed speed) const {
    const std::string text = lower_case(PROWL_TRY(node.text()));
    if (text.ends_with('x')) {
      return set(&speed.gait->speed_factor,
                 parse_number(text.substr(0, text.size() - 1), 0.01, 100).at(node.place()));
    }
    speed.gait->speed = PROWL_TRY(node.read(parse_number, kMinSpeed, kMaxSpeed));
    return {};
  }

  // The name of a route, or a list of cells and names of points.
  Status operator()(std::vector<Cell>* waypoints) const {
    if (node.is_scalar()) {
      *waypoints = PROWL_TRY(reader.place(node))->points;
      return reader.check_size(node, waypoints->size());
    }
    for (const Node& item : PROWL_TRY(filled_list(node, kMaxWaypoints))) {
      const Cell cell =
          item.is_scalar() ? PROWL_TRY(reader.place(item))->points.front() : PROWL_TRY(item.cell());
      waypoints->push_back(cell);
      reader.brain_.map_uses.push_back({.place = item.place(), .cell = cell});
    }
    return reader.check_size(node, waypoints->size());
  }

  Status operator()(std::vector<Heading>* steps) const {
    for (const Node& item : PROWL_TRY(filled_list(node, kMaxWaypoints))) {
      steps->push_back(PROWL_TRY(item.read(parse_heading)));
      reader.brain_.map_uses.push_back({.place = item.place(), .heading = steps->back()});
    }
    return reader.check_size(node, steps->size());
  }
};

Status BrainReader::read_action(Behavior& node, const Node& settings, const Site& site) {
  const ActionType& type = *node.action_type;
  Action action{.near = constant(0), .far = constant(0)};
  if (!type.spot_name.empty()) action.spot = take_slot<Cell>();
  if (!type.counter_name.empty()) action.counter = take_slot<std::uint32_t>();
  if (type.has_timer) {
    if (!*site.timer) *site.timer = take_slot<Timer>();
    action.timer = **site.timer;
  }
  std::string name(type.name);
  PROWL_TRY(read_settings(settings_of(type, action, name), settings));

  brain_.perception.needs_threats |= type.minds_other_enemies;
  brain_.perception.needs_target |= type.target != ActionType::TargetUse::none;
  give_labels(type, action, name, site);
  node.detail = name != type.name ? name : (action.*type.shown).text;
  node.settings = std::move(action);
  return {};
}

Status BrainReader::read_settings(std::span<const ActionSetting> known, const Node& settings) {
  std::vector<std::string_view> keys;
  for (const ActionSetting& setting : known) {
    keys.push_back(setting.key);
    const auto* number = std::get_if<ActionSetting::Number>(&setting.target);
    if (number != nullptr) *number->value = constant(number->usual);
    const auto* duration = std::get_if<ActionSetting::Duration>(&setting.target);
    if (duration == nullptr || duration->usual_seconds == 0) continue;
    *duration->value = constant(duration->usual_seconds * brain_.tick_rate, Type::duration);
  }
  const auto shorthand = std::ranges::find(known, true, &ActionSetting::is_shorthand);
  if (shorthand != known.end() && (settings.is_scalar() || settings.is_list())) {
    return std::visit(SettingReader{*this, settings}, shorthand->target);
  }

  PROWL_TRY(settings.allow_keys(keys));
  for (const ActionSetting& setting : known) {
    if (setting.is_required) PROWL_TRY(settings.require(setting.key));
    const Node* value = settings.find(setting.key);
    if (value == nullptr) continue;
    for (const std::string_view other : split(setting.excludes, " ")) {
      if (settings.find(other) != nullptr) return value->error(setting.conflict);
    }
    PROWL_TRY(std::visit(SettingReader{*this, *value}, setting.target));
  }
  return {};
}

void BrainReader::give_labels(const ActionType& type, Action& action, const std::string& name,
                              const Site& site) const {
  const Perception& perception = brain_.perception;
  const bool is_plain = perception.sight == 0 && perception.preference == Preference::nearest &&
                        perception.enemies == Perception().enemies;
  const std::array texts = {type.reasons.failure, type.reasons.success, type.reasons.running};
  for (std::size_t i = 0; i < texts.size(); ++i) {
    std::string reason(texts[i]);
    if (reason.ends_with('*')) {
      reason.replace(reason.size() - 1, 1, is_plain ? "the nearest player" : "its target");
    }
    action.labels[i] = label(name, reason, site);
  }
}

}  // namespace prowl
