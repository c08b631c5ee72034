// The Connect protocol over HTTP/1.1: https://connectrpc.com/docs/protocol
#include <utility>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>

#include "base/text.h"
#include "web/exchange.h"
#include "web/intake.h"

namespace prowl {
namespace {

namespace asio = boost::asio;
using asio::use_awaitable;
using CallPtr = std::shared_ptr<RelayedCall>;

/// A large body is read in such pieces, and each has its own deadline.
constexpr std::size_t kPieceBytes = 32'768;

/// Cancels a call when its caller hangs up, or its answer is given up.
class Watch {
 public:
  Watch(Peer& peer, const CallPtr& call, bool is_stream)
      : peer_(peer), cancel_([call] { call->cancel({Code::cancelled, "the caller hung up"}); }) {
    peer.watch(cancel_, is_stream);
  }
  ~Watch() {
    peer_.stop_watching();
    cancel_();
  }

 private:
  Peer& peer_;
  std::function<void()> cancel_;
};

Async<> write_requests(CallPtr call, std::vector<std::string> requests,
                       std::shared_ptr<Intake> intake) {
  for (std::string& request : requests) {
    const bool is_taken = co_await call->write(std::exchange(request, {}));
    if (!is_taken) co_return;
  }
  intake.reset();
  co_await call->end_writes();
}

class ConnectCall {
 public:
  ConnectCall(Exchange& exchange, Procedure procedure)
      : exchange_(exchange), procedure_(procedure) {}

  Async<> run() {
    const std::string_view given = exchange_.header("Content-Type");
    const std::string type = lower_case(trim(given.substr(0, given.find(';'))));
    const std::string_view family =
        procedure_.is_stream() ? "application/connect+" : "application/";
    encoding_ = type.ends_with("json") ? Encoding::json : Encoding::binary;
    content_type_ = fmt::format("{}{}", family, encoding_ == Encoding::json ? "json" : "proto");
    if (type != content_type_) {
      const Error error =
          invalid("Content-Type: {} is not {}json or {}proto", quote(type), family, family);
      co_return co_await exchange_.refuse(error, 415);
    }

    Status status = co_await begin();
    if (procedure_.is_stream()) co_return co_await answer_stream(std::move(status));
    std::optional<std::string> response;
    if (status) {
      response = co_await next_response();
      status = co_await call_->finish();
    }
    watch_.reset();
    if (!status) co_return co_await exchange_.refuse(status.error());
    auto message = exchange_.response(200, content_type_, std::move(response).value_or(""));
    co_await exchange_.send(std::move(message));
  }

 private:
  Async<Status> begin() {
    GatewayParts& gateway = exchange_.gateway;
    const auto intake =
        std::make_shared<Intake>(gateway.options, gateway.bytes_in_hand,
                                 gateway.options.ceiling_of(exchange_.header("Authorization")));
    Status read = co_await read_body(*intake);
    if (read && encoding_ == Encoding::json) read = intake->add_json(exchange_.parser.get().body());
    if (!read) co_return read;
    auto requests = open_call();
    if (!requests) co_return requests.error();
    watch_.emplace(exchange_.peer, call_, procedure_.is_stream());
    co_await call_->start();
    asio::co_spawn(exchange_.peer.get_executor(),
                   write_requests(call_, *std::move(requests), intake), asio::detached);
    co_return Status();
  }

  Async<Status> read_body(Intake& intake) {
    auto& parser = exchange_.parser;
    Status status = intake.check(parser.content_length().value_or(0));
    if (status && lower_case(exchange_.header("Expect")) == "100-continue") {
      constexpr std::string_view kGoOn = "HTTP/1.1 100 Continue\r\n\r\n";
      co_await asio::async_write(exchange_.peer, asio::buffer(kGoOn), use_awaitable);
    }
    if (status && parser.content_length().value_or(0) > kPieceBytes)
      exchange_.buffer.reserve(kPieceBytes);  // Beast reads as much as its buffer holds
    for (std::size_t next_piece = 0; status && !parser.is_done();) {
      if (const std::size_t size = parser.get().body().size(); size >= next_piece) {
        exchange_.peer.start_deadline();
        next_piece = size + kPieceBytes;
      }
      Peer::Failure failure;
      co_await http::async_read_some(exchange_.peer, exchange_.buffer, parser,
                                     asio::redirect_error(use_awaitable, failure));
      status = failure ? invalid("the body cannot be read: {}", failure.message())
                       : intake.grow_to(parser.get().body().size());
    }
    exchange_.peer.stop_deadline();
    co_return status;
  }

