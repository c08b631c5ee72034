#include "cli/path/path_query.h"

#include "base/text.h"
#include "cli/values.h"
#include "path/query.h"
#include "rpc/codec/wire.h"

namespace prowl::cli {
namespace {

Status add_terrain(std::string_view text, v1::Mover& mover) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string_view::npos) {
    return invalid("{} is not NAME=COST or NAME=blocked", quote(text));
  }
  v1::MoverTerrain& terrain = *mover.add_terrains();
  terrain.set_name(std::string(text.substr(0, equals)));
  const std::string_view value = text.substr(equals + 1);
  terrain.set_blocks_movement(lower_case(value) == "blocked");
  if (!terrain.blocks_movement()) {
    terrain.set_cost(PROWL_TRY(parse_number(value, kMinTerrainCost, kMaxTerrainCost)));
  }
  return {};
}

Status read_avoid(std::string_view text, v1::Avoid& avoid) {
  const std::size_t colon = text.find(':');
  encode(PROWL_TRY(parse_rect(text.substr(0, colon))), *avoid.mutable_area());
  if (colon != std::string_view::npos) {
    avoid.set_penalty(PROWL_TRY(parse_number(text.substr(colon + 1), 0, kMaxPenalty)));
  }
  return {};
}

Result<double> parse_cost(std::string_view text) {
  return parse_number(text, 0, to_steps(kMaxPathCost));
}

Status read_numbers(const Options& options, v1::PathQuery& query) {
  const auto range =
      PROWL_TRY(parse_integer(options.range.value_or("0"), 0, INT32_MAX).at("--range"));
  query.mutable_goals(0)->set_range(range);
  const auto size =
      PROWL_TRY(parse_integer(options.size.value_or("1"), 1, kMaxMoverSize).at("--size"));
  query.mutable_mover()->set_size(size);
  if (options.max_cost) {
    query.set_max_cost(PROWL_TRY(parse_cost(*options.max_cost).at("--max-cost")));
  }
  if (options.max_expansions) {
    query.set_max_expansions(
        PROWL_TRY(parse_unsigned(*options.max_expansions).at("--max-expansions")));
  }
  return {};
}

Status read_target(const std::string& text, v1::Goal& goal) {
  if (!is_coordinates(text)) {
    PROWL_TRY(check_name(text));
    goal.set_place(text);
  } else if (const LevelRect area = PROWL_TRY(parse_rect(text));
             area.rect == Rect{area.rect.origin}) {
    encode(LevelCell{area.rect.origin, area.z}, *goal.mutable_cell());
  } else {
    encode(area, *goal.mutable_rect());
  }
  return {};
}

Result<LevelCell> read_start(std::string_view text, std::span<const Place> places,
                             const Levels& levels) {
  if (is_coordinates(text) || places.empty()) return parse_cell(text);
  return levels.own(PROWL_TRY(find_place(places, text))->points.front());
}

}  // namespace

Result<v1::PathQuery> query_template(const Options& options) {
  v1::PathQuery query;
  query.add_goals()->set_line_of_sight(options.line_of_sight);
  query.set_algorithm(encode_enum<v1::Algorithm>(
      PROWL_TRY(parse_enum<Algorithm>(options.algorithm, kAlgorithmNames).at("--algorithm"))));
  query.set_output(encode_enum<v1::PathOutput>(
      PROWL_TRY(parse_enum<Output>(options.output, kOutputNames).at("--output"))));
  query.set_trace(options.trace);
  query.set_partial(options.partial);
  query.set_escape(options.escape);
  query.set_fewest_turns(options.fewest_turns);
  PROWL_TRY(read_numbers(options, query));
  for (const std::string& text : options.terrains) {
    PROWL_TRY(add_terrain(text, *query.mutable_mover()).at("--terrain"));
  }
  for (const std::string& tag : options.tags) {
    PROWL_TRY(check_name(tag).at("--tag"));
    query.mutable_mover()->add_tags(tag);
  }
  if (options.faction) {
    PROWL_TRY(check_name(*options.faction).at("--faction"));
    query.mutable_mover()->set_faction(*options.faction);
  }
  for (const std::string& text : options.avoid) {
    PROWL_TRY(read_avoid(text, *query.add_avoid()).at("--avoid"));
  }
  return query;
}

Result<v1::PathQuery> single_query(const Options& options, std::span<const Place> places,
                                   const Levels& levels) {
  v1::PathQuery query = PROWL_TRY(query_template(options));
  encode(PROWL_TRY(read_start(*options.from, places, levels).at("--from")), *query.mutable_start());
  const v1::Goal shared = query.goals(0);
  query.clear_goals();
  for (const std::string& text : options.to) {
    PROWL_TRY(read_target(text, *query.add_goals() = shared).at("--to"));
  }
  if (options.flee.empty()) return query;

  if (!options.distance) return invalid("--flee needs --distance N");
  v1::Flee& flee = *query.mutable_flee();
  flee.set_distance(PROWL_TRY(parse_cost(*options.distance).at("--distance")));
  for (const std::string& text : options.flee) {
    encode(PROWL_TRY(parse_cell(text).at("--flee")), *flee.add_cells());
  }
  return query;
}

}  // namespace prowl::cli
