#include <map>

#include "e2e/json_lines.h"
#include "e2e/served.h"
#include "support/corpus.h"

namespace prowl {
namespace {

using testing::HasSubstr;

class PathCommand : public testing::Test {
 protected:
  Json find(const std::string& rows, Words more) const {
    more.insert(more.begin(), {"path", folder.write("map.txt", rows), "--from", "0,0"});
    return run_json(more).at(0);
  }

  ScratchFolder folder;
};

TEST_F(PathCommand, PrintsTheStatusTheCostAndEveryCell) {
  EXPECT_EQ(find("...", {"--to", "2,0"}).dump(),
            R"({"cells":[[0,0],[1,0],[2,0]],"cost":2.0,"status":"found"})");
  EXPECT_EQ(find(".#.", {"--to", "2,0"}).dump(), R"({"status":"unreachable"})");
  EXPECT_EQ(find("...", {"--to", "2,0", "--to", "1,0"})["goal"], 1);
}

TEST_F(PathCommand, TakesATagOrAFactionForALimitedLink) {
  folder.write("map.txt", ".#.");
  const std::string scenario = folder.write(
      "s.yaml",
      "map: map.txt\nlinks: [{name: d, from: [0, 0], to: [2, 0], tags: [key], factions: [red]}]");
  const auto status = [&](const std::string& option, const std::string& name) {
    return run_json({"path", scenario, "--from", "0,0", "--to", "2,0", option, name})
        .at(0)["status"];
  };
  EXPECT_EQ(status("--tag", "key"), "found");
  EXPECT_EQ(status("--faction", "red"), "found");
  EXPECT_EQ(status("--tag", "red"), "unreachable");
}

TEST_F(PathCommand, TakesTheGeometryAndTheAlgorithm) {
  EXPECT_EQ(find(".#\n..", {"--to", "1,1", "--diagonal", "one-wall"})["cost"], 1.414213562);
  EXPECT_EQ(find("..\n..", {"--to", "1,1", "--diagonal-cost", "1.5"})["cost"], 1.5);
  EXPECT_EQ(find("..\n..", {"--to", "1,1", "--topology", "hex", "--stagger", "even-rows"})["cost"],
            1);
  EXPECT_EQ(find("..#.", {"--to", "3,0", "--algorithm", "line"})["status"], "partial");
  const Json classic = find("...", {"--to", "2,0", "--algorithm", "classic", "--trace"});
  EXPECT_EQ(classic["optimal"], false);
  EXPECT_EQ(classic["trace"][2].dump(),
            R"({"cell":[1,0],"f":20.0,"g":10.0,"h":10.0,"parent":[0,0],"state":"open"})");
}

TEST_F(PathCommand, TakesEveryOptionOfAQuery) {
  const auto end_of = [](const Json& path) { return path["cells"].back().dump(); };
  EXPECT_EQ(find("...#", {"--to", "3,0"})["status"], "goal_blocked");
  EXPECT_EQ(end_of(find("...#", {"--to", "3,0", "--range", "1"})), "[2,0]");
  EXPECT_EQ(find("...#", {"--to", "3,0", "--partial"})["reason"], "goal_blocked");
  EXPECT_EQ(find("#3.", {"--to", "2,0", "--escape"})["cost"], 4);
  EXPECT_EQ(find("....\n..#.", {"--to", "2,0", "--size", "2"})["status"], "goal_blocked");
  EXPECT_EQ(end_of(find("....", {"--to", "2,0,2,1"})), "[2,0]");
  EXPECT_EQ(find(".#.\n...", {"--to", "2,0", "--range", "4", "--line-of-sight"})["cost"], 2);
  EXPECT_EQ(find(".~.", {"--to", "2,0", "--terrain", "water=2"})["cost"], 3);
  EXPECT_EQ(find(".2.", {"--to", "2,0", "--terrain", "floor2=blocked"})["status"], "unreachable");
  EXPECT_EQ(find("...", {"--to", "2,0", "--avoid", "1,0:0.5"})["cost"], 2.5);
  EXPECT_EQ(find("...", {"--to", "2,0", "--avoid", "1,0,1,1"})["status"], "unreachable");
  EXPECT_EQ(find("...", {"--to", "2,0", "--max-cost", "1"})["status"], "budget_exceeded");
  EXPECT_EQ(find("...", {"--to", "2,0", "--max-expansions", "1"})["status"], "budget_exceeded");
  EXPECT_EQ(find(".#.", {"--to", "2,0", "--link", "0,0:2,0:7"})["cost"], 7);
  EXPECT_EQ(end_of(find("..\n.#\n.#", {"--flee", "1,0", "--distance", "3"})), "[0,2]");
  const std::string open = "....\n....\n....";
  EXPECT_EQ(find(open, {"--to", "3,2", "--output", "smoothed"})["cells"].size(), 2U);
  EXPECT_EQ(find(open, {"--to", "3,2", "--diagonal", "never", "--fewest-turns", "--output",
                        "turning-points"})["cells"]
                .size(),
            3U);
}

TEST_F(PathCommand, DrawsTheRouteInTheTerminalOrToAPicture) {
  const Words ask = {"path", folder.write("map.txt", ".#.\n..~"), "--from", "0,0", "--to", "1,1"};
  EXPECT_THAT(run(ask).out, testing::StartsWith("S ##.\n* G ~~\nfound: cost 2"));
  find(".#.\n..~", {"--to", "1,1", "--png", folder.path("route.png")});
  EXPECT_THAT(load(folder.path("route.png")).content, testing::StartsWith("\x89PNG"));
}

TEST(TiledCommands, AMapIsUploadedWithItsTilesetAndAnswersToItsNames) {
  const std::string map = "config/maps/tiled/village.tmx";
  const Json report = run_json({"map", "inspect", map}).at(0);
  EXPECT_EQ(report["spawns"][0].dump(),
            R"({"at":[0,5],"kind":"point","name":"gate","type":"spawn"})");
  EXPECT_THAT(report["collision_rule"], HasSubstr("Collision"));
  const Json path = run_json({"path", map, "--from", "gate", "--to", "camp"}).at(0);
  EXPECT_EQ(std::pair(path["cells"].front().dump(), path["cells"].back().dump()),
            (std::pair<std::string, std::string>("[0,5]", "[18,10]")));
  EXPECT_EQ(run_json({"map", "inspect", map, "--collision", "none"}).at(0)["blocked_cells"], 0);
  EXPECT_EQ(run_json({"sim", "village", "--ticks", "1"}).at(0)["entities"][2]["action"], "graze");
}

TEST_F(PathCommand, AnErrorGoesToStandardErrorWithANonZeroExit) {
  const std::string map = folder.write("map.txt", "..\n");
  const auto complaint = [](const Words& arguments) {
    const Exit exit = run(arguments);
    EXPECT_NE(exit.code, 0);
    return exit.out + "|" + exit.err;
  };
  EXPECT_THAT(complaint({"path", map, "--from", "-1,0", "--to", "1,0"}),
              HasSubstr("(-1,0) is off the map"));
  EXPECT_THAT(complaint({"path", map, "--from", "0", "--to", "1,0"}),
              HasSubstr("|prowl: --from: \"0\" is not a cell"));
  EXPECT_THAT(complaint({"path", folder.path("no.txt"), "--from", "0,0", "--to", "1,0"}),
              HasSubstr("No such file"));
  EXPECT_THAT(complaint({"path", map, "--queries",
                         folder.write("q.scen", "0 m 2 1 0 0 5 0 5\n0 m 2 1 0 0 1 0 1")}),
              testing::AllOf(HasSubstr("\nfound: cost 1"), HasSubstr("q.scen:1: goals[0]: (5,0)")));
}

TEST_F(PathCommand, AFileWithSeveralLevelsIsUsedWholeOrALevelAtATime) {
  folder.write("game.tiled-project", R"({"propertyTypes": [{"name": "Rock", "type": "class",
      "members": [{"name": "solid", "type": "bool", "value": true}]}]})");
  for (const char* name : {"room0_0.tmx", "room1_0.tmx"}) {
    folder.write(name, R"(<map width="3" height="1" tilewidth="8" tileheight="8"><objectgroup>
        <object type="Rock" x="16" width="8" height="8"/></objectgroup></map>)");
  }
  const std::string world = folder.write(
      "all.world", R"({"patterns": [{"regexp": "room(\\d)_(\\d)\\.tmx", "multiplierX": 24}]})");
  Json report = run_json({"map", "inspect", world}).at(0);
  EXPECT_EQ(report["blocked_cells"], 2);
  ASSERT_EQ(report["levels"].size(), 2U);
  const Json expected = R"({"name": "room1_0", "z": 1, "width": 3, "height": 1, "blocked_cells": 1,
      "joins": [{"side": "west", "at": [0, 0], "length": 1, "to_level": "room0_0", "to": [2, 0]}]})"_json;
  for (const auto& [key, value] : expected.items())
    EXPECT_EQ(report["levels"][1][key], value) << key;
  EXPECT_EQ(report["levels"][0]["places"][0]["properties"]["solid"], "true");

  EXPECT_EQ(run_json({"path", world, "--from", "0,0", "--to", "1,0"}).at(0)["cost"], 1);
  EXPECT_EQ(
      run_json({"path", world, "--level", "room1_0", "--from", "0,0", "--to", "1,0"}).at(0)["cost"],
      1);
}