  /// Gives the requests to send on it.
  Result<std::vector<std::string>> open_call() {
    const std::string_view compression =
        exchange_.header(procedure_.is_stream() ? "Connect-Content-Encoding" : "Content-Encoding");
    if (!compression.empty() && compression != "identity") {
      return failure(kUnimplemented, "the encoding {} is not taken; only identity is",
                     quote(compression));
    }
    std::optional<std::chrono::milliseconds> timeout;
    if (const std::string_view text = exchange_.header("Connect-Timeout-Ms"); !text.empty()) {
      timeout.emplace(PROWL_TRY(parse_integer(text, 1, 9'999'999'999).at("Connect-Timeout-Ms")));
    }
    auto requests = PROWL_TRY(requests_of(std::exchange(exchange_.parser.get().body(), {})));
    call_ = PROWL_TRY(exchange_.gateway.relay.open(procedure_.path(),
                                                   exchange_.header("Authorization"), timeout));
    return requests;
  }

  Result<std::vector<std::string>> requests_of(std::string body) const {
    std::vector<std::string> requests;
    if (!procedure_.is_stream()) {
      requests.push_back(PROWL_TRY(procedure_.read_request(std::move(body), encoding_)));
      return requests;
    }
    const std::vector<std::string_view> messages = PROWL_TRY(open_envelopes(body));
    if (!procedure_.takes_many() && messages.size() != 1) {
      return failure(kUnimplemented, "this call takes one request, not {}", messages.size());
    }
    requests.reserve(messages.size());
    for (const std::string_view message : messages) {
      requests.push_back(PROWL_TRY(procedure_.read_request(std::string(message), encoding_)));
    }
    return requests;
  }

  /// If there is none, `finish` says why.
  Async<std::optional<std::string>> next_response() {
    std::optional<std::string> bytes = co_await call_->read();
    if (!bytes) co_return std::nullopt;
    Result<std::string> response = procedure_.write_response(*std::move(bytes), encoding_);
    if (response) co_return *std::move(response);
    call_->cancel(response.error());
    co_return std::nullopt;
  }

  Async<> answer_stream(Status status) {
    auto header = exchange_.response(200, content_type_);
    is_chunked_ = header.version() >= 11;
    if (!is_chunked_) exchange_.is_last = true;
    header.chunked(is_chunked_);
    header.set("X-Accel-Buffering", "no");  // or nginx would hold frames back
    http::response_serializer<http::string_body> serializer(header);
    co_await http::async_write_header(exchange_.peer, serializer, use_awaitable);
    if (status) {
      while (auto response = co_await next_response()) {
        std::string message = enveloped(*std::exchange(response, std::nullopt));
        const auto counted = exchange_.count_unsent(message.size());
        co_await write_chunk(std::move(message));
      }
      status = co_await call_->finish();
    }
    watch_.reset();
    co_await write_chunk(enveloped(ending_json(status), true));
    co_await write_chunk("");
  }

  /// An empty one is the last.
  Async<> write_chunk(std::string bytes) {
    if (is_chunked_) bytes = fmt::format("{:x}\r\n{}\r\n", bytes.size(), bytes);
    co_await asio::async_write(exchange_.peer, asio::buffer(bytes), use_awaitable);
  }

  Exchange& exchange_;
  Procedure procedure_;
  Encoding encoding_ = Encoding::json;
  std::string content_type_;
  bool is_chunked_ = true;
  CallPtr call_;
  std::optional<Watch> watch_;
};

}  // namespace

Async<> serve_connect(Exchange& exchange, Procedure procedure) {
  ConnectCall call(exchange, procedure);
  co_await call.run();
}

}  // namespace prowl
