// What the C++ library adds to the plain calls.
#include <filesystem>
#include <future>
#include <set>

#include "cpp/backoff.h"
#include "cpp/prowl.h"
#include "e2e/follower.h"
#include "e2e/served.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

constexpr const char* kAdminKey = "admin-0123456789abcdef0123456789abcdef";
constexpr const char* kSecret = "PROWL_TOKEN_SECRET=secret-0123456789abcdef0123456789abcdef";

class Library : public testing::Test {
 protected:
  Library() {
    start();
    std::string rows = "..#.......\n###.......\n";
    for (int y = 2; y < 10; ++y) rows += "..........\n";
    auto request = make::world("w", make::file("map.txt", rows), v1::CLOCK_STEPPED);
    *request.add_brains() = make::file("bat.yaml", "{name: bat, behavior: wander}");
    must(admin().call(request));
  }

  void start() {
    server.emplace(Words{"serve", "--listen", address, "--data", folder.path("data")},
                   Words{fmt::format("PROWL_ADMIN_KEY={}", kAdminKey), kSecret});
    address = server->await("listening on ");
  }

  Client admin() const { return Client(address, {kAdminKey}); }

  static std::string token() {
    const std::string line = Program({"token", "w", "7"}, {kSecret}).wait().out;
    return line.substr(0, line.find('\n'));
  }

  void expect_whole(const Replica& replica) const {
    std::vector<std::string> held;
    for (const auto& [id, entity] : replica.entities()) held.push_back(line_of(id, entity));
    std::vector<std::string> listed;
    const auto page = must(admin().call(parse<v1::ListEntitiesRequest>("world_id: 'w'")));
    for (const v1::Entity& entity : page.entities()) listed.push_back(line_of(entity));
    EXPECT_EQ(held, listed);
  }

  ScratchFolder folder;
  std::string address = "127.0.0.1:0";
  std::optional<Program> server;
};

TEST_F(Library, AStepperAndAFollowerGoOnThroughAKill) {
  int retries = 0;
  const auto restart = [&](const Error&) {
    if (++retries == 1) start();
  };
  WorldStepper game = must(admin().stepper("w", {.on_retry = restart}));
  WorldFollower follower = admin().follow("w");
  must(game.step({make::spawn_npc(1, "bat", {5, 5}), make::paint({{9, 9}, 1, 1}, "wall")}));
  ASSERT_TRUE(follower.next());
  const std::string epoch = follower.replica().epoch();

  for (std::uint64_t tick = 2; tick <= 40; ++tick) {
    if (tick == 20) server.reset();
    const v1::Outcome outcome =
        must(game.step({make::spawn_player(100 + tick, {3, 0}), make::remove(100 + tick)}));
    EXPECT_EQ(outcome.rejections_size(), 0);
    ASSERT_EQ(message_of(follower.next()), "(no error)");
    ASSERT_EQ(game.replica().tick(), tick);
    EXPECT_EQ(game.replica().latest().keyframe(),
              tick == 20 ? v1::KEYFRAME_NEW_EPOCH : v1::KEYFRAME_UNSPECIFIED);
    ASSERT_EQ(follower.replica().tick(), tick);
    expect_whole(game.replica());
    expect_whole(follower.replica());
  }
  EXPECT_GE(retries, 1);
  EXPECT_NE(follower.replica().epoch(), epoch);
  EXPECT_EQ(follower.replica().terrain_at({9, 9})->name(), "wall");
  EXPECT_EQ(follower.replica().terrain_at({10, 9}), nullptr);
}

TEST_F(Library, AReplicaTellsWhenThePlacesHaveChanged) {
  WorldStepper game = must(admin().stepper("w"));
  const std::uint64_t before = game.replica().places_version();
  must(game.step({make::add_region("yard", {{0, 0}, 2, 2})}));
  EXPECT_NE(game.replica().places_version(), before);
}

