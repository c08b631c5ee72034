// A world of several levels, through the API and the command line. Its levels have origins of their
// own, so a cell that came out in any other coordinates would show.
#include "cpp/replica.h"
#include "e2e/json_lines.h"
#include "e2e/served.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

template <class Message>
void expect_message(const Message& actual, const std::string& text) {
  EXPECT_EQ(actual.ShortDebugString(), parse<Message>(text).ShortDebugString());
}

class TwoLevels : public Served {
 protected:
  static constexpr const char* kGrid = R"(
      levels {name: "hall" bounds {x: 101 y: 200 width: 3 height: 1}}
      levels {name: "cellar" bounds {x: -9 y: -7 width: 3 height: 2 z: 1}}
      cells: "\0\0\0\0\0\0\1\0\0"
      links {name: "stairs" from {x: 103 y: 200} to {x: -9 y: -7 z: 1}})";

  void SetUp() override {
    must(ask<v1::CreateWorldRequest>(fmt::format(
        R"(clock: CLOCK_STEPPED grid {{ {} }} brains {{text: "name: rat\nbehavior: idle"}}
           places {{name: "nest" area {{x: -7 y: -6 width: 1 height: 1 z: 1}}}}
           spawns {{id: 1 brain: "rat" speed: 100 cell {{x: 101 y: 200}}}})",
        kGrid)));
  }

  std::string refusal(const std::string& input) const {
    const v1::Outcome outcome =
        must(ask<v1::SendInputsRequest>("inputs {" + input + "}")).outcome();
    return outcome.rejections().empty() ? "" : outcome.rejections(0).error().message();
  }
  v1::Frame step(const std::string& inputs = "") const {
    const v1::StepResponse response = must(ask<v1::StepRequest>(inputs));
    EXPECT_THAT(response.outcome().rejections(), testing::IsEmpty());
    return response.frame();
  }
};

TEST_F(TwoLevels, TheGridComesBackAsItWentWithItsEdits) {
  must(ask<v1::EditGridRequest>(
      R"(edit {paints {area {x: -8 y: -6 width: 2 height: 1 z: 1} terrain: "water"}})"));
  const v1::Grid grid = must(ask<v1::GetGridRequest>()).grid();
  EXPECT_EQ(grid.cells(), std::string("\0\0\0\0\0\0\1\2\2", 9));
  EXPECT_EQ(grid.terrains(0).name(), "floor");
  expect_message(grid.bounds(), "x: 101 y: 200 width: 3 height: 1");
  expect_message(grid.levels(1), R"(name: "cellar" bounds {x: -9 y: -7 width: 3 height: 2 z: 1})");
  expect_message(grid.links(0).to(), "x: -9 y: -7 z: 1");
  const v1::World world = must(ask<v1::GetWorldRequest>()).world();
  EXPECT_EQ(world.blocked_cells(), 3U);
  EXPECT_EQ(world.levels_size(), 2);
  EXPECT_THAT(run({"world", "list", "--server", address}).out, HasSubstr("2 levels"));
}

