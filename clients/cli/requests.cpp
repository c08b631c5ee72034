#include "cli/requests.h"

#include "base/text.h"
#include "cli/values.h"
#include "grid/distance.h"
#include "rpc/codec/wire_grid.h"
#include "rpc/codec/wire_inputs.h"
#include "scenario/files.h"

namespace prowl::cli {
namespace {

/// Each flag that is given replaces a part of `geometry`.
Result<Geometry> read_geometry(const Options& options, Geometry geometry) {
  PROWL_TRY(
      read_flag(geometry.shape, options.topology, "--topology", parse_enum<Shape>, kShapeNames));
  PROWL_TRY(read_flag(geometry.stagger, options.stagger, "--stagger", parse_enum<Stagger>,
                      kStaggerNames));
  PROWL_TRY(read_flag(geometry.diagonal, options.diagonal, "--diagonal", parse_enum<DiagonalRule>,
                      kDiagonalRuleNames));
  PROWL_TRY(read_flag(geometry.diagonal_cost, options.diagonal_cost, "--diagonal-cost",
                      parse_number, Diagonals::kMinCost, Diagonals::kMaxCost));
  return geometry;
}

Result<MapLink> parse_link(const std::string& text) {
  const auto parts = split(text, ":");
  if (parts.size() != 2 && parts.size() != 3) {
    return invalid("{} is not a link, as in 0,0:9,9 or 0,0:9,9:2.5", quote(text));
  }
  const LevelCell from = PROWL_TRY(parse_cell(parts[0]));
  const LevelCell to = PROWL_TRY(parse_cell(parts[1]));
  Link link{text, from.cell, to.cell};
  if (parts.size() == 3) {
    link.cost = PROWL_TRY(parse_number(parts[2], Link::kMinCost, Link::kMaxCost));
  }
  return MapLink{std::move(link), from.z, to.z};
}

Result<v1::Around> parse_around(const std::string& text) {
  const auto parts = split(text, ":");
  if (parts.size() != 2) return invalid("{} is not an id and a radius, as in 100:8", quote(text));
  v1::Around around;
  around.set_entity_id(PROWL_TRY(parse_unsigned(parts[0])));
  around.set_radius(PROWL_TRY(parse_integer(parts[1], 0, kMaxStepsApart)));
  return around;
}

}  // namespace

Result<NamedMap> named_map(const Options& options) {
  const std::string name = lower_case(options.map);
  const bool is_scenario = name.ends_with(".yaml") || name.ends_with(".yml");
  NamedMap named;
  if (is_scenario) {
    Scenario scenario = PROWL_TRY(find_scenario(options.map));
    named = {std::move(scenario.map), std::move(scenario.places), scenario.levels};
    if (!options.level.empty()) named.places.clear();  // they are cells of the whole
  }
  MapSource& source = named.source;
  if (!options.collision.empty()) source.options.collision = options.collision;
  if (!options.level.empty()) source.options.level = options.level;
  if (!options.warp.empty()) source.options.warp = options.warp;
  source.geometry = PROWL_TRY(read_geometry(options, source.geometry));
  for (const std::string& link : options.links) {
    source.links.push_back(PROWL_TRY(parse_link(link).at("--link")));
  }
  if (!is_scenario)
    source.files = PROWL_TRY(gather_map_files(options.map, read_from_disk, list_on_disk));
  return named;
}

Result<v1::CreateWorldRequest> map_world(const Options& options) {
  v1::CreateWorldRequest request;
  request.set_clock(v1::CLOCK_STEPPED);
  const NamedMap named = PROWL_TRY(named_map(options));
  encode(named.source, *request.mutable_map_files());
  for (const Place& place : named.places) encode(place, named.levels, *request.add_places());
  return request;
}

Result<v1::CreateWorldRequest> scenario_world(const Options& options) {
  std::optional<std::uint64_t> seed;
  PROWL_TRY(read_flag(seed, options.seed, "--seed", parse_unsigned));
  const Scenario scenario = PROWL_TRY(find_scenario(options.scenario));
  v1::CreateWorldRequest request;
  encode(scenario.map, *request.mutable_map_files());
  request.set_tick_rate(scenario.settings.tick_rate);
  request.set_seed(seed.value_or(scenario.settings.seed));
  request.set_continuous(scenario.settings.continuous);
  request.set_stacking(scenario.settings.stacking);
  request.set_path_budget(scenario.settings.path_budget);
  for (const File& brain : scenario.brains) encode(brain, *request.add_brains());
  const Levels& levels = scenario.levels;
  for (const Place& place : scenario.places) encode(place, levels, *request.add_places());
  for (const Spawn& spawn : scenario.spawns) encode(spawn, levels, *request.add_spawns());
  for (const Spawner& each : scenario.spawners) encode(each, levels, *request.add_spawners());
  for (const Cue& cue : scenario.script) encode(cue, levels, *request.add_script());
  return request;
}

Result<std::optional<v1::Area>> area_of_interest(const Options& options) {
  if (!options.area && !options.around) return std::optional<v1::Area>();
  v1::Area area;
  if (options.area) {
    encode(PROWL_TRY(parse_rect(*options.area).at("--area")), *area.mutable_rect());
  } else {
    *area.mutable_around() = PROWL_TRY(parse_around(*options.around).at("--around"));
  }
  return std::optional(area);
}

Result<std::int64_t> tick_count(const Options& options, std::int64_t fallback) {
  if (!options.ticks) return fallback;
  return parse_integer(*options.ticks, 0, 1'000'000'000'000).at("--ticks");
}

}  // namespace prowl::cli