TEST_F(PathCommand, InspectAndBenchReportTheirKeys) {
  const std::string map = folder.write("map.txt", ".#.\n.~.\n");
  const Json report = run_json({"map", "inspect", map}).at(0);
  const Json expected = R"({"width": 3, "height": 2, "origin": [0, 0], "topology": "square",
                            "blocked_cells": 2, "regions": 2})"_json;
  for (const auto& [key, value] : expected.items()) EXPECT_EQ(report[key], value) << key;
  const Json bench =
      run_json({"bench", "paths", map, folder.write("q.scen", "0 m 3 2 0 0 0 1 1")}).at(0);
  EXPECT_EQ(bench["queries"], 1);
  for (const char* key : {"mean_us", "build_s", "index_bytes"}) {
    EXPECT_TRUE(bench[key].is_number()) << key;
  }
}

TEST(SimCommand, TheSameSeedGivesTheSameFramesAndAnotherDoesNot) {
  const auto simulate = [](const char* seed, const char* workers) {
    return run_json({"sim", "config/scenarios/chase.yaml", "--ticks", "300", "--seed", seed,
                     "--workers", workers});
  };
  const auto frames = simulate("4", "1");
  ASSERT_EQ(frames.size(), 300U);
  EXPECT_EQ(frames[0]["tick"], 1);
  EXPECT_EQ(frames[0]["entities"][0]["action"], "chase");
  EXPECT_EQ(frames[0]["entities"][0]["target"], 100);
  EXPECT_EQ(frames[0]["entities"].back()["kind"], "player");
  EXPECT_TRUE(simulate("4", "3") == frames);
  EXPECT_NE(simulate("5", "1").back()["entities"], frames.back()["entities"]);
}

