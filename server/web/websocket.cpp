// A call over a WebSocket, as docs/gateway.md describes it.
#include <utility>

#include <absl/strings/escaping.h>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/experimental/awaitable_operators.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "base/text.h"
#include "web/exchange.h"
#include "web/intake.h"

namespace prowl {
namespace {

namespace asio = boost::asio;
namespace websocket = boost::beast::websocket;
using asio::use_awaitable;

constexpr std::string_view kSubprotocol = "prowl";
constexpr std::string_view kKeyPrefix = "bearer.";
constexpr int kFirstErrorCode = 4'000;
constexpr std::size_t kReadBytes = 65'536;

class SocketCall {
 public:
  SocketCall(Exchange& exchange, Procedure procedure)
      : exchange_(exchange), procedure_(procedure), socket_(exchange.peer) {}

  Async<> run() {
    configure();
    co_await socket_.async_accept(exchange_.parser.get(), use_awaitable);
    // The server sees a call that takes one request only once it has that request.
    const Result<RequestCeiling> ceiling = exchange_.gateway.options.ceiling_of(authorization_);
    if (!ceiling && procedure_.needs_key()) co_return co_await end(ceiling.error());
    if (!procedure_.takes_many()) exchange_.peer.start_deadline();
    auto call = exchange_.gateway.relay.open(procedure_.path(), authorization_);
    if (!call) co_return co_await end(call.error());
    call_ = *call;
    co_await call_->start();
    using asio::experimental::awaitable_operators::operator&&;
    co_await (until_hangup(relay_requests(ceiling)) && until_hangup(relay_responses()));
  }

 private:
  void configure() {
    authorization_ = exchange_.header("Authorization");
    bool is_offered = false;
    for (const std::string_view offer : split(exchange_.header("Sec-WebSocket-Protocol"), ", ")) {
      is_offered = is_offered || offer == kSubprotocol;
      if (!offer.starts_with(kKeyPrefix)) continue;
      std::string key;  // stays empty, and is refused, if the offer is not base64url
      absl::WebSafeBase64Unescape(std::string(offer.substr(kKeyPrefix.size())), &key);
      authorization_ = "Bearer " + key;
    }
    socket_.set_option(websocket::stream_base::decorator([is_offered](auto& response) {
      response.set("Server", "Prowl");
      if (is_offered) response.set("Sec-WebSocket-Protocol", kSubprotocol);
    }));
    const auto patience = exchange_.gateway.options.patience;
    socket_.set_option(websocket::stream_base::timeout{patience, patience, true});
    socket_.read_message_max(0);  // an `Intake` has the say
    socket_.auto_fragment(false);
  }

  Async<> until_hangup(Async<> work) {
    try {
      co_await std::move(work);
    } catch (const boost::system::system_error&) {
      call_->cancel({Code::cancelled, "the caller hung up"});
      beast_close_socket(exchange_.peer);
    }
  }

  /// It reads until the socket closes, since that also answers pings.
  Async<> relay_requests(Result<RequestCeiling> ceiling) {
    GatewayParts& gateway = exchange_.gateway;
    while (true) {
      Intake intake(gateway.options, gateway.bytes_in_hand, ceiling);
      Result<std::string> message = co_await read_message(intake);
      const bool is_last = message && message->empty() && socket_.got_text();
      if (is_last) {
        co_await end_requests();
        continue;
      }
      Result<std::string> request = request_of(std::move(message));
      if (!request) {
        call_->cancel(request.error());
        continue;
      }
      co_await call_->write(*std::move(request));
      if (!procedure_.takes_many()) co_await end_requests();
    }
  }

  Async<Result<std::string>> read_message(Intake& intake) {
    boost::beast::flat_buffer message;
    do {
      co_await socket_.async_read_some(message, kReadBytes, use_awaitable);
      const Status status = intake.grow_to(message.size());
      if (!status) co_return status.error();
    } while (!socket_.is_message_done());
    exchange_.peer.stop_deadline();
    std::string whole(static_cast<const char*>(message.data().data()), message.size());
    const Status status = socket_.got_text() ? intake.add_json(whole) : Status();
    if (!status) co_return status.error();
    co_return whole;
  }

  Result<std::string> request_of(Result<std::string> message) {
    const Encoding encoding = socket_.got_text() ? Encoding::json : Encoding::binary;
    if (!encoding_) encoding_ = encoding;
    Result<std::string> request = invalid("a request came after the last");
    if (takes_requests_)
      request = message ? procedure_.read_request(*std::move(message), encoding) : message.error();
    if (!request) takes_requests_ = false;
    return request;
  }

  Async<> end_requests() {
    if (std::exchange(takes_requests_, false)) co_await call_->end_writes();
  }

  Async<> relay_responses() {
    while (auto bytes = co_await call_->read()) {
      const Encoding encoding = encoding_.value_or(Encoding::json);
      const Result<std::string> response = procedure_.write_response(*std::move(bytes), encoding);
      if (!response) {
        call_->cancel(response.error());
        break;
      }
      const auto counted = exchange_.count_unsent(response->size());
      co_await write(*response, encoding);
    }
    const Status status = co_await call_->finish();
    takes_requests_ = false;
    co_await end(status);
  }

  Async<> write(std::string_view message, Encoding encoding) {
    socket_.text(encoding == Encoding::json);
    co_await socket_.async_write(asio::buffer(message), use_awaitable);
  }

  Async<> end(Status status) {
    websocket::close_reason reason(websocket::close_code::normal);
    if (!status) {
      reason.code = kFirstErrorCode + static_cast<int>(status.error().code);
      const std::string ending = ending_json(status);
      co_await write(ending, Encoding::json);
    }
    co_await socket_.async_close(reason, use_awaitable);
  }

  Exchange& exchange_;
  Procedure procedure_;
  websocket::stream<Peer&, false> socket_;
  std::string authorization_;
  std::shared_ptr<RelayedCall> call_;
  std::optional<Encoding> encoding_;  // of the first request
  bool takes_requests_ = true;
};

}  // namespace

Async<> serve_websocket(Exchange& exchange, Procedure procedure) {
  exchange.is_last = true;
  SocketCall call(exchange, procedure);
  co_await call.run();
}

}  // namespace prowl
