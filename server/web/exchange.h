#pragma once

#include <atomic>
#include <utility>

#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "web/codec.h"
#include "web/peer.h"
#include "web/relay.h"
#include "web/unsent.h"

namespace prowl {

namespace http = boost::beast::http;

/// What all connections share.
struct GatewayParts {
  GatewayOptions options;
  Relay relay;
  std::atomic<std::size_t> bytes_in_hand = 0;
  Unsent unsent;
};

/// One HTTP request whose header has been read, and the means to answer it. These functions throw
/// when the connection fails.
struct Exchange {
  using Response = http::response<http::string_body>;

  GatewayParts& gateway;
  Peer& peer;
  boost::beast::flat_buffer& buffer;
  http::request_parser<http::string_body> parser;
  std::string allowed_origin;  ///< Of the page that may read the response.
  bool is_last = false;        ///< On its connection.

  std::string_view header(std::string_view name) const { return parser.get()[name]; }
  std::string_view path() const;

  /// Hold the result while a stream's message is being written.
  std::shared_ptr<void> count_unsent(std::size_t bytes) const {
    constexpr std::size_t kWorthCounting = std::size_t{64} << 10U;
    if (bytes < kWorthCounting) return nullptr;
    return gateway.unsent.add(bytes, gateway.options.max_network_memory / 4, peer.closer());
  }

  Response response(unsigned status, std::string_view content_type = {}, std::string body = {});
  Async<> send(Response message);
  /// With status 0, the one that goes with the error's code.
  Async<> refuse(const Error& error, unsigned status = 0);
};

/// Answers the requests of a connection until it ends. With a `refusal`, the first gets that.
Async<> serve_connection(GatewayParts& gateway, Peer& peer, Status refusal);

/// Relays a call in the Connect protocol.
Async<> serve_connect(Exchange& exchange, Procedure procedure);

/// Relays a call over a WebSocket, which takes the rest of the connection.
Async<> serve_websocket(Exchange& exchange, Procedure procedure);

}  // namespace prowl
