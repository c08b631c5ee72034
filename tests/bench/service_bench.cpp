// What gRPC adds to path queries, on a real `prowl serve` over loopback. Run it from the
// repository's root.
//
//   service_bench batches [MAP.map ...]    beside the same queries in this process
//   service_bench unary                    beside a server whose method does nothing
#include <cmath>
#include <csignal>
#include <thread>

#include <absl/synchronization/mutex.h>
#include <grpcpp/grpcpp.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "bench/path_cases.h"
#include "cpp/client.h"
#include "maps/text_map.h"
#include "path/pathfinder.h"
#include "prowl/v1/path_service.grpc.pb.h"
#include "runtime/threads/executors.h"
#include "support/corpus.h"
#include "support/program.h"
#include "support/random_grids.h"
#include "support/results.h"
#include "support/scrape.h"

namespace prowl {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr std::size_t kRows = 1'000;
constexpr int kRounds = 5;

/// How many times a second it can be done, over a quarter of a second.
double rate_of(const std::function<void()>& work) {
  const auto began = TimePoint::clock::now();
  for (int count = 1;; ++count) {
    work();
    const Seconds taken = TimePoint::clock::now() - began;
    if (taken.count() > 0.25) return count / taken.count();
  }
}

/// The median rate of each, when they take turns.
std::vector<double> rates_of(const std::vector<std::function<void()>>& works) {
  std::vector<std::vector<double>> rounds(works.size());
  for (int round = 0; round < kRounds; ++round) {
    for (std::size_t i = 0; i < works.size(); ++i) rounds[i].push_back(rate_of(works[i]));
  }
  std::vector<double> rates(works.size());
  std::ranges::transform(rounds, rates.begin(), median_of);
  return rates;
}

void ask_for(v1::PathQuery& query, Cell start, Cell goal) {
  query.mutable_start()->set_x(start.x);
  query.mutable_start()->set_y(start.y);
  v1::Cell& end = *query.add_goals()->mutable_cell();
  end.set_x(goal.x);
  end.set_y(goal.y);
  query.set_output(v1::PATH_OUTPUT_TURNING_POINTS);
}

/// A server with one world.
struct Host {
  Host(const std::filesystem::path& map, bool has_index)
      : server({"serve", "--listen", "127.0.0.1:0", "--workers", "2", "--max-index-memory",
                has_index ? "140MiB" : "off"}) {
    v1::CreateWorldRequest request;
    request.set_world_id("w");
    request.set_clock(v1::CLOCK_STEPPED);
    v1::File& file = *request.mutable_map_files()->add_files();
    file.set_name(map.filename());
    file.set_text(load(map).content);
    must(client.call(request));
  }

