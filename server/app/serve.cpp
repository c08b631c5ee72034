#include "app/serve.h"

#include <filesystem>
#include <latch>

#include <spdlog/spdlog.h>

#include "app/credential_reloader.h"
#include "app/gateway_wiring.h"
#include "app/metrics.h"
#include "app/node_wiring.h"
#include "app/stop_signal.h"
#include "base/text.h"
#include "rpc/server.h"
#include "runtime/limits/descriptors.h"
#include "runtime/limits/process_memory.h"
#include "runtime/runtime.h"
#include "runtime/threads/repeater.h"
#include "store/sqlite_store.h"

namespace prowl {
namespace {

constexpr std::chrono::milliseconds kPurgePause{250};

Result<std::shared_ptr<Store>> open_data_folder(const Config& config) {
  auto store = open_sqlite_store(config.data, config.fsync);
  if (store) return store;
  return failure(store.error().code, "{} (--data names another folder, or off for memory alone)",
                 store.error().message);
}

/// Null if there is to be none.
Result<std::unique_ptr<Gateway>> start_gateway(Server& server, const Config& config) {
  if (config.http == "") return std::unique_ptr<Gateway>();
  auto gateway = open_gateway(server, config.http.value_or(std::string(kDefaultHttp)), config);
  if (gateway) {
    spdlog::info("the viewer and the gateway are at {}", (*gateway)->url());
  } else if (!config.http) {
    spdlog::warn("there is no viewer or gateway, until --http names another address: {}",
                 gateway.error().message);
    return std::unique_ptr<Gateway>();
  }
  return std::move(gateway).at("http");
}

void announce(const Config& config, const Server& server, const ClusterNode* node) {
  spdlog::info("listening on {}", server.address());
  if (node != nullptr) {
    spdlog::info("worlds are kept in PostgreSQL; this is node {}, which its peers reach at {}",
                 node->id(), node->address());
  } else if (config.data.empty()) {
    spdlog::info("worlds live in memory, and end with this process, since `data` is off");
  } else {
    spdlog::info("worlds are kept in {}", quote(std::filesystem::absolute(config.data).string()));
  }
  if (config.insecure && !config.has_credentials()) {
    spdlog::warn("anyone who can reach this address can change every world");
  }
  if (!config.server.keyring.empty() && !config.server.tls) {
    spdlog::warn("keys and tokens travel unencrypted; set tls_cert and tls_key");
  }
}

void stop_serving(Server& server, Gateway* gateway, double grace_seconds) {
  using std::chrono::milliseconds;
  const milliseconds grace(static_cast<std::int64_t>(grace_seconds * 1000));
  const auto end = std::chrono::steady_clock::now() + grace;
  server.drain();
  if (gateway != nullptr) gateway->drain(grace);
  server.stop(std::chrono::ceil<milliseconds>(end - std::chrono::steady_clock::now()));
}

}  // namespace

Status serve(const Config& config) {
  set_up_log(config.log_level, config.log_format);
  allow_all_file_descriptors();
  use_small_thread_stacks();
  share_one_heap_if_capped();
  std::latch stopping(1);
  const StopSignal signal([&] { stopping.count_down(); });

  const auto metrics = config.metrics.empty() ? nullptr : Metrics::create();
  RuntimeOptions runtime = config.runtime;
  runtime.monitor = metrics.get();
  if (!config.data.empty()) runtime.store = PROWL_TRY(open_data_folder(config));
  ServerOptions serving = config.server;
  if (metrics) {
    serving.on_call = [&](const CallReport& call) { metrics->note_call(call.method, call.code); };
  }
  std::unique_ptr<ClusterNode> node;  // it outlives the server, which calls its front
  if (!config.node.store.empty()) node = PROWL_TRY(ClusterNode::connect(config.node).at("store"));
  auto server = PROWL_TRY(node ? start_node(*node, runtime, config.listen, serving)
                               : Server::start(runtime, config.listen, serving));
  server->watch_health(config.health_timeout);
  std::unique_ptr<MetricsEndpoint> endpoint;
  if (metrics) {
    endpoint = PROWL_TRY(metrics->expose(config.metrics, server->runtime()));
    spdlog::info("metrics are at http://{}/metrics", endpoint->address());
  }
  auto gateway = PROWL_TRY(start_gateway(*server, config));
  if (node) {
    PROWL_TRY(node->join(server->runtime(), [&](bool is_ready) { server->set_ready(is_ready); })
                  .at("store"));
  }
  {
    const CredentialReloader reloader(config.credential_files, *server, gateway.get());
    Runtime& worlds = server->runtime();
    const Repeater purger(kPurgePause, [&] { worlds.temporary_worlds().purge(worlds); });
    announce(config, *server, node.get());
    stopping.wait();
  }
  spdlog::info("draining");
  Status handed_over = node ? node->leave() : Status();
  stop_serving(*server, gateway.get(), config.shutdown_grace);
  gateway.reset();
  endpoint.reset();
  PROWL_TRY(server->runtime().stop());
  spdlog::info("stopped");
  return handed_over;
}

}  // namespace prowl
