#include "base/text.h"
#include "cli/commands.h"
#include "cli/connection.h"
#include "cli/output.h"
#include "cli/path_views.h"
#include "cli/requests.h"
#include "maps/moving_ai.h"
#include "path/query.h"
#include "rpc/answers.h"
#include "scenario/files.h"

namespace prowl::cli {
namespace {

/// The query that the options describe, without its start and goals.
Result<v1::PathQuery> query_options(const Options& options) {
  v1::PathQuery query;
  query.set_algorithm(encode_enum<v1::Algorithm>(
      PROWL_TRY(parse_enum<Algorithm>(options.algorithm, kAlgorithmNames).at("--algorithm"))));
  query.set_output(encode_enum<v1::PathOutput>(
      PROWL_TRY(parse_enum<Output>(options.output, kOutputNames).at("--output"))));
  query.set_trace(options.trace);
  return query;
}

Status find_one(const Client& client, const std::string& world, const Options& options) {
  v1::FindPathRequest request;
  request.set_world_id(world);
  v1::PathQuery& query = *request.mutable_query() = PROWL_TRY(query_options(options));
  encode(PROWL_TRY(parse_cell(*options.from).at("--from")), *query.mutable_start());
  for (const std::string& goal : options.to) {
    encode(PROWL_TRY(parse_cell(goal).at("--to")), *query.add_goals()->mutable_cell());
  }
  const v1::Path path = PROWL_TRY(client.call(request)).path();
  show(options.json ? path_json(path, query) : path_headline(path) + path_details(path));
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

Status find_rows(const Client& client, const std::string& world, const Options& options) {
  const v1::PathQuery shared = PROWL_TRY(query_options(options));
  const auto rows = PROWL_TRY(read_moving_ai_queries(PROWL_TRY(load_file(*options.queries))));
  const auto stream = client.stream_paths();
  Status outcome;
  for (std::size_t done = 0; done < rows.size();) {
    const std::size_t end = std::min(done + kMaxQueries, rows.size());
    v1::StreamPathsRequest batch;
    batch.set_world_id(world);
    for (std::size_t i = done; i < end; ++i) {
      v1::PathQuery& query = *batch.add_queries() = shared;
      encode(rows[i].start, *query.mutable_start());
      encode(rows[i].goal, *query.add_goals()->mutable_cell());
    }
    stream->write(batch);
    for (v1::StreamPathsResponse response; done < end;) {
      if (!stream->read(response)) return cut_short(*stream);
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
  if (!options.queries && (!options.from || options.to.empty())) {
    return invalid("give --from X,Y and --to X,Y, or --queries FILE");
  }
  v1::CreateWorldRequest request = PROWL_TRY(map_world(options));
  const auto connection = PROWL_TRY(Connection::open(options));
  const v1::World world = PROWL_TRY(connection->create_scratch_world("path", std::move(request)));
  return (options.queries ? find_rows : find_one)(connection->client(), world.id(), options);
}

}  // namespace prowl::cli
