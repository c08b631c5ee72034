#include "web/peer.h"

#include <array>
#include <optional>

#include <boost/asio/post.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <netinet/tcp.h>

namespace prowl {
namespace {

namespace asio = boost::asio;
using Socket = asio::ip::tcp::socket;

constexpr std::chrono::seconds kLingering{2};
/// Or the system would take in megabytes of frames for a slow reader, which would then be that
/// late.
constexpr int kMaxUnsentBytes = 65'536;

void tune(Socket& socket, std::chrono::milliseconds patience) {
  const auto set = [&](int level, int option, std::int64_t value) {
    const int number = static_cast<int>(std::clamp<std::int64_t>(value, 1, INT32_MAX));
    setsockopt(socket.native_handle(), level, option, &number, sizeof number);
  };
  set(IPPROTO_TCP, TCP_NODELAY, 1);
  set(IPPROTO_TCP, TCP_NOTSENT_LOWAT, kMaxUnsentBytes);
  set(SOL_SOCKET, SO_KEEPALIVE, 1);
  set(IPPROTO_TCP, TCP_KEEPIDLE, patience.count() / 2'000);
  set(IPPROTO_TCP, TCP_KEEPINTVL, patience.count() / 8'000);
  set(IPPROTO_TCP, TCP_USER_TIMEOUT, patience.count());
}

}  // namespace

Result<std::shared_ptr<asio::ssl::context>> make_tls_context(const GatewayOptions::Tls& tls) try {
  if (tls.certificate.empty()) return std::shared_ptr<asio::ssl::context>();
  auto context = std::make_shared<asio::ssl::context>(asio::ssl::context::tls_server);
  SSL_CTX_set_min_proto_version(context->native_handle(), TLS1_2_VERSION);
  context->use_certificate_chain(asio::buffer(tls.certificate));
  context->use_private_key(asio::buffer(tls.key), asio::ssl::context::pem);
  if (!tls.client_ca.empty()) {
    context->add_certificate_authority(asio::buffer(tls.client_ca));
    context->set_verify_mode(asio::ssl::verify_peer | asio::ssl::verify_fail_if_no_peer_cert);
    // Without a name for its sessions, OpenSSL fails every client that tries to resume one.
    constexpr std::array<unsigned char, 1> kName = {'P'};
    SSL_CTX_set_session_id_context(context->native_handle(), kName.data(), kName.size());
  }
  return context;
} catch (const boost::system::system_error& error) {
  return invalid("OpenSSL refuses the TLS files: {}", error.what());
}

struct Peer::State : std::enable_shared_from_this<State> {
  State(Socket accepted, std::chrono::milliseconds allowed)
      : socket(std::move(accepted)), timer(socket.get_executor()), patience(allowed) {}

  void close() {
    Failure ignored;
    std::ignore = socket.close(ignored);
  }

  void close_after(std::chrono::milliseconds time) {
    timer.expires_after(time);
    timer.async_wait([weak = weak_from_this()](Failure) {
      const auto self = weak.lock();
      if (self && self->timer.expiry() <= std::chrono::steady_clock::now()) self->close();
    });
  }

  Socket socket;
  std::optional<asio::ssl::stream<Socket&>> tls;
  asio::steady_timer timer;
  std::chrono::milliseconds patience;
  std::array<char, 4'096> unwanted{};
};

Peer::Peer(Socket socket, asio::ssl::context* tls, std::chrono::milliseconds patience)
    : state_(std::make_shared<State>(std::move(socket), patience)) {
  tune(state_->socket, patience);
  if (tls != nullptr) state_->tls.emplace(state_->socket, *tls);
}

Peer::~Peer() { close(); }

Peer::executor_type Peer::get_executor() { return state_->socket.get_executor(); }

void Peer::start_deadline() { state_->close_after(state_->patience); }

void Peer::stop_deadline() {
  state_->timer.expires_at(std::chrono::steady_clock::time_point::max());
}

std::function<void()> Peer::closer() {
  return [executor = get_executor(), weak = std::weak_ptr(state_)] {
    asio::post(executor, [weak] {
      if (const auto state = weak.lock()) state->close();
    });
  };
}

void Peer::watch(std::function<void()> on_hangup, bool may_last) {
  state_->socket.async_receive(
      asio::buffer(state_->unwanted), Socket::message_peek,
      [state = state_, on_hangup = std::move(on_hangup), may_last](Failure failure, std::size_t) {
        // What comes under TLS before the answer is a goodbye.
        if (failure != asio::error::operation_aborted && (failure || state->tls || may_last))
          on_hangup();
      });
}

void Peer::stop_watching() {
  Failure ignored;
  std::ignore = state_->socket.cancel(ignored);
}

void Peer::handshake(Done done) {
  auto then = [done = std::move(done)](Failure failure = {}) { done(failure, 0); };
  if (!state_->tls) return asio::post(get_executor(), then);
  state_->tls->async_handshake(asio::ssl::stream_base::server, then);
}

// An operation holds the state, since Beast may leave one behind, such as a ping.

void Peer::read(const Room& room, Done done) {
  Done then = [state = state_, done = std::move(done)](Failure failure, std::size_t size) {
    done(failure, size);
  };
  state_->tls ? state_->tls->async_read_some(room, std::move(then))
              : state_->socket.async_read_some(room, std::move(then));
}

void Peer::write(const Bytes& bytes, Done done) {
  Done then = [state = state_, done = std::move(done)](Failure failure, std::size_t size) {
    done(failure, size);
  };
  state_->tls ? state_->tls->async_write_some(bytes, std::move(then))
              : state_->socket.async_write_some(bytes, std::move(then));
}

void Peer::leave(Done done) {
  state_->close_after(kLingering);
  auto then = [this, done = std::move(done)](Failure failure = {}) {
    std::ignore = state_->socket.shutdown(Socket::shutdown_send, failure);
    discard(done);
  };
  state_->tls ? state_->tls->async_shutdown(then) : then();
}

void Peer::discard(Done done) {
  state_->socket.async_read_some(asio::buffer(state_->unwanted),
                                 [this, done = std::move(done)](Failure failure, std::size_t) {
                                   if (!failure) return discard(done);
                                   close();
                                   done({}, 0);
                                 });
}

void Peer::close() { state_->close(); }

}  // namespace prowl
