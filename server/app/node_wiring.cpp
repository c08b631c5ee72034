#include "app/node_wiring.h"

namespace prowl {

Result<std::unique_ptr<Server>> start_node(ClusterNode& node, RuntimeOptions runtime,
                                           const std::string& address,
                                           const ServerOptions& serving) {
  runtime.store = node.store();
  runtime.is_node = true;
  ServerOptions for_peers = serving;
  const File certificate{.content = node.identity().certificate};
  for_peers.tls = {certificate, {.content = node.identity().key}, certificate};
  auto server = PROWL_TRY(Server::start(runtime, node.peer_listen(), for_peers).at("peer_listen"));

  const auto authenticate = [&gate = *server, report = serving.on_call](
                                std::string_view method,
                                std::string_view header) -> Result<Visitor> {
    const Result<Caller> caller = gate.authenticate(header);
    if (caller) return Visitor{std::bind_front(&Caller::may_use, *caller), caller->expires};
    if (report) report({method, static_cast<int>(caller.error().code)});
    return caller.error();
  };
  PROWL_TRY(server->open_front(
      address, serving, node.open_front(server->address(), server->channel(), authenticate)));
  server->set_ready(false);
  return server;
}

}  // namespace prowl
