// What a world's readers and players find once it has gone to another node.
#include "cluster/cluster.h"

namespace prowl {
namespace {

class HandedOver : public Cluster {
 protected:
  template <class Request>
  auto ask(const std::string& text = "", const std::string& key = kKey) const {
    const Site& node =
        *std::ranges::find_if(nodes, [](const Site& one) { return one.program.has_value(); });
    return Client(node.grpc, {.key = key}).call(parse<Request>("world_id: 'w' " + text));
  }

  void create() const {
    must(ask<v1::CreateWorldRequest>(R"(
        clock: CLOCK_STEPPED map_files {files {name: 'a.txt' text: '..'}}
        brains {text: '{name: monk, behavior: {act: {name: chant, takes: 900s}}}'}
        spawns {id: 1 brain: 'monk' cell {}})"));
  }

  void stop_the_owner() {
    const std::string owner = owners().at("w");
    stop(*std::ranges::find(nodes, owner, &Site::id));
  }
};

TEST_F(HandedOver, EventsGoWithAWorldAndATokenOpensNoLaterOneOnAnyNode) {
  create();
  const std::string line = Program({"token", "w", "7"}, {kTokenSecret}).wait().out;
  const std::string token = line.substr(0, line.find('\n'));
  const std::string epoch = must(ask<v1::GetWorldRequest>("", token)).world().epoch();
  must(ask<v1::StepRequest>());
  must(ask<v1::StepRequest>());
  stop_the_owner();

  const Site& survivor = nodes[0].program ? nodes[0] : nodes[1];
  v1::SubscribeResponse first;
  const Client client(survivor.grpc, {.key = kKey});
  ASSERT_TRUE(client
                  .subscribe(parse<v1::SubscribeRequest>(
                      fmt::format("world_id: 'w' resume {{epoch: '{}'}}", epoch)))
                  ->read(first));
  EXPECT_EQ(first.frame().keyframe(), v1::KEYFRAME_BEHIND);
  ASSERT_EQ(first.frame().events_size(), 1);
  EXPECT_EQ(first.frame().events(0).tick(), 1U);

  must(ask<v1::DeleteWorldRequest>());
  create();
  for (int round = 0; round < 2; ++round) {
    EXPECT_THAT(message_of(ask<v1::GetWorldRequest>("", token)),
                testing::HasSubstr("an earlier world of this name"));
    if (round == 0) stop_the_owner();
  }
}

}  // namespace
}  // namespace prowl
