// A hosted world's past, as its callers get it.
#include <latch>

#include <gmock/gmock.h>

#include "runtime/hosting.h"
#include "store/archive.h"
#include "store/busy_world.h"
#include "support/drawing.h"
#include "support/property.h"

namespace prowl {
namespace {

using testing::HasSubstr;

class LookingBack : public testing::Test, public Site {
 protected:
  /// What `read` makes of a world, now or in a past tick.
  template <class Read>
  auto look(std::optional<Tick> tick, Read read, const std::string& id = "w") const {
    using Answer = decltype(read(std::declval<const World&>()));
    return later<Answer>([&](const auto& reply) {
             world(id)->visit({tick}, [reply, read](const Result<const World*>& found) {
               reply(found ? Result<Answer>(read(**found)) : found.error());
             });
           })
        .get();
  }

  /// Its keyframe, each NPC's explanation, and what a few of them see.
  Result<std::string> all_of(std::optional<Tick> tick, const std::string& id = "w") const {
    const auto read = [](const World& then) {
      std::string text = text_of(then);
      for (const EntityId npc : {EntityId{1}, EntityId{2}, EntityId{3}}) {
        const Result<Explanation> told = then.explain(npc);
        const auto seen = told ? told->viewpoint.seen_cells() : std::nullopt;
        if (seen) text += fmt::format("{}", fmt::join(*seen, " "));
      }
      return text;
    };
    return look(tick, read, id);
  }

  Result<Lane> lane(std::uint64_t id, TickRange ticks) const {
    return later<Lane>([&](const auto& reply) { world()->lane(EntityId{id}, ticks, {}, reply); })
        .get();
  }

  ImportedWorld open(const std::string& id, const std::string& archive) {
    const auto import = must(runtime->begin_import({id}));
    must(import->add(archive, [] { return false; }));
    return must(runtime->import_world(*import));
  }

  void host(const World& made) {
    std::string archive = archive_header();
    append_record(must(pack({std::make_shared<Snapshot>(made.snapshot()), Clock::stepped})),
                  archive);
    open("w", archive);
  }

  std::string recording_from(Tick tick) {
    const auto feed = must(runtime->export_world("w", 0, tick));
    std::string archive;
    for (;;) {
      const ArchivePart part =
          must(later<ArchivePart>([&](const auto& reply) { feed->next(reply); }).get());
      if (part.data.empty()) return archive;
      archive += part.data;
    }
  }

  /// A smith that works for two ticks and rests for two.
  void forge() {
    const File brain{"smith.yaml",
                     "{name: smith, behavior: [act: {name: forge, takes: 2 ticks}, "
                     "wait: 2 ticks]}"};
    must(runtime->create_world({.id = "w",
                                .map = {Drawing("...").spec},
                                .clock = Clock::stepped,
                                .brains = {brain},
                                .spawns = {{EntityId{1}, EntityKind::npc, {}, "smith"}}}));
  }

