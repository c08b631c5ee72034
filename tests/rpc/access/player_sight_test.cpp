// Each test is a way in which a player might learn what it may not see.
#include "cpp/replica.h"
#include "rpc/access/cheat.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Whatever a player asks, the answer is the same once everything out of its sight is removed.
TEST_F(Cheat, WhatIsOutOfSightMightAsWellNotExist) {
  begin(corridor, "seed: 77 " + idle + npc(2, 3) + npc(3, 4) + npc(4, 50));
  step();
  const Client player = as(token_of(1));
  const auto everything = [&] {
    const auto text = [](const auto& result) {
      return result ? result->DebugString() : message_of(result);
    };
    std::string all;
    for (const int id : {2, 3, 4}) {
      const std::string goals = fmt::format("goals {{entity_id: {}}}", id);
      all += text(ask<v1::FindPathRequest>(player, "query {start {} " + goals + "}"));
      all += text(ask<v1::FindPathsRequest>(
          player, fmt::format("queries {{start {{}} flee {{entity_ids: {} distance: 9}}}}", id)));
      all += text(ask<v1::QueryGridRequest>(player, "queries {field {" + goals + "}}"));
      all += message_of(end_of(*subscribe(fmt::format("area {{around {{entity_id: {}}}}}", id))));
      const auto stream = player.stream_paths();
      stream->write(
          parse<v1::StreamPathsRequest>("world_id: 'w' queries {start {} " + goals + "}"));
      v1::StreamPathsResponse response;
      EXPECT_TRUE(stream->read(response));
      all += response.DebugString();
    }
    auto world = must(ask<v1::GetWorldRequest>(player)).world();
    auto listed = must(player.call(v1::ListWorldsRequest())).worlds(0);
    auto page = must(ask<v1::ListEntitiesRequest>(player, "page_size: 2"));
    auto frame = next(*subscribe("area {around {entity_id: 1 radius: 100}}"));
    EXPECT_THAT(ids(page.entities()), ElementsAre(1, 2));
    EXPECT_THAT(ids(frame.entered()), ElementsAre(1, 2));
    EXPECT_EQ(world.seed(), 0U);
    world.clear_tick();
    listed.clear_tick();
    page.clear_tick();
    frame.clear_tick();
    return all + world.DebugString() + listed.DebugString() + page.DebugString() +
           frame.DebugString();
  };
  const std::string before = everything();
  EXPECT_THAT(before, testing::AllOf(HasSubstr("PATH_STATUS_FOUND"), HasSubstr("no entity 3")));
  step(1, "inputs {remove {id: 3}} inputs {remove {id: 4}}");
  EXPECT_EQ(everything(), before);
}

TEST_F(Cheat, ATargetIsNamedOnlyWhileItIsInSight) {
  begin(corridor, idle + npc(2, 1) + npc(3, 4));
  step(1, "inputs {order {id: 2 follow_id: 3 range: 20}}");
  const auto stream = subscribe();
  Replica replica;
  const auto target = [&] {
    must(replica.apply(next(*stream)));
    return replica.entities().at(2).target_id;
  };
  EXPECT_EQ(target(), std::nullopt);
  step(1, "inputs {teleport {id: 3 cell {x: 3}}}");
  EXPECT_EQ(target(), 3U);
  step(1, "inputs {teleport {id: 3 cell {x: 9}}}");
  EXPECT_EQ(target(), std::nullopt);
  EXPECT_THAT(replica.latest().events(), IsEmpty()) << "that would say where it went";
}

TEST_F(Cheat, AHiddenEntityIsInNoFrameListQueryOrRefusal) {
  const std::string busy =
      "brains {text: '{name: busy, behavior: {act: {name: pick, takes: 2 ticks}}}'} ";
  begin(corridor,
        idle + busy + npc(2, 2) + "spawns {id: 777 cell {x: 1} brain: 'busy' hidden: true}",
        "1min");
  step(1, "inputs {order {id: 2 follow_id: 777 range: 9}}");
  const Client player = as(token_of(1));
  const auto stream = subscribe();
  const v1::Frame first = next(*stream);
  std::string all = first.DebugString();
  for (const char* inputs : {"", "inputs {set_traits {id: 777 look: 'thief'}}", "", ""}) {
    step(1, inputs);
    all += next(*stream).DebugString();
  }
  all += must(ask<v1::ListEntitiesRequest>(player)).DebugString();
  EXPECT_EQ(code_of(ask<v1::FindPathRequest>(player, "query {start {} goals {entity_id: 777}}")),
            Code::not_found);
  EXPECT_EQ(move(eastward(1, 1)), 1) << "it stands firm there, unseen";
  step(1, "inputs {remove {id: 777}}");
  all += next(*stream).DebugString();
  const v1::Frame caught_up =
      next(*subscribe(fmt::format("resume {{epoch: '{}' tick: {} area {{width: 60 height: 1}}}}",
                                  first.epoch(), first.tick())));
  EXPECT_EQ(caught_up.keyframe(), v1::KEYFRAME_BEHIND);
  EXPECT_FALSE(caught_up.has_lost_events());
  all += caught_up.DebugString();
  EXPECT_THAT(all, testing::Not(testing::ContainsRegex(": 777\n|\"pick\"|\"thief\"")));
}

