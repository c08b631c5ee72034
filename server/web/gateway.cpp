#include "web/gateway.h"

#include <mutex>
#include <thread>
#include <utility>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>

#include "base/text.h"
#include "web/exchange.h"

namespace prowl {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;

constexpr std::chrono::milliseconds kLastAnswers{500};
constexpr std::chrono::milliseconds kPauseAfterFailure{50};
/// So many connections past the limit are told why, and any more are closed unanswered.
constexpr std::size_t kMaxRefused = 64;

}  // namespace

struct Gateway::State {
  State(const std::shared_ptr<grpc::Channel>& channel, GatewayOptions options)
      : parts{std::move(options), Relay(channel)} {}

  Status listen(const std::string& address) try {
    const std::size_t colon = address.rfind(':');
    std::string host = address.substr(0, colon);
    std::erase_if(host, [](char letter) { return letter == '[' || letter == ']'; });
    acceptor = tcp::acceptor(
        io, tcp::resolver(io).resolve(host, address.substr(colon + 1)).begin()->endpoint());
    return {};
  } catch (const boost::system::system_error& error) {
    return failure(Code::unavailable, "cannot listen on {}: {}", printable(address),
                   error.code().message());
  }

  Async<> accept_all() {
    asio::steady_timer pause(io);
    while (true) {
      Peer::Failure failure;
      const asio::any_io_executor strand = asio::make_strand(io);
      tcp::socket socket(strand);
      co_await acceptor.async_accept(socket, asio::redirect_error(asio::use_awaitable, failure));
      if (failure) {  // as when the process has no file descriptor left
        pause.expires_after(kPauseAfterFailure);
        co_await pause.async_wait(asio::use_awaitable);
        continue;
      }
      const Welcome welcome = parts.options.welcome(socket.native_handle());
      if (welcome != Welcome::close && connections < parts.options.max_connections + kMaxRefused) {
        asio::co_spawn(strand, serve(std::move(socket), ++connections, welcome),
                       [this](const std::exception_ptr&) { --connections; });
      }
    }
  }

  Async<> serve(tcp::socket socket, std::size_t number, Welcome welcome) {
    Status refusal;
    if (number > parts.options.max_connections) {
      refusal = failure(Code::resource_exhausted,
                        "the gateway has its limit of {} connections (max_http_connections)",
                        parts.options.max_connections);
    } else if (welcome == Welcome::refuse) {
      refusal = failure(Code::resource_exhausted, "the server is near its limit of open files");
    }
    const std::shared_ptr<asio::ssl::context> context = current_tls();
    Peer peer(std::move(socket), context.get(), parts.options.patience);
    co_await serve_connection(parts, peer, std::move(refusal));
  }

  std::shared_ptr<asio::ssl::context> current_tls() {
    const std::scoped_lock lock(tls_mutex);
    return tls;
  }

  // The coroutines that `io` still holds at the end use all that stands above it.
  GatewayParts parts;
  std::mutex tls_mutex;
  std::shared_ptr<asio::ssl::context> tls;
  std::atomic<std::size_t> connections = 0;
  asio::io_context io;
  tcp::acceptor acceptor{io};
  std::vector<std::jthread> threads;
};

Gateway::Gateway(std::unique_ptr<State> state) : state_(std::move(state)) {}

Gateway::~Gateway() {
  drain(kLastAnswers);
  state_->io.stop();
  state_->threads.clear();
  state_->parts.relay.shut_down();
}

Result<std::unique_ptr<Gateway>> Gateway::start(const std::shared_ptr<grpc::Channel>& channel,
                                                const std::string& address,
                                                GatewayOptions options) {
  const unsigned threads =
      options.threads > 0 ? options.threads : std::thread::hardware_concurrency();
  std::unique_ptr<Gateway> gateway(
      new Gateway(std::make_unique<State>(channel, std::move(options))));
  State& state = *gateway->state_;
  state.tls = PROWL_TRY(make_tls_context(state.parts.options.tls));
  PROWL_TRY(state.listen(address));
  gateway->url_ =
      fmt::format("{}://{}:{}/", state.tls ? "https" : "http",
                  address.substr(0, address.rfind(':')), state.acceptor.local_endpoint().port());

  asio::co_spawn(state.io, state.accept_all(), asio::detached);
  while (state.threads.size() < std::max(threads, 1U))
    state.threads.emplace_back([&state] { state.io.run(); });
  return gateway;
}

Status Gateway::check_tls(const GatewayOptions::Tls& tls) {
  PROWL_TRY(make_tls_context(tls));
  return {};
}

Status Gateway::replace_tls(const GatewayOptions::Tls& tls) {
  auto context = PROWL_TRY(make_tls_context(tls));
  const std::scoped_lock lock(state_->tls_mutex);
  state_->tls = std::move(context);
  return {};
}

void Gateway::drain(std::chrono::milliseconds grace) { state_->parts.relay.drain(grace); }

}  // namespace prowl
