#include "base/text.h"
#include "cli/commands.h"
#include "cli/connection/connection.h"
#include "cli/map/map_report.h"
#include "cli/map/map_views.h"
#include "cli/requests.h"
#include "cli/terminal/output.h"
#include "maps/levels/assembly.h"
#include "maps/levels/levels.h"
#include "rpc/codec/wire_grid.h"

namespace prowl::cli {
namespace {

/// A server may have lower limits, or be of another version.
Status try_on_server(const MapSource& source, const Options& options) {
  const auto connection = PROWL_TRY(Connection::open(options));
  v1::CreateWorldRequest request;
  request.set_clock(v1::CLOCK_STEPPED);
  encode(source, *request.mutable_map_files());
  PROWL_TRY(connection->create_scratch_world("map", std::move(request)));
  return {};
}

/// Each level is reported alone, so a link between two has no part in that.
Status add_links_on_levels(std::span<const MapLink> links, std::span<MapLevel> levels) {
  for (const auto& [link, from_z, to_z] : links) {
    for (const int z : {from_z, to_z}) {
      PROWL_TRY(check_range(z, 0, static_cast<double>(levels.size()) - 1).at("--link: z"));
    }
    if (from_z == to_z) levels[from_z].map.grid.links.push_back(link);
  }
  return {};
}

}  // namespace

Status run_map_inspect(const Options& options) {
  const NamedMap named = PROWL_TRY(named_map(options));
  const MapSource& source = named.source;
  std::vector<MapLevel> levels = PROWL_TRY(load_levels(source));
  PROWL_TRY(add_links_on_levels(source.links, levels));
  for (MapLevel& level : levels) {
    std::ranges::move(places_of_level(named.places, named.levels, level.z),
                      std::back_inserter(level.map.places));
  }
  if (options.server) PROWL_TRY(try_on_server(source, options));
  if (options.png && levels.size() > 1) {
    return invalid("--png: the file holds {} levels; choose the one to draw with --level",
                   levels.size());
  }
  std::vector<LevelReport> reports;
  for (const MapLevel& level : levels) {
    const LevelReport& report = reports.emplace_back(PROWL_TRY(report_on(level)));
    if (!options.json && levels.size() > 1) show(level_heading(level));
    PROWL_TRY(draw_map(level.map.grid, {.places = level.map.places}, options));
    if (!options.json) show(report_text(report, levels));
  }
  if (options.json) show(report_json(reports, levels));
  return {};
}

}  // namespace prowl::cli