TEST_F(Cheat, ItSeesAnEntityHideAndComeBackAndAlwaysSeesItself) {
  begin(corridor, idle + npc(2, 2));
  step();
  const auto stream = subscribe();
  next(*stream);
  step(1, "inputs {set_traits {id: 2 hidden: true}} inputs {set_traits {id: 1 hidden: true}}");
  const v1::Frame hiding = next(*stream);
  EXPECT_THAT(hiding.out_of_area(), ElementsAre(2));
  ASSERT_THAT(ids(hiding.updated()), ElementsAre(1));
  EXPECT_TRUE(hiding.updated(0).hidden());
  step(1, "inputs {set_traits {id: 2 hidden: false}}");
  EXPECT_THAT(ids(next(*stream).entered()), ElementsAre(2));
}

TEST_F(Cheat, ItGetsLooksButNoFactionsTagsOrNewsOfThem) {
  begin(corridor, idle + "spawns {id: 2 cell {x: 2} brain: 'idle' look: 'monk' tags: 'spy'}");
  step();
  const auto stream = subscribe();
  const v1::Entity seen = next(*stream).entered(1);
  EXPECT_EQ(std::tuple(seen.look(), seen.faction(), seen.tags_size()), std::tuple("monk", "", 0));
  const v1::Entity known = must(ask<v1::ListEntitiesRequest>(*admin)).entities(1);
  EXPECT_EQ(std::tuple(known.faction(), known.tags(0)), std::tuple("idle", "spy"));
  step(1, "inputs {set_traits {id: 2 faction: 'rebels' add_tags: 'armed'}}");
  EXPECT_THAT(next(*stream).updated(), IsEmpty());
  step(1, "inputs {set_traits {id: 2 look: 'knight' facing: FACING_WEST}}");
  const v1::Entity changed = next(*stream).updated(0);
  EXPECT_EQ(std::tuple(changed.look(), changed.facing(), changed.faction()),
            std::tuple("knight", v1::FACING_WEST, ""));
}

TEST_F(Cheat, ItGetsPlacesButNotTheirProperties) {
  begin(corridor,
        "places {name: 'chest' points {x: 2 y: 0} properties {name: 'loot' value: 'gem'}}");
  const v1::Place seen = must(ask<v1::ListPlacesRequest>(as(token_of(1)))).places(0);
  EXPECT_EQ(std::tuple(seen.name(), seen.properties_size()), std::tuple("chest", 0));
  EXPECT_EQ(must(ask<v1::ListPlacesRequest>(*admin)).places(0).properties_size(), 1);
}

TEST_F(Cheat, ItSeesALargeBodyAndItsBlowsByAnyOfItsCellsButNotThroughAWall) {
  begin(".#../.#../..../",
        "brains {text: '{name: ogre, behavior: {act: {name: roar, takes: 1 tick}}}'} "
        "spawns {id: 2 cell {x: 2 y: 1} brain: 'ogre' mover {size: 2}}");
  step();
  EXPECT_THAT(ids(next(*subscribe()).entered()), ElementsAre(1));
  step(1, "inputs {move_player {id: 1 cell {y: 2}}}");
  const auto stream = subscribe();
  const v1::Frame first = next(*stream);
  EXPECT_THAT(ids(first.entered()), ElementsAre(1, 2));
  step(2);
  const int events = next(*stream).events_size() + next(*stream).events_size();
  EXPECT_GT(events, 0);
  const std::string skipping =
      fmt::format("resume {{epoch: '{}' tick: {}}}", first.epoch(), first.tick());
  EXPECT_EQ(next(*subscribe(skipping)).events_size(), events);
}

