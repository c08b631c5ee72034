#pragma once

#include "app/config.h"
#include "rpc/server.h"
#include "web/gateway.h"

namespace prowl {

GatewayOptions::Tls gateway_tls_of(const TlsFiles& files);

/// A gateway to `server`, which must outlive it, with the same TLS, keepalive and limits.
Result<std::unique_ptr<Gateway>> open_gateway(Server& server, const std::string& address,
                                              const Config& config);

}  // namespace prowl
