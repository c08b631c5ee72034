// Loads a real `prowl serve` over loopback, for a fixed time. Run it from the repository's root.
//
//   load_bench [SECONDS [SUBSCRIBERS [CONNECTIONS [RADIUS]]]]
//   load_bench fairness [SECONDS]
#include <algorithm>
#include <atomic>
#include <csignal>
#include <thread>

#include <sys/resource.h>

#include "base/random.h"
#include "base/text.h"
#include "bench/audience.h"
#include "cpp/client.h"
#include "support/corpus.h"
#include "support/program.h"
#include "support/results.h"

namespace prowl {
namespace {

using Wall = std::chrono::system_clock;
using namespace std::literals;

constexpr auto kPeriod = 50ms;
constexpr std::uint64_t kFirstPlayer = 1'000'000;

std::int64_t micros_now() {
  return std::chrono::duration_cast<std::chrono::microseconds>(Wall::now().time_since_epoch())
      .count();
}

void report(std::string_view name, std::vector<std::int64_t> micros) {
  if (micros.empty()) throw std::runtime_error(fmt::format("{}: nothing was measured", name));
  std::ranges::sort(micros);
  const auto at = [&](std::size_t percent) {
    return static_cast<double>(micros[(micros.size() - 1) * percent / 100]) / 1e3;
  };
  fmt::print("  {:<36} p50 {:7.2f} ms   p99 {:7.2f} ms   max {:7.2f} ms\n", name, at(50), at(99),
             at(100));
}

void set(v1::Cell& cell, int x, int y) {
  cell.set_x(x);
  cell.set_y(y);
}

/// Open ground with pillars, and the horde's two brains among walking players.
v1::CreateWorldRequest crowd(const std::string& id, int side, int npcs, int players) {
  v1::CreateWorldRequest request;
  request.set_world_id(id);
  v1::File& map = *request.mutable_map_files()->add_files();
  map.set_name("pillars.txt");
  std::vector<Cell> open;
  Rect{{}, side, side}.for_each([&](Cell cell) {
    const bool is_pillar = cell.x % 8 >= 6 && cell.y % 8 >= 6;
    map.mutable_text()->append(is_pillar ? "#" : ".").append(cell.x == side - 1 ? "\n" : "");
    if (!is_pillar) open.push_back(cell);
  });
  request.add_brains()->set_text(load("config/brains/harrier.yaml").content);
  request.add_brains()->set_text(load("config/brains/deer.yaml").content);
  Random random(1);
  for (int i = 0; i < npcs + players; ++i) {
    std::swap(open[i], open[i + random.below(open.size() - i)]);
    v1::Spawn& spawn = *request.add_spawns();
    set(*spawn.mutable_cell(), open[i].x, open[i].y);
    spawn.set_id(i < npcs ? i : kFirstPlayer + (i - npcs));
    i < npcs ? spawn.set_brain(i % 5 < 3 ? "harrier" : "deer")
             : spawn.set_kind(v1::ENTITY_KIND_PLAYER);
  }
  return request;
}

/// Where something that paces to and fro along a row is, at five cells a second.
Cell pacing(std::size_t who, std::uint64_t tick, int side) {
  const auto along = static_cast<int>(((who * 37) + ((tick + who) / 4)) % (2UL * side));
  return {along < side ? along : (2 * side) - 1 - along,
          static_cast<int>(who * 13 % (side / 8) * 8)};
}

void add_players_moves(int players, std::uint64_t tick, int side,
                       google::protobuf::RepeatedPtrField<v1::Input>& inputs) {
  for (int i = 0; i < players; ++i) {
    v1::MovePlayer& move = *inputs.Add()->mutable_move_player();
    move.set_id(kFirstPlayer + i);
    const Cell cell = pacing(i, tick, side);
    set(*move.mutable_cell(), cell.x, cell.y);
  }
}

/// A real-time world and its subscribers. The even ones follow an NPC each, and the odd ones have
/// rectangles that the game moves.
class LiveRun {
 public:
  LiveRun(const std::string& address, int subscribers, int connections, int radius)
      : client_(address), ids_(subscribers), connections_(connections), radius_(radius) {
    must(client_.call(crowd("live", kSide, kNpcs, kPlayers)));
    std::vector<v1::SubscribeRequest> requests(subscribers);
    for (std::size_t i = 0; i < requests.size(); ++i) {
      requests[i].set_world_id("live");
      *requests[i].mutable_area() = area_of(i, 0);
    }
    audience_.emplace(std::stoi(address.substr(address.rfind(':') + 1)), connections, requests);
  }

