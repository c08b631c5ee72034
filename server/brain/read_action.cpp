#include "brain/read_action.h"

namespace prowl {
namespace {

constexpr int kDefaultSafeDistance = 20;
constexpr int kMaxSafeDistance = 60;
constexpr int kMaxRadius = 65'536;

Result<double> parse_chance(std::string_view text) {
  if (text.ends_with('%')) {
    return PROWL_TRY(parse_number(text.substr(0, text.size() - 1), 0, 100)) / 100;
  }
  if (const auto chance = parse_number(text, 0, 1)) return *chance;
  return invalid("{} is not a chance; write it as 0.8 or as 80%", quote(text));
}

Status read_speed(const Node& node, Action& action) {
  const std::string text = lower_case(PROWL_TRY(node.text()));
  if (text.ends_with('x')) {
    action.speed_factor =
        PROWL_TRY(parse_number(text.substr(0, text.size() - 1), 0.01, 100).at(node.place()));
  } else {
    action.speed = PROWL_TRY(node.read(parse_number, kMinSpeed, kMaxSpeed));
  }
  return {};
}

Result<Heading> parse_heading(std::string_view text) {
  constexpr std::array<std::string_view, 8> kInitials = {"e", "se", "s", "sw",
                                                         "w", "nw", "n", "ne"};
  if (auto heading = parse_enum<Heading>(text, kInitials)) return heading;
  return parse_enum<Heading>(text, kHeadingNames);
}

Result<std::span<const Node>> read_list(const Node& node) {
  const auto items = PROWL_TRY(node.items());
  if (!items.empty() && items.size() <= kMaxWaypoints) return items;
  return node.error(
      fmt::format("expected from 1 to {} items, not {}", kMaxWaypoints, items.size()));
}

Result<const Place*> read_place(const Node& node, const Brain& brain) {
  return node.read([&](std::string_view name) { return find_place(*brain.places, name); });
}

/// The name of a route, or a list of cells and names of points.
Status read_waypoints(const Node& node, Action& action, Brain& brain) {
  if (node.is_scalar()) {
    action.waypoints = PROWL_TRY(read_place(node, brain))->points;
    return {};
  }
  for (const Node& item : PROWL_TRY(read_list(node))) {
    const Cell cell = item.is_scalar() ? PROWL_TRY(read_place(item, brain))->points.front()
                                       : PROWL_TRY(item.cell());
    action.waypoints.push_back(cell);
    brain.map_uses.push_back({.place = item.place(), .cell = cell});
  }
  return {};
}

Status read_patrol(const Node& settings, Action& action, Brain& brain) {
  const Node* waypoints = settings.find("waypoints");
  const Node* steps = settings.find("steps");
  if (waypoints != nullptr && steps != nullptr) {
    return steps->error("a patrol has `waypoints` or `steps`, not both");
  }
  if (waypoints != nullptr) PROWL_TRY(read_waypoints(*waypoints, action, brain));
  if (steps != nullptr) {
    for (const Node& item : PROWL_TRY(read_list(*steps))) {
      action.steps.push_back(PROWL_TRY(item.read(parse_heading)));
      brain.map_uses.push_back({.place = item.place(), .heading = action.steps.back()});
    }
  }
  return {};
}

Status check_keys(Movement movement, const Node& settings) {
  switch (movement) {
    case Movement::chase: return settings.allow_keys({"style", "chance", "speed", "as"});
    case Movement::evade:
      return settings.allow_keys({"style", "distance", "chance", "speed", "as"});
    case Movement::wander:
      return settings.allow_keys({"radius", "within", "chance", "speed", "as"});
    case Movement::patrol:
      return settings.allow_keys({"waypoints", "steps", "chance", "speed", "as"});
    default: return settings.allow_keys({"as"});
  }
}

}  // namespace

Result<Action> read_action(Movement movement, const Node& settings, Brain& brain) {
  Action action;
  action.movement = movement;
  action.acting.action = name_of(movement, kMovementNames);
  if (movement == Movement::evade) action.distance = kDefaultSafeDistance;
  if (settings.is_scalar() && (movement == Movement::chase || movement == Movement::evade)) {
    action.style = PROWL_TRY(settings.read(parse_enum<Style>, kStyleNames));
    return action;
  }

  PROWL_TRY(check_keys(movement, settings));
  PROWL_TRY(settings.read_into(action.style, "style", parse_enum<Style>, kStyleNames));
  PROWL_TRY(settings.read_into(action.chance, "chance", parse_chance));
  PROWL_TRY(settings.read_into(action.distance, "distance", parse_integer, 1, kMaxSafeDistance));
  PROWL_TRY(settings.read_into(action.distance, "radius", parse_integer, 1, kMaxRadius));
  if (const Node* speed = settings.find("speed")) PROWL_TRY(read_speed(*speed, action));
  if (const Node* name = settings.find("as")) action.acting.action = PROWL_TRY(name->name());
  if (const Node* within = settings.find("within")) {
    if (action.distance > 0) return within->error("a wanderer has `radius` or `within`, not both");
    action.within = PROWL_TRY(read_place(*within, brain));
  }
  PROWL_TRY(read_patrol(settings, action, brain));
  return action;
}

}  // namespace prowl
