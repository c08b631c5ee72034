// Games and readers use a runtime whose writes fail and which crashes, all as a seed says. Each
// game has a twin of its world that nothing disturbs, and every outcome, replica and event must
// match that.
#include <deque>
#include <thread>

#include <gmock/gmock.h>

#include "runtime/hosting.h"
#include "runtime/streaming/recap_reader.h"
#include "support/corpus.h"
#include "support/drawing.h"
#include "support/property.h"

namespace prowl {
namespace {

using namespace std::chrono_literals;
using Positions = std::map<EntityId, Cell>;

struct Tally {
  int refusals = 0;
  int repeats = 0;
  int crashes = 0;
  int new_epochs = 0;
  int fell_behind = 0;
  int ticks_compared = 0;
  int events_compared = 0;
  int events_made_up_for = 0;
  int acts_compared = 0;
  int ticks_lost = 0;
};

/// Events or acts, each as a line that is equal when it is.
using EventLines = std::vector<std::string>;

std::string event_line(Tick tick, const Event& event) {
  return fmt::format("{}: {} {} {} {} {}", tick, number(event.id), static_cast<int>(event.kind),
                     event.cell, event.name, event.target ? number(*event.target) + 1 : 0);
}

void add_event_lines(Tick tick, const std::vector<Event>& events, EventLines& lines) {
  for (const Event& event : events) lines.push_back(event_line(tick, event));
}

/// It acts all the time, in two ways at once.
const File& restless_brain() {
  static const File file{"lion.yaml", R"(
name: lion
behavior:
  parallel:
    - act: {name: roar, takes: 3 ticks}
    - act: {name: stretch, takes: 7 ticks}
)"};
  return file;
}

/// Sends one command at a time, until it is acknowledged.
class Game {
 public:
  Game(Site& site, const std::string& id, std::uint64_t seed)
      : site_(site),
        spec_{.id = id,
              .map = {Drawing("......../..##..../......../.....#../........").spec},
              .clock = Clock::stepped,
              .seed = seed},
        twin_(std::make_shared<const Grid>(must(Grid::create(spec_.map.grid))), {.seed = seed}) {
    must(site.runtime->create_world(spec_));
  }

  const std::string& id() const { return spec_.id; }
  Tick tick() const { return twin_.current_tick(); }
  const std::pair<std::uint64_t, Positions>& at(Tick tick) const { return ticks_.at(tick); }
  EventLines events_after(Tick first, Tick last) const {
    EventLines lines;
    for (Tick tick = first + 1; tick <= last; ++tick)
      add_event_lines(tick, events_.at(tick), lines);
    return lines;
  }

  /// Found by going through every event since the world was made.
  EventLines acts_at(Tick last) const {
    std::map<std::pair<EntityId, std::string>, std::deque<std::string>> open;
    for (Tick tick = 1; tick <= last; ++tick) {
      for (const Event& event : events_.at(tick)) {
        auto& starts = open[{event.id, event.name}];
        if (event.kind == EventKind::act_started) {
          starts.push_back(event_line(tick, event));
        } else if (event.kind <= EventKind::act_halted) {
          starts.pop_front();
        }
      }
    }
    EventLines lines;
    for (const auto& [act, starts] : open) lines.insert(lines.end(), starts.begin(), starts.end());
    return lines;
  }

  bool is_settled() const { return is_acknowledged_; }

  Positions positions() const {
    Positions all;
    for (const EntityState& entity : twin_.keyframe().entered) all[entity.id] = entity.cell;
    return all;
  }

  void send(Random& random) {
    if (is_acknowledged_ && (commands_ == 0 || !one_in(random, 6))) choose(random);
    do {
      sent_.push_back(later<Outcome>([&](const auto& reply) { submit(reply); }));
    } while (one_in(random, 5));
  }

  void collect(Tally& tally) {
    for (auto& future : std::exchange(sent_, {})) {
      const Result<Outcome> outcome = future.get();
      if (!outcome) {
        ASSERT_THAT(outcome.error().code,
                    testing::AnyOf(Code::unavailable, Code::resource_exhausted))
            << outcome.error().message;
        ++tally.refusals;
        continue;
      }
      ASSERT_EQ(*outcome, expected_) << id() << ", command " << commands_;
      if (std::exchange(is_acknowledged_, true)) ++tally.repeats;
    }
  }

