#include "web/exchange.h"

#include <boost/asio/redirect_error.hpp>
#include <boost/beast/http/write.hpp>

#include "base/text.h"
#include "web/sites.h"
#include "web/viewer_files.h"

namespace prowl {
namespace {

using boost::asio::use_awaitable;

constexpr std::size_t kMaxHeaderBytes = 32'768;
constexpr std::size_t kRequestReadBytes = 4'096;
/// Such as the trailer of a chunked body. Beast throws on a field of 64 KiB.
constexpr std::size_t kMaxUnparsedBytes = 60'000;

/// Beast's own limit counts only what it has yet to parse, which a slow sender keeps small.
Async<Peer::Failure> read_header(Exchange& exchange) {
  boost::beast::flat_buffer& buffer = exchange.buffer;
  for (std::size_t parsed = 0;;) {
    Peer::Failure failure;
    if (buffer.size() > 0) {
      const std::size_t size = exchange.parser.put(buffer.data(), failure);
      buffer.consume(size);
      parsed += size;
      if (parsed > kMaxHeaderBytes) co_return http::error::header_limit;
      if (failure != http::error::need_more) co_return failure;
    }
    const std::size_t size = co_await exchange.peer.async_read_some(
        buffer.prepare(kRequestReadBytes), boost::asio::redirect_error(use_awaitable, failure));
    if (failure) co_return failure;
    buffer.commit(size);
  }
}

std::string_view content_type_of(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "application/octet-stream";
}

Async<> send_viewer(Exchange& exchange) {
  const std::string_view path = exchange.path() == "/" ? "/index.html" : exchange.path();
  for (const auto& [name, content] : viewer_files()) {
    if (path != fmt::format("/{}", name)) continue;
    auto response = exchange.response(200, content_type_of(name), std::string(content));
    response.set(
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
        "connect-src 'self'; frame-ancestors 'none'");
    return exchange.send(std::move(response));
  }
  return exchange.refuse(
      viewer_files().empty()
          ? failure(Code::not_found,
                    "this build has no viewer; install Node and npm, and build it again")
          : failure(Code::not_found, "there is nothing at {}; the viewer is at /", quote(path)));
}

Async<> send_preflight(Exchange& exchange) {
  auto response = exchange.response(204);
  response.set("Access-Control-Allow-Methods", "POST");
  response.set("Access-Control-Allow-Headers",
               allowed_headers(exchange.header("Access-Control-Request-Headers")));
  response.set("Vary", "Origin, Access-Control-Request-Headers");
  response.set("Access-Control-Allow-Private-Network", "true");
  response.set("Access-Control-Max-Age", "7200");
  return exchange.send(std::move(response));
}

Async<> route(Exchange& exchange, const Status& refusal) {
  // A load balancer's check names any host, or none.
  if (exchange.path() == "/livez") {
    const bool is_stuck = exchange.gateway.options.is_stuck();
    return exchange.send(
        exchange.response(is_stuck ? 503 : 200, "text/plain", is_stuck ? "stuck\n" : "alive\n"));
  }
  if (exchange.path() == "/healthz") {
    const bool is_healthy = exchange.gateway.options.is_healthy();
    return exchange.send(exchange.response(is_healthy ? 200 : 503, "text/plain",
                                           is_healthy ? "serving\n" : "not serving\n"));
  }
  const Status site =
      check_site(exchange.gateway.options, exchange.header("Host"), exchange.header("Origin"));
  if (!site) return exchange.refuse(site.error());
  exchange.allowed_origin = exchange.header("Origin");
  if (!refusal) return exchange.refuse(refusal.error());

  const http::verb verb = exchange.parser.get().method();
  if (verb == http::verb::options) return send_preflight(exchange);
  const Result<Procedure> procedure = Procedure::find(exchange.path());
  const bool is_upgrade = lower_case(exchange.header("Upgrade")) == "websocket";
  if (!procedure) {
    const bool wants_page = (verb == http::verb::get || verb == http::verb::head) && !is_upgrade;
    return wants_page ? send_viewer(exchange) : exchange.refuse(procedure.error(), 404);
  }
  if (is_upgrade) return serve_websocket(exchange, *procedure);
  if (verb == http::verb::post) return serve_connect(exchange, *procedure);
  return exchange.refuse(failure(kUnimplemented, "a call is a POST, or a WebSocket"), 405);
}

}  // namespace

std::string_view Exchange::path() const {
  const std::string_view target = parser.get().target();
  return target.substr(0, target.find('?'));
}

Exchange::Response Exchange::response(unsigned status, std::string_view content_type,
                                      std::string body) {
  is_last = is_last || !parser.is_done() || !parser.keep_alive();
  Response message;
  message.result(status);
  message.version(parser.get().version());
  message.keep_alive(!is_last);
  if (!content_type.empty()) message.set("Content-Type", content_type);
  message.set("Cache-Control", "no-cache");
  message.set("X-Content-Type-Options", "nosniff");
  message.set("Vary", "Origin");
  if (!allowed_origin.empty()) message.set("Access-Control-Allow-Origin", allowed_origin);
  if (status == 405) message.set("Allow", "POST");
  message.body() = std::move(body);
  return message;
}

Async<> Exchange::send(Response message) {
  if (message.result() != http::status::no_content) message.prepare_payload();
  if (parser.get().method() == http::verb::head) message.body().clear();
  co_await http::async_write(peer, message, use_awaitable);
}

Async<> Exchange::refuse(const Error& error, unsigned status) {
  return send(response(status == 0 ? http_status_of(error.code) : status, "application/json",
                       error_json(error)));
}

Async<> serve_connection(GatewayParts& gateway, Peer& peer, Status refusal) {
  peer.start_deadline();
  co_await peer.async_handshake(use_awaitable);
  boost::beast::flat_buffer buffer(kMaxUnparsedBytes);
  for (bool is_last = false; !is_last;) {
    Exchange exchange{.gateway = gateway, .peer = peer, .buffer = buffer, .is_last = !refusal};
    exchange.parser.header_limit(kMaxHeaderBytes);
    exchange.parser.body_limit(UINT64_MAX);  // an `Intake` has the say

    peer.start_deadline();
    const Peer::Failure failure = co_await read_header(exchange);
    peer.stop_deadline();
    if (!failure) {
      co_await route(exchange, refusal);
    } else if (exchange.parser.got_some()) {
      const Error error = invalid("this is not an HTTP/1.1 request: {}", failure.message());
      co_await exchange.refuse(error);
    }
    is_last = failure || exchange.is_last;
  }
  co_await peer.async_leave(use_awaitable);
}

}  // namespace prowl
