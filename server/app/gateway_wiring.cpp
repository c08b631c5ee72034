#include "app/gateway_wiring.h"

#include "runtime/limits/descriptors.h"

namespace prowl {

GatewayOptions::Tls gateway_tls_of(const TlsFiles& files) {
  return {files.certificate.content, files.key.content,
          files.client_ca ? files.client_ca->content : ""};
}

Result<std::unique_ptr<Gateway>> open_gateway(Server& server, const std::string& address,
                                              const Config& config) {
  const ServerOptions& serving = config.server;
  GatewayOptions options = config.gateway;
  options.threads = config.runtime.workers;
  options.max_network_memory = server.max_network_memory();
  options.patience = std::chrono::ceil<std::chrono::milliseconds>(serving.keepalive_time +
                                                                  serving.keepalive_timeout);
  if (serving.tls) options.tls = gateway_tls_of(*serving.tls);
  options.ceiling_of = [&server, players = serving.limits.max_player_request_size](
                           std::string_view authorization) -> Result<RequestCeiling> {
    const bool is_player = PROWL_TRY(server.authenticate(authorization)).role == Role::player;
    if (is_player) return RequestCeiling{players, "max_player_request_size"};
    return RequestCeiling{server.max_request_size(), "max_request_size"};
  };
  options.welcome = [](int descriptor) {
    const DescriptorRoom room = room_at(descriptor);
    if (room == DescriptorRoom::enough) return Welcome::serve;
    return room == DescriptorRoom::little ? Welcome::refuse : Welcome::close;
  };
  options.is_stuck = [&server] { return server.is_stuck(); };
  options.is_healthy = [&server] { return server.is_healthy(); };
  return Gateway::start(server.channel(), address, std::move(options));
}

}  // namespace prowl
