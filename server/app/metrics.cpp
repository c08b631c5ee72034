#include "app/metrics.h"

#include <vector>

#include <prometheus/counter.h>
#include <prometheus/exposer.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include "app/log_queue.h"
#include "base/text.h"
#include "runtime/limits/process_memory.h"
#include "runtime/runtime.h"

namespace prowl {
namespace {

using prometheus::Counter;
using prometheus::Family;
using prometheus::Histogram;
using prometheus::MetricType;
using Names = std::span<const std::string_view>;

constexpr std::array<std::string_view, 17> kCodeNames = {
    "OK",        "CANCELLED",      "UNKNOWN",           "INVALID_ARGUMENT",   "DEADLINE_EXCEEDED",
    "NOT_FOUND", "ALREADY_EXISTS", "PERMISSION_DENIED", "RESOURCE_EXHAUSTED", "FAILED_PRECONDITION",
    "ABORTED",   "OUT_OF_RANGE",   "UNIMPLEMENTED",     "INTERNAL",           "UNAVAILABLE",
    "DATA_LOSS", "UNAUTHENTICATED"};
/// The reasons for a keyframe, from `KeyframeReason::behind` on.
constexpr std::array<std::string_view, 3> kResyncNames = {"behind", "new_epoch", "new_scope"};
constexpr std::array<std::string_view, 2> kIndexOutcomes = {"built", "given_up"};

Histogram::BucketBoundaries seconds() {
  return {0.00001, 0.00003, 0.0001, 0.0003, 0.001, 0.0025, 0.005, 0.01,
          0.025,   0.05,    0.1,    0.25,   0.5,   1,      3,     10};
}

/// A series for each value of a label, there from the start so that a rate sees the first event.
template <class T, class... Args>
std::vector<T*> one_each(Family<T>& family, const std::string& label, Names values,
                         const Args&... args) {
  std::vector<T*> series;
  series.reserve(values.size());
  for (const std::string_view value : values) {
    series.push_back(&family.Add({{label, std::string(value)}}, args...));
  }
  return series;
}

/// What is read from the runtime at each scrape.
class Readings final : public prometheus::Collectable {
 public:
  explicit Readings(Runtime& runtime) : runtime_(runtime) {}

  std::vector<prometheus::MetricFamily> Collect() const override {
    std::vector<prometheus::MetricFamily> families;
    const auto add = [&](MetricType type, const char* name, const char* help, auto value) {
      prometheus::ClientMetric metric;
      metric.counter.value = metric.gauge.value = static_cast<double>(value);
      families.push_back({name, help, type, {metric}});
    };
    constexpr MetricType kGauge = MetricType::Gauge;
    constexpr MetricType kCounter = MetricType::Counter;

    const auto [worlds, npcs, players, navigation_bytes] = runtime_.counts();
    const MemoryUse use = runtime_.memory_use();
    Capacity& capacity = runtime_.capacity();
    add(kGauge, "prowl_worlds", "Worlds", worlds);
    add(kGauge, "prowl_npcs", "NPCs in all worlds", npcs);
    add(kGauge, "prowl_players", "Players in all worlds", players);
    add(kGauge, "prowl_queued_queries", "Calls that wait for a query thread or run on one",
        capacity.queued_queries());
    add(kGauge, "prowl_memory_bytes", "The process's resident memory", resident_bytes());
    add(kGauge, "prowl_memory_limit_bytes", "max_memory", capacity.of(Limit::memory));
    add(kGauge, "prowl_index_bytes", "What the layers and indexes of path queries take",
        runtime_.index_bytes());
    add(kGauge, "prowl_navigation_bytes", "What the NPCs' layers, fields, paths and searches take",
        navigation_bytes);
    add(kGauge, "prowl_frame_bytes", "What the deltas and keyframes that worlds keep take",
        use.frames);
    add(kGauge, "prowl_event_bytes", "What the events that worlds keep take", use.events);
    add(kGauge, "prowl_rewind_bytes", "What the pasts of worlds, and their replays, take",
        use.past);
    add(kGauge, "prowl_reader_bytes", "What the large frames on their way to subscribers take",
        capacity.held_frames().bytes());

    const StorageStats storage = runtime_.storage_stats();
    add(kCounter, "prowl_storage_commits_total", "Group commits", storage.commits);
    add(kCounter, "prowl_storage_failed_commits_total", "Commits that failed",
        storage.failed_commits);
    add(kCounter, "prowl_storage_commit_seconds_total", "Time in commits", storage.commit_seconds);
    add(kCounter, "prowl_storage_log_bytes_total", "Bytes written to the command log",
        storage.log_bytes);
    add(kCounter, "prowl_storage_snapshots_total", "Snapshots written", storage.snapshots);
    add(kCounter, "prowl_storage_snapshot_bytes_total", "Bytes written in snapshots",
        storage.snapshot_bytes);
    add(kGauge, "prowl_storage_waiting_writes", "Writes that wait for a commit",
        storage.waiting_writes);
    add(kGauge, "prowl_storage_faulty_worlds", "Worlds that refuse writes", storage.faulty_worlds);
    add(kCounter, "prowl_log_dropped_lines_total", "Lines that standard error did not take",
        LogQueue::instance().dropped());
    return families;
  }

