#include <deque>
#include <map>

#include "e2e/follower.h"
#include "e2e/json_lines.h"
#include "e2e/served.h"
#include "support/corpus.h"
#include "support/property.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Replica watching(const std::string& area) { return Replica(parse<v1::Area>(area)); }

std::vector<std::uint64_t> ids_in(const Replica& replica) {
  std::vector<std::uint64_t> ids;
  for (const auto& [id, entity] : replica.entities()) ids.push_back(id);
  return ids;
}

Rect area_of(const Replica& replica) {
  const v1::Rect& area = replica.latest().area();
  return {{area.x(), area.y()}, area.width(), area.height()};
}

std::string player(int id, int x, int y = 0) {
  return fmt::format("inputs {{spawn {{id: {} kind: ENTITY_KIND_PLAYER cell {{x: {} y: {}}}}}}}",
                     id, x, y);
}

std::string walk(int id, int x, int y = 0) {
  return fmt::format("inputs {{move_player {{id: {} cell {{x: {} y: {}}}}}}}", id, x, y);
}

std::string removal(int id) { return fmt::format("inputs {{remove {{id: {}}}}}", id); }

class Areas : public Served {
 protected:
  void step(const std::string& inputs = "") const { must(ask<v1::StepRequest>(inputs)); }
};

constexpr int kSide = 64;
using State = std::vector<v1::Entity>;

/// A subscriber that does all that one can, and knows what it should then hold.
class Rover {
 public:
  Rover(const std::string& address, Random& random)
      : random_(random), follower_(address, watching(choose_area())) {}

  /// Before a tick. It moves its area only when it is up to date, so that it is plain which frames
  /// have which area.
  void act(std::uint64_t tick) {
    if (tick < absent_until_) return;
    if (is_disconnected_) follower_.reconnect();
    is_disconnected_ = false;
    if (follower_.replica.tick() + 1 != tick || follower_.replica.epoch().empty()) return;
    if (one_in(random_, 25)) {
      absent_until_ = tick + between(random_, 1, 60);
      is_disconnected_ = one_in(random_, 2);
      if (is_disconnected_) follower_.disconnect();
    }
    if (one_in(random_, 2)) follower_.move_area(choose_area());
  }

  /// After a tick.
  void catch_up(const std::map<std::uint64_t, State>& states, std::map<v1::Keyframe, int>& kinds) {
    const Replica& replica = follower_.replica;
    const std::uint64_t tick = states.rbegin()->first;
    while (tick >= absent_until_ && (replica.epoch().empty() || replica.tick() < tick)) {
      const Rect before = area_of(replica);
      ++kinds[follower_.read()];
      const State& state = states.at(replica.tick());
      const Rect area = plain_area(state).value_or(before);
      ASSERT_EQ(area_of(replica), area) << "tick " << replica.tick();
      std::string expected;
      for (const v1::Entity& entity : state) {
        if (area.contains({entity.cell().x(), entity.cell().y()})) expected += line_of(entity);
      }
      std::string held;
      for (const auto& [id, entity] : replica.entities()) held += line_of(id, entity);
      ASSERT_EQ(held, expected) << "tick " << replica.tick();
    }
  }

 private:
  std::string choose_area() {
    if (one_in(random_, 3)) {
      around_ = {between(random_, 0, 9), between(random_, 0, 30)};
      return fmt::format("around {{entity_id: {} radius: {}}}", around_->first, around_->second);
    }
    around_.reset();
    rect_.origin = rect_.origin + Cell{between(random_, -2, 2), between(random_, -2, 2)};
    if (one_in(random_, 4)) {
      rect_ = {{between(random_, -20, 50), between(random_, -20, 50)},
               between(random_, 1, 70),
               between(random_, 1, 70)};
    }
    return fmt::format("rect {{x: {} y: {} width: {} height: {}}}", rect_.origin.x, rect_.origin.y,
                       rect_.width, rect_.height);
  }

  std::optional<Rect> plain_area(const State& state) const {
    Rect area = rect_;
    if (around_) {
      const auto [id, radius] = *around_;
      const auto center = std::ranges::find(state, id, &v1::Entity::id);
      if (center == state.end()) return std::nullopt;
      area = {{center->cell().x() - radius, center->cell().y() - radius},
              (2 * radius) + 1,
              (2 * radius) + 1};
    }
    const Cell first{std::max(area.origin.x, 0), std::max(area.origin.y, 0)};
    const Rect cut{first, std::min(area.last().x + 1, kSide) - first.x,
                   std::min(area.last().y + 1, kSide) - first.y};
    return cut.width > 0 && cut.height > 0 ? cut : Rect{{}, 0, 0};
  }

  Random& random_;
  Rect rect_{{5, 5}, 45, 45};
  std::optional<std::pair<std::uint64_t, int>> around_;
  Follower follower_;
  std::uint64_t absent_until_ = 0;
  bool is_disconnected_ = false;
};

