// Reading any action by its `ActionType`: its settings, its memory, and the words in which it tells
// clients what it does.
#include <algorithm>

#include "base/duration.h"
#include "brain/read/parse_expression.h"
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

/// One region with all that `go_to` would take for one of these. Null if that is too much to search
/// for.
std::shared_ptr<const Place> joined(std::span<const Place* const> places) {
  constexpr std::size_t kMostParts = 256;
  Place all{.kind = PlaceKind::region, .points = {places.front()->points.front()}};
  for (const Place* place : places) {
    if (place->kind == PlaceKind::region) {
      all.area.insert(all.area.end(), place->area.begin(), place->area.end());
    } else {
      all.area.push_back({place->points.front()});
    }
    if (all.area.size() > kMostParts) return nullptr;
  }
  return std::make_shared<Place>(std::move(all));
}

}  // namespace

/// Reads one value into each kind of `ActionSetting::Target`.
struct BrainReader::SettingReader {
  BrainReader& reader;
  const Node& node;
  Type& it;  ///< Of the candidates, once a setting has said among which.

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
    const std::string text = node.text() ? *node.text() : "";
    const Result<Expression> read = parse_expression(text, reader.brain_);
    if (where.who != nullptr && read && read->type == Type::entity &&
        !names_place(text, reader.brain_))
      return (*this)(ActionSetting::Who{where.who});
    reader.brain_.place_names.insert(text);
    const auto places = find_places(*reader.brain_.places, text);
    if (where.to_places != nullptr && read && read->type == Type::place)
      where.to_places->place = *read;
    if (where.to_places != nullptr && places && (!read || names_place(text, reader.brain_))) {
      std::ranges::copy_if(*places, std::back_inserter(where.to_places->regions),
                           [](const Place* place) { return place->kind == PlaceKind::region; });
    }
    if (where.to_places == nullptr || (read && read->type >= Type::cell) || !places ||
        places->size() == 1)
      return set(where.value, reader.cell_expression(node));
    where.to_places->namesakes = joined(*places);
    if (const auto& all = where.to_places->namesakes)
      PROWL_TRY(reader.check_size(node, all->area.size()));
    *where.value = {.code = {{Opcode::nearest_place, 0, std::bit_cast<double>(name_key(text))}},
                    .type = Type::cell,
                    .text = printable(text)};
    return {};
  }
  Status operator()(ActionSetting::Who who) const {
    return set(who.value, reader.expression(node, Type::entity));
  }
  Status operator()(ActionSetting::OfIt of_it) const {
    reader.it_ = it;
    Status status = set(of_it.value, reader.expression(node, of_it.type));
    reader.it_.reset();
    return status;
  }
  Status operator()(ActionSetting::Into into) const { return reader.read_into(node, *into.pick); }
  Status operator()(Among* among) const {
    *among = PROWL_TRY(node.read(parse_enum<Among>, kEnumerators<Among>));
    it = type_among(*among);
    return {};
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
    if (reader.is_meant_as_expression(node))
      return set(speed.pace, reader.expression(node, Type::number));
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
      const Cell cell = item.is_scalar() ? PROWL_TRY(reader.place(item))->points.front()
                                         : PROWL_TRY(reader.written_cell(item));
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
  Action action{.near = constant(0), .far = constant(0)};
  std::string name(node.action_type->name);
  PROWL_TRY(read_settings(settings_of(*node.action_type, action, name), settings));
  // The senses tell it all about its target, unless it must stay on the one that it began with.
  const bool is_about_target = node.action_type->target != ActionType::TargetUse::none;
  if (action.who.is_only(Opcode::target) && is_about_target && !node.action_type->is_act)
    action.who = {};
  const auto refine = node.action_type->refine;
  if (const ActionType* other = refine == nullptr ? nullptr : refine(action))
    node.action_type = other;

  const ActionType& type = *node.action_type;
  if (type.holds_aim) action.aim = take_slot<Reference>();
  if (!type.spot_name.empty()) action.spot = take_slot<Cell>();
  if (!type.counter_name.empty()) action.counter = take_slot<std::uint32_t>();
  if (type.has_timer) {
    if (!*site.timer) *site.timer = take_slot<Timer>();
    action.timer = **site.timer;
  }

  brain_.reads_world |= action.gait.needs_sight || action.goal.is_only(Opcode::nearest_place);
  brain_.reads_reach |= action.goal.is_only(Opcode::nearest_place);
  brain_.perception.needs_threats |= type.minds_other_enemies;
  brain_.perception.needs_target |=
      type.minds_other_enemies ||
      (type.target != ActionType::TargetUse::none && action.who.empty());
  give_labels(type, action, name, site);
  node.detail = name != type.name ? name : (action.*type.shown).text;
  if (node.detail.empty()) node.detail = action.who.text;
  if (&type == &pick_action) PROWL_TRY(finish_pick(node, action, settings, site));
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
    if (duration != nullptr && !duration->usual.empty())
      *duration->value = *parse_expression(duration->usual, brain_);
    if (duration == nullptr || duration->usual_seconds == 0) continue;
    *duration->value = constant(duration->usual_seconds * brain_.tick_rate, Type::duration);
  }
  Type it = Type::entity;
  const auto shorthand = std::ranges::find(known, true, &ActionSetting::is_shorthand);
  if (shorthand != known.end() && (settings.is_scalar() || settings.is_list())) {
    // `chase: patient` is about that entity, unless that is also the name of a style.
    const auto who = std::ranges::find(known, "who", &ActionSetting::key);
    const auto read = parse_expression(settings.is_scalar() ? *settings.text() : "", brain_);
    const bool is_who = std::holds_alternative<Style*>(shorthand->target) && read &&
                        read->type == Type::entity && !parse_enum<Style>(read->text, kStyleNames);
    return std::visit(SettingReader{*this, settings, it}, (is_who ? who : shorthand)->target);
  }

  PROWL_TRY(settings.allow_keys(keys));
  for (const ActionSetting& setting : known) {
    if (setting.is_required &&
        (setting.excludes.empty() || settings.find(setting.excludes) == nullptr))
      PROWL_TRY(settings.require(setting.key));
    const Node* value = settings.find(setting.key);
    if (value == nullptr) continue;
    for (const std::string_view other : split(setting.excludes, " ")) {
      if (settings.find(other) != nullptr) return value->error(setting.conflict);
    }
    PROWL_TRY(std::visit(SettingReader{*this, *value, it}, setting.target));
  }
  return {};
}

void BrainReader::give_labels(const ActionType& type, Action& action, const std::string& name,
                              const Site& site) const {
  const Perception& perception = brain_.perception;
  const bool is_plain = perception.sight == 0 && perception.preference == Preference::nearest &&
                        perception.enemies == Perception().enemies;
  const std::string_view who = cut_for_reason(action.who.text);
  const std::array texts = {type.reasons.failure, type.reasons.success, type.reasons.running};
  for (std::size_t i = 0; i < texts.size(); ++i) {
    std::string reason(texts[i]);
    if (reason.ends_with('*')) {
      const std::string_view target = is_plain ? "the nearest player" : "its target";
      reason.replace(reason.size() - 1, 1, action.who.empty() ? target : who);
    }
    if (i == 0 && !action.who.empty() && (reason.empty() || reason == "there is no target"))
      reason = fmt::format("there is no {}", who);
    action.labels[i] = label(name, reason, site);
  }
}

}  // namespace prowl