  void run(int seconds, pid_t server) {
    const auto on_message = [this](std::size_t i, const auto& message) { take(i, message); };
    for (int waited = 0; std::ranges::count(ids_, "") > 0; ++waited) {
      if (waited == 60) throw std::runtime_error("not every subscriber has connected");
      audience_->listen(Wall::now() + 1s, on_message);
    }
    const std::jthread game([this, ids = ids_](const std::stop_token& stop) { play(ids, stop); });
    audience_->listen(Wall::now() + 3s, on_message);

    tally_ = {};
    const double server_before = cpu_seconds(server);
    const double own_before = cpu_seconds(0);
    audience_->listen(Wall::now() + std::chrono::seconds(seconds), on_message);
    print(seconds, cpu_seconds(server) - server_before, cpu_seconds(0) - own_before);
  }

 private:
  static constexpr int kSide = 320;  // as dense as the horde
  static constexpr int kNpcs = 10'000;
  static constexpr int kPlayers = 30;

  struct Tally {
    std::vector<std::int64_t> lateness, tick_time, delivery, since_due;
    std::int64_t resyncs = 0;
    std::int64_t moves = 0;
    std::int64_t entered = 0;
  };

  v1::Area area_of(std::size_t subscriber, std::uint64_t tick) const {
    v1::Area area;
    if (subscriber % 2 == 0) {
      area.mutable_around()->set_entity_id(subscriber % kNpcs);
      area.mutable_around()->set_radius(radius_);
    } else {
      const Cell center = pacing(subscriber, tick, kSide);
      v1::Rect& rect = *area.mutable_rect();
      rect.set_x(center.x - radius_);
      rect.set_y(center.y - radius_);
      rect.set_width((2 * radius_) + 1);
      rect.set_height(rect.width());
    }
    return area;
  }

  void play(const std::vector<std::string>& ids, const std::stop_token& stop) {
    auto due = std::chrono::steady_clock::now();
    for (std::uint64_t tick = 1; !stop.stop_requested(); ++tick) {
      v1::SendInputsRequest inputs;
      inputs.set_world_id("live");
      add_players_moves(kPlayers, tick, kSide, *inputs.mutable_inputs());
      v1::MoveAreasRequest areas;
      areas.set_world_id("live");
      for (std::size_t i = 1; i < ids.size(); i += 2) {
        if (pacing(i, tick, kSide) == pacing(i, tick - 1, kSide)) continue;
        v1::AreaMove& move = *areas.add_moves();
        move.set_subscription_id(ids[i]);
        *move.mutable_area() = area_of(i, tick);
      }
      refusals_ += must(client_.call(inputs)).outcome().rejections_size() +
                   must(client_.call(areas)).rejections_size();
      std::this_thread::sleep_until(due += kPeriod);
    }
  }

  void take(std::size_t subscriber, const v1::SubscribeResponse& message) {
    if (message.has_subscription_id()) ids_[subscriber] = message.subscription_id();
    const v1::Frame& frame = message.frame();
    if (frame.keyframe() == v1::KEYFRAME_BEHIND && !frame.more()) ++tally_.resyncs;
    if (!frame.has_timing()) return;
    const v1::Timing& timing = frame.timing();
    const std::int64_t now = micros_now();
    tally_.delivery.push_back(now - timing.published_us());
    tally_.since_due.push_back(now - timing.due_us());
    tally_.moves += frame.moves().id_size();
    tally_.entered += frame.entered_size();
    if (frame.tick() <= latest_tick_) return;
    latest_tick_ = frame.tick();
    tally_.lateness.push_back(timing.started_us() - timing.due_us());
    tally_.tick_time.push_back(timing.published_us() - timing.started_us());
  }