 private:
  void submit(const Reply<Outcome>& reply) {
    if (!is_step_) return site_.world(id())->submit(command_, {std::to_string(commands_)}, reply);
    site_.world(id())->step({tick(), std::get<Inputs>(command_)},
                            [reply, hash = at(tick()).first](const Result<Stepped>& stepped) {
                              if (!stepped) return reply(stepped.error());
                              EXPECT_EQ(stepped->frame->hash, hash);
                              reply(stepped->outcome);
                            });
  }

  static Input any_input(Random& random) {
    const EntityId npc{random.below(10)};
    const Cell cell{between(random, 0, 7), between(random, 0, 4)};
    const Inputs choices = {
        Spawn{npc, EntityKind::npc, cell, one_in(random, 2) ? "lion" : "easy"},
        Spawn{npc, EntityKind::npc, cell, "lion"},
        Remove{npc},
        player(100, cell),
        MovePlayer{EntityId{100}, cell},
        Order{npc, one_in(random, 2) ? OrderKind::move : OrderKind::release, cell},
        Hit{npc, EntityId{100}},
        paint({cell}, one_in(random, 4) ? "wall" : "floor")};
    return choices[random.below(choices.size())];
  }

  void choose(Random& random) {
    is_acknowledged_ = false;
    is_step_ = false;
    expected_ = {};
    if (++commands_ == 1 || one_in(random, 15)) {
      const File file = std::array{load("config/brains/easy.yaml"), load("config/brains/lion.yaml"),
                                   restless_brain()}[random.below(3)];
      const auto brain = must(compile_brain(file, twin_.settings().tick_rate));
      must(twin_.load_brain(brain));
      command_ = LoadBrain{brain};
    } else {
      Inputs inputs(random.below(4));
      for (std::uint32_t i = 0; i < inputs.size(); ++i) {
        inputs[i] = any_input(random);
        const Status status = twin_.apply(inputs[i]);
        if (status) continue;
        expected_.rejections.push_back({i, status.error().code});
        expected_.messages.push_back(status.error().message);
      }
      command_ = std::move(inputs);
      is_step_ = !one_in(random, 4);
    }
    if (is_step_) step_twin();
    expected_.tick = tick();
    expected_.revision = twin_.grid()->revision();
    expected_.accepted_inputs = twin_.accepted_inputs();
  }

  void step_twin() {
    SerialFor serial;
    const Frame& frame = twin_.tick(serial);
    ticks_[tick()] = {frame.hash, positions()};
    events_[tick()] = frame.events;
  }

  Site& site_;
  WorldSpec spec_;
  World twin_;
  std::map<Tick, std::pair<std::uint64_t, Positions>> ticks_;
  std::map<Tick, std::vector<Event>> events_;

  int commands_ = 0;
  Command command_;
  bool is_step_ = false;
  bool is_acknowledged_ = true;
  Outcome expected_;
  std::vector<std::future<Result<Outcome>>> sent_;
};

/// Follows a world as a client would, through stalls and lost connections.
class Watcher {
 public:
  explicit Watcher(const Game& game) : game_(&game) {}

  void take_turn(const Site& site, Random& random, Tally& tally) {
    if (one_in(random, 25)) stall_ = between(random, 1, 40);
    if (stall_ > 0) {
      --stall_;
      return;
    }
    catch_up(site, tally);
  }

  void catch_up(const Site& site, Tally& tally) {
    const auto world = site.world(game_->id());
    while (!cursor_ || cursor_->epoch != world->epoch() || cursor_->tick < world->info().tick) {
      const Result<Delivery> next = later<Delivery>([&](const auto& reply) {
                                      world->next_frame(this, cursor_, reply);
                                    }).get();
      if (!next) return;
      apply(*next, tally);
      cursor_ = {world->epoch(), next->frame->tick};
    }
  }

  const Positions& positions() const { return positions_; }

 private:
  void apply(const Delivery& next, Tally& tally) {
    const Frame& frame = *next.frame;
    tally.new_epochs += int{next.reason == KeyframeReason::new_epoch};
    tally.fell_behind += int{next.reason == KeyframeReason::behind};
    if (frame.is_keyframe()) positions_.clear();
    for (const EntityId id : frame.left) positions_.erase(id);
    for (const EntityState& entity : frame.entered) positions_[entity.id] = entity.cell;
    for (const Move& move : frame.moves) positions_.at(move.id) = move.to;
    check_events(next, tally);
    if (frame.is_keyframe()) return;
    ASSERT_EQ(frame.tick, cursor_.value_or(Cursor()).tick + 1);
    ASSERT_EQ(std::pair(frame.hash, positions_), game_->at(frame.tick)) << "tick " << frame.tick;
    ++tally.ticks_compared;
  }

