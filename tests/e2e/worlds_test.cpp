#include "e2e/served.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Worlds = Served;

TEST_F(Worlds, AreListedInPages) {
  for (const char* id : {"c", "a", "b"}) {
    must(client.call(parse<v1::CreateWorldRequest>(
        fmt::format("world_id: '{}' grid {{bounds {{width: 1 height: 1}} cells: '\\0'}}", id))));
  }
  std::vector<std::string> seen;
  auto request = parse<v1::ListWorldsRequest>("page_size: 2");
  do {
    const auto page = must(client.call(request));
    for (const v1::World& world : page.worlds()) seen.push_back(world.id());
    seen.emplace_back("|");
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  EXPECT_THAT(seen, ElementsAre("a", "b", "|", "c", "|"));
}

TEST_F(Worlds, ABadCreationNamesTheFieldAndMakesNothing) {
  const std::string grid = "grid {bounds {width: 2 height: 1} cells: '\\0\\1'} ";
  const auto refusal = [&](const std::string& text) {
    return message_of(ask<v1::CreateWorldRequest>(text));
  };
  EXPECT_EQ(refusal(""), "map: give `map_files` or `grid`");
  EXPECT_THAT(refusal("map_files {files {name: 'm.txt' data: '..\\n.\\377'}}"),
              HasSubstr("m.txt:2:2: \"\\xff\" is not a cell"));
  EXPECT_THAT(refusal("grid {bounds {width: 9 height: 9}}"), HasSubstr("needs 81, not 0"));
  EXPECT_THAT(refusal("grid {bounds {width: 99999 height: 99999}}"), HasSubstr("past the limit"));
  EXPECT_EQ(refusal(grid + "tick_rate: 0"), "tick_rate: 0 is outside the range 1 to 1000");
  EXPECT_THAT(refusal(grid + "brains {name: 'b.yaml' text: 'name: [x'}"), HasSubstr("b.yaml:1:"));
  EXPECT_EQ(refusal(grid + "spawns {brain: 'b'}"),
            "spawns[0]: at: give `cell`, `place`, `position`, `within` or `within_place`");
  EXPECT_EQ(ask<v1::GetWorldRequest>().error().code, Code::not_found);
}

TEST_F(Worlds, ABadBrainLeavesTheOldOneRunning) {
  create("...",
         "clock: CLOCK_STEPPED brains {text: '{name: b, behavior: {idle: {as: nap}}}'} "
         "spawns {id: 1 brain: 'b' cell {}}");
  const auto action = [&] {
    must(ask<v1::StepRequest>());
    return must(ask<v1::ListEntitiesRequest>()).entities(0).decision().action();
  };
  EXPECT_THAT(message_of(ask<v1::LoadBrainRequest>(
                  "brain {name: 'b.yaml' text: '{name: b, behavior: fly}'}")),
              HasSubstr("b.yaml:1:11: behavior: \"fly\" is not one of"));
  EXPECT_EQ(action(), "nap");
  EXPECT_EQ(must(ask<v1::LoadBrainRequest>("brain {text: '{name: b, behavior: wander}'}")).name(),
            "b");
  EXPECT_EQ(action(), "wander");
  EXPECT_THAT(must(ask<v1::GetWorldRequest>()).world().brains(), ElementsAre("b"));
}

TEST_F(Worlds, ARetriedRequestAppliesOnce) {
  create("...");
  const std::string spawn = "inputs {spawn {id: 1 kind: ENTITY_KIND_PLAYER cell {}}}";
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_EQ(
        must(ask<v1::SendInputsRequest>("request_id: 'r1' " + spawn)).outcome().rejections_size(),
        0);
    EXPECT_EQ(must(ask<v1::EditGridRequest>("request_id: 'r2' edit {}")).revision(), 2U);
  }
  const v1::Outcome outcome = must(ask<v1::SendInputsRequest>(spawn)).outcome();
  EXPECT_EQ(outcome.rejections(0).error().code(), static_cast<int>(Code::already_exists));
}

TEST_F(Worlds, ARequestIdNeverStandsForAnotherRequest) {
  create(".", "request_id: '1'");
  must(ask<v1::SendInputsRequest>("request_id: '7'"));
  EXPECT_EQ(message_of(ask<v1::EditGridRequest>("request_id: '7' edit {}")),
            "request_id: \"7\" was used for a different request");
  const auto other = parse<v1::CreateWorldRequest>(
      "world_id: 'x' request_id: '1' grid {bounds {width: 1 height: 1} cells: '\\0'}");
  EXPECT_EQ(must(client.call(other)).world().id(), "x");
}

TEST_F(Worlds, EveryRejectionOfAFullBatchFitsInTheReply) {
  create(".");
  auto request = parse<v1::SendInputsRequest>("world_id: 'w'");
  for (int i = 0; i < 100'000; ++i) request.add_inputs();
  EXPECT_EQ(must(client.call(request)).outcome().rejections_size(), 100'000);
  request.add_inputs();
  EXPECT_EQ(client.call(request).error().code, Code::resource_exhausted);
}

}  // namespace
}  // namespace prowl