TEST_F(Cheat, ItsQueriesGoByItsOwnKeysAndNobodyElses) {
  begin(".#.", "spawns {id: 2 kind: ENTITY_KIND_PLAYER cell {} tags: 'key'}");
  const auto is_open_to = [&](std::uint64_t player) {
    const Client client = as(token_of(player));
    const bool has_path =
        must(ask<v1::FindPathRequest>(client, "query {start {} goals {cell {x: 2}}}"))
            .path()
            .status() == v1::PATH_STATUS_FOUND;
    const auto area =
        must(ask<v1::QueryGridRequest>(client, "queries {reachable {start {} max_cost: 9}}"));
    EXPECT_EQ(area.results(0).reachable().costs_size(), has_path ? 2 : 1);
    return has_path;
  };
  EXPECT_FALSE(is_open_to(2));
  must(ask<v1::EditGridRequest>(*admin,
                                "edit {links {name: 'door' from {} to {x: 2} tags: 'key'}}"));
  EXPECT_FALSE(is_open_to(1));
  EXPECT_TRUE(is_open_to(2));
  must(ask<v1::SendInputsRequest>(
      *admin, "inputs {remove {id: 2}} inputs {spawn {id: 2 kind: ENTITY_KIND_PLAYER cell {}}}"));
  EXPECT_FALSE(is_open_to(2));
  step(1, "inputs {set_traits {id: 1 add_tags: 'key'}}");
  EXPECT_TRUE(is_open_to(1));
}

TEST_F(Cheat, ItCanAskTheWayToALargeEntityThatItSeesAnyPartOf) {
  begin(".#../.#../..../....", idle + "spawns {id: 2 cell {x: 2} brain: 'idle' mover {size: 2}}");
  must(ask<v1::SendInputsRequest>(*admin, "inputs {move_player {id: 1 cell {y: 3}}}"));
  step();
  const auto ask_way_to = [&](int id) {
    return ask<v1::FindPathRequest>(
        as(token_of(1)), fmt::format("query {{start {{}} goals {{entity_id: {}}}}}", id));
  };
  EXPECT_TRUE(ask_way_to(2));
  step(1, "inputs {set_traits {id: 2 mover {size: 1}}}");
  EXPECT_EQ(code_of(ask_way_to(2)), Code::not_found);
}

TEST_F(Cheat, AForgedResumePointGetsAKeyframeAndATrueOneADelta) {
  begin(corridor, idle + npc(2, 2) + npc(3, 30));
  step();
  const auto open = subscribe();
  const v1::Frame first = next(*open);
  step();
  const auto resume = [&](const std::string& area, std::uint64_t entity) {
    return next(*subscribe(fmt::format("resume {{epoch: '{}' tick: {} area {{{}}}}}", first.epoch(),
                                       first.tick(), area),
                           entity));
  };
  EXPECT_EQ(resume(first.area().DebugString(), 1).keyframe(), v1::KEYFRAME_UNSPECIFIED);
  const v1::Frame forged = resume("width: 60 height: 1", 1);
  EXPECT_EQ(forged.keyframe(), v1::KEYFRAME_BEHIND);
  EXPECT_THAT(ids(forged.entered()), ElementsAre(1, 2));
  EXPECT_THAT(forged.out_of_area(), IsEmpty());
  const v1::Frame ghost = resume("width: 60 height: 1", 99);
  EXPECT_THAT(ghost.entered(), IsEmpty());
  EXPECT_EQ(ghost.area().width(), 0);
}

TEST_F(Cheat, BeforeItsEntityIsSpawnedItSeesNobody) {
  begin(corridor, idle + npc(2, 2));
  step();
  const auto stream = subscribe("", 5);
  Replica replica;
  must(replica.apply(next(*stream)));
  EXPECT_THAT(replica.entities(), IsEmpty());
  EXPECT_EQ(
      code_of(ask<v1::FindPathRequest>(as(token_of(5)), "query {start {} goals {entity_id: 2}}")),
      Code::not_found);
  step(1, "inputs {spawn {id: 5 kind: ENTITY_KIND_PLAYER cell {}}}");
  must(replica.apply(next(*stream)));
  EXPECT_EQ(replica.entities().size(), 3U);
}