std::string random_area_inputs(Random& random) {
  std::string text;
  for (int count = between(random, 0, 6); count > 0; --count) {
    const int id = between(random, 0, 9);
    const int x = between(random, 0, kSide - 1);
    const int y = between(random, 0, kSide - 1);
    text += std::array{player(id, x, y), walk(id, x, y), removal(id),
                       fmt::format("inputs {{teleport {{id: {} cell {{x: {} y: {}}}}}}}", 1000 + id,
                                   x, y)}[random.below(4)];
  }
  return text;
}

TEST_F(Areas, EachReplicaIsTheWholeStateFilteredThroughMovesResumesAndStalls) {
  std::map<v1::Keyframe, int> kinds;
  for_all(3, [&](Random& random, int /*size*/) {
    create(open_ground(kSide, kSide), "clock: CLOCK_STEPPED tick_rate: 5");
    load_brain(load("config/brains/hard.yaml").content);
    spawn_crowd(500, kSide, "hard");
    std::map<std::uint64_t, State> states = {{0, entities()}};
    std::deque<Rover> rovers;
    for (int i = 0; i < 6; ++i) rovers.emplace_back(address, random).catch_up(states, kinds);
    for (std::uint64_t tick = 1; tick <= 200 && !HasFatalFailure(); ++tick) {
      for (Rover& rover : rovers) rover.act(tick);
      must(ask<v1::SendInputsRequest>(random_area_inputs(random)));
      step(random_area_inputs(random));
      states[tick] = entities();
      for (Rover& rover : rovers) rover.catch_up(states, kinds);
    }
    must(ask<v1::DeleteWorldRequest>());
  });
  EXPECT_GT(kinds[v1::KEYFRAME_BEHIND], 3);
  EXPECT_GT(kinds[v1::KEYFRAME_UNSPECIFIED], 1'000);
}

TEST_F(Areas, LeavingTheAreaIsToldFromLeavingTheWorld) {
  create("......");
  step(player(1, 0) + player(2, 1) + player(3, 2) + player(4, 5) + player(5, 5));
  Follower follower(address, watching("rect {width: 3 height: 1}"));
  follower.read();
  step(removal(1) + walk(2, 3) + walk(3, 1) + walk(4, 2) + removal(5));
  follower.read();
  const v1::Frame& frame = follower.replica.latest();
  EXPECT_THAT(frame.left(), ElementsAre(1));
  EXPECT_THAT(frame.out_of_area(), ElementsAre(2));
  EXPECT_THAT(frame.moves().id(), ElementsAre(3));
  EXPECT_THAT(follower.replica.entered(), ElementsAre(4));
}

TEST_F(Areas, OneRoundAnEntityIsEmptyUntilItComesAndStaysWhenItLeaves) {
  create("..........");
  step(player(1, 1) + player(2, 8));
  Follower follower(address, watching("around {entity_id: 7 radius: 1}"));
  const auto seen = [&] { return follower.read(), ids_in(follower.replica); };
  EXPECT_THAT(seen(), IsEmpty());
  step(player(7, 2));
  EXPECT_THAT(seen(), ElementsAre(1, 7));
  step(removal(7));
  EXPECT_THAT(seen(), ElementsAre(1));
  EXPECT_EQ(area_of(follower.replica), (Rect{{1, 0}, 3, 1}));
  step(player(7, 9));
  EXPECT_THAT(seen(), ElementsAre(2, 7));
}

TEST_F(Areas, ADriveStreamMovesItsAreaBetweenTwoSteps) {
  create("....");
  step(player(1, 0) + player(2, 3));
  const auto stream = client.drive();
  Replica replica;
  const auto after = [&](const Words& requests) {
    for (const std::string& request : requests) stream->write(parse<v1::DriveRequest>(request));
    for (v1::DriveResponse response; stream->read(response) && response.has_frame();) {
      must(replica.apply(response.frame()));
    }
    return ids_in(replica);
  };
  EXPECT_THAT(after({"subscribe {world_id: 'w' area {rect {width: 1 height: 1}}}", "step {}"}),
              ElementsAre(1));
  EXPECT_THAT(after({"move_area {rect {x: 3 width: 1 height: 1}}", "step {}"}), ElementsAre(2));
  EXPECT_EQ(replica.latest().keyframe(), v1::KEYFRAME_UNSPECIFIED);
  after({"move_area {}"});
  EXPECT_EQ(message_of(stream->finish()), "move_area: give `rect` or `around`");
}

TEST_F(Areas, ABadMoveFailsAloneAndABadAreaIsRefused) {
  create("..");
  Follower follower(address, watching("rect {width: 1 height: 1}"));
  auto request = follower.replica.move_area("w", parse<v1::Area>("around {radius: 999999}"));
  request.MergeFrom(parse<v1::MoveAreasRequest>("moves {subscription_id: 'x' area {around {}}}"));
  request.MergeFrom(follower.replica.move_area("w", parse<v1::Area>("around {}")));
  const auto rejections = must(client.call(request)).rejections();
  ASSERT_EQ(rejections.size(), 2);
  EXPECT_THAT(rejections[0].error().message(), HasSubstr("area: radius: "));
  EXPECT_THAT(rejections[1].error().message(), HasSubstr("no open subscription \"x\""));

  must(client.call(parse<v1::CreateWorldRequest>(
      "world_id: 'other' map_files {files {name: 'm.txt' text: '.'}}")));
  request.set_world_id("other");
  EXPECT_EQ(must(client.call(request)).rejections_size(), 3);
  EXPECT_THAT(message_of(Follower(address, watching("rect {width: 1}")).read_to_end()),
              HasSubstr("area: rect: the width and height must be at least 1"));
}

TEST_F(Areas, AResumeOfAnotherScopeOrEpochGetsAFlaggedKeyframe) {
  create("..");
  Follower part(address, watching("rect {width: 1 height: 1}"));
  Follower whole(address);
  part.read();
  whole.read();
  whole.disconnect();
  whole.move_area("around {}");
  whole.reconnect();
  EXPECT_EQ(whole.read(), v1::KEYFRAME_NEW_SCOPE);

  v1::SubscribeRequest widened = part.replica.resume("w");
  widened.clear_area();
  v1::SubscribeResponse response;
  ASSERT_TRUE(client.subscribe(widened)->read(response));
  EXPECT_EQ(response.frame().keyframe(), v1::KEYFRAME_NEW_SCOPE);

  must(ask<v1::DeleteWorldRequest>());
  EXPECT_EQ(part.read_to_end().error().code, Code::not_found);
  create("...");
  part.reconnect();
  EXPECT_EQ(part.read(), v1::KEYFRAME_NEW_EPOCH);
}

TEST_F(Areas, ALargeOneComesInPartsAndKeepsItsGridUpToDate) {
  create(open_ground(400, 200));
  load_brain("{name: w, behavior: {wander: {as: " + std::string(120, 'x') + "}}}");
  spawn_crowd(40'000, 400, "w");
  step();
  Follower follower(address, watching("rect {width: 400 height: 100}"));
  follower.read();
  EXPECT_GE(std::exchange(follower.parts, 0), 2);
  follower.move_area("rect {y: 100 width: 400 height: 100}");
  step("inputs {edit_grid {paints {terrain: 'water' area {width: 1 height: 1}}}}");
  EXPECT_EQ(follower.read(), v1::KEYFRAME_UNSPECIFIED);
  EXPECT_GE(follower.parts, 2);
  std::vector<std::uint64_t> expected;
  for (const v1::Entity& entity : entities()) {
    if (entity.cell().y() >= 100) expected.push_back(entity.id());
  }
  EXPECT_TRUE(ids_in(follower.replica) == expected);
  EXPECT_TRUE(follower.replica.grid().cells() == must(ask<v1::GetGridRequest>()).grid().cells());
}

TEST_F(Areas, WhoSubscribesChangesNoHash) {
  const auto last_hash = [&](bool is_watched) {
    create(open_ground(40, 40));
    load_brain(load("config/brains/hard.yaml").content);
    spawn_crowd(100, 40, "hard");
    step(player(1, 20, 20));
    std::optional<Follower> follower;
    if (is_watched) follower.emplace(address, watching("around {entity_id: 1 radius: 5}")).read();
    for (int tick = 0; tick < 50; ++tick) step();
    const std::uint64_t hash = must(ask<v1::StepRequest>()).frame().hash();
    must(ask<v1::DeleteWorldRequest>());
    return hash;
  };
  EXPECT_EQ(last_hash(true), last_hash(false));
}

TEST_F(Areas, WatchTakesARectangleOrARadius) {
  create("..#...");
  step(player(1, 0) + player(2, 4) + player(3, 5));
  const Words watch = {"watch", "w", "--server", address, "--ticks", "1"};
  const auto with = [&](const char* flag, const char* value) {
    Words words = watch;
    words.insert(words.end(), {flag, value});
    return words;
  };
  const Json rect = run_json(with("--area", "-1,0,3,1")).at(0);
  EXPECT_EQ(rect["area"].dump(), "[0,0,2,1]");
  EXPECT_EQ(rect["entities"].size(), 1U);
  EXPECT_EQ(run_json(with("--around", "3:1")).at(0)["entities"].size(), 2U);
  EXPECT_THAT(run(with("--area", "2,0,3,1")).out, HasSubstr("\n##. @\n"));
  EXPECT_THAT(run(with("--around", "3")).err, HasSubstr("--around: \"3\" is not an id and a"));
}

}  // namespace
}  // namespace prowl