TEST_F(Library, AFollowerMovesItsAreaAndStopsFromAnotherThread) {
  WorldStepper game = must(admin().stepper("w"));
  must(game.step({make::spawn_player(7, {3, 3}), make::spawn_player(8, {9, 9})}));
  WorldFollower follower = admin().follow("w", {.area = make::around(7, 2)});
  ASSERT_TRUE(follower.next());
  EXPECT_THAT(follower.replica().entities(), ElementsAre(Key(7)));

  ASSERT_TRUE(follower.move_area(make::area({{8, 8}, 2, 2})));
  must(game.step({make::move_player(8, {8, 9})}));
  while (follower.replica().tick() < 2) ASSERT_TRUE(follower.next());
  EXPECT_THAT(follower.replica().entities(), ElementsAre(Key(8)));
  ASSERT_EQ(game.replica().moves().size(), 1U);
  EXPECT_EQ(game.replica().moves()[0].cell, (Cell{8, 9}));

  auto waiting = std::async(std::launch::async, [&] { return follower.next(); });
  follower.stop();
  EXPECT_EQ(waiting.get().error().code, Code::cancelled);
}

TEST_F(Library, WhatWouldFailAgainIsNotRetried) {
  EXPECT_EQ(admin().follow("none").next().error().code, Code::not_found);
  EXPECT_EQ(Client(address, {"wrong"}).follow("w").next().error().code, Code::unauthenticated);
  WorldStepper game = must(admin().stepper("w", {.patience = {}}));
  server.reset();
  EXPECT_EQ(admin().follow("w").next().error().code, Code::unavailable);
  EXPECT_EQ(admin().stepper("w").error().code, Code::unavailable);
  EXPECT_FALSE(game.step());
}

TEST(Backoff, RetriesJustTheCodesOfACutCall) {
  std::vector<Code> retried;
  for (int number = 1; number < static_cast<int>(Code::unauthenticated); ++number) {
    const auto code = static_cast<Code>(number);
    if (Backoff().after(code)) retried.push_back(code);
  }
  EXPECT_THAT(retried, ElementsAre(Code::cancelled, Code::unknown, Code::deadline_exceeded,
                                   Code::internal, Code::unavailable));
}

TEST_F(Library, PathsComeInOrderPastAPlayersBatchLimit) {
  must(must(admin().stepper("w")).step({make::spawn_player(7, {3, 3})}));
  std::vector<v1::PathQuery> queries(100);
  for (int i = 0; i < 100; ++i) queries[i] = make::query({0, 5}, {i % 10, 5});
  queries[70] = make::query({0, 5}, {0, 0});
  queries[71] = make::query({-1, 5}, {0, 5});

  const auto paths = must(Client(address, {token()}).find_paths("w", queries));
  ASSERT_EQ(paths.size(), 100U);
  EXPECT_FALSE(must(paths[70]).found());
  EXPECT_THAT(message_of(paths[71]), HasSubstr("start"));
  for (int i = 0; i < 100; ++i) {
    if (i != 70 && i != 71) {
      EXPECT_EQ(must(paths[i]).cost, i % 10);
    }
  }
  EXPECT_THAT(paths[2]->cells, ElementsAre(Cell{0, 5}, Cell{1, 5}, Cell{2, 5}));
}

TEST_F(Library, ARefusedKeyIsRenewedOnce) {
  must(must(admin().stepper("w")).step({make::spawn_player(7, {3, 3})}));
  int renewals = 0;
  const auto log_in = [&]() -> Result<std::string> {
    ++renewals;
    return token();
  };
  const Client player(address, {.key = "stale", .renew_key = log_in});
  EXPECT_TRUE(must(player.find_path("w", {3, 3}, {5, 5})).found());
  EXPECT_TRUE(player.follow("w").next());
  EXPECT_EQ(renewals, 1);
  EXPECT_TRUE(Client(address, {.key = "stale", .renew_key = log_in}).follow("w").next());

  const auto refuse = []() -> Result<std::string> { return invalid("the password is wrong"); };
  EXPECT_EQ(message_of(Client(address, {.renew_key = refuse}).find_path("w", {3, 3}, {5, 5})),
            "the password is wrong");
}