TEST_F(TwoLevels, QueriesAnswerInEachLevelsOwnCoordinates) {
  const v1::Path path =
      must(
          ask<v1::FindPathRequest>(
              R"(query {start {x: 102 y: 200} goals {rect {x: -8 y: -7 width: 2 height: 1 z: 1}}})"))
          .path();
  expect_message(path.cells(), "x: [102, 103, -9, -8] y: [200, 200, -7, -7] z: [0, 0, 1, 1]");
  const auto results = must(ask<v1::QueryGridRequest>(R"(
      queries {field_of_view {from {x: 103 y: 200} range: 128}}
      queries {line_of_sight {from {x: 103 y: 200} to {x: -9 y: -7 z: 1}}}
      queries {field {goals {place: "cellar/nest"}}}
      queries {nearest_open {cell {x: 0 y: 0 z: 1}}}
      queries {reachable {start {x: -9 y: -7 z: 1} max_cost: 0}})"))
                           .results();
  EXPECT_THAT(results[0].field_of_view().x(), ElementsAre(101, 102, 103));
  expect_message(results[1], "line_of_sight: false");
  expect_message(results[2].field().window(), "x: -9 y: -7 width: 3 height: 2 z: 1");
  EXPECT_THAT(results[3].error().message(),
              HasSubstr(R"(cell: (0,0,1) is off the level "cellar")"));
  expect_message(results[4].reachable().cells(), "x: -9 y: -7 z: 1");
}

TEST_F(TwoLevels, FramesAndExplanationsFollowAnNpcDownTheStairs) {
  step("inputs {order {id: 1 move_to {x: -8 y: -7 z: 1}}}");
  const v1::Explanation why = must(ask<v1::ExplainEntityRequest>("entity_id: 1")).explanation();
  expect_message(why.path(), "x: [103, -9, -8] y: [200, -7, -7] z: [0, 1, 1]");
  std::vector<std::string> seen;
  for (int i = 0; i < 6; ++i) {
    const v1::Frame frame = step();
    const v1::Moves& moves = frame.moves();
    if (moves.id_size() == 1)
      seen.push_back(fmt::format("{},{},{}", moves.x(0), moves.y(0), moves.z(0)));
    for (const v1::Event& event : frame.events()) {
      if (event.kind() == v1::EVENT_KIND_ORDER_DONE)
        expect_message(event.cell(), "x: -8 y: -7 z: 1");
    }
  }
  EXPECT_THAT(seen, ElementsAre("103,200,0", "-9,-7,1", "-8,-7,1"));
  expect_message(entities().at(0).cell(), "x: -8 y: -7 z: 1");
  EXPECT_THAT(refusal("teleport {id: 1 cell {x: -9 y: -6 z: 1}}"),
              HasSubstr("(-9,-6,1) is blocked"));
  EXPECT_THAT(refusal("teleport {id: 1 cell {z: 2}}"), HasSubstr("z is from 0 to 1"));
  EXPECT_EQ(refusal("hazard {ticks: 1 rect {x: -20 y: -20 width: 50 height: 50 z: 1}}"), "");
  EXPECT_EQ(refusal("hazard {ticks: 1 projectile {from {x: -8 y: -7 z: 1} toward {x: 90}}}"), "");
}

TEST_F(TwoLevels, AnAreaOfInterestStaysOnOne) {
  step("inputs {spawn {id: 2 kind: ENTITY_KIND_PLAYER cell {x: -7 y: -7 z: 1}}}");
  for (const char* area : {"around {entity_id: 2 radius: 1000}",
                           "rect {x: -999 y: -999 width: 5000 height: 5000 z: 1}"}) {
    Replica replica(parse<v1::Area>(area));
    auto stream = client.subscribe(replica.resume("w"));
    for (v1::SubscribeResponse response;
         stream->read(response) && !must(replica.apply(response));) {
    }
    expect_message(replica.latest().area(), "x: -9 y: -7 width: 3 height: 2 z: 1");
    EXPECT_THAT(replica.entities(), ElementsAre(testing::Key(2U)));
  }
}

TEST_F(TwoLevels, ASpawnerFollowsAPlaceThatIsMoved) {
  step(
      R"(inputs {spawner {name: "rats" first_id: 50 count: 2 spawn {brain: "rat" within_place: "nest"}}})");
  expect_message(entities().at(1).cell(), "x: -7 y: -6 z: 1");
  const v1::World world = must(ask<v1::GetWorldRequest>()).world();
  EXPECT_EQ(world.overdue_spawns(), 1U);
  EXPECT_THAT(world.spawner_problem(), HasSubstr("no free cell"));
  step(R"(inputs {edit_places {remove: "nest" add {name: "nest" points {x: 102 y: 200}
                                                  properties {name: "warm" value: "yes"}}}})");
  for (int i = 0; i < 20; ++i) step();
  expect_message(entities().at(2).cell(), "x: 102 y: 200");
  expect_message(must(ask<v1::ListPlacesRequest>()).places(0),
                 R"(name: "nest" kind: PLACE_KIND_POINT points {x: 102 y: 200 z: 0}
                    area {x: 102 y: 200 width: 1 height: 1} properties {name: "warm" value: "yes"})");
}

