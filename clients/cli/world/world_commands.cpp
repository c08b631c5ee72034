#include <fmt/format.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/connection/connection.h"
#include "cli/map/map_views.h"
#include "cli/requests.h"
#include "cli/terminal/output.h"
#include "cli/world/explanation_views.h"
#include "cli/world/world_views.h"
#include "grid/level_grids.h"
#include "maps/export.h"
#include "maps/levels/assembly.h"
#include "rpc/codec/wire.h"
#include "scenario/files.h"

namespace prowl::cli {
namespace {

/// Sends a request about the world that the options name.
template <class Request>
auto ask(const Options& options, Request request)
    -> decltype(std::declval<Client>().call(request)) {
  request.set_world_id(options.world);
  return PROWL_TRY(Connection::open(options))->client().call(request);
}

Status set_paused(const Options& options, bool paused) {
  v1::UpdateWorldRequest request;
  request.set_paused(paused);
  show(world_line(PROWL_TRY(ask(options, request)).world(), options.json));
  return {};
}

}  // namespace

Status run_world_create(const Options& options) {
  v1::CreateWorldRequest request = PROWL_TRY(scenario_world(options));
  request.set_clock(options.stepped ? v1::CLOCK_STEPPED : v1::CLOCK_REAL_TIME);
  request.set_paused(options.paused);
  show(world_line(warned(PROWL_TRY(ask(options, std::move(request)))), options.json));
  return {};
}

Status run_world_list(const Options& options) {
  const auto connection = PROWL_TRY(Connection::open(options));
  v1::ListWorldsRequest request;
  do {
    const v1::ListWorldsResponse page = PROWL_TRY(connection->client().call(request));
    if (page.worlds().empty() && !options.json) show("no worlds\n");
    for (const v1::World& world : page.worlds()) show(world_line(world, options.json));
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return {};
}

Status run_world_show(const Options& options) {
  const v1::World world = PROWL_TRY(ask(options, v1::GetWorldRequest())).world();
  show(world_line(world, options.json));
  if (options.json || world.epoch().empty()) return {};
  show(fmt::format("  {} ticks a second, {} late; seed {}; epoch {}\n", world.tick_rate(),
                   world.late_ticks(), world.seed(), world.epoch()));
  show(fmt::format("  revision {}; blocked cells {}; regions {}\n", world.revision(),
                   world.blocked_cells(), world.regions()));
  show(fmt::format("  {} movement; stacking {}; path budget {}; cues {}\n",
                   world.continuous() ? "continuous" : "tile", world.stacking(),
                   world.path_budget(), world.cues()));
  show(fmt::format("  brains: {}\n", fmt::join(world.brains(), ", ")));
  for (const v1::Level& level : world.levels()) {
    const auto [bounds, z] = decode(level.bounds());
    show(fmt::format("  level {}: {}, from {} to {}\n", z, level.name(), bounds.origin,
                     bounds.last()));
  }
  v1::ListSpawnersRequest request;
  for (bool has_more = world.spawners() > 0; has_more;) {
    const v1::ListSpawnersResponse page = PROWL_TRY(ask(options, request));
    for (const v1::SpawnerState& spawner : page.spawners()) show(spawner_line(spawner));
    request.set_page_token(page.next_page_token());
    has_more = !page.next_page_token().empty();
  }
  return {};
}

Status run_world_pause(const Options& options) { return set_paused(options, true); }
Status run_world_resume(const Options& options) { return set_paused(options, false); }

Status run_world_export_map(const Options& options) {
  const auto connection = PROWL_TRY(Connection::open(options));
  GridSpec grid = PROWL_TRY(fetch_grid(connection->client(), options.world));
  std::vector<Place> places =
      PROWL_TRY(fetch_places(connection->client(), options.world, grid.levels));
  std::size_t lost_links = grid.links.size();
  if (!options.level.empty()) {
    const int z = PROWL_TRY(grid.levels.find(options.level).at("--level"));
    places = places_of_level(places, grid.levels, z);
    lost_links = std::ranges::count_if(grid.links, [&](const Link& link) {
      return grid.levels.z_of(link.from) == z || grid.levels.z_of(link.to) == z;
    });
    grid = grid_of_level(grid, z);
  }
  lost_links -= grid.links.size();
  for (const File& file : PROWL_TRY(write_map_files(grid, options.file, places))) {
    PROWL_TRY(save(file.name, file.content));
  }
  if (lost_links > 0) {
    fmt::print(stderr, "prowl: warning: the links to other levels are left out ({})\n", lost_links);
  }
  if (!places.empty() && !can_hold_places(options.file)) {
    fmt::print(stderr, "prowl: warning: the places are left out ({}); .tmj holds them\n",
               places.size());
  }
  if (!options.json) show(fmt::format("{}: saved as {}\n", options.world, printable(options.file)));
  return {};
}

Status run_world_delete(const Options& options) {
  PROWL_TRY(ask(options, v1::DeleteWorldRequest()));
  if (!options.json) show(fmt::format("{}: deleted\n", options.world));
  return {};
}

Status run_brain_load(const Options& options) {
  v1::LoadBrainRequest request;
  encode(PROWL_TRY(load_file(options.file)), *request.mutable_brain());
  const v1::LoadBrainResponse loaded = PROWL_TRY(ask(options, std::move(request)));
  std::vector<std::string> warnings;
  for (const std::string& warning : loaded.warnings()) {
    fmt::print(stderr, "prowl: warning: {}\n", warning);
    warnings.push_back(json_string(warning));
  }
  show(options.json ? fmt::format("{{\"name\": {}, \"warnings\": [{}]}}\n",
                                  json_string(loaded.name()), fmt::join(warnings, ", "))
                    : fmt::format("{}: loaded the brain {}\n", options.world, loaded.name()));
  return {};
}

Status run_explain(const Options& options) {
  v1::ExplainEntityRequest request;
  request.set_entity_id(PROWL_TRY(parse_unsigned(options.npc).at("NPC")));
  if (options.tick) request.set_tick(PROWL_TRY(parse_unsigned(*options.tick).at("--tick")));
  const v1::Explanation explanation = PROWL_TRY(ask(options, request)).explanation();
  show(options.json ? explanation_json(explanation)
                    : explanation_text(explanation, Terminal::measure(), options.state));
  return {};
}

}  // namespace prowl::cli