TEST_F(Library, ACallWithPatienceWaitsForTheServer) {
  v1::SendInputsRequest request;
  request.set_world_id("w");
  *request.add_inputs() = make::spawn_npc(1, "bat", {5, 5});
  const Client patient = admin().with_patience(std::chrono::minutes(2));
  server.reset();
  EXPECT_EQ(admin().call(request).error().code, Code::unavailable);
  EXPECT_EQ(patient.call(parse<v1::StepRequest>("world_id: 'w'")).error().code, Code::unavailable);
  auto sent = std::async(std::launch::async, [&] { return patient.call(request); });
  start();
  EXPECT_TRUE(must(sent.get()).outcome().rejections().empty());
  // The same request as a new call gets a new id, and so is not taken for a repeat.
  EXPECT_EQ(must(patient.call(request)).outcome().rejections_size(), 1);
}

TEST_F(Library, AMapGoesUpWithItsTilesetAndItsPlacesComeBack) {
  auto request = make::world("village", must(make::read_map("config/maps/tiled/village.tmx")));
  *request.add_brains() = must(make::read_file("config/brains/guard.yaml"));
  *request.add_spawns() = make::spawn_npc_at_place(1, "guard", "camp").spawn();
  *request.add_spawns() = make::spawn_player_at_place(2, "gate").spawn();
  must(admin().call(request));
  std::map<std::string, MapPlace> places;
  for (const MapPlace& place : must(admin().places("village"))) places[place.name] = place;
  EXPECT_EQ(places.at("watch").kind, v1::PLACE_KIND_ROUTE);
  const Cell gate = places.at("gate").points.at(0);
  const Cell camp = places.at("camp").points.at(0);
  EXPECT_TRUE(places.at("gate").covers(gate));
  EXPECT_FALSE(places.at("camp").covers(gate));
  for (const auto& query : {make::query_to_place(camp, "gate"), make::query_to_entity(camp, 2),
                            make::query_to_rect(camp, {gate, 1, 1})}) {
    EXPECT_EQ(must(admin().find_path("village", query)).cells.back(), gate);
  }
}

TEST(LibraryFiles, ReferencesAreFollowedAcrossFoldersAndSyntaxes) {
  const ScratchFolder folder;
  std::filesystem::create_directory(folder.path("maps"));
  const std::string map = folder.write("maps/a.TMJ", R"({
      "tilesets": [{"firstgid": 1, "source": "..\\tiles.tsj"}, {"firstgid": 9, "source": ":/a"}],
      "layers": [{"objects": [{"template": "../crate.tx"}, {"template": "../crate.tx"}]}]})");
  folder.write("tiles.tsj", "{cut short");
  folder.write("crate.tx", R"(<template><!-- <object template="no.tx"/> -->
      <tileset source = './b&amp;c.tsx' firstgid="1"/></template><object template=)");
  EXPECT_THAT(message_of(make::read_map(map)), HasSubstr("b&c.tsx: No such file"));

  folder.write("b&c.tsx", R"(<tileset><image source="no.png"/></tileset>)");
  const v1::MapFiles upload = must(make::read_map(map));
  std::vector<std::string> names;
  for (const v1::File& file : upload.files()) names.push_back(file.name());
  EXPECT_THAT(names, ElementsAre("a.TMJ", "../tiles.tsj", "../crate.tx", "../b&c.tsx"));
}

TEST(LibraryFiles, AWorldsMapsTheNearestProjectAndLevelFilesAreGathered) {
  const ScratchFolder folder;
  std::filesystem::create_directories(folder.path("game/maps/in"));
  for (const char* name :
       {"far.tiled-project", "game/near.tiled-project", "game/maps/in/a.tmx", "game/maps/p1_2.tmj",
        "game/maps/p1_2.png", "game/maps/other.tmx", "game/0.ldtkl"}) {
    folder.write(name, "{}");
  }
  const auto names_for = [](const std::string& path) {
    const v1::MapFiles upload = must(make::read_map(path));
    std::vector<std::string> names;
    for (const v1::File& file : upload.files()) names.push_back(file.name());
    return names;
  };
  const std::string world = folder.write("game/maps/all.world", R"json({
      "maps": [{"fileName": "in/a.tmx"}],
      "patterns": [{"regexp": "p(\\d+)_(\\d+)"}, {"regexp": "("}]})json");
  EXPECT_THAT(names_for(world),
              ElementsAre("all.world", "../near.tiled-project", "in/a.tmx", "p1_2.tmj"));
  const std::string cave =
      folder.write("game/cave.ldtk", R"({"levels": [{"externalRelPath": "0.ldtkl"}]})");
  EXPECT_THAT(names_for(cave), ElementsAre("cave.ldtk", "0.ldtkl"));
}