 private:
  Runtime& runtime_;
};

class Endpoint final : public MetricsEndpoint {
 public:
  Endpoint(const std::string& address, const std::shared_ptr<prometheus::Registry>& registry,
           Runtime& runtime)
      : host_(address.substr(0, address.rfind(':'))),
        readings_(std::make_shared<Readings>(runtime)),
        exposer_({"listening_ports", address, "num_threads", "2", "request_timeout_ms", "5000"}) {
    exposer_.RegisterCollectable(registry);
    exposer_.RegisterCollectable(readings_);
  }

  std::string address() const override {
    return fmt::format("{}:{}", host_, exposer_.GetListeningPorts().at(0));
  }

 private:
  std::string host_;
  std::shared_ptr<Readings> readings_;
  prometheus::Exposer exposer_;
};

class PrometheusMetrics final : public Metrics {
 public:
  void note_tick(const Phases& phases) override {
    Seconds whole{};
    for (std::size_t i = 0; i < phases.size(); ++i) {
      phases_[i]->Observe(phases[i].count());
      whole += phases[i];
    }
    ticks_.Observe(whole.count());
  }

  void note_lateness(Seconds lateness, bool is_late) override {
    lateness_.Observe(lateness.count());
    if (is_late) late_ticks_.Increment();
  }

  void note_query(QueryKind kind, Seconds time) override {
    queries_[static_cast<std::size_t>(kind)]->Observe(time.count());
  }

  void note_search_steps(std::int64_t steps) override {
    steps_.Increment(static_cast<double>(steps));
  }

  void note_index(bool is_built, Seconds cpu_time) override {
    indexes_[is_built ? 0 : 1]->Increment();
    index_seconds_.Increment(cpu_time.count());
  }

  void note_subscribers(int change) override { subscribers_.Increment(change); }

  void note_delivery(KeyframeReason reason) override {
    frames_.Increment();
    if (reason < KeyframeReason::behind) return;
    resyncs_[static_cast<int>(reason) - static_cast<int>(KeyframeReason::behind)]->Increment();
  }

  void note_refusal(Limit limit) override {
    refusals_[static_cast<std::size_t>(limit)]->Increment();
  }

  void note_shedding(Shedding what, std::size_t bytes) override {
    shed_bytes_[static_cast<std::size_t>(what)]->Increment(static_cast<double>(bytes));
  }

  void note_call(std::string_view method, int code) override {
    calls_.Add({{"method", std::string(method)}, {"code", std::string(kCodeNames.at(code))}})
        .Increment();
  }

  Result<std::unique_ptr<MetricsEndpoint>> expose(const std::string& address,
                                                  Runtime& runtime) override {
    try {
      return std::unique_ptr<MetricsEndpoint>(
          std::make_unique<Endpoint>(address, registry_, runtime));
    } catch (const std::runtime_error&) {
      return failure(Code::unavailable,
                     "metrics: cannot listen on {}: the port is in use or reserved, or the address "
                     "is not this machine's",
                     printable(address));
    }
  }

 private:
  Family<Counter>& counter(const char* name, const char* help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(*registry_);
  }
  Family<Histogram>& histogram(const char* name, const char* help) {
    return prometheus::BuildHistogram().Name(name).Help(help).Register(*registry_);
  }

  std::shared_ptr<prometheus::Registry> registry_ = std::make_shared<prometheus::Registry>();
  Histogram& ticks_ = histogram("prowl_tick_seconds", "A tick's four phases").Add({}, seconds());
  std::vector<Histogram*> phases_ =
      one_each(histogram("prowl_tick_phase_seconds", "One phase of a tick"), "phase", kPhaseNames,
               seconds());
  Histogram& lateness_ =
      histogram("prowl_tick_lateness_seconds", "From when a tick was due to when it began")
          .Add({}, seconds());
  Counter& late_ticks_ =
      counter("prowl_late_ticks_total", "Ticks that began a whole period late").Add({});
  std::vector<Histogram*> queries_ =
      one_each(histogram("prowl_query_seconds", "One query, on its thread"), "kind",
               kQueryKindNames, seconds());
  Counter& steps_ = counter("prowl_search_steps_total", "The work of queries").Add({});
  std::vector<Counter*> indexes_ =
      one_each(counter("prowl_indexes_total", "Builds of a path index"), "outcome", kIndexOutcomes);
  Counter& index_seconds_ =
      counter("prowl_index_seconds_total", "CPU time spent on building path indexes").Add({});
  prometheus::Gauge& subscribers_ = prometheus::BuildGauge()
                                        .Name("prowl_subscribers")
                                        .Help("Streams that follow a world")
                                        .Register(*registry_)
                                        .Add({});
  Counter& frames_ = counter("prowl_frames_total", "Frames handed to subscribers").Add({});
  std::vector<Counter*> resyncs_ = one_each(
      counter("prowl_resyncs_total", "Keyframes in place of a delta"), "reason", kResyncNames);
  std::vector<Counter*> refusals_ =
      one_each(counter("prowl_refusals_total", "Refusals at a limit"), "limit", kLimitNames);
  std::vector<Counter*> shed_bytes_ =
      one_each(counter("prowl_shed_bytes_total", "Memory given up to stay within max_memory"),
               "what", kSheddingNames);
  Family<Counter>& calls_ = counter("prowl_calls_total", "Calls that have ended");
};

}  // namespace

std::unique_ptr<Metrics> Metrics::create() { return std::make_unique<PrometheusMetrics>(); }

}  // namespace prowl