  /// Between two ticks, by each of the ways in which a world can be changed.
  void meddle(Random& random) const {
    const auto any_input = [&](const World& now) { return random_input(random, now); };
    const auto any_brain = [&](const World& now) {
      return must(compile_brain(random_brain(random), now.settings().tick_rate, now.places()));
    };
    Inputs inputs;
    for (int i = between(random, 0, 4); i > 0; --i) {
      const Input input = must(look(std::nullopt, any_input));
      const auto* edit = std::get_if<GridEdit>(&input);
      edit != nullptr ? static_cast<void>(send(*edit).get()) : inputs.push_back(input);
    }
    must(send(inputs).get());
    if (one_in(random, 6))
      static_cast<void>(send(LoadBrain{must(look(std::nullopt, any_brain))}).get());
  }
};

TEST_F(LookingBack, EveryPastExplanationIsTheOneGivenAtTheTimeThroughEditsReloadsAndInputs) {
  constexpr Tick kTicks = 40;
  for_all(6, [&](Random& random, int size) {
    static_cast<void>(runtime->delete_world("w"));
    host(busy_world(random, size / 2, one_in(random, 2)));
    std::vector<std::string> told = {must(all_of(std::nullopt))};
    while (told.size() <= kTicks) {
      meddle(random);
      const auto with_step = [&](const World& now) { return random_input(random, now); };
      must(step({.inputs = {must(look(std::nullopt, with_step))}}).get());
      told.push_back(must(all_of(std::nullopt)));
      const Tick any = random.below(told.size());
      if (one_in(random, 8)) {
        ASSERT_EQ(must(all_of(any)), told[any]) << any;
      }
    }
    meddle(random);
    for (Tick i = 0; i <= kTicks; ++i) {
      const Tick tick = i * 17 % (kTicks + 1);  // each of them, back and forth
      ASSERT_EQ(must(all_of(tick)), told[tick]) << tick;
    }

    static_cast<void>(runtime->delete_world("copy"));
    EXPECT_EQ(open("copy", recording_from(0)).checked_ticks, kTicks);
    EXPECT_EQ(must(all_of(std::nullopt, "copy")), must(all_of(std::nullopt)));
    const Tick any = random.below(told.size());
    EXPECT_EQ(must(all_of(any, "copy")), told[any]) << any;
  });
}

TEST_F(LookingBack, TheShortestReplayGoesFirstAndAListLastButNotForEver) {
  options.workers = 1;
  stop();
  start();
  forge();
  must(step({.ticks = 30}).get());
  // The pool's one thread waits in a first reply, until all the other questions have been asked.
  const auto order_of = [&](const std::vector<Tick>& ticks) {
    std::latch asked(1);
    std::latch begun(1);
    std::latch answered(std::ssize(ticks) + 1);
    std::string order;
    const auto noting = [&](const std::string& name) {
      return [&, name](const auto& result) {
        order += (result ? name : "failed") + " ";
        answered.count_down();
      };
    };
    world()->visit({0}, [&](const Result<const World*>& /*found*/) {
      begun.count_down();
      asked.wait();
    });
    begun.wait();
    world()->lane(EntityId{1}, {1, 30}, {}, noting("list"));
    for (const Tick tick : ticks) world()->visit({tick}, noting(std::to_string(tick)));
    must(all_of(std::nullopt));
    asked.count_down();
    answered.wait();
    return order;
  };
  EXPECT_EQ(order_of({29, 1}), "1 29 list ");
  EXPECT_EQ(order_of(std::vector<Tick>(Rewinder::kMaxOvertaken + 1, 1)), "1 1 1 1 1 1 1 1 list 1 ");
}

TEST_F(LookingBack, ALaneHasEachDecisionAndEventWithItsReason) {
  forge();
  must(step({.ticks = 6}).get());
  must(step({.inputs = {Remove{EntityId{1}}}, .ticks = 2}).get());
  const auto lines_of = [&](TickRange ticks) {
    std::string lines;
    for (const auto& [tick, decision, event] : must(lane(1, ticks)).entries) {
      lines += fmt::format("{} {}", tick, decision ? decision->label->action : "gone");
      lines += event ? fmt::format(" event {};", static_cast<int>(event->kind)) : ";";
    }
    return lines;
  };
  EXPECT_EQ(lines_of({1, UINT64_MAX}),
            "1 forge;1 forge event 0;3 wait;3 wait event 1;5 forge;5 forge event 0;"
            "7 gone;7 gone event 3;");
  EXPECT_EQ(lines_of({4, 5}), "4 wait;5 forge;5 forge event 0;");
  EXPECT_EQ(lines_of({8, 8}), "");
  EXPECT_THAT(message_of(lane(1, {9, 9})), HasSubstr("9 is ahead of the world"));
  EXPECT_THAT(message_of(lane(1, {5, 4})), HasSubstr("to_tick: 4 is before"));
}

TEST_F(LookingBack, TheWorldTicksOnWhileItsPastIsBusyAndTooManyCallersAreRefused) {
  forge();
  must(step().get());
  std::latch is_busy(1);
  std::latch may_end(1);
  const auto ask = [&](const std::function<void()>& meanwhile, const IsCancelled& is_cancelled) {
    return later<bool>([&](const auto& reply) {
      world()->visit({1, is_cancelled}, [reply, meanwhile](const Result<const World*>& found) {
        if (found) meanwhile();
        reply(found ? Result(true) : found.error());
      });
    });
  };
  auto first = ask(
      [&] {
        is_busy.count_down();
        may_end.wait();
      },
      {});
  is_busy.wait();
  std::vector<std::future<Result<bool>>> waiting(Rewinder::kMaxWaiting - 1);
  for (auto& each : waiting) each = ask([] {}, [] { return true; });
  EXPECT_THAT(message_of(ask([] {}, {}).get()), HasSubstr("32 calls are waiting"));
  EXPECT_EQ(must(step().get()).frame->tick, 2U);

  may_end.count_down();
  must(first.get());
  for (auto& each : waiting) EXPECT_EQ(each.get().error().code, Code::cancelled);
}

TEST_F(LookingBack, ItsMemoryIsCountedAndCanBeShed) {
  forge();
  must(step({.ticks = 100}).get());
  const std::size_t kept = runtime->memory_use().past;
  EXPECT_GT(kept, 100 * sizeof(std::uint64_t));
  EXPECT_EQ(world()->shed_past(), kept);
  EXPECT_EQ(runtime->memory_use().past, 0U);
  EXPECT_THAT(message_of(all_of(100)), HasSubstr("short of memory"));
  EXPECT_TRUE(all_of(std::nullopt));
}

}  // namespace
}  // namespace prowl