TEST(SimCommand, MeasuredSharesAreWithinTwoPointsOfTheWeights) {
  const ScratchFolder folder;
  std::string scenario = fmt::format(
      "map: {0}/maps/arena.txt\nbrains: [{0}/brains/easy.yaml, {0}/brains/hard.yaml]\ntick_rate: "
      "1\n"
      "players: [{{id: 100, at: [19, 9]}}]\nnpcs:\n",
      std::filesystem::absolute("config").string());
  for (int id = 1; id <= 20; ++id) {
    scenario +=
        fmt::format("- {{id: {0}, brain: {1}, at: [{0}, 1]}}\n", id, id <= 10 ? "easy" : "hard");
  }
  std::map<std::string, double> percent;
  for (const Json& frame : run_json({"sim", folder.write("s.yaml", scenario), "--ticks", "1000"})) {
    for (const Json& entity : frame["entities"]) {
      percent[(entity["id"] <= 10 ? "easy " : "hard ") + entity["action"].get<std::string>()] +=
          0.01;
    }
  }
  const std::map<std::string, double> weights = {{"easy chase", 20},  {"easy evade", 20},
                                                 {"easy wander", 60}, {"hard chase", 40},
                                                 {"hard evade", 20},  {"hard wander", 40}};
  for (const auto& [action, weight] : weights) EXPECT_NEAR(percent[action], weight, 2) << action;
}

