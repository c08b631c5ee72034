#include "scenario/script.h"

#include "base/duration.h"
#include "scenario/spawns.h"

namespace prowl {
namespace {

constexpr double kMaxCueAmount = 1e15;
constexpr int kDefaultHazardSeconds = 3;

Result<EntityId> parse_id(std::string_view text) {
  return EntityId{PROWL_TRY(parse_unsigned(text))};
}

Result<EntityId> read_id(const Node& node) { return PROWL_TRY(node.require("id"))->read(parse_id); }

Result<Vec2> read_center(const Node& node, std::string_view key) {
  const Cell cell = PROWL_TRY(PROWL_TRY(node.require(key))->cell());
  return Vec2{cell.x + 0.5, cell.y + 0.5};
}

Result<Input> read_hazard(const Node& node, std::uint64_t id, int tick_rate) {
  Hazard hazard{id, {}, static_cast<std::uint32_t>(kDefaultHazardSeconds * tick_rate)};
  PROWL_TRY(node.read_into(hazard.ticks, "for", parse_ticks, tick_rate));
  if (node.key() == "circle") {
    PROWL_TRY(node.allow_keys({"at", "radius", "for"}));
    Circle circle;
    circle.center = PROWL_TRY(read_center(node, "at"));
    PROWL_TRY(node.read_into(circle.radius, "radius", parse_number, 0, kMaxCueAmount));
    hazard.shape = circle;
    return Input(hazard);
  }
  PROWL_TRY(node.allow_keys({"from", "toward", "aimed_at_id", "speed", "radius", "for"}));
  Projectile projectile;
  projectile.from = PROWL_TRY(read_center(node, "from"));
  PROWL_TRY(node.read_into(projectile.aimed_at, "aimed_at_id", parse_id));
  if (!projectile.aimed_at) projectile.toward = PROWL_TRY(read_center(node, "toward"));
  PROWL_TRY(node.read_into(projectile.speed, "speed", parse_number, 0, kMaxCueAmount));
  PROWL_TRY(node.read_into(projectile.radius, "radius", parse_number, 0, kMaxCueAmount));
  hazard.shape = projectile;
  return Input(hazard);
}

Result<Input> read_report(const Node& node) {
  if (node.key() == "noise") {
    PROWL_TRY(node.allow_keys({"at", "radius", "source_id"}));
    Noise noise;
    noise.cell = PROWL_TRY(PROWL_TRY(node.require("at"))->cell());
    noise.radius = PROWL_TRY(PROWL_TRY(node.require("radius"))->read(parse_integer, 0, kMaxSight));
    PROWL_TRY(node.read_into(noise.source, "source_id", parse_id));
    return Input(noise);
  }
  const EntityId id = PROWL_TRY(read_id(node));
  if (node.key() == "hit") {
    PROWL_TRY(node.allow_keys({"id", "attacker_id", "threat"}));
    Hit hit{id};
    PROWL_TRY(node.read_into(hit.attacker, "attacker_id", parse_id));
    PROWL_TRY(node.read_into(hit.threat, "threat", parse_number, 0, kMaxCueAmount));
    return Input(hit);
  }
  if (node.key() == "set_health") {
    PROWL_TRY(node.allow_keys({"id", "health"}));
    const double health = PROWL_TRY(
        PROWL_TRY(node.require("health"))->read(parse_number, -kMaxCueAmount, kMaxCueAmount));
    return Input(SetHealth{id, health});
  }
  if (node.key() == "signal") {
    PROWL_TRY(node.allow_keys({"id", "event"}));
    std::string event = PROWL_TRY(PROWL_TRY(node.require("event"))->name());
    return Input(Signal{id, std::move(event)});
  }
  PROWL_TRY(node.allow_keys({"id", "values"}));
  std::vector<NamedValue> values = PROWL_TRY(read_values(*PROWL_TRY(node.require("values"))));
  return Input(SetVariables{id, std::move(values)});
}

}  // namespace

Result<Cue> read_cue(const Node& node, std::uint64_t id, int tick_rate) {
  PROWL_TRY(node.allow_keys({"after", "every", "projectile", "circle", "hit", "noise", "signal",
                             "set_health", "set_variables"}));
  Cue cue;
  PROWL_TRY(node.read_into(cue.at, "after", parse_ticks, tick_rate));
  PROWL_TRY(node.read_into(cue.every, "every", parse_ticks, tick_rate));
  const Node* what = nullptr;
  for (const Node& entry : node.entries()) {
    if (entry.key() == "after" || entry.key() == "every") continue;
    if (std::exchange(what, &entry) != nullptr)
      return entry.error("a cue does one thing; add another");
  }
  if (what == nullptr) return node.error("expected what happens, such as `hit: {id: 1}`");
  const bool is_hazard = what->key() == "projectile" || what->key() == "circle";
  cue.input = PROWL_TRY(is_hazard ? read_hazard(*what, id, tick_rate) : read_report(*what));
  return cue;
}

}  // namespace prowl