TEST_F(Cheat, MovingAnAreaReachesNeitherFurtherNorAnothers) {
  begin(corridor, idle + npc(2, 30));
  const auto own = subscribe("area {around {entity_id: 1}}");
  const auto others = subscribe("area {around {entity_id: 2}}", 2);
  const auto id_of = [](Reader<v1::SubscribeResponse>& stream) {
    v1::SubscribeResponse first;
    EXPECT_TRUE(stream.read(first));
    return first.subscription_id();
  };
  const auto try_move = [&](const Client& client, const std::string& id, const char* area) {
    const auto reply = must(ask<v1::MoveAreasRequest>(
        client, fmt::format("moves {{subscription_id: '{}' area {{{}}}}}", id, area)));
    return reply.rejections().empty() ? 0 : reply.rejections(0).error().code();
  };
  const std::string id = id_of(*own);
  const Client player = as(token_of(1));
  EXPECT_EQ(next(*own).area().width(), 1);
  EXPECT_EQ(try_move(player, id_of(*others), "around {entity_id: 2}"), 5);
  EXPECT_EQ(try_move(player, id, "rect {width: 60 height: 1}"), 7);
  EXPECT_EQ(try_move(as(kObserverKey), id, "around {entity_id: 2}"), 7);
  EXPECT_EQ(try_move(player, id, "around {entity_id: 1 radius: 60}"), 0);
  step();
  EXPECT_EQ(next(*own).area().width(), 4);
}

TEST_F(Cheat, InACrowdItsReplicaIsExactlyWhatItMaySee) {
  std::string rows;
  std::string crowd = R"(brains {text: '{name: a, faction: a, senses: {enemies: [b], sight: 9}, '
      'behavior: {selector: [{if: target.distance <= 6, act: {name: shout, takes: 100ms}}, wander]}}'}
      brains {text: '{name: b, faction: b, behavior: wander}'})";
  for (int y = 0; y < 40; ++y) {
    rows += std::string(40, '.') + "/";
    for (int x = 1 + (y % 3); x < 40; x += 8) {
      crowd += fmt::format("spawns {{id: {} cell {{x: {} y: {}}} brain: '{}'}}", 100 + (40 * y) + x,
                           x, y, y % 4 == 0 ? "b" : "a");
    }
  }
  begin(rows, crowd);
  const auto stream = as(token_of(1, 17)).subscribe(parse<v1::SubscribeRequest>("world_id: 'w'"));
  Replica replica;
  must(replica.apply(next(*stream)));
  int hidden = 0;
  int events = 0;
  for (int tick = 0; tick < 60; ++tick) {
    const int at = tick / 4;
    step(1, fmt::format("inputs {{move_player {{id: 1 cell {{x: {0} y: {0}}}}}}}", at));
    must(replica.apply(next(*stream)));
    const auto all = must(ask<v1::ListEntitiesRequest>(*admin));
    std::map<std::uint64_t, v1::Decision> seen;
    for (const v1::Entity& entity : all.entities()) {
      if (std::max(entity.cell().x(), entity.cell().y()) > at + 17) continue;
      seen[entity.id()] = entity.decision();
      EXPECT_EQ(replica.entities().at(entity.id()).cell.x, entity.cell().x());
    }
    ASSERT_EQ(replica.entities().size(), seen.size());
    for (const auto& [id, decision] : seen) {
      const bool is_named = decision.has_target_id() && seen.contains(decision.target_id());
      hidden += static_cast<int>(decision.has_target_id() && !is_named);
      EXPECT_EQ(replica.entities().at(id).label->action(), decision.action());
      EXPECT_EQ(replica.entities().at(id).target_id,
                is_named ? std::optional(decision.target_id()) : std::nullopt);
    }
    for (const v1::Event& event : replica.latest().events()) {
      ++events;
      EXPECT_TRUE(!event.has_target_id() || seen.contains(event.target_id()));
    }
  }
  EXPECT_GT(hidden, 0);
  EXPECT_GT(events, 0);
}

TEST_F(Cheat, ItsStreamsEndWithItsToken) {
  begin(corridor);
  const Client player = as(token_of(1, 3, 4));
  const auto frames = player.subscribe(parse<v1::SubscribeRequest>("world_id: 'w'"));
  const auto drive = player.drive();
  const auto paths = player.stream_paths();
  next(*frames);
  for (const Status& status : {end_of(*frames), end_of(*drive), end_of(*paths)}) {
    EXPECT_EQ(code_of(status), Code::unauthenticated);
    EXPECT_THAT(message_of(status), HasSubstr("expired"));
  }
}

}  // namespace
}  // namespace prowl