TEST_F(Library, SeveralMapsMakeAWorldOfLevelsWhichAPathCrosses) {
  const Client client = admin();
  v1::MapFiles maps = must(
      make::read_levels({folder.write("hall.txt", "..."), folder.write("cellar.txt", "..\n#.")}));
  *maps.add_links() = parse<v1::Link>("name: 'stairs' from {x: 2} to {z: 1}");
  must(client.call(make::world("house", maps, v1::CLOCK_STEPPED)));
  const FoundPath path = must(client.find_path("house", make::query({1, 0}, 0, {1, 0}, 1)));
  EXPECT_THAT(path.cells, ElementsAre(Cell{1, 0}, Cell{2, 0}, Cell{0, 0}, Cell{1, 0}));
  EXPECT_THAT(path.levels, ElementsAre(0, 0, 1, 1));

  WorldStepper game = must(client.stepper("house"));
  must(game.step({make::on_level(1, make::paint({{1, 0}, 1, 1}, "water")),
                  make::on_level(1, make::spawn_player(7, {1, 1})),
                  make::on_level(1, make::add_region("pit", {{1, 1}, 1, 1}))}));
  const Replica& replica = game.replica();
  EXPECT_EQ(replica.terrain_at({1, 0})->name(), "floor");
  EXPECT_EQ(replica.terrain_at({1, 0}, 1)->name(), "water");
  EXPECT_EQ(replica.terrain_at({2, 0}, 1), nullptr);
  EXPECT_EQ(replica.entities().at(7).z, 1);
  const MapPlace pit = must(client.places("house")).back();
  EXPECT_TRUE(pit.covers({1, 1}, 1));
  EXPECT_FALSE(pit.covers({1, 1}));
}

TEST_F(Library, APastFrameMakesTheReplicaOfItsTick) {
  const Client client = admin();
  WorldStepper game = must(client.stepper("w"));
  std::vector<Cell> cells;
  must(game.step({make::spawn_npc(1, "bat", {5, 5})}, 40,
                 [&](const Replica& replica) { cells.push_back(replica.entities().at(1).cell); }));
  ASSERT_EQ(cells.size(), 40U);
  const auto timeline = must(client.call(parse<v1::GetTimelineRequest>("world_id: 'w'")));
  EXPECT_EQ(timeline.ticks().last(), 40U);

  Replica past;
  const auto parts = client.past_frame(parse<v1::GetPastFrameRequest>("world_id: 'w' tick: 20"));
  for (v1::GetPastFrameResponse part; parts->read(part);) must(past.apply(part.frame()));
  EXPECT_EQ(past.tick(), 20U);
  EXPECT_EQ(past.entities().at(1).cell, cells[19]);
}

TEST_F(Library, WaterDoesNotStopSightAndAWallDoes) {
  const Client client = admin();
  must(client.call(make::world("row", make::file("row.txt", ".~.#."))));
  EXPECT_TRUE(must(client.sees("row", {0, 0}, {2, 0})));
  EXPECT_FALSE(must(client.sees("row", {0, 0}, {4, 0})));
  EXPECT_THAT(must(client.field_of_view("row", {1, 0}, 9)),
              ElementsAre(Cell{0, 0}, Cell{1, 0}, Cell{2, 0}, Cell{3, 0}));
  EXPECT_EQ(client.sees("row", {0, 0}, {9, 0}).error().code, Code::invalid_argument);
}

