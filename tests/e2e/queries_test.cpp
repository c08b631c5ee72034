#include <cmath>

#include "e2e/served.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Queries : public Served {
 protected:
  /// The answer to a query from (0,0).
  v1::Path find(const std::string& more) const {
    return must(ask<v1::FindPathRequest>("query {start {} " + more + "}")).path();
  }
};

TEST_F(Queries, AGoalCanBeAnEntityWhereverItIsNow) {
  create("......",
         "clock: CLOCK_STEPPED spawns {id: 9 kind: ENTITY_KIND_PLAYER cell {x: 5}} "
         "spawns {id: 0 kind: ENTITY_KIND_PLAYER cell {x: 4}}");
  const std::string goals = "goals {entity_id: 9 range: 1} goals {rect {x: 3 width: 2 height: 1}}";
  EXPECT_EQ(std::pair(find(goals).cost(), find(goals).goal_index()), std::pair(3.0, 1U));
  must(ask<v1::SendInputsRequest>("inputs {move_player {id: 9 cell {x: 2}}}"));
  EXPECT_EQ(std::pair(find(goals).cost(), find(goals).goal_index()), std::pair(1.0, 0U));
  EXPECT_EQ(find("goals {entity_id: 0}").cost(), 4);
  EXPECT_EQ(find("flee {entity_ids: 9 distance: 2}").cost(), 0);
  EXPECT_EQ(find("flee {entity_ids: 9 distance: 3}").status(), v1::PATH_STATUS_UNREACHABLE);
  EXPECT_EQ(message_of(ask<v1::FindPathRequest>("query {start {} goals {entity_id: 1}}")),
            "query: goals[0]: there is no entity 1");
}

TEST_F(Queries, ALinkIsAddedAndSwitchedAtRunTime) {
  create(".#..");
  const std::string goal = "goals {cell {x: 3}}";
  must(ask<v1::EditGridRequest>(
      "edit {links {name: 'door' from {} to {x: 2} cost: 1.5 one_way: true}}"));
  EXPECT_EQ(find(goal).cost(), 2.5);
  EXPECT_EQ(find(goal).links(0).name(), "door");
  EXPECT_EQ(must(ask<v1::FindPathRequest>("query {start {x: 3} goals {cell {}}}")).path().status(),
            v1::PATH_STATUS_UNREACHABLE);
  must(ask<v1::EditGridRequest>("edit {switch_links {name: 'door' enabled: false}}"));
  EXPECT_EQ(find(goal).status(), v1::PATH_STATUS_UNREACHABLE);
  EXPECT_FALSE(must(ask<v1::GetGridRequest>()).grid().links(0).enabled());
}

TEST_F(Queries, OneBatchAsksAboutAreasFieldsAndSight) {
  create(".3~.#.");
  const auto batch = must(ask<v1::QueryGridRequest>(R"(
    queries {reachable {start {} max_cost: 4 mover {terrains {name: 'water'}}}}
    queries {random_cell {within {start {x: 3}} seed: 5}}
    queries {field {goals {cell {}} window {width: 3 height: 1}}}
    queries {nearest_open {cell {x: 4} avoid {area {x: 3 width: 1 height: 1}}}}
    queries {line_of_sight {from {} to {x: 3}}}
    queries {line_of_sight {from {} to {x: 5}}}
    queries {field_of_view {from {x: 2} range: 9}}
    queries {line_of_sight {from {} to {x: 6}}}
    queries {})"));
  const auto& results = batch.results();
  ASSERT_EQ(results.size(), 9);
  EXPECT_THAT(results[0].reachable().costs(), ElementsAre(0, 3, 4));
  EXPECT_THAT(results[0].reachable().cells().x(), ElementsAre(0, 1, 2));
  EXPECT_EQ(results[1].random_cell().cell().x(), 3);
  EXPECT_THAT(results[2].field().costs(), ElementsAre(0, 1, HUGE_VAL));
  EXPECT_THAT(results[2].field().next().x(), ElementsAre(0, 0, 2));
  EXPECT_EQ(results[3].nearest_open().cell().x(), 5);
  EXPECT_TRUE(results[4].line_of_sight());
  EXPECT_TRUE(results[5].has_line_of_sight() && !results[5].line_of_sight());
  EXPECT_THAT(results[6].field_of_view().x(), ElementsAre(0, 1, 2, 3, 4));
  EXPECT_THAT(results[7].error().message(), HasSubstr("to: (6,0) is off the map"));
  EXPECT_THAT(results[8].error().message(), HasSubstr("the query is empty"));
}

TEST_F(Queries, TheLargestFieldFitsInAReplyFarFromTheOrigin) {
  auto request = parse<v1::CreateWorldRequest>(
      "world_id: 'w' grid {bounds {x: -100000000 y: -100000000 width: 400 height: 400}}");
  request.mutable_grid()->set_cells(std::string(160'000, '\0'));
  must(client.call(request));
  const auto batch = must(
      ask<v1::QueryGridRequest>("queries {field {goals {cell {x: -100000000 y: -100000000}}}}"));
  EXPECT_EQ(batch.results(0).field().costs_size(), 160'000);
}

TEST_F(Queries, TheServerNeverOpensAFileThatAMapNames) {
  const std::string tileset = std::filesystem::absolute("config/maps/tiled/village.tsx");
  ASSERT_TRUE(std::filesystem::exists(tileset));
  auto request = parse<v1::CreateWorldRequest>("world_id: 'w' map_files {files {name: 'm.tmx'}}");
  request.mutable_map_files()->mutable_files(0)->set_text(fmt::format(
      R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">)"
      R"(<tileset firstgid="1" source="{}"/></map>)",
      tileset));
  EXPECT_THAT(message_of(client.call(request)),
              testing::AllOf(HasSubstr("m.tmx:1"), HasSubstr("village.tsx")));
}

}  // namespace
}  // namespace prowl
