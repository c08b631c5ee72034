// The leaves of a brain: their settings, and the words in which they tell clients what they do.
#include <algorithm>

#include "base/duration.h"
#include "brain/read/reader.h"
#include "brain/variables.h"

namespace prowl {
namespace {

constexpr int kDefaultSafeDistance = 20;
constexpr int kDefaultCallRadius = 12;
constexpr int kDefaultSearchRadius = 3;
constexpr int kDefaultSearchSeconds = 3;
constexpr int kMaxRadius = 65'536;

struct Phrases {
  std::string_view keys;  ///< Beside `as`, and those of every movement.
  std::string_view failure;
  std::string_view success;
  std::string_view running;
};

/// For each action, from `idle` on. A `*` stands for its target.
constexpr auto kPhrases = std::to_array<Phrases>({
    {"", "", "", "standing still"},
    {"style range lead cut_off", "there is no target", "it has caught up with *",
     "closing in on *"},
    {"style distance", "it has no threat, or no way out", "it is safe", "keeping away from *"},
    {"min max", "there is no target", "", "keeping its distance from *"},
    {"radius around within", "", "", "roaming at random"},
    {"waypoints steps", "it has no route", "", "walking its route"},
    {"at range", "there is no way there", "it is there", "on its way"},
    {"radius for", "it has nowhere to look", "it sees *",
     "searching where it last knew of someone"},
    {"range ignore_targets", "there is no way home", "it is home", "going home"},
    {"", "it is in no danger", "it is out of danger", "getting out of harm's way"},
    {"for", "", "it has waited", "waiting"},
    {"name takes", "its act failed", "its act is done", "acting"},
});

const Phrases& phrases_of(Kind kind) {
  return kPhrases[static_cast<std::size_t>(kind) - static_cast<std::size_t>(Kind::idle)];
}

Status check_keys(Kind kind, const Node& settings) {
  std::vector<std::string_view> keys = split(phrases_of(kind).keys, " ");
  if (kind > Kind::idle && kind < Kind::wait) keys.insert(keys.end(), {"chance", "speed"});
  if (kind != Kind::act) keys.emplace_back("as");
  return settings.allow_keys(keys);
}

Result<double> parse_chance(std::string_view text) {
  if (text.ends_with('%')) {
    return PROWL_TRY(parse_number(text.substr(0, text.size() - 1), 0, 100)) / 100;
  }
  if (const auto chance = parse_number(text, 0, 1)) return *chance;
  return invalid("{} is not a chance; write it as 0.8 or as 80%", quote(text));
}

Status read_speed(const Node& node, Gait& gait) {
  const std::string text = lower_case(PROWL_TRY(node.text()));
  if (text.ends_with('x')) {
    gait.speed_factor =
        PROWL_TRY(parse_number(text.substr(0, text.size() - 1), 0.01, 100).at(node.place()));
  } else {
    gait.speed = PROWL_TRY(node.read(parse_number, kMinSpeed, kMaxSpeed));
  }
  return {};
}

Result<Heading> parse_heading(std::string_view text) {
  constexpr std::array<std::string_view, 8> kInitials = {"e", "se", "s", "sw",
                                                         "w", "nw", "n", "ne"};
  if (auto heading = parse_enum<Heading>(text, kInitials)) return heading;
  return parse_enum<Heading>(text, kHeadingNames);
}

}  // namespace

Status BrainReader::read_instant(Behavior& node, const Node& settings, const Site& site) {
  switch (node.kind) {
    case Kind::check:
      node.amount = PROWL_TRY(expression(settings, Type::boolean));
      node.detail = node.amount.text;
      return {};
    case Kind::set: return read_set(node, settings);
    case Kind::raise: {
      if (!site.is_in_machine)
        return settings.error("only a state of a machine can raise an event");
      const Events event =
          PROWL_TRY(settings.read([&](std::string_view name) { return find_event(brain_, name); }));
      if (event <= kDoneEvent) return settings.error("expected one of the brain's own `events`");
      node.settings = event;
      node.detail = PROWL_TRY(settings.name());
      return {};
    }
    case Kind::call_allies:
      if (!settings.is_scalar()) PROWL_TRY(settings.allow_keys({"radius"}));
      brain_.perception.needs_target = true;
      node.amount = constant(kDefaultCallRadius);
      return read_number(node.amount, settings, "radius", 1, kMaxSight);
    default:
      if (settings.is_null() || (settings.is_map() && settings.entries().empty())) return {};
      return settings.error("this takes no settings");
  }
}

Status BrainReader::read_set(Behavior& node, const Node& settings) {
  std::vector<std::string_view> names;
  names.reserve(brain_.variables.size());
  for (const Variable& variable : brain_.variables) names.emplace_back(variable.name);
  if (names.empty()) return settings.error("the brain has no `variables`");
  std::vector<Assignment> assignments;
  for (const Node& entry : PROWL_TRY(named_entries(settings, names.size()))) {
    const std::size_t index = PROWL_TRY(parse_choice(entry.key(), names).at(entry.place()));
    const Variable& variable = brain_.variables[index];
    if (variable.is_parameter)
      return entry.error("only the game sets a parameter; make it a variable");
    Expression value;
    PROWL_TRY(read_optional(value, settings, entry.key(), variable.type));
    if ((value.words & ~variable.words) != 0) {
      return entry.error(quote(value.text) + " can be a word that this variable does not list");
    }
    node.detail +=
        fmt::format("{}{} = {}", node.detail.empty() ? "" : ", ", variable.name, value.text);
    assignments.push_back({index, std::move(value)});
  }
  node.settings = std::move(assignments);
  return {};
}

Status BrainReader::read_action(Behavior& node, const Node& settings, const Site& site) {
  const Kind kind = node.kind;
  Action action{
      .near = constant(0), .far = constant(0), .ignores_targets = kind == Kind::return_home};
  if (kind == Kind::evade) action.far = constant(kDefaultSafeDistance);
  if (kind == Kind::search) {
    action.far = constant(kDefaultSearchRadius);
    action.duration = constant(kDefaultSearchSeconds * brain_.tick_rate, Type::duration);
    action.searched = take_slot<Cell>();
  }
  if (kind == Kind::patrol) {
    action.stop = take_slot<std::uint32_t>();
    action.gait.passes_through = true;
  }
  if (kind == Kind::search || kind == Kind::wait || kind == Kind::act) {
    if (!*site.timer) *site.timer = take_slot<Timer>();
    action.timer = **site.timer;
  }
  std::string name(name_of(kind, kKindNames));
  PROWL_TRY(settings.is_scalar() || settings.is_list()
                ? read_shorthand(kind, settings, action, name)
                : read_settings(kind, settings, action, name));

  Perception& perception = brain_.perception;
  perception.needs_threats |= kind == Kind::evade || kind == Kind::keep_distance;
  perception.needs_target |=
      perception.needs_threats || kind == Kind::chase || kind == Kind::search || kind == Kind::act;
  give_labels(kind, action, name, site);
  node.detail = name != name_of(kind, kKindNames) ? name : action.goal.text;
  if (kind == Kind::wait && node.detail.empty()) node.detail = action.duration.text;
  node.settings = std::move(action);
  return {};
}

Status BrainReader::read_shorthand(Kind kind, const Node& value, Action& action,
                                   std::string& name) {
  switch (kind) {
    case Kind::chase:
    case Kind::evade:
      action.gait.style = PROWL_TRY(value.read(parse_enum<Style>, kStyleNames));
      break;
    case Kind::patrol: return read_waypoints(value, action);
    case Kind::go_to: action.goal = PROWL_TRY(cell_expression(value)); break;
    case Kind::wait: action.duration = PROWL_TRY(expression(value, Type::duration)); break;
    case Kind::act: name = PROWL_TRY(value.name()); break;
    default: return check_keys(kind, value);
  }
  return {};
}

Status BrainReader::read_settings(Kind kind, const Node& settings, Action& action,
                                  std::string& name) {
  PROWL_TRY(check_keys(kind, settings));
  if (kind == Kind::act) PROWL_TRY(settings.require("name"));
  if (kind == Kind::wait) PROWL_TRY(settings.require("for"));
  if (kind == Kind::go_to) PROWL_TRY(settings.require("at"));
  if (kind == Kind::keep_distance) PROWL_TRY(settings.require("min"));
  if (const Node* given = settings.find(kind == Kind::act ? "name" : "as")) {
    name = PROWL_TRY(given->name());
  }
  PROWL_TRY(read_gait(settings, action.gait));
  PROWL_TRY(kind == Kind::chase ? read_number(action.near, settings, "range", 1, kMaxSight)
                                : read_number(action.near, settings, "range", 0, kMaxRadius));
  PROWL_TRY(read_number(action.near, settings, "min", 1, kMaxSafeDistance));
  const double least = action.near.is_constant() ? action.near.code[0].constant : 1;
  PROWL_TRY(read_number(action.far, settings, "max", least, kMaxSight));
  PROWL_TRY(read_number(action.far, settings, "distance", 1, kMaxSafeDistance));
  PROWL_TRY(read_number(action.far, settings, "radius", 1, kMaxRadius));
  for (const char* key : {"at", "around"})
    PROWL_TRY(read_optional(action.goal, settings, key, Type::cell));
  for (const char* key : {"for", "takes"}) {
    PROWL_TRY(read_optional(action.duration, settings, key, Type::duration));
  }
  PROWL_TRY(settings.read_into(action.ignores_targets, "ignore_targets", parse_boolean));
  return read_patrol(settings, action);
}

Status BrainReader::read_gait(const Node& settings, Gait& gait) {
  PROWL_TRY(settings.read_into(gait.style, "style", parse_enum<Style>, kStyleNames));
  PROWL_TRY(settings.read_into(gait.chance, "chance", parse_chance));
  PROWL_TRY(settings.read_into(gait.lead, "lead", parse_ticks_from_zero, brain_.tick_rate));
  PROWL_TRY(settings.read_into(gait.cuts_off, "cut_off", parse_boolean));
  if (const Node* speed = settings.find("speed")) PROWL_TRY(read_speed(*speed, gait));
  if (const Node* within = settings.find("within")) {
    if (settings.find("radius") != nullptr || settings.find("around") != nullptr) {
      return within->error("a wanderer has `radius` or `within`, not both");
    }
    gait.within = PROWL_TRY(place(*within));
  }
  return {};
}

Status BrainReader::read_patrol(const Node& settings, Action& action) {
  const Node* waypoints = settings.find("waypoints");
  const Node* steps = settings.find("steps");
  if (steps == nullptr) return waypoints == nullptr ? Status() : read_waypoints(*waypoints, action);
  if (waypoints != nullptr) return steps->error("a patrol has `waypoints` or `steps`, not both");
  for (const Node& item : PROWL_TRY(filled_list(*steps, kMaxWaypoints))) {
    action.steps.push_back(PROWL_TRY(item.read(parse_heading)));
    brain_.map_uses.push_back({.place = item.place(), .heading = action.steps.back()});
  }
  return check_size(*steps, action.steps.size());
}

// The name of a route, or a list of cells and names of points.
Status BrainReader::read_waypoints(const Node& node, Action& action) {
  if (node.is_scalar()) {
    action.waypoints = PROWL_TRY(place(node))->points;
    return check_size(node, action.waypoints.size());
  }
  for (const Node& item : PROWL_TRY(filled_list(node, kMaxWaypoints))) {
    const Cell cell =
        item.is_scalar() ? PROWL_TRY(place(item))->points.front() : PROWL_TRY(item.cell());
    action.waypoints.push_back(cell);
    brain_.map_uses.push_back({.place = item.place(), .cell = cell});
  }
  return check_size(node, action.waypoints.size());
}

void BrainReader::give_labels(Kind kind, Action& action, const std::string& name,
                              const Site& site) const {
  const Perception& perception = brain_.perception;
  const bool is_plain = perception.sight == 0 && perception.preference == Preference::nearest &&
                        perception.enemies == Perception().enemies;
  const Phrases& phrases = phrases_of(kind);
  const std::array texts = {phrases.failure, phrases.success, phrases.running};
  for (std::size_t i = 0; i < texts.size(); ++i) {
    std::string reason(texts[i]);
    if (reason.ends_with('*'))
      reason.replace(reason.size() - 1, 1, is_plain ? "the nearest player" : "its target");
    action.labels[i] = label(name, reason, site);
  }
}

}  // namespace prowl
