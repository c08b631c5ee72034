// What the C++ library adds to the plain calls.
#include <future>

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

}  // namespace
}  // namespace prowl
