#include "scenario/script.h"

#include <map>

#include "base/duration.h"
#include "scenario/cells.h"
#include "scenario/input_reader.h"
#include "scenario/places_and_spawners.h"
#include "scenario/spawns.h"
#include "sim/spatial/plane.h"

namespace prowl {
namespace {

constexpr double kMaxCueAmount = 1e15;
constexpr int kDefaultHazardSeconds = 3;

Result<EntityId> parse_id(std::string_view text) {
  return EntityId{PROWL_TRY(parse_unsigned(text))};
}

Result<EntityId> read_id(const Node& node) { return PROWL_TRY(node.require("id"))->read(parse_id); }

Result<Vec2> read_center(const Node& node, std::string_view key, const World& world) {
  const Cell cell = PROWL_TRY(read_cell(*PROWL_TRY(node.require(key)), world));
  return Vec2{cell.x + 0.5, cell.y + 0.5};
}

Result<Input> read_hazard(const Node& node, std::uint64_t id, const World& world) {
  const int tick_rate = world.settings().tick_rate;
  const Levels& levels = world.grid()->levels();
  Hazard hazard{id, {}, static_cast<std::uint32_t>(kDefaultHazardSeconds * tick_rate)};
  PROWL_TRY(node.read_into(hazard.ticks, "for", parse_ticks, tick_rate));
  if (node.key() == "circle") {
    PROWL_TRY(node.allow_keys({"at", "radius", "for"}));
    Circle circle;
    circle.center = PROWL_TRY(read_center(node, "at", world));
    PROWL_TRY(node.read_into(circle.radius, "radius", parse_number, 0, kMaxCueAmount));
    hazard.shape = circle;
    return Input(hazard);
  }
  PROWL_TRY(node.allow_keys({"from", "toward", "aimed_at_id", "speed", "radius", "for"}));
  Projectile projectile;
  projectile.from = PROWL_TRY(read_center(node, "from", world));
  PROWL_TRY(node.read_into(projectile.aimed_at, "aimed_at_id", parse_id));
  if (!projectile.aimed_at) projectile.toward = PROWL_TRY(read_center(node, "toward", world));
  if (!projectile.aimed_at &&
      !levels.are_on_one(cell_under(projectile.from), cell_under(projectile.toward))) {
    return node.error("`from` and `toward` are on different levels");
  }
  PROWL_TRY(node.read_into(projectile.speed, "speed", parse_number, 0, kMaxCueAmount));
  PROWL_TRY(node.read_into(projectile.radius, "radius", parse_number, 0, kMaxCueAmount));
  hazard.shape = projectile;
  return Input(hazard);
}

Result<Input> read_paint(const Node& node, const World& world) {
  const Levels& levels = world.grid()->levels();
  PROWL_TRY(node.allow_keys({"at", "width", "height", "terrain"}));
  const Node& at = *PROWL_TRY(node.require("at"));
  Paint paint;
  paint.terrain = PROWL_TRY(PROWL_TRY(node.require("terrain"))->name());
  if (at.is_scalar() && node.find("width") == nullptr && node.find("height") == nullptr) {
    GridEdit edit;
    for (const Rect& part : PROWL_TRY(read_named_area(at, world)))
      edit.paints.push_back({part, paint.terrain});
    return Input(std::move(edit));
  }
  paint.area.origin = PROWL_TRY(read_cell(at, world));
  PROWL_TRY(node.read_into(paint.area.width, "width", parse_integer, 1, kMaxSide));
  PROWL_TRY(node.read_into(paint.area.height, "height", parse_integer, 1, kMaxSide));
  PROWL_TRY(levels.in_grid(levels.own(paint.area)).at(node.place()));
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

/// Of any cue but the spawn of NPCs. A hazard gets `id`.
Result<std::vector<Input>> read_inputs(const Node& what, std::uint64_t id, const World& world) {
  if (what.key() == "remove") return read_removals(what);
  if (what.key() == "paint") return std::vector{PROWL_TRY(read_paint(what, world))};
  if (what.key() == "spawner" && what.find("spawn") == nullptr &&
      what.find("respawn_ticks") == nullptr)
    return std::vector<Input>{PROWL_TRY(read_spawner(what, world))};
  if (what.key() == "projectile" || what.key() == "circle")
    return std::vector{PROWL_TRY(read_hazard(what, id, world))};
  return std::vector{PROWL_TRY(read_input(what, world))};
}

/// The world that a cue is tried on has run no tick, so there is no act to end and no move to take
/// back, and NPCs still stand where they started.
Status try_cue(const Input& input, World& world) {
  const Status status = world.apply(input);
  const bool is_too_early =
      !status && status.error().code == Code::failed_precondition &&
      (std::holds_alternative<FinishAct>(input) || std::holds_alternative<Veto>(input) ||
       std::holds_alternative<Teleport>(input));
  return is_too_early ? Status() : status;
}

Status read_cues(const Node& node, World& world, std::vector<Cue>& script) {
  const int tick_rate = world.settings().tick_rate;
  std::vector<std::string_view> keys = {"after", "every", "projectile", "circle", "paint"};
  std::ranges::copy(input_names(), std::back_inserter(keys));
  PROWL_TRY(node.allow_keys(keys));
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
  if (what->key() == "spawn" && what->find("kind") == nullptr) {
    SpawnList spawns;
    PROWL_TRY(read_spawns(*what, EntityKind::npc, world, spawns, true));
    for (Spawn spawn : spawns) PROWL_TRY(add(std::move(spawn)));
    return {};
  }
  for (Input& input : PROWL_TRY(read_inputs(*what, script.size() + 1, world))) {
    PROWL_TRY(try_cue(input, world).at(node.place()));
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
  for (const auto& [at, node] : by_time) {
    world.run_spawners(Tick{kMaxTicks} + 1);  // a cue may name any of their NPCs
    PROWL_TRY(read_cues(*node, world, script));
  }
  return script;
}

}  // namespace prowl