  Program server;
  Client client{server.await("listening on ")};
};

/// Gives two workers' rate over one's, and gRPC's over two workers'.
std::array<double, 2> compare_batches(const std::filesystem::path& file, bool has_index) {
  const PathCase map = load_case(file, "uniform", kRows);
  const MoverLayer feet(map.grid, {});
  const FittedIndex index(has_index ? index_of(map.grid) : nullptr, feet.mover());
  const auto answer = [&](std::size_t begin, std::size_t end) {
    thread_local Pathfinder pathfinder;
    for (const BenchmarkQuery& row : std::span(map.rows).subspan(begin, end - begin)) {
      must(pathfinder.find(feet.mover(),
                           {row.start, {{row.goal}}, Algorithm::automatic, Output::turning_points},
                           &index));
    }
  };
  Pool pool(2);

  const Host host(file, has_index);
  v1::FindPathsRequest batch;
  batch.set_world_id("w");
  for (const BenchmarkQuery& row : map.rows) ask_for(*batch.add_queries(), row.start, row.goal);
  eventually([&] {
    const v1::PathResult last = *must(host.client.call(batch)).results().rbegin();
    if (last.has_error()) throw std::runtime_error(last.error().message());
    return !has_index || last.path().algorithm() == v1::ALGORITHM_INDEX;
  });
  // Two callers, so that the server works while one of them reads its reply.
  constexpr int kCalls = 4;
  const auto call = [&](std::size_t, std::size_t) { must(host.client.call(batch)); };

  const std::vector<double> rates =
      rates_of({[&] { answer(0, map.rows.size()); }, [&] { pool.run(map.rows.size(), 4, answer); },
                [&] { pool.run(kCalls, 1, call); }});
  const auto rows = static_cast<double>(map.rows.size());
  fmt::print("| {} | {} | {:.0f} | {:.0f} | {:.0f} |\n", map.name, has_index ? "on" : "off",
             rates[0] * rows, rates[1] * rows, rates[2] * kCalls * rows);
  std::fflush(stdout);
  return {rates[1] / rates[0], rates[2] * kCalls / rates[1]};
}

void measure_batches(std::span<const std::filesystem::path> maps) {
  std::puts(
      "| Map | Index | One worker, queries/s | Two workers | Over gRPC |\n|---|---|--:|--:|--:|");
  for (const bool has_index : {false, true}) {
    std::array<double, 2> means = {1, 1};
    for (const auto& map : maps) {
      const auto ratios = compare_batches(map, has_index);
      for (const int i : {0, 1})
        means[i] *= std::pow(ratios[i], 1 / static_cast<double>(maps.size()));
    }
    fmt::print("| Over the column before, geometric mean | | | {:.2f} | {:.2f} |\n", means[0],
               means[1]);
  }
}

class EmptyService final : public v1::PathService::CallbackService {
  grpc::ServerUnaryReactor* FindPath(grpc::CallbackServerContext* context,
                                     const v1::FindPathRequest* /*request*/,
                                     v1::FindPathResponse* /*response*/) override {
    grpc::ServerUnaryReactor* const reactor = context->DefaultReactor();
    reactor->Finish(grpc::Status::OK);
    return reactor;
  }
};

/// Forks a server that ends with this process, and gives its port. Call it before gRPC has threads.
int fork_empty_server() {
  std::array<int, 2> ends{};
  int port = 0;
  if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
  if (fork() == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    EmptyService service;
    grpc::ServerBuilder builder;
    builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
    builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port);
    const auto server = builder.RegisterService(&service).BuildAndStart();
    if (write(ends[1], &port, sizeof port) == sizeof port) server->Wait();
    _exit(1);
  }
  if (read(ends[0], &port, sizeof port) != sizeof port) throw std::runtime_error("no empty server");
  return port;
}

void measure_unary() {
  const Client empty(fmt::format("127.0.0.1:{}", fork_empty_server()));
  const std::filesystem::path map = "config/maps/arena.txt";
  const Host host(map, true);
  const auto request_for = [&](Cell start, Cell goal) {
    v1::FindPathRequest request;
    request.set_world_id("w");
    ask_for(*request.mutable_query(), start, goal);
    if (must(host.client.call(request)).path().status() != v1::PATH_STATUS_FOUND) {
      throw std::runtime_error("the arena lacks a path");
    }
    return request;
  };
  const v1::FindPathRequest across = request_for({1, 1}, {36, 17});
  const Grid grid = must(Grid::create(must(read_text_map(load(map)))));
  Random random(1);
  std::vector<v1::FindPathRequest> any(200);
  for (v1::FindPathRequest& request : any) {
    const Cell start = random_open_cell(random, grid);
    request = request_for(start, random_open_cell(random, grid));
  }
  std::size_t next = 0;
  std::puts("| An empty call, µs | Between random cells | Corner to corner |\n|--:|--:|--:|");
  for (int run = 0; run < 3; ++run) {
    const std::vector<double> rates =
        rates_of({[&] { must(empty.call(v1::FindPathRequest())); },
                  [&] { must(host.client.call(any[next++ % any.size()])); },
                  [&] { must(host.client.call(across)); }});
    fmt::print("| {:.0f} | {:.2f} times that | {:.2f} |\n", 1e6 / rates[0], rates[0] / rates[1],
               rates[0] / rates[2]);
  }
}

}  // namespace
}  // namespace prowl

int main(int argc, char** argv) try {
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);  // as the server does
  const std::string_view mode = argc > 1 ? argv[1] : "";
  if (mode == "unary") {
    prowl::measure_unary();
  } else if (mode == "batches") {
    prowl::measure_batches(prowl::maps_or_corpus({argv + 2, argv + argc}));
  } else {
    throw std::runtime_error("say `batches` or `unary`");
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "service_bench: %s\n", error.what());
  return 1;
}
