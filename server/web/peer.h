#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/role.hpp>
#include <boost/container/static_vector.hpp>

#include "web/options.h"

namespace boost::asio::ssl {
class context;  // NOLINT(readability-identifier-naming)
}

namespace prowl {

/// Null if `tls` has no certificate.
Result<std::shared_ptr<boost::asio::ssl::context>> make_tls_context(const GatewayOptions::Tls& tls);

/// A connection with or without TLS, as one stream for Beast, which then is compiled only once.
/// Use it on its socket's strand, where its handlers run too.
class Peer {
 public:
  using executor_type = boost::asio::any_io_executor;
  using Failure = boost::system::error_code;
  using Done = std::function<void(Failure, std::size_t)>;

  /// The system drops a peer that is dead, or takes nothing that we send, for `patience`.
  Peer(boost::asio::ip::tcp::socket socket, boost::asio::ssl::context* tls,
       std::chrono::milliseconds patience);
  ~Peer();

  executor_type get_executor();

  /// Closes the connection if what is read from now on takes too long.
  void start_deadline();
  void stop_deadline();

  /// Gives a function that closes the connection, from any thread, if it is still there.
  std::function<void()> closer();

  /// Calls `on_hangup` if the other side leaves before `stop_watching`. Read nothing meanwhile.
  /// A byte from it hides a later hangup, so a watch that may last takes one as a hangup.
  void watch(std::function<void()> on_hangup, bool may_last);
  void stop_watching();

  template <class Token>
  auto async_handshake(Token&& token) {
    return initiate([this](Done done) { handshake(std::move(done)); }, token);
  }

  /// Says that nothing more comes, and reads on for a moment: to close with bytes unread would
  /// throw away what we sent last.
  template <class Token>
  auto async_leave(Token&& token) {
    return initiate([this](Done done) { leave(std::move(done)); }, token);
  }

  template <class Buffers, class Token>
  auto async_read_some(const Buffers& buffers, Token&& token) {
    return initiate([this, all = gather<Room>(buffers)](Done done) { read(all, std::move(done)); },
                    token);
  }

  template <class Buffers, class Token>
  auto async_write_some(const Buffers& buffers, Token&& token) {
    return initiate(
        [this, all = gather<Bytes>(buffers)](Done done) { write(all, std::move(done)); }, token);
  }

  // Beast finds these two by their names.
  friend void beast_close_socket(Peer& peer) { peer.close(); }
  template <class Handler>
  friend void async_teardown(boost::beast::role_type /*role*/, Peer& peer, Handler&& handler) {
    peer.async_leave(
        [then = std::forward<Handler>(handler)](Failure, std::size_t) mutable { then(Failure()); });
  }

 private:
  using Room = boost::container::static_vector<boost::asio::mutable_buffer, 2>;
  using Bytes = boost::container::static_vector<boost::asio::const_buffer, 32>;

  template <class Some, class Buffers>
  static Some gather(const Buffers& buffers) {
    Some some;
    for (const auto buffer : boost::beast::buffers_range_ref(buffers)) {
      if (buffer.size() > 0 && some.size() < some.capacity()) some.push_back(buffer);
    }
    return some;
  }

  template <class Begin, class Token>
  static auto initiate(Begin begin, Token& token) {
    using Plain = std::conditional_t<std::is_const_v<Token>, Token&, Token>;
    return boost::asio::async_initiate<Plain, void(Failure, std::size_t)>(
        [begin = std::move(begin)]<class Handler>(Handler handler) {
          const auto shared = std::make_shared<Handler>(std::move(handler));
          begin([shared](Failure failure, std::size_t size) { (*shared)(failure, size); });
        },
        token);
  }

  void handshake(Done done);
  void read(const Room& room, Done done);
  void write(const Bytes& bytes, Done done);
  void leave(Done done);
  void discard(Done done);
  void close();

  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace prowl