TEST_F(Library, ThereIsAFunctionForEveryKindOfInput) {
  auto brain = parse<v1::LoadBrainRequest>("world_id: 'w'");
  *brain.mutable_brain() = make::file("monk.yaml", R"({name: monk, speed: 20, events: [bell],
      variables: {awake: false, age: 0, rest: 1s}, behavior: {act: {name: chant, takes: 60s}}})");
  must(admin().call(brain));
  WorldStepper game = must(admin().stepper("w"));
  const Replica& replica = game.replica();
  std::set<int> kinds;
  const auto step = [&](const std::vector<v1::Input>& inputs) {
    const v1::Outcome outcome = must(game.step(inputs));
    EXPECT_TRUE(outcome.rejections().empty()) << outcome.DebugString();
    for (const v1::Input& input : inputs) kinds.insert(input.kind_case());
    return replica.entities().at(1).cell;
  };

  step({make::spawn_npc(1, "monk", {0, 5}), make::spawn_npc(2, "monk", {9, 0}),
        make::spawn_player(7, {9, 9})});
  step({make::finish_act(1, "chant", true, 1), make::move_player(7, {8, 9}, 4),
        make::set_variables(1, {{"awake", make::flag_value(true)},
                                {"age", make::number_value(7)},
                                {"rest", make::text_value("2s")}}),
        make::set_health(1, 0.5), make::hit(1, 7, 2), make::noise({1, 5}, 4, 7),
        make::signal(1, "bell"), make::paint({{9, 5}, 1, 1}, "wall")});
  EXPECT_EQ(replica.edits().size(), 1U);
  const LatestMove move = *replica.entities().at(7).move;
  EXPECT_TRUE(move.from == (Vec2{9, 9}) && move.to == (Vec2{8, 9}));
  EXPECT_THAT((std::vector{move.progress(1), move.progress(3), move.progress(9)}),
              ElementsAre(0, 0.25, 1));

  EXPECT_EQ(step({make::teleport(1, {3, 3}), make::order_hold(1)}), (Cell{3, 3}));
  EXPECT_EQ(step({make::order_move(1, {4, 3})}), (Cell{4, 3}));
  EXPECT_EQ(step({make::veto(1, replica.tick()), make::order_hold(1)}), (Cell{3, 3}));
  EXPECT_EQ(step({make::knock_back(1, {3, 2}, 2)}), (Cell{3, 5}));
  EXPECT_EQ(step({make::order_follow(1, 7), make::root(1, 9)}), (Cell{3, 5}));
  step({make::order_attack(1, 7, 2), make::release(1), make::stun(2, 2), make::slow(2, 2, 0.5),
        make::set_brain(2, "bat"), make::projectile(1, 9, {4.5, 4.5}, {6, 6}),
        make::projectile_at(2, 9, {4.5, 4.5}, 2, 4), make::hazard_circle(3, 9, {6, 6}, 2),
        make::hazard_rect(4, 9, {{4, 4}, 2, 2}), make::remove_hazard(4), make::remove(2)});
  EXPECT_EQ(replica.left().at(2).cell, (Cell{9, 0}));

  step({make::spawn_object(8, {0, 9}, {"tree"}),
        make::set_traits(1, parse<v1::SetTraits>("look: 'robed'")),
        make::set_world_variables({{"boss", make::entity_value(7)}}), make::add_threat(1, 7, 2),
        make::set_threat(1, 7, 5), make::taunt(1, 7, 4), make::clear_threat(1),
        make::add_region("yard", {{6, 1}, 3, 3}), make::spawner("novices", "monk", "yard", 50, 2)});
  EXPECT_THAT(replica.entities().at(8).traits->tags, ElementsAre("tree"));
  EXPECT_EQ(replica.entities().at(1).traits->look, "robed");
  step({make::order_march({50, 51}, {5, 8})});
  step({make::remove_spawner("novices", true), make::remove_places("yard")});
  EXPECT_THAT(replica.left(), ElementsAre(Key(50), Key(51)));
  EXPECT_EQ(std::ssize(kinds), v1::Input::descriptor()->field_count());
}

}  // namespace
}  // namespace prowl
