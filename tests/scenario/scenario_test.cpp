#include <map>
#include <set>

#include <gmock/gmock.h>

#include "scenario/files.h"
#include "sim/warnings.h"
#include "support/results.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Result<Scenario> load_text(const std::string& text) {
  const std::map<std::string, std::string> files = {
      {"game/levels/one.yaml", text},
      {"game/levels/arena.txt", "..#\n...\n"},
      {"game/levels/fen.tmx",
       R"(<map width="2" height="1" tilewidth="8" tileheight="8"><layer><properties>
          <property name="terrain" value="Fen"/></properties><data encoding="csv">1,0</data></layer></map>)"},
      {"game/levels/two.world",
       R"({"maps": [{"fileName": "fen.tmx"}, {"fileName": "hut.tmx", "x": 16}]})"},
      {"game/levels/hut.tmx", R"(<map width="5" height="1" tilewidth="8" tileheight="8"/>)"},
      {"game/loud.yaml", "name: loud\nsenses: {enemies: [Players]}\nbehavior: chase"},
      {"game/vague.yaml",
       "name: vague\nsenses: {enemies: [player, Lion, elves, orcs]}\nbehavior: chase"},
      {"game/moody.yaml",
       "name: moody\nbehavior: {machine: {initial: sulk, states: {Sulk: {do: idle}}}}"},
      {"game/pack/a.yaml", "name: pup\nextends: wolf"},
      {"game/pack/b.yaml", "name: wolf\nextends: lion"},
      {"game/lion.yaml", "name: lion\nbehavior: chase"}};
  const auto read = [&](const std::string& path) -> Result<std::string> {
    if (files.contains(path)) return files.at(path);
    return invalid("no file {}", path);
  };
  return load_scenario("game/levels/one.yaml", read, [](const std::string& folder) {
    using Names = std::vector<std::string>;
    return folder == "game/pack" ? Names{"a.yaml", "b.yaml", "notes.txt"} : Names();
  });
}

std::vector<std::string> warnings_of(const Scenario& scenario) {
  return world_warnings(must(make_world(scenario)), scenario.spawns, scenario.script);
}