TEST_F(TwoLevels, SpawnersAreListedWithTheirAreasAndHowTheyGetOn) {
  step(R"(
      inputs {edit_places {add {name: "a" type: "den" area {x: -9 y: -7 width: 2 height: 1 z: 1}}
                           add {name: "b" type: "den" points {x: 103 y: 200}}}}
      inputs {spawner {name: "dens" each: "den" first_id: 70 respawn_ticks: 9 spawn {brain: "rat"}}}
      inputs {spawner {name: "rats" first_id: 50 count: 3 spawn {brain: "rat" within_place: "nest"}}})");
  step("inputs {remove {id: 71}}");
  const auto page = must(ask<v1::ListSpawnersRequest>("page_size: 2"));
  ASSERT_EQ(page.spawners_size(), 2);
  const v1::SpawnerState& rats = page.spawners(0);
  EXPECT_EQ(rats.spawner().spawn().within_place(), "nest");
  expect_message(rats.area(0), "x: -7 y: -6 width: 1 height: 1 z: 1");
  EXPECT_EQ(std::pair(rats.alive(), rats.overdue()), std::pair(1U, 2U));
  EXPECT_THAT(rats.problem(), HasSubstr("no free cell"));
  const v1::SpawnerState& den = page.spawners(1);
  EXPECT_EQ(den.spawner().name() + " of " + den.made_by(), "dens#1 of dens");
  expect_message(den.spawner().spawn().within(), "x: -9 y: -7 width: 2 height: 1 z: 1");
  const auto rest =
      must(ask<v1::ListSpawnersRequest>("page_token: '" + page.next_page_token() + "'"));
  ASSERT_EQ(rest.spawners_size(), 1);
  EXPECT_EQ(rest.next_page_token(), "");
  expect_message(rest.spawners(0).area(0), "x: 103 y: 200 width: 1 height: 1");
  EXPECT_EQ(rest.spawners(0).alive(), 0U);
  EXPECT_EQ(rest.spawners(0).next_spawn_tick(), 11U);
  EXPECT_THAT(
      run({"world", "show", "w", "--server", address}).out,
      HasSubstr("spawner dens#2: 0 of 1 alive, brain rat, from id 71; the next in tick 11"));

  step(fmt::format(R"(inputs {{remove_spawner {{name: "dens#1"}}}} inputs {{spawner {{ {} }}}}
                      inputs {{edit_places {{remove: "nest"}}}})",
                   den.spawner().ShortDebugString()));
  const auto again = must(ask<v1::ListSpawnersRequest>());
  EXPECT_EQ(again.spawners(0).area_size(), 0);
  EXPECT_EQ(again.spawners(1).spawner().DebugString(), den.spawner().DebugString());
}

TEST_F(TwoLevels, FramesTellWhenThePlacesHaveChanged) {
  const auto listed = [&] { return must(ask<v1::ListPlacesRequest>()).version(); };
  const std::uint64_t first = listed();
  EXPECT_NE(first, 0U);
  EXPECT_EQ(step().places_version(), first);
  const std::uint64_t second =
      step(R"(inputs {edit_places {add {name: "well" points {x: 102 y: 200}}}})").places_version();
  EXPECT_NE(second, first);
  EXPECT_EQ(listed(), second);
  EXPECT_EQ(step(R"(inputs {edit_places {remove: ["well", "nest"]}})").places_version(), 0U);
}