TEST(BenchCommand, TheHordeHasTheSameHashOnAnyNumberOfWorkers) {
  const ScratchFolder folder;
  std::string horde = load("config/scenarios/horde.yaml").content;
  for (std::size_t at = 0; (at = horde.find("../")) != std::string::npos;) {
    horde.replace(at, 2, std::filesystem::absolute("config").string());
  }
  // The warm-up is five seconds, so this makes it five ticks.
  const std::string path = folder.write("horde.yaml", horde + "tick_rate: 1\n");
  const auto bench = [&](const char* workers) {
    return run_json({"bench", "crowd", path, "--ticks", "1", "--workers", workers}).at(0);
  };
  const Json alone = bench("1");
  EXPECT_EQ(std::pair(alone["npcs"], alone["players"]), std::pair(Json(100'000), Json(300)));
  for (const char* workers : {"2", "8"})
    EXPECT_EQ(bench(workers)["hash"], alone["hash"]) << workers;
}

TEST(BrainCommand, CheckNamesThePlaceAndTheNearMissOfEachFile) {
  const ScratchFolder folder;
  const std::string bad = folder.write("bad.yaml", "name: b\nbehavior:\n  wnader: {}\n");
  const Exit exit = run({"brain", "check", bad, "config/brains/lion.yaml"});
  EXPECT_EQ(exit.code, 1);
  EXPECT_THAT(
      exit.err,
      HasSubstr(
          "bad.yaml:3:3: wnader: no behaviour is named \"wnader\"; did you mean \"wander\"?"));
  EXPECT_THAT(exit.out, HasSubstr("\"lion\" is fine"));
  EXPECT_LE(run_json({"brain", "check", "config/brains/lion.yaml"}).at(0)["bytes"], 64);
}

TEST(BrainCommand, CheckConfirmsPlacesOnlyWithAMap) {
  const Words check = {"brain", "check", "config/brains/sheep.yaml"};
  const auto on = [&](const char* map) {
    Words all = check;
    all.insert(all.end(), {"--map", map});
    return run(all);
  };
  EXPECT_EQ(run_json(check).at(0)["warnings"].size(), 1U);
  EXPECT_THAT(on("config/maps/tiled/village.tmx"), exits_with(0));
  EXPECT_THAT(on("config/maps/arena.txt").err, HasSubstr("sheep.yaml:5:12: within"));
}

TEST(BrainCommand, GraphPrintsMermaidDotOrTheTables) {
  for (const auto& [format, mark] :
       {std::pair("mermaid", "flowchart"), {"dot", "digraph"}, {"tables", "shortcuts"}}) {
    EXPECT_THAT(run({"brain", "graph", "config/brains/lion.yaml", "--format", format}).out,
                HasSubstr(mark));
  }
}

TEST(DemoCommand, WithoutATerminalItPrintsASummaryAndExits) {
  const Exit exit = run({"demo"});
  EXPECT_EQ(exit.code, 0) << exit.err;
  EXPECT_THAT(exit.out,
              testing::AllOf(HasSubstr("60 ticks"), HasSubstr("lion"), HasSubstr("charge")));
}

TEST(DemoCommand, InATerminalItRedrawsUntilInterruptedAndPutsTheScreenBack) {
  Program demo({"demo"}, {}, true);
  demo.await("tick 1");
  demo.signal(SIGINT);
  const Exit exit = demo.wait();
  EXPECT_EQ(exit.code, 0) << exit.err;
  EXPECT_THAT(exit.out, HasSubstr("@"));
  EXPECT_THAT(exit.out, testing::EndsWith("\x1b[?1049l"));
}

using WorldCommands = Served;

TEST_F(WorldCommands, AnExportedMapHoldsTheEdits) {
  const ScratchFolder folder;
  create("...");
  must(ask<v1::EditGridRequest>("edit {paints {terrain: 'wall' area {x: 1 width: 1 height: 1}}}"));
  run_json({"world", "export-map", "w", folder.path("w.txt"), "--server", address});
  EXPECT_EQ(load(folder.path("w.txt")).content, ".#.\n");
  must(ask<v1::EditGridRequest>("edit {links {name: 'door' from {} to {x: 2} cost: 4}}"));
  run_json({"world", "export-map", "w", folder.path("w.tmj"), "--server", address});
  EXPECT_EQ(run_json({"path", folder.path("w.tmj"), "--from", "2,0", "--to", "0,0"}).at(0)["cost"],
            4);
}

TEST_F(WorldCommands, AWorldRunsOnTheServerAfterItsCreatorExits) {
  const std::string id = "a \"quoted\" wörld";
  run_json({"world", "create", id, "--scenario", "chase", "--server", address});
  const auto frames = run_json({"watch", id, "--ticks", "12", "--server", address});
  ASSERT_EQ(frames.size(), 12U);
  EXPECT_NE(frames.front()["entities"].back(), frames.back()["entities"].back());
  const auto simulated =
      run_json({"sim", "chase", "--ticks", frames.back()["tick"].dump(), "--server", address});
  EXPECT_EQ(simulated.back(), frames.back());

  const Json paused = run_json({"world", "pause", id, "--server", address}).at(0);
  EXPECT_EQ(paused["id"], id);
  EXPECT_THAT(run_json({"world", "list", "--server", address}), testing::ElementsAre(paused));
  EXPECT_EQ(run_json({"world", "resume", id, "--server", address}).at(0)["paused"], false);
  EXPECT_THAT(run({"world", "show", id, "--server", address}).out, HasSubstr("brains: easy, hard"));
  run_json({"world", "delete", id, "--server", address});
  EXPECT_TRUE(run_json({"world", "list", "--server", address}).empty());
}

}  // namespace
}  // namespace prowl