TEST(Scenario, NamesItsFilesRelativeToItself) {
  const Scenario scenario = must(load_text(R"(
map: arena.txt
diagonal: one-wall
seed: 7
brains: [..\lion.yaml]
npcs: [{id: 1, brain: lion, at: [0, 1], speed: 2.5}]
players: [{id: 100, at: [0, 0], route: [[1, 0], [0, 0]]}]
)"));
  EXPECT_EQ(scenario.map.geometry.diagonal, DiagonalRule::one_wall);
  EXPECT_EQ(scenario.settings.seed, 7U);
  EXPECT_EQ(scenario.brains.at(0).name, "game/lion.yaml");
  EXPECT_THAT(
      scenario.spawns,
      ElementsAre(Spawn{EntityId{1}, EntityKind::npc, {0, 1}, "lion", 2.5},
                  Spawn{EntityId{100}, EntityKind::player, {0, 0}, "", {}, {{1, 0}, {0, 0}}}));
}

TEST(Scenario, ItsBrainsMayComeFromAFolderAndInAnyOrder) {
  const Scenario scenario = must(load_text("map: arena.txt\nbrains: [../pack, ../lion.yaml]"));
  EXPECT_THAT(must(make_world(scenario)).brain_names(), ElementsAre("lion", "pup", "wolf"));
  EXPECT_THAT(message_of(load_text("map: arena.txt\nbrains: [../pack]")),
              HasSubstr(R"(no brain is named "lion")"));
}

TEST(Scenario, ItsCuesTakeItsOwnSpellingsOfPlacesAndSpawners) {
  const Scenario scenario = must(load_text(R"(
levels: [{map: arena.txt}, {name: fen, map: fen.tmx}]
brains: [../lion.yaml]
npcs: [{id: 1, brain: lion, at: [0, 0]}]
script:
  - edit_places: {add: [{name: den, at: [1, 0, fen]}]}
  - order: {id: 1, move_to: den}
  - spawner: {name: cubs, brain: lion, at: den, first_id: 50, respawn: 1s}
  - hazard: {id: 1, ticks: 5, projectile: {from: [0.5, 0.5, fen], toward: [90.5, 0.5]}}
)"));
  const Cell den = must(scenario.levels.in_grid(LevelCell{{1, 0}, 1}));
  EXPECT_EQ(std::get<Order>(scenario.script.at(1).input).cell, den);
  EXPECT_EQ(std::get<Spawner>(scenario.script.at(2).input).respawn_ticks, 20U);
  const auto& shot = std::get<Projectile>(std::get<Hazard>(scenario.script.at(3).input).shape);
  EXPECT_EQ(shot.toward - shot.from, (Vec2{90, 0}));
}

TEST(Scenario, ANewcomersSlipIsNamed) {
  const auto refusal = [](const std::string& path, const std::string& text) {
    return message_of(load_scenario(path, [&](const std::string&) { return Result(text); }));
  };
  EXPECT_THAT(refusal("maps/town.tmx", "<map/>"), HasSubstr("`map: town.tmx`"));
  EXPECT_THAT(refusal("town.json", R"({"layers": []})"), HasSubstr("this is a map"));
  EXPECT_THAT(refusal("town.json", R"({"seed": 1})"), HasSubstr("`map` is missing"));
  EXPECT_THAT(refusal("lion.yaml", "name: lion\nbehavior: chase"), HasSubstr("this is a brain"));
  const std::string head = "map: arena.txt\nbrains: [../lion.yaml]\n";
  EXPECT_THAT(message_of(load_text(head + "npcs: [{id: 1, brain: lion.yaml, at: [0, 0]}]")),
              HasSubstr(R"(did you mean "lion"?)"));
  EXPECT_THAT(message_of(load_text(
                  head + "spawners:\n- {name: a, brain: lion, first_id: 1,\n   within: den}")),
              HasSubstr("one.yaml:5:4: within: there is no place"));
}

TEST(Scenario, WithinMeansEveryPlaceOfTheName) {
  const World world = must(make_world(must(load_text(R"(
map: arena.txt
places: [{name: bunks, at: [0, 0]}, {name: bunks, within: [[1, 1], [2, 1]]}]
objects: [{id: 1, count: 3, within: bunks}]
)"))));
  EXPECT_THAT(world.cells(), testing::UnorderedElementsAre(Cell{0, 0}, Cell{1, 1}, Cell{2, 1}));
}

TEST(Scenario, ATerrainIsFoundInTheCaseThatItsMapHas) {
  const Scenario scenario =
      must(load_text("map: fen.tmx\nplayers: [&one {id: 1, at: [0, 0], terrains: {Fen: 2, Water: "
                     "1}}, {<<: *one, id: 2}]"));
  const auto terrains = (*++scenario.spawns.begin()).mover.terrains;
  EXPECT_EQ(terrains.at(0).name + terrains.at(1).name, "Fenwater");
}

TEST(Scenario, AStateKeepsTheCaseOfItsName) {
  const World world = must(make_world(must(load_text("map: arena.txt\nbrains: [../moody.yaml]"))));
  EXPECT_EQ(std::ranges::count(must(world.brain("moody"))->nodes, "Sulk", &Behavior::detail), 1);
}

TEST(Scenario, PlayersAreEnemiesInAnyCase) {
  const Scenario scenario = must(load_text(R"(
map: hut.tmx
brains: [../loud.yaml]
npcs: [{id: 1, brain: loud, at: [0, 0]}]
players: [{id: 100, at: [4, 0]}]
)"));
  EXPECT_THAT(warnings_of(scenario), testing::IsEmpty());
  World world = must(make_world(scenario));
  SerialFor serial;
  for (int tick = 0; tick < 40; ++tick) world.tick(serial);
  EXPECT_THAT(world.cells(), testing::Contains(Cell{3, 0}));
}

TEST(Scenario, AFactionThatNobodyHasDrawsAWarning) {
  const Scenario scenario = must(load_text(R"(
map: arena.txt
brains: [../vague.yaml, ../lion.yaml]
players: [{id: 100, at: [0, 0], faction: elves}]
)"));
  EXPECT_THAT(
      warnings_of(scenario),
      ElementsAre(
          HasSubstr(R"("player" is not the faction of players)"),
          R"(game/vague.yaml: enemies: nobody has the faction "Lion"; did you mean "lion"?)",
          R"(game/vague.yaml: enemies: nobody has the faction "orcs")"));
}

TEST(Scenario, ASpeedThatTheTickRateCannotGiveDrawsAWarning) {
  const std::string text = R"(
map: arena.txt
brains: [../lion.yaml]
npcs: [{id: 1, brain: lion, at: [0, 0], speed: 4}, {id: 2, brain: lion, at: [1, 0], speed: 9}]
script: [spawn: {id: 3, brain: lion, at: [0, 1], speed: 7}]
)";
  EXPECT_THAT(
      warnings_of(must(load_text(text + "tick_rate: 4"))),
      ElementsAre(HasSubstr("lion.yaml:2: chase: speed: 5 cells a second is more than the 4"),
                  testing::MatchesRegex("entity 2: speed: 9 cells .* \\(1 more\\)")));
  for (const char* more : {"tick_rate: 9", "tick_rate: 4\ncontinuous: true"})
    EXPECT_THAT(warnings_of(must(load_text(text + more))), testing::IsEmpty()) << more;
}

TEST(Scenario, ChoosesOneLevelOfAFileWithSeveral) {
  EXPECT_EQ(must(load_text("map: two.world")).levels.all().size(), 2U);
  EXPECT_EQ(must(make_world(must(load_text("map: two.world\nlevel: hut")))).grid()->bounds().width,
            5);
}

TEST(Scenario, ItsCellsNameTheirLevels) {
  const std::string levels =
      "levels: [{map: hut.tmx}, {name: Yard, map: arena.txt}]\nbrains: [../lion.yaml]\n";
  const Scenario scenario = must(load_text(levels + R"(
links: [{name: door, from: [4, 0], to: [0, 0, yard]}]
places: [{name: den, within: [[0, 1, 1], [2, 1, 1]], properties: {Warm: true}}]
npcs: [{id: 1, brain: lion, at: [2, 0, 1], nearest: true}, {id: 2, brain: lion, count: 3, within: den}]
)"));
  const World world = must(make_world(scenario));
  EXPECT_THAT(scenario.map.links, ElementsAre(MapLink{{"door", {4, 0}, {0, 0}}, 0, 1}));
  EXPECT_EQ(scenario.levels.own(world.cells().front()), (LevelCell{{1, 0}, 1}));
  for (const Cell cell : world.cells()) EXPECT_EQ(scenario.levels.z_of(cell), 1);
  EXPECT_THAT(world.places()->front().properties, ElementsAre(PlaceProperty{"Warm", "true"}));

  const std::map<std::string, std::string> mistakes = {
      {"map: arena.txt", "give `map` or `levels`"},
      {"players: [{id: 1, at: [0, 0, yart]}]", R"(did you mean "Yard"?)"},
      {"players: [{id: 1, at: [0, 1]}]", R"(one.yaml:3:19: at: (0,1) is off the level "hut")"},
      {"places: [{name: a, within: [[0, 0], [0, 0, 1]]}]", "on different levels"},
      {"spawners: [{name: a, brain: lion}]", "first_id"},
      {"spawners: [{name: a, brain: lion, first_id: 1, within: den}]", "there is no place"},
      {"script: [paint: {at: [0, 0, 1], width: 4, terrain: wall}]", R"(on the level "Yard")"}};
  for (const auto& [text, error] : mistakes) {
    EXPECT_THAT(message_of(load_text(levels + text)), HasSubstr(error)) << text;
  }
}

TEST(Scenario, StatesTheCollisionRuleAndLinks) {
  const MapSource map = must(load_text("map: arena.txt\ncollision: auto\nlinks: [{name: a, from: "
                                       "[0, 0], to: [2, 1], cost: 2, one_way: true}]"))
                            .map;
  EXPECT_THAT(map.options.collision, ElementsAre("auto"));
  EXPECT_THAT(map.links, ElementsAre(MapLink{{"a", {0, 0}, {2, 1}, 2, true}}));
}

TEST(Scenario, ScattersGroupsOnAGeneratedMapWhoseFloorIsAllJoined) {
  for (const int room : {6, 7, 20, 99}) {
    const World world = must(make_world(must(load_text(fmt::format(
        "map: {{generate: rooms, width: 97, height: 61, room: {}}}\nbrains: [../lion.yaml]\n"
        "npcs: [{{id: 5, brain: lion, count: 9, within: [[3, 3], [1, 1]]}}]",
        room)))));
    EXPECT_EQ(world.grid()->region_count(), 1U);
    EXPECT_EQ(world.ids().back(), EntityId{13});
    for (const Cell cell : world.cells()) EXPECT_TRUE((Rect{{1, 1}, 3, 3}.contains(cell)));
  }
  EXPECT_THAT(
      message_of(load_text(
          "map: arena.txt\nbrains: [../lion.yaml]\nnpcs: [{id: 1, brain: lion, count: 7}]")),
      HasSubstr("no room for the last 2"));
  EXPECT_THAT(message_of(load_text("map: arena.txt\nscript: [{every: 1s, hit: {id: 4}}]")),
              HasSubstr(":2:10: script: id: there is no entity 4"));
}

TEST(Scenario, NoVillagerHopsBetweenFleeingAndGoingBack) {
  World world = must(make_world(must(find_scenario("villagers"))));
  SerialFor serial;
  std::map<EntityId, Tick> last_flight;
  for (int tick = 0; tick < 1'500; ++tick) {
    const Frame& frame = world.tick(serial);
    for (const auto& [id, decision] : frame.decisions) {
      if (decision.label->action != "evade") continue;
      const Tick last = std::exchange(last_flight[id], frame.tick);
      EXPECT_TRUE(last == 0 || frame.tick - last > 15) << frame.tick;
    }
  }
  EXPECT_FALSE(last_flight.empty());
}

TEST(Scenario, EachShippedBrainShowsWhatItIsFor) {
  const std::map<std::string, std::vector<std::string>> shown = {
      {"lion", {"wander", "sleep", "seek", "charge", "swipe"}},
      {"guards", {"patrol", "chase", "strike", "return_home", "search"}},
      {"archers", {"keep_distance", "shoot"}},
      {"wolves", {"stalk", "howl", "chase", "bite"}},
      {"villagers",
       {"fetch_axe", "chop", "harvest", "light_fire", "eat", "warm_up", "evade", "wander"}},
      {"commander", {"inspect", "rally", "assault", "withdraw"}},
      {"aircraft", {"fly", "dodge"}},
      {"assault", {"march", "dodge", "counter_attack", "fall_back", "regroup"}}};
  for (const auto& [name, actions] : shown) {
    World world = must(make_world(must(find_scenario(name))));
    SerialFor serial;
    std::set<std::string> seen;
    for (int tick = 0; tick < 1'500; ++tick) {
      world.tick(serial);
      for (const EntityState& entity : world.keyframe().entered) {
        if (entity.kind == EntityKind::npc) seen.insert(entity.decision.label->action);
      }
    }
    EXPECT_THAT(seen, testing::IsSupersetOf(actions)) << name;
  }
}

TEST(Scenario, AnErrorNamesTheLineThatCausedIt) {
  EXPECT_EQ(message_of(load_text(
                "map: arena.txt\nplayers:\n- {id: 1, at: [0, 0]}\n- {id: 2, at: [2, 0]}")),
            "game/levels/one.yaml:4:3: players: cell: (2,0) is blocked by \"wall\"");
  EXPECT_EQ(message_of(load_text("map: gone.txt")),
            "game/levels/one.yaml:1:1: map: no file game/levels/gone.txt");
  EXPECT_THAT(message_of(load_text("map: arena.txt\nbrains: [../lion.yaml, ../lion.yaml]")),
              HasSubstr(":2:24: brains: a second brain is named \"lion\""));
  EXPECT_THAT(message_of(load_text("map: arena.txt\nstagger: odd-rows")),
              HasSubstr("this is square"));
  EXPECT_THAT(message_of(load_text("map: arena.txt\nnpc: []")),
              HasSubstr(":2:1: npc: unknown key"));
}

TEST(Scenario, AScriptCanSpawnRemoveAndPaint) {
  World world = must(make_world(must(load_text(R"(
map: {generate: city, width: 32, height: 32, room: 16}
brains: [../lion.yaml]
script:
  - {after: 2 ticks, spawn: {id: 5, brain: lion, count: 3}}
  - {after: 3 ticks, remove: {id: 6, count: 2}}
  - {after: 3 ticks, paint: {at: [0, 0], width: 2, terrain: wall}}
)"))));
  SerialFor serial;
  std::vector<std::size_t> counts;
  for (int tick = 0; tick < 3; ++tick) {
    EXPECT_TRUE(world.grid()->is_open({1, 0}));
    world.tick(serial);
    counts.push_back(world.npc_count());
  }
  EXPECT_THAT(counts, testing::ElementsAre(0, 3, 1));
  EXPECT_FALSE(world.grid()->is_open({1, 0}));
  World waves = must(make_world(must(load_text(R"(
map: arena.txt
brains: [../lion.yaml]
script:
  - {after: 3 ticks, remove: {id: 5}}
  - {spawn: {id: 5, brain: lion, at: [0, 0]}}
  - {after: 2 ticks, spawn: {id: 6, brain: lion, at: [0, 0]}}
)"))));
  counts.clear();
  for (int tick = 0; tick < 3; ++tick) {
    waves.tick(serial);
    counts.push_back(waves.npc_count());
  }
  EXPECT_THAT(counts, testing::ElementsAre(1, 2, 1));
  EXPECT_THAT(message_of(load_text("map: arena.txt\nscript: [remove: {id: 9}]")),
              HasSubstr("there is no entity 9"));
}

TEST(Scenario, EveryShippedOneLoadsByNameAsItDoesFromDisk) {
  EXPECT_THAT(shipped_scenario_names(), testing::Contains("chase"));
  for (const std::string& name : shipped_scenario_names()) {
    const Scenario shipped = must(find_scenario(name));
    const Scenario on_disk = must(find_scenario("config/scenarios/" + name + ".yaml"));
    EXPECT_EQ(shipped.spawns, on_disk.spawns);
    EXPECT_EQ(shipped.map.files.at(0).content, on_disk.map.files.at(0).content);
  }
  EXPECT_THAT(message_of(find_scenario("nope")), HasSubstr("nor a shipped scenario (aircraft"));
}

TEST(Scenario, AFileThatCannotBeReadSaysWhy) {
  EXPECT_EQ(message_of(read_from_disk("config")), "cannot read \"config\": Is a directory");
}

TEST(Scenario, APlacesNameStandsForACellEverywhere) {
  const Scenario scenario = must(load_text(R"(
levels: [arena.txt, hut.tmx]
places: [{name: start, at: [0, 0]}, {name: lair, at: [4, 0, 1]}, {name: gate, within: [[1, 0], [1, 1]]}]
links: [{name: stair, from: start, to: lair}]
players: [{id: 1, at: start, route: [start, [0, 1], lair]}]
script:
  - {after: 1s, paint: {at: gate, terrain: wall}}
  - {after: 2s, circle: {at: start}}
)"));
  const Cell lair = Cell{4, 0} + scenario.levels.shift(1);
  const Cell start = scenario.levels.shift(0);
  const World world = must(make_world(scenario));
  EXPECT_EQ(world.places()->size(), 3U);
  EXPECT_THAT(world.grid()->links(), ElementsAre(Link{"stair", start, lair}));
  EXPECT_THAT((*scenario.spawns.begin()).route, ElementsAre(start, start + Cell{0, 1}, lair));
  EXPECT_EQ(scenario.script.at(0).input,
            Input(GridEdit{.paints = {{{start + Cell{1, 0}, 1, 2}, "wall"}}}));
  EXPECT_THAT(message_of(load_text("map: arena.txt\nlinks: [{name: a, from: den, to: [0, 0]}]")),
              HasSubstr(R"(one.yaml:2:19: from: there is no place "den")"));
  EXPECT_THAT(
      message_of(load_text("map: arena.txt\nplayers: [{id: 1, at: [0, 0], route: [1, 1]}]")),
      HasSubstr("expected a cell"));
}

}  // namespace
}  // namespace prowl