TEST_F(TwoLevels, AnExactPositionIsExplainedWithItsLevel) {
  must(ask<v1::DeleteWorldRequest>());
  must(ask<v1::CreateWorldRequest>(fmt::format(
      R"(clock: CLOCK_STEPPED continuous: true grid {{ {} }} brains {{text: "name: rat\nbehavior: idle"}}
         spawns {{id: 1 brain: "rat" position {{x: -7.5 y: -6.5 z: 1}}}})",
      kGrid)));
  const v1::Explanation why = must(ask<v1::ExplainEntityRequest>("entity_id: 1")).explanation();
  std::vector<double> position;
  for (const auto& term : why.state()) {
    if (term.name().starts_with("body.position.")) position.push_back(term.value().number());
  }
  EXPECT_THAT(position, ElementsAre(-7.5, -6.5, 1));
}

TEST_F(TwoLevels, AnExportLoadsAgainWithItsPlacesAndStairs) {
  const ScratchFolder folder;
  EXPECT_THAT(run({"world", "export-map", "w", folder.path("a.world"), "--server", address}),
              exits_with(0));
  const Json path =
      run_json({"path", folder.path("a.world"), "--from", "102,200", "--to", "nest"}).at(0);
  EXPECT_EQ(path["cells"].front(), Json({102, 200}));
  EXPECT_EQ(path["cells"].back(), Json({-7, -6, 1}));
  const Exit one = run(
      {"world", "export-map", "w", folder.path("b.tmj"), "--level", "cellar", "--server", address});
  EXPECT_THAT(one.err, HasSubstr("links to other levels are left out"));
  EXPECT_EQ(run_json({"map", "inspect", folder.path("b.tmj")}).at(0)["places"][0]["at"],
            Json({-7, -6}));
}

TEST(ScenarioOfLevels, AnNpcWalksThroughAWarpAndARatComesBack) {
  const ScratchFolder folder;
  folder.write("hall.tmx", R"(<map width="4" height="1" tilewidth="8" tileheight="8"><objectgroup>
      <object name="trapdoor" x="28" y="4"><properties><property name="dest_map" value="cellar"/>
      <property name="dest_x" value="0"/><property name="dest_y" value="0"/></properties></object>
      </objectgroup></map>)");
  folder.write("below.txt", "...\n...\n");
  folder.write("rat.yaml", "name: rat\nbehavior: idle");
  const std::vector<Json> frames = run_json({"sim", folder.write("a.yaml", R"(
levels: [{map: hall.tmx}, {name: cellar, map: below.txt}]
brains: [rat.yaml]
npcs: [{id: 1, brain: rat, at: [0, 0], speed: 20}]
spawners: [{name: rats, brain: rat, within: [[0, 1, 1], [2, 1, 1]], count: 2, respawn: 3 ticks, first_id: 1000}]
script:
  - order: {id: 1, move_to: [2, 0, cellar]}
  - {after: 3 ticks, remove: {id: 1001}}
  - {after: 8 ticks, remove: {id: 1001}}
)"),
                                             "--ticks", "8"});
  std::vector<std::size_t> counts;
  counts.reserve(frames.size());
  for (const Json& frame : frames) counts.push_back(frame["entities"].size());
  EXPECT_THAT(counts, ElementsAre(3, 3, 2, 2, 2, 3, 3, 2));
  const auto where = [](const Json& entity) {
    return Json({entity["x"], entity["y"], entity["z"]});
  };
  EXPECT_EQ(where(frames.front()["entities"][0]), Json({1, 0, 0}));
  EXPECT_EQ(where(frames.back()["entities"][0]), Json({2, 0, 1}));
  EXPECT_EQ(frames.back()["entities"][1]["y"], 1);
}

TEST(ScenarioOfLevels, CommandsThatTakeAMapKnowItsPlaces) {
  const std::string inn = "config/scenarios/inn.yaml";
  EXPECT_EQ(run_json({"path", inn, "--from", "3,2", "--to", "larder"}).at(0)["cells"].back()[2], 1);
  EXPECT_EQ(run_json({"map", "inspect", inn}).at(0)["levels"][1]["places"][0]["name"], "larder");
}

}  // namespace
}  // namespace prowl
