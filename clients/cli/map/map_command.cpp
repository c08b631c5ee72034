#include "cli/commands.h"
#include "cli/connection/connection.h"
#include "cli/map/map_report.h"
#include "cli/map/map_views.h"
#include "cli/requests.h"
#include "cli/terminal/output.h"
#include "maps/levels/levels.h"
#include "rpc/codec/wire_grid.h"

namespace prowl::cli {
namespace {

/// A server may have lower limits, or be of another version.
Status try_on_server(MapSource source, std::span<const MapLevel> levels, const Options& options) {
  const auto connection = PROWL_TRY(Connection::open(options));
  v1::CreateWorldRequest request;
  request.set_clock(v1::CLOCK_STEPPED);
  if (levels.size() > 1) source.options.level = levels.front().name;
  encode(source, *request.mutable_map_files());
  PROWL_TRY(connection->create_scratch_world("map", std::move(request)));
  return {};
}

}  // namespace

Status run_map_inspect(const Options& options) {
  MapSource source = PROWL_TRY(map_source(options));
  const std::vector<MapLevel> levels = PROWL_TRY(load_levels(source));
  if (options.server) PROWL_TRY(try_on_server(std::move(source), levels, options));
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