  void print(int seconds, double server_cpu, double own_cpu) const {
    const auto frames = static_cast<double>(tally_.delivery.size());
    fmt::print(
        "{} subscribers with moving areas of radius {} on {} connections, {} NPCs at 20 Hz, for {} "
        "s\n",
        ids_.size(), radius_, connections_, kNpcs, seconds);
    report("tick lateness (due to start)", tally_.lateness);
    report("tick (start to published)", tally_.tick_time);
    report("delivery (published to parsed)", tally_.delivery);
    report("all three (due to parsed)", tally_.since_due);
    fmt::print(
        "  {} ticks, {} frames, {} resyncs, {} refusals; a frame has {:.1f} moves and {:.1f} "
        "entries\n",
        tally_.lateness.size(), frames, tally_.resyncs, refusals_.load(),
        static_cast<double>(tally_.moves) / frames, static_cast<double>(tally_.entered) / frames);
    fmt::print("  CPU in cores: server {:.2f}, load generator {:.2f}\n", server_cpu / seconds,
               own_cpu / seconds);
  }

  Client client_;
  std::vector<std::string> ids_;
  int connections_;
  int radius_;
  std::optional<Audience> audience_;
  Tally tally_;
  std::uint64_t latest_tick_ = 0;
  std::atomic<int> refusals_ = 0;
};

/// Times `step(inputs)`, which returns once that tick's frame is parsed.
template <class Step>
void time_steps(const Client& client, const std::string& world, std::string_view name, int ticks,
                Step step) {
  constexpr int kSide = 96;
  constexpr int kPlayers = 10;
  constexpr int kWarmUp = 200;
  v1::CreateWorldRequest request = crowd(world, kSide, 1'000, kPlayers);
  request.set_clock(v1::CLOCK_STEPPED);
  must(client.call(request));
  std::vector<std::int64_t> micros;
  for (int tick = 1; tick <= kWarmUp + ticks; ++tick) {
    google::protobuf::RepeatedPtrField<v1::Input> inputs;
    add_players_moves(kPlayers, tick, kSide, inputs);
    const std::int64_t start = micros_now();
    step(inputs);
    if (tick > kWarmUp) micros.push_back(micros_now() - start);
  }
  report(name, micros);
}

void run_stepped(const Client& client, int ticks) {
  fmt::print("A stepped tick of 1000 NPCs, with 10 players' positions, {} times\n", ticks);
  time_steps(client, "unary", "round trip of Step", ticks, [&](auto& inputs) {
    v1::StepRequest request;
    request.set_world_id("unary");
    request.mutable_inputs()->Swap(&inputs);
    must(client.call(request));
  });
  const auto stream = client.drive();
  bool is_subscribed = false;
  time_steps(client, "driven", "round trip on Drive", ticks, [&](auto& inputs) {
    v1::DriveRequest request;
    request.mutable_subscribe()->set_world_id("driven");
    if (!std::exchange(is_subscribed, true)) stream->write(request);
    request.mutable_step()->mutable_inputs()->Swap(&inputs);
    stream->write(request);
    for (v1::DriveResponse response; !response.has_outcome();) {
      if (!stream->read(response)) throw std::runtime_error(message_of(stream->finish()));
    }
  });
}

/// How late the ticks of a small world begin, while `load(client, stop)` runs on `threads` threads.
template <class Load>
void time_lateness(std::string_view name, const Words& flags, int seconds, unsigned threads,
                   Load load) {
  Words words = {"serve", "--listen", "127.0.0.1:0"};
  words.insert(words.end(), flags.begin(), flags.end());
  Program server(words);
  const std::string address = server.await("listening on ");
  const Client client(address);
  must(client.call(crowd("small", 96, 1'000, 10)));
  std::vector<std::jthread> loaders;
  loaders.reserve(threads);
  for (unsigned i = 0; i < threads; ++i) {
    loaders.emplace_back([&, i](const std::stop_token& stop) {
      load(Client(address), fmt::format("load{}", i), stop);
    });
  }
  std::this_thread::sleep_for(3s);

  v1::SubscribeRequest request;
  request.set_world_id("small");
  const auto frames = client.subscribe(request);
  std::vector<std::int64_t> lateness;
  std::vector<std::int64_t> published;
  const auto end = Wall::now() + std::chrono::seconds(seconds);
  for (v1::SubscribeResponse message; Wall::now() < end && frames->read(message);) {
    if (!message.frame().has_timing()) continue;
    const v1::Timing& timing = message.frame().timing();
    lateness.push_back(timing.started_us() - timing.due_us());
    published.push_back(timing.published_us() - timing.due_us());
  }
  fmt::print("{}: {} ticks of {}\n", name, lateness.size(), seconds * 20);
  report("tick lateness (due to start)", lateness);
  report("due to published", published);
}

void run_fairness(int seconds) {
  const unsigned threads = 2 * std::max(1U, std::thread::hardware_concurrency());
  const auto flood = [](const Client& client, const std::string& id, const std::stop_token& stop) {
    must(client.call(crowd(id, 512, 0, 0)));
    v1::FindPathsRequest batch;
    batch.set_world_id(id);
    for (int i = 0; i < 16; ++i) {
      v1::PathQuery& query = *batch.add_queries();
      set(*query.mutable_start(), 0, 0);
      set(*query.add_goals()->mutable_cell(), 504, 504);
      query.set_algorithm(v1::ALGORITHM_DIJKSTRA);
    }
    while (!stop.stop_requested()) must(client.call(batch));
  };
  const auto heavy = [](const Client& client, const std::string& id, const std::stop_token&) {
    v1::CreateWorldRequest request = crowd(id, 720, 50'000, 150);
    request.set_tick_rate(1'000);
    must(client.call(request));
  };
  fmt::print("A world of 1000 NPCs at 20 Hz, for {} s each\n", seconds);
  time_lateness("Alone", {}, seconds, 0, flood);
  time_lateness("Under a flood of path queries", {}, seconds, threads, flood);
  time_lateness("The same with query_niceness 0", {"--query-niceness", "0"}, seconds, threads,
                flood);
  time_lateness("Beside one world of 50000 NPCs that is always behind", {}, seconds, 1, heavy);
  time_lateness(fmt::format("Beside {} such worlds", threads), {}, seconds, threads, heavy);
}

void run_all(std::span<char*> arguments) {
  const auto argument = [&](std::size_t i, int fallback, int most) {
    return i < arguments.size() ? static_cast<int>(must(parse_integer(arguments[i], 1, most)))
                                : fallback;
  };
  if (arguments.size() > 1 && arguments[1] == "fairness"sv)
    return run_fairness(argument(2, 10, 60));
  const int seconds = argument(1, 20, 300);
  const int subscribers = argument(2, 1'000, 5'000);
  const int connections = argument(3, subscribers, subscribers);
  const int radius = argument(4, 10, 64);
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);

  Program server({"serve", "--listen", "127.0.0.1:0"});
  const std::string address = server.await("listening on ");
  run_stepped(Client(address), 100 * seconds);
  LiveRun(address, subscribers, connections, radius).run(seconds, server.pid());
  server.signal(SIGTERM);
  server.wait();
}

}  // namespace
}  // namespace prowl

int main(int argc, char** argv) try {
  prowl::run_all({argv, static_cast<std::size_t>(argc)});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "load_bench: %s\n", error.what());
  return 1;
}
