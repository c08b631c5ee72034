#include "runtime/streaming/history.h"

#include <gtest/gtest.h>

namespace prowl {
namespace {

TEST(History, EveryListCountsTowardItsBytes) {
  constexpr std::size_t kThird = History::kMaxBytes / 3;
  const std::vector<Frame> heavy = {{.moves = std::vector<Move>(kThird / sizeof(Move))},
                                    {.stopped = std::vector<EntityId>(kThird / sizeof(EntityId))},
                                    {.events = std::vector<Event>(kThird / sizeof(Event))},
                                    {.events = {{.name = std::string(kThird, 'x')}}}};
  for (Frame frame : heavy) {
    History history(100);
    for (frame.tick = 1; frame.tick <= 4; ++frame.tick) {
      history.push(std::make_shared<PublishedFrame>(frame));
    }
    EXPECT_EQ(history.find(1), nullptr);
    EXPECT_NE(history.find(4), nullptr);
  }
}

}  // namespace
}  // namespace prowl
