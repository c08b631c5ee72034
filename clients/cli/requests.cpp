#include "cli/requests.h"

#include "base/text.h"
#include "rpc/wire_entities.h"
#include "rpc/wire_grid.h"
#include "scenario/files.h"

namespace prowl::cli {
namespace {

template <class T, class Parse, class... Args>
Status read_flag(std::optional<T>& value, const Text& text, std::string_view flag, Parse parse,
                 const Args&... args) {
  if (text) value = PROWL_TRY(parse(*text, args...).at(flag));
  return {};
}

Result<Geometry> read_geometry(const Options& options) {
  Geometry geometry;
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

void encode_map(std::span<const File> files, const Geometry& geometry, v1::MapFiles& message) {
  for (const File& file : files) encode(file, *message.add_files());
  encode(geometry, *message.mutable_geometry());
}

}  // namespace

Result<v1::CreateWorldRequest> map_world(const Options& options) {
  const Geometry geometry = PROWL_TRY(read_geometry(options));
  const File file = PROWL_TRY(load_file(options.map));
  v1::CreateWorldRequest request;
  request.set_clock(v1::CLOCK_STEPPED);
  encode_map({&file, 1}, geometry, *request.mutable_map_files());
  return request;
}

Result<v1::CreateWorldRequest> scenario_world(const Options& options) {
  std::optional<std::uint64_t> seed;
  PROWL_TRY(read_flag(seed, options.seed, "--seed", parse_unsigned));
  const Scenario scenario = PROWL_TRY(find_scenario(options.scenario));
  v1::CreateWorldRequest request;
  encode_map(scenario.map_files, scenario.geometry, *request.mutable_map_files());
  request.set_tick_rate(scenario.settings.tick_rate);
  request.set_seed(seed.value_or(scenario.settings.seed));
  for (const File& brain : scenario.brains) encode(brain, *request.add_brains());
  for (const Spawn& spawn : scenario.spawns) encode(spawn, *request.add_spawns());
  return request;
}

Result<Cell> parse_cell(std::string_view text) {
  const auto parts = split(text, ", ");
  if (parts.size() != 2) return invalid("{} is not a cell, as in 3,4", quote(text));
  const auto x = PROWL_TRY(parse_integer(parts[0], INT32_MIN, INT32_MAX));
  const auto y = PROWL_TRY(parse_integer(parts[1], INT32_MIN, INT32_MAX));
  return Cell{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
}

Result<std::int64_t> tick_count(const Options& options, std::int64_t fallback) {
  if (!options.ticks) return fallback;
  return parse_integer(*options.ticks, 0, 1'000'000'000'000).at("--ticks");
}

}  // namespace prowl::cli