  /// Every tick's events come once and in order, unless the keyframe of a new epoch owns up to
  /// them.
  void check_events(const Delivery& next, Tally& tally) const {
    const PublishedFrame& frame = *next.frame;
    if (frame.is_keyframe()) {
      EventLines acts;
      for (const Act& act : frame.acts) acts.push_back(event_line(act.started_at, act.start));
      ASSERT_THAT(acts, testing::UnorderedElementsAreArray(game_->acts_at(frame.tick)));
      tally.acts_compared += static_cast<int>(acts.size());
    }
    if (!cursor_) return;
    Tick told = cursor_->tick;
    if (const auto& lost = next.recap.lost) {
      ASSERT_EQ(next.reason, KeyframeReason::new_epoch);
      ASSERT_LE(lost->first, told + 1);
      told = lost->last;
      tally.ticks_lost += static_cast<int>(lost->last - lost->first + 1);
    }
    EventLines lines;
    for (RecapReader recap(next, {}); !recap.done();) {
      const Tick tick = recap.pages().front()->tick;
      add_event_lines(tick, recap.next(), lines);
    }
    tally.events_made_up_for += static_cast<int>(lines.size());
    add_event_lines(frame.tick, frame.events, lines);
    ASSERT_EQ(lines, game_->events_after(told, frame.tick));
    tally.events_compared += static_cast<int>(lines.size());
  }

  const Game* game_;
  std::optional<Cursor> cursor_;
  Positions positions_;
  int stall_ = 0;
};

FlakyStore::Plan mishaps(std::uint64_t seed) {
  return [random = Random(seed), full_for = 0](auto) mutable {
    if (one_in(random, 40)) full_for = between(random, 1, 8);
    if (full_for-- > 0) return Mishap::refusal;
    return one_in(random, 40) ? Mishap::lost_reply : Mishap::none;
  };
}

void simulate(Random& random, Tally& tally) {
  Site site(between(random, 2, 30));
  std::deque<Game> games;
  std::vector<Watcher> watchers;
  for (const char* id : {"a", "b", "c"}) {
    watchers.insert(watchers.end(), 2, Watcher(games.emplace_back(site, id, random.below(1'000))));
  }

  site.store->plan(mishaps(random.below(1'000'000)));
  for (int round = 0; round < 150 && !testing::Test::HasFailure(); ++round) {
    for (Game& game : games) game.send(random);
    if (one_in(random, 30)) {
      one_in(random, 3) ? site.stop() : site.crash();
      site.start();
      site.store->plan(mishaps(random.below(1'000'000)));
      ++tally.crashes;
    }
    for (Game& game : games) game.collect(tally);
    for (Watcher& watcher : watchers) watcher.take_turn(site, random, tally);
    if (!std::ranges::all_of(games, &Game::is_settled)) std::this_thread::sleep_for(1ms);
  }

  site.store->plan(nullptr);
  for (Game& game : games) {
    for (int i = 0; i < 100'000 && !game.is_settled() && !testing::Test::HasFailure(); ++i) {
      game.send(random);
      game.collect(tally);
      std::this_thread::sleep_for(1ms);
    }
  }
  site.crash();
  site.start();
  for (std::size_t i = 0; i < watchers.size(); ++i) {
    watchers[i].catch_up(site, tally);
    EXPECT_EQ(watchers[i].positions(), games[i / 2].positions());
  }
}

TEST(Simulation, EveryOutcomeReplicaAndEventMatchesThroughFailedWritesCrashesStallsAndRetries) {
  Tally tally;
  for_all(10, [&](Random& random, int /*size*/) { simulate(random, tally); });
  fmt::print("{} ticks compared; {} refusals, {} repeats, {} restarts, {} new epochs, {} resyncs\n",
             tally.ticks_compared, tally.refusals, tally.repeats, tally.crashes, tally.new_epochs,
             tally.fell_behind);
  fmt::print("{} events compared, {} of them in keyframes; {} acts; {} ticks told as lost\n",
             tally.events_compared, tally.events_made_up_for, tally.acts_compared,
             tally.ticks_lost);
  for (const int count : {tally.events_compared, tally.events_made_up_for, tally.acts_compared,
                          tally.ticks_lost, tally.ticks_compared, tally.refusals, tally.repeats,
                          tally.crashes, tally.new_epochs, tally.fell_behind}) {
    EXPECT_GT(count, 0);
  }
}

}  // namespace
}  // namespace prowl
