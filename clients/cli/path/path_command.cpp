#include "app/stop_signal.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/connection/connection.h"
#include "cli/map/map_views.h"
#include "cli/path/path_query.h"
#include "cli/path/path_views.h"
#include "cli/requests.h"
#include "cli/terminal/output.h"
#include "maps/moving_ai.h"
#include "rpc/codec/wire_grid.h"
#include "scenario/files.h"

namespace prowl::cli {
namespace {

Status find_one(const Client& client, const v1::World& world, const Options& options) {
  const Levels levels = PROWL_TRY(decode_levels(world.levels()));
  const std::vector<Place> places = PROWL_TRY(fetch_places(client, world.id(), levels));
  v1::FindPathRequest request;
  request.set_world_id(world.id());
  *request.mutable_query() = PROWL_TRY(single_query(options, places, levels));
  const v1::Path path = PROWL_TRY(client.call(request)).path();

  PROWL_TRY(draw_path(client, world.id(), decode(path.cells()), options));
  show(options.json ? path_json(path, request.query()) : path_headline(path) + path_details(path));
  return {};
}

/// A row that is refused gets a line too, so that the lines still match the rows.
Status show_row(const v1::PathResult& result, const v1::PathQuery& query, const Options& options) {
  if (result.has_path()) {
    show(options.json ? path_json(result.path(), query) : path_headline(result.path()));
    return {};
  }
  const std::string& message = result.error().message();
  show(options.json
           ? fmt::format("{{\"status\": \"error\", \"error\": {}}}\n", json_string(message))
           : fmt::format("error: {}\n", message));
  return decode(result.error());
}

Status find_rows(const Connection& connection, const v1::World& world, const Options& options) {
  constexpr std::size_t kRowsPerBatch = 500;  // even as floods, within a batch's limit of work
  const v1::PathQuery shared = PROWL_TRY(query_template(options));
  const File file = PROWL_TRY(load_file(*options.queries));
  const auto rows = PROWL_TRY(read_moving_ai_queries(file, decode(world.bounds()).rect));
  auto stream = connection.timed(connection.client().stream_paths());
  const StopSignal signal([&] { stream.cancel(); });
  Status outcome;
  for (std::size_t done = 0; done < rows.size();) {
    const std::size_t end = std::min(done + kRowsPerBatch, rows.size());
    v1::StreamPathsRequest batch;
    batch.set_world_id(world.id());
    for (std::size_t i = done; i < end; ++i) {
      v1::PathQuery& query = *batch.add_queries() = shared;
      encode(LevelCell{rows[i].start}, *query.mutable_start());
      encode(LevelCell{rows[i].goal}, *query.mutable_goals(0)->mutable_cell());
    }
    stream.write(batch);
    for (v1::StreamPathsResponse response; done < end;) {
      if (!stream.read(response)) return stream.cut_short();
      for (const v1::PathResult& result : response.results()) {
        const Status shown = show_row(result, shared, options);
        if (!shown && outcome) {
          outcome =
              shown.error().at(fmt::format("{}:{}", printable(*options.queries), rows[done].line));
        }
        ++done;
      }
    }
  }
  return outcome;
}

}  // namespace

Status run_path(const Options& options) {
  if (!options.queries && (!options.from || (options.to.empty() && options.flee.empty()))) {
    return invalid("give --from X,Y and --to X,Y, or --queries FILE");
  }
  v1::CreateWorldRequest request = PROWL_TRY(map_world(options));
  const auto connection = PROWL_TRY(Connection::open(options));
  const v1::World world =
      warned(PROWL_TRY(connection->create_scratch_world("path", std::move(request))));
  return options.queries ? find_rows(*connection, world, options)
                         : find_one(connection->client(), world, options);
}

}  // namespace prowl::cli
