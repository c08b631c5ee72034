#include "e2e/capped.h"
#include "support/corpus.h"

namespace prowl {
namespace {

using namespace std::chrono_literals;
using Limits = Capped;
using Cancelling = Capped;

constexpr const char* kSteps = "prowl_search_steps_total";

/// Floods any open map, at about 17 steps a cell.
constexpr const char* kHeavyQuery =
    "start {} mover {size: 16} flee {cells {x: 20} distance: 1e6 mover {size: 16}}";

template <class Request>
void add_players(int first, int count, Request& request) {
  for (int i = first; i < first + count; ++i) {
    v1::Spawn& spawn = *request.add_inputs()->mutable_spawn();
    spawn.set_id(i + 1);
    spawn.set_kind(v1::ENTITY_KIND_PLAYER);
    spawn.mutable_cell()->set_x(i % 1'000);
    spawn.mutable_cell()->set_y(i / 1'000);
  }
}

TEST_F(Limits, Worlds) {
  const auto most = limit("--max-worlds", 3, 10'000);
  for (int i = 0; i < most; ++i) {
    must(client->call(ground(2, 2, std::to_string(i))));
    if (i % 100 == 0) server->await(fmt::format("world \"{}\"", i));  // or the log fills its pipe
  }
  expect_refusal(client->call(ground(2, 2)), "max_worlds");
  must(client->call(parse<v1::DeleteWorldRequest>("world_id: '0'")));
  must(client->call(ground(2, 2)));
}

TEST_F(Limits, Cells) {
  const auto most = limit("--max-cells", 10'000, 16'777'216);
  const int side = at_defaults() ? 4'096 : 100;
  const int rows = at_defaults() ? 673 : 73;  // a factor of one more than the most
  must(client->call(ground(side, side)));
  expect_refusal(client->call(ground(static_cast<int>((most + 1) / rows), rows, "x")), "max_cells");
}

TEST_F(Limits, AMapFileIsRefusedByItsStatedSizeBeforeItIsUnpacked) {
  start({"--max-cells", "4"});
  const auto create = [&](const std::string& name, const std::string& text) {
    v1::CreateWorldRequest request;
    request.set_world_id(name);
    v1::File& file = *request.mutable_map_files()->add_files();
    file.set_name(name);
    file.set_data(text);
    return client->call(request);
  };
  must(create("four.txt", "...."));
  expect_refusal(create("a.txt", "....."), "max_cells");
  expect_refusal(create("a.csv", "0,0,0,0,0"), "max_cells");
  expect_refusal(create("a.map", "height 1\nwidth 5\nmap\n....."), "max_cells");
  // Neither of these could be unpacked.
  expect_refusal(
      create("a.png", load("config/maps/tiled/village-tiles.png").content.substr(0, 130)),
      "max_cells");
  expect_refusal(create("a.tmx", R"(<map orientation="orthogonal" width="4096" height="4096"
      tilewidth="8" tileheight="8"><layer><data encoding="base64" compression="zlib">AAAA</data>
      </layer></map>)"),
                 "max_cells");
}

TEST_F(Limits, Entities) {
  const auto most = static_cast<int>(limit("--max-entities", 50, 1'000'000));
  must(client->call(ground(1'000, 1 + (most / 1'000))));
  for (int done = 0; done < most; done += most / 10) {
    auto request = about_w<v1::SendInputsRequest>();
    add_players(done, most / 10, request);
    ASSERT_EQ(must(client->call(request)).outcome().rejections_size(), 0);
  }
  auto request = about_w<v1::SendInputsRequest>();
  add_players(most, 1, request);
  const v1::Outcome outcome = must(client->call(request)).outcome();
  ASSERT_EQ(outcome.rejections_size(), 1);
  expect_refusal(outcome.rejections(0).error(), "max_entities");

  auto crowded = ground(1, 1, "x");
  for (int i = 0; i <= most; ++i) crowded.add_spawns();
  expect_refusal(client->call(crowded), "max_entities");
}

TEST_F(Limits, InputsInABatch) {
  const auto most = limit("--max-batch-inputs", 5, 100'000);
  must(client->call(ground(1, 1)));
  const auto try_both = [&](auto request, auto add) {
    for (int i = 0; i < most; ++i) (request.*add)();
    must(client->call(request));
    (request.*add)();
    expect_refusal(client->call(request), "max_batch_inputs");
  };
  try_both(about_w<v1::SendInputsRequest>(), &v1::SendInputsRequest::add_inputs);
  try_both(about_w<v1::StepRequest>(), &v1::StepRequest::add_inputs);
  try_both(about_w<v1::MoveAreasRequest>(), &v1::MoveAreasRequest::add_moves);

  const auto stream = client->drive();
  stream->write(parse<v1::DriveRequest>("subscribe {world_id: 'w'}"));
  v1::DriveRequest request;
  for (int i = 0; i <= most; ++i) request.mutable_inputs()->add_inputs();
  stream->write(request);
  for (v1::DriveResponse response; stream->read(response);) ASSERT_FALSE(response.has_outcome());
  expect_refusal(stream->finish(), "max_batch_inputs");
}

TEST_F(Limits, QueriesInABatch) {
  const auto most = limit("--max-batch-queries", 5, 10'000);
  must(client->call(ground(1, 1)));
  const auto try_both = [&](auto request) {
    for (int i = 0; i < most; ++i) request.add_queries();
    EXPECT_EQ(must(client->call(request)).results_size(), most);
    request.add_queries();
    expect_refusal(client->call(request), "max_batch_queries");
  };
  try_both(about_w<v1::FindPathsRequest>());
  try_both(about_w<v1::QueryGridRequest>());

  const auto stream = client->stream_paths();
  auto request = about_w<v1::StreamPathsRequest>();
  for (int i = 0; i < most; ++i) request.add_queries();
  stream->write(request);
  request.add_queries();
  stream->write(request);
  int answers = 0;
  for (v1::StreamPathsResponse part; stream->read(part);) answers += part.results_size();
  EXPECT_EQ(answers, most);
  expect_refusal(stream->finish(), "max_batch_queries");
}

TEST_F(Limits, WorkOfAQuery) {
  limit("--max-query-work", 100, 100'000'000);
  if (at_defaults()) {
    // No query takes just this many steps, so these lie on either side of it.
    must(client->call(ground(4'096, 4'096)));
    must(client->call(about_w<v1::FindPathRequest>(
        "query {start {} goals {cell {x: 4095 y: 4095}} algorithm: ALGORITHM_DIJKSTRA}")));
    return expect_refusal(
        client->call(about_w<v1::FindPathRequest>(fmt::format("query {{{}}}", kHeavyQuery))),
        "max_query_work");
  }
  must(client->call(ground(200, 1)));
  const auto areas = must(client->call(about_w<v1::QueryGridRequest>(
      "queries {reachable {start {} max_cost: 99}} queries {reachable {start {} max_cost: 100}}")));
  EXPECT_EQ(areas.results(0).reachable().costs_size(), 100);
  expect_refusal(areas.results(1).error(), "max_query_work");

  const auto far = [&](const std::string& more) {
    return client->call(about_w<v1::FindPathRequest>(
        "query {start {} goals {cell {x: 199}} algorithm: ALGORITHM_ASTAR " + more + "}"));
  };
  expect_refusal(far("partial: true"), "max_query_work");
  expect_refusal(far("max_expansions: 150"), "max_query_work");
  EXPECT_EQ(must(far("max_expansions: 50")).path().status(), v1::PATH_STATUS_BUDGET_EXCEEDED);
}

TEST_F(Limits, WorkOfABatch) {
  const auto most = limit("--max-batch-work", 5'000, 1'000'000'000);
  must(client->call(ground(257, 257, "w", 1)));
  auto request = about_w<v1::QueryGridRequest>();
  const auto add_view = [&](int range) {
    *request.add_queries() =
        parse<v1::GridQuery>(fmt::format("field_of_view {{from {{}} range: {}}}", range));
  };
  std::int64_t left = most;
  for (int range = 128; range > 0; --range) {
    const int steps = ((((2 * range) + 1) * ((2 * range) + 1) * range) + 15) / 16;
    for (; left >= steps; left -= steps) add_view(range);
  }
  const auto answered = must(client->call(request));
  for (const v1::GridResult& result : answered.results()) ASSERT_TRUE(result.has_field_of_view());
  EXPECT_EQ((*metrics)[kSteps], most);
  add_view(1);
  expect_refusal(must(client->call(request)).results().rbegin()->error(), "max_batch_work");
}

TEST_F(Limits, EachBatchOfAStreamHasItsOwnWork) {
  start({"--max-batch-work", "150"});
  must(client->call(ground(100, 1)));
  const std::string query = "queries {start {} goals {cell {x: 99}} algorithm: ALGORITHM_ASTAR} ";
  const auto stream = client->stream_paths();
  for (int batch = 0; batch < 2; ++batch) {
    stream->write(about_w<v1::StreamPathsRequest>(query + query));
    v1::StreamPathsResponse response;
    ASSERT_TRUE(stream->read(response));
    EXPECT_EQ(response.results(0).path().cost(), 99);
    expect_refusal(response.results(1).error(), "max_batch_work");
  }
}

TEST_F(Limits, QueuedQueries) {
  const auto most = limit("--max-queued-queries", 8, 10'000);
  must(client->call(ground(256, 256)));
  auto hog = about_w<v1::FindPathsRequest>();
  for (int i = 0; i < 1'000; ++i) *hog.add_queries() = parse<v1::PathQuery>(kHeavyQuery);
  PendingCalls calls(address);
  grpc::ClientContext& hogging = calls.send("PathService/FindPaths", hog);
  eventually([&] { return (*metrics)[kSteps] > 0; });

  // A query with two goals always waits for a worker. The briefest kind needs none.
  const auto query =
      about_w<v1::FindPathRequest>("query {start {} goals {cell {}} goals {cell {}}}");
  for (int i = 0; i < most; ++i) calls.send("PathService/FindPath", query);
  expect_refusal(calls.errors_after(1).at(0), "max_queued_queries");
  must(client->call(about_w<v1::FindPathRequest>("query {start {} goals {cell {}}}")));
  EXPECT_EQ((*metrics)["prowl_queued_queries"], most);
  must(client->call(about_w<v1::StepRequest>()));

  hogging.TryCancel();
  EXPECT_EQ(calls.errors_after(most + 1).size(), 2U);
  must(client->call(query));
}

TEST_F(Limits, QueuedCommands) {
  const auto most = limit("--max-queued-commands", 8, 10'000);
  const int side = at_defaults() ? 4'096 : 512;
  must(client->call(ground(side, side)));
  must(client->call(ground(1, 1, "other")));
  // A large edit keeps the world busy. It is tried again until all the other calls find it so.
  std::vector<Error> errors;
  for (int tries = 0; errors.empty(); ++tries) {
    ASSERT_LT(tries, 50);
    PendingCalls calls(address);
    calls.send("WorldService/EditGrid",
               about_w<v1::EditGridRequest>(
                   fmt::format("edit {{paints {{area {{width: {0} height: {0}}} terrain: '{1}'}}}}",
                               side, tries % 2 == 0 ? "wall" : "floor")));
    const auto nothing = about_w<v1::SendInputsRequest>();
    for (int i = 0; i < most; ++i) calls.send("WorldService/SendInputs", nothing);
    must(client->call(parse<v1::StepRequest>("world_id: 'other'")));
    errors = calls.errors_after(most + 1);
  }
  EXPECT_EQ(errors.size(), 1U);
  expect_refusal(errors[0], "max_queued_commands");
}

TEST_F(Limits, SizeOfARequest) {
  start({"--max-request-size", "1MiB"});
  auto request = parse<v1::ListWorldsRequest>("");
  request.mutable_page_token()->assign((1U << 20U) - 4, 'x');
  ASSERT_EQ(request.ByteSizeLong(), 1U << 20U);
  must(client->call(request));
  request.mutable_page_token()->push_back('x');
  EXPECT_EQ(client->call(request).error().code, Code::resource_exhausted);
}

TEST_F(Limits, ASmallRequestThatWouldParseIntoTooMuchIsRefusedUnparsed) {
  mebibytes = 512;
  start({});
  v1::CreateWorldRequest one_spawn;
  one_spawn.add_spawns();
  // Each is two bytes here, and over two hundred once it is parsed.
  const std::string spawn = one_spawn.SerializeAsString();
  std::string bytes;
  for (int i = 0; i < 4'000'000; ++i) bytes += spawn;
  PendingCalls calls(address);
  calls.send("WorldService/CreateWorld", bytes);
  expect_refusal(calls.errors_after(1).at(0), "max_memory");
}

TEST_F(Limits, AFullServerStillReadsStepsAndDeletesAndThenHasRoomAgain) {
  mebibytes = at_defaults() || kHasAsan ? 640 : 192;
  start({});
  must(client->call(ground(1'000, 1'000)));
  const auto create_another = [&](int number) {
    auto request = ground(1'024, 1'024, std::to_string(number));
    request.mutable_grid()->mutable_cells()->at(number) = 1;  // or they would share one grid
    return client->call(request);
  };
  int worlds = 0;
  // At the limit the server sheds its worlds' pasts, and a moment later there can be room again.
  const auto create_after_shedding = [&] {
    std::this_thread::sleep_for(std::chrono::seconds(1));
    return create_another(worlds);
  };
  while (create_another(worlds) || create_after_shedding()) ASSERT_LT(++worlds, 1'000);
  ASSERT_GT(worlds, 5);
  expect_refusal(create_another(worlds), "max_memory");
  auto spawns = about_w<v1::SendInputsRequest>();
  add_players(0, 20'000, spawns);
  expect_refusal(client->call(spawns), "max_memory");

  must(client->call(about_w<v1::StepRequest>()));
  must(client->call(about_w<v1::ListEntitiesRequest>()));
  must(client->call(about_w<v1::GetGridRequest>()));
  must(client->call(about_w<v1::FindPathRequest>("query {start {} goals {cell {x: 999 y: 9}}}")));
  for (int i = 0; i < worlds; ++i) {
    must(client->call(parse<v1::DeleteWorldRequest>(fmt::format("world_id: '{}'", i))));
  }
  eventually([&] { return client->call(spawns).ok(); });
  must(create_another(0));
}

TEST_F(Limits, ASearchThatWouldTakeTheLastOfTheMemoryIsStopped) {
  if (kHasAsan) GTEST_SKIP() << "the sizes allow for no sanitizer's memory";
  mebibytes = 160;
  start({});
  must(client->call(ground(2'048, 1'536)));
  // Two floods, with notes on the ground: over 40 bytes for each cell.
  expect_refusal(client->call(about_w<v1::FindPathRequest>(
                     "query {start {} flee {cells {x: 1} distance: 1e6} partial: true "
                     "avoid {area {width: 2048 height: 1536} penalty: 1} mover {size: 2}}")),
                 "max_memory");
  eventually([&] { return client->call(ground(1'024, 1'024, "x")).ok(); });
}

// Left alone, each of these searches would run for seconds, and end at the limit of work.
TEST_F(Cancelling, StopsASearchThatIsRunning) {
  start({"--max-query-work", "60000000"});
  must(client->call(ground(2'048, 2'048)));
  const auto single = about_w<v1::FindPathRequest>(fmt::format("query {{{}}}", kHeavyQuery));
  const auto await_search = [&] {
    const double before = (*metrics)[kSteps];
    eventually([&] { return (*metrics)[kSteps] > before; });
  };
  // There is one query thread, so this is answered only once the search before it has ended.
  const auto expect_stopped = [&] {
    must(client->call(about_w<v1::FindPathRequest>("query {start {} goals {cell {}}}")));
    EXPECT_EQ((*metrics)[R"(prowl_refusals_total{limit="max_query_work"})"], 0);
  };

  PendingCalls calls(address);
  calls.send("PathService/FindPath", single, 300ms);
  EXPECT_EQ(calls.errors_after(1).at(0).code, Code::deadline_exceeded);
  expect_stopped();

  grpc::ClientContext& call = calls.send("PathService/FindPath", single);
  await_search();
  call.TryCancel();
  expect_stopped();

  const auto stream = client->stream_paths();
  stream->write(about_w<v1::StreamPathsRequest>(fmt::format("queries {{{}}}", kHeavyQuery)));
  await_search();
  stream->cancel();
  expect_stopped();
  EXPECT_LT((*metrics)[kSteps], 60e6);
}

}  // namespace
}  // namespace prowl
