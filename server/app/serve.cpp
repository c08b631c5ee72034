#include "app/serve.h"

#include <latch>

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "app/stop_signal.h"
#include "rpc/server.h"

namespace prowl {

void set_up_log(const std::string& level) {
  auto logger = std::make_shared<spdlog::logger>(
      "prowl", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
  logger->set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v", spdlog::pattern_time_type::utc);
  logger->set_level(spdlog::level::from_str(level));
  spdlog::set_default_logger(std::move(logger));
}

Status serve(const Config& config) {
  set_up_log(config.log_level);
  std::latch stopping(1);
  const StopSignal signal([&] { stopping.count_down(); });

  const auto server = PROWL_TRY(Server::start(config.runtime, config.listen, config.server));
  spdlog::info("listening on {}", server->address());
  spdlog::info("worlds live in memory, and end with this process");
  if (config.insecure && !config.has_credentials()) {
    spdlog::warn("anyone who can reach this address can change every world");
  }
  if (!config.server.keyring.empty() && !config.server.tls) {
    spdlog::warn("keys and tokens travel unencrypted; set tls_cert and tls_key");
  }

  stopping.wait();
  spdlog::info("draining");
  server->stop(std::chrono::milliseconds(static_cast<std::int64_t>(config.shutdown_grace * 1000)));
  spdlog::info("stopped");
  return {};
}

}  // namespace prowl
