#include <thread>

#include "e2e/served.h"
#include "support/scrape.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Paths = Served;

std::string query(int from, int to, const std::string& more = "") {
  return fmt::format("{{start {{x: {}}} goals {{cell {{x: {}}}}} {}}} ", from, to, more);
}

TEST_F(Paths, AQueryAfterAnEditSeesItAndNamesItsRevision) {
  create(".../...");
  const auto before = must(ask<v1::FindPathRequest>("query " + query(0, 2)));
  EXPECT_EQ(std::tuple(before.revision(), before.path().cost(), before.path().optimal()),
            std::tuple(1, 2, true));
  EXPECT_THAT(before.path().cells().x(), ElementsAre(0, 1, 2));
  EXPECT_EQ(must(ask<v1::EditGridRequest>(
                     "edit {paints {terrain: 'wall' area {x: 1 width: 1 height: 1}}}"))
                .revision(),
            2U);
  const auto after = must(ask<v1::FindPathRequest>("query " + query(0, 2)));
  EXPECT_EQ(std::pair(after.revision(), after.path().cost()), std::pair(2UL, 4.0));
}

TEST_F(Paths, TheIndexComesByItselfAndGivesWayToAnEdit) {
  create(open_ground(100, 100));
  const auto wall = [&](const std::string& terrain) {
    must(ask<v1::EditGridRequest>("edit {paints {area {x: 1 width: 98 height: 99} terrain: '" +
                                  terrain + "'}}"));
  };
  const auto across = [&](const std::string& more = "") {
    const v1::Path path = must(ask<v1::FindPathRequest>("query " + query(0, 99, more))).path();
    return std::pair(path.algorithm(), path.cost());
  };
  wall("wall");
  EXPECT_EQ(across(), std::pair(v1::ALGORITHM_JPS, 297.0));
  eventually([&] { return across() == std::pair(v1::ALGORITHM_INDEX, 297.0); });
  EXPECT_EQ(across("algorithm: ALGORITHM_JPS"), std::pair(v1::ALGORITHM_JPS, 297.0));
  EXPECT_EQ(across("algorithm: ALGORITHM_DIJKSTRA"), std::pair(v1::ALGORITHM_DIJKSTRA, 297.0));
  wall("floor");
  EXPECT_EQ(across(), std::pair(v1::ALGORITHM_JPS, 99.0));
}

TEST_F(Paths, RawCellsKeepTheirOwnCoordinatesTerrainsAndEdges) {
  must(ask<v1::CreateWorldRequest>(R"(grid {
    bounds {x: -1 y: -1 width: 2 height: 2} geometry {topology: TOPOLOGY_HEX}
    terrains {name: 'grass'} terrains {name: 'bog' cost: 2.5} cells: '\0\0\0\1'
    edges {from {x: -1 y: -1} to {} kind: EDGE_KIND_WALL}})"));
  const v1::Path path =
      must(ask<v1::FindPathRequest>("query {start {x: -1 y: -1} goals {cell {}} trace: true}"))
          .path();
  EXPECT_EQ(path.cost(), 3.5);
  EXPECT_EQ(path.algorithm(), v1::ALGORITHM_ASTAR);
  EXPECT_EQ(path.trace().events().rbegin()->f(), 3.5);
}

TEST_F(Paths, OneBadQueryFailsAloneAndNoPathIsAnAnswer) {
  create("..#.");
  const auto batch = must(ask<v1::FindPathsRequest>(
      "queries " + query(0, 1) + "queries " + query(0, 9) + "queries " + query(0, 3) +
      "queries {} queries " + query(0, 1, "algorithm: 99")));
  ASSERT_EQ(batch.results_size(), 5);
  EXPECT_EQ(batch.results(0).path().status(), v1::PATH_STATUS_FOUND);
  EXPECT_THAT(batch.results(1).error().message(), HasSubstr("goals[0]: (9,0) is off the map"));
  EXPECT_EQ(batch.results(2).path().status(), v1::PATH_STATUS_UNREACHABLE);
  EXPECT_EQ(batch.results(3).error().message(), "start: this field is required");
  EXPECT_THAT(batch.results(4).error().message(), HasSubstr("algorithm: 99 is not a value"));
  EXPECT_EQ(ask<v1::FindPathRequest>("query " + query(0, 9)).error().code, Code::invalid_argument);
}

TEST_F(Paths, AFullReplyFailsOnlyTheAnswersThatDoNotFit) {
  create(open_ground(1'000, 1));
  auto request = parse<v1::FindPathsRequest>("world_id: 'w' queries " + query(0, 999));
  while (request.queries_size() < 10'000) *request.add_queries() = request.queries(0);
  const auto batch = must(client.call(request));
  ASSERT_EQ(batch.results_size(), 10'000);
  const auto answered = std::ranges::count(batch.results(), 999,
                                           [](const auto& result) { return result.path().cost(); });
  EXPECT_GT(answered, 1'000);
  EXPECT_THAT(batch.results(9'999).error().message(), HasSubstr("the reply is full"));
  request.add_queries();
  EXPECT_EQ(message_of(client.call(request)),
            "queries: 10001 are past the limit of 10000 (max_batch_queries)");
}

TEST_F(Paths, AStreamAnswersPipelinedBatchesInOrderWhateverTheirSize) {
  create(open_ground(1'000, 1));
  const auto stream = client.stream_paths();
  const auto size_of = [](int tag) { return tag == 7 ? 3'000 : 1 + (tag % 3); };
  constexpr int kBatches = 200;
  const std::jthread writer([&] {
    for (int tag = 0; tag < kBatches; ++tag) {
      auto request = parse<v1::StreamPathsRequest>(fmt::format("world_id: 'w' tag: {}", tag));
      for (int i = 0; i < size_of(tag); ++i) {
        v1::PathQuery& added = *request.add_queries();
        added.mutable_start()->set_x(i % 10);
        added.add_goals()->mutable_cell()->set_x(999 - tag);
      }
      stream->write(request);
    }
    stream->close_writes();
  });

  int tag = 0;
  int index = 0;
  for (v1::StreamPathsResponse response; stream->read(response);) {
    EXPECT_EQ(std::pair(int(response.tag()), int(response.first_index())), std::pair(tag, index));
    for (const v1::PathResult& result : response.results()) {
      EXPECT_EQ(result.path().cost(), 999 - tag - (index++ % 10));
    }
    if (index == size_of(tag)) std::tie(tag, index) = std::pair(tag + 1, 0);
  }
  EXPECT_EQ(tag, kBatches);
  must(stream->finish());
}

}  // namespace
}  // namespace prowl
