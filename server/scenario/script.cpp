#include "scenario/script.h"

#include <map>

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

Result<Input> read_paint(const Node& node) {
  PROWL_TRY(node.allow_keys({"at", "width", "height", "terrain"}));
  Paint paint{Rect{PROWL_TRY(PROWL_TRY(node.require("at"))->cell())},
              PROWL_TRY(PROWL_TRY(node.require("terrain"))->name())};
  PROWL_TRY(node.read_into(paint.area.width, "width", parse_integer, 1, kMaxSide));
  PROWL_TRY(node.read_into(paint.area.height, "height", parse_integer, 1, kMaxSide));
  return Input(GridEdit{.paints = {std::move(paint)}});
}

Result<std::vector<Input>> read_removals(const Node& node) {
  PROWL_TRY(node.allow_keys({"id", "count"}));
  const EntityId first = PROWL_TRY(read_id(node));
  std::int64_t count = 1;
  PROWL_TRY(node.read_into(count, "count", parse_integer, 1, kMaxCues));
  std::vector<Input> inputs;
  inputs.reserve(count);
  for (std::int64_t i = 0; i < count; ++i) inputs.emplace_back(Remove{EntityId{number(first) + i}});
  return inputs;
}

/// Of any cue but `spawn`. A hazard gets `id`.
Result<std::vector<Input>> read_inputs(const Node& what, std::uint64_t id, int tick_rate) {
  if (what.key() == "remove") return read_removals(what);
  if (what.key() == "paint") return std::vector{PROWL_TRY(read_paint(what))};
  const bool is_hazard = what.key() == "projectile" || what.key() == "circle";
  return std::vector{PROWL_TRY(is_hazard ? read_hazard(what, id, tick_rate) : read_report(what))};
}

Status read_cues(const Node& node, World& world, std::vector<Cue>& script) {
  const int tick_rate = world.settings().tick_rate;
  PROWL_TRY(node.allow_keys({"after", "every", "projectile", "circle", "hit", "noise", "signal",
                             "set_health", "set_variables", "spawn", "remove", "paint"}));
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

  const auto add = [&](Input input) -> Status {
    PROWL_TRY(check_count(script.size() + 1, kMaxCues).at(node.place()));
    script.push_back({cue.at, cue.every, std::move(input)});
    return {};
  };
  if (what->key() == "spawn") {
    SpawnList spawns;
    PROWL_TRY(read_spawns(*what, EntityKind::npc, world, spawns, true));
    for (Spawn spawn : spawns) PROWL_TRY(add(std::move(spawn)));
    return {};
  }
  for (Input& input : PROWL_TRY(read_inputs(*what, script.size() + 1, tick_rate))) {
    PROWL_TRY(world.apply(input).at(node.place()));
    PROWL_TRY(add(std::move(input)));
  }
  return {};
}

}  // namespace

Result<std::vector<Cue>> read_script(std::span<const Node> entries, World& world) {
  std::multimap<Tick, const Node*> by_time;
  for (const Node& node : entries) {
    Tick at = Cue().at;
    PROWL_TRY(node.read_into(at, "after", parse_ticks, world.settings().tick_rate));
    by_time.emplace(at, &node);
  }
  std::vector<Cue> script;
  for (const auto& [at, node] : by_time) PROWL_TRY(read_cues(*node, world, script));
  return script;
}

}  // namespace prowl
