#include "rpc/acceptor.h"

#include <list>
#include <set>
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <netinet/tcp.h>
#include <spdlog/spdlog.h>

#include "base/text.h"
#include "runtime/limits/descriptors.h"

namespace prowl {

struct Acceptor::State {
  using Tcp = boost::asio::ip::tcp;
  using Failure = boost::system::error_code;
  using Time = std::chrono::steady_clock::time_point;

  static constexpr std::chrono::milliseconds kRetryPause{50};
  static constexpr std::chrono::seconds kWarningPause{10};

  struct Port {
    Tcp::acceptor listener;
    boost::asio::steady_timer pause{listener.get_executor()};
  };

  explicit State(std::chrono::milliseconds allowed) : patience(allowed) {}

  /// A name may have addresses that this machine lacks, such as those of IPv6. One must do.
  void listen(std::string host, const std::string& service) {
    std::erase_if(host, [](char letter) { return letter == '[' || letter == ']'; });
    std::set<Tcp::endpoint> endpoints;
    for (const auto& found : Tcp::resolver(thread).resolve(host, service)) {
      endpoints.insert(found.endpoint());
    }
    Failure failure = boost::asio::error::host_not_found;
    for (Tcp::endpoint endpoint : endpoints) {
      if (!ports.empty()) endpoint.port(ports.front().listener.local_endpoint().port());
      if (endpoint.address().is_unspecified()) {
        failure = bind({Tcp::v6(), endpoint.port()});
        if (failure) failure = bind({Tcp::v4(), endpoint.port()});
      } else {
        failure = bind(endpoint);
      }
    }
    if (ports.empty()) throw boost::system::system_error(failure);
  }

  /// It throws if another program has the port, beside which this one must not start.
  Failure bind(const Tcp::endpoint& endpoint) try {
    Tcp::acceptor listener(thread, endpoint.protocol());
    listener.set_option(Tcp::acceptor::reuse_address(true));
    if (endpoint.address().is_v6()) listener.set_option(boost::asio::ip::v6_only(false));
    listener.bind(endpoint);
    listener.listen();
    ports.push_back({std::move(listener)});
    return {};
  } catch (const boost::system::system_error& error) {
    if (error.code() == boost::asio::error::address_in_use) throw;
    return error.code();
  }

  void accept_next(Port& port) {
    port.listener.async_accept([this, &port](Failure failure, Tcp::socket socket) {
      if (!failure) {
        hand_over(port, std::move(socket));
        return accept_next(port);
      }
      warn(failure.message());
      port.pause.expires_after(kRetryPause);
      port.pause.async_wait([this, &port](Failure) { accept_next(port); });
    });
  }

  void hand_over(Port& port, Tcp::socket socket) {
    if (room_at(socket.native_handle()) != DescriptorRoom::enough) {
      return warn("the server is near its limit of open files");
    }
    const auto millis = static_cast<int>(patience.count());
    setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_USER_TIMEOUT, &millis, sizeof millis);
    Failure failure;
    std::ignore = socket.set_option(Tcp::no_delay(true), failure);
    if (socket.native_non_blocking(true, failure)) return;
    take(port.listener.native_handle(), socket.release());
  }

  void warn(std::string_view cause) {
    const Time now = Time::clock::now();
    if (now < quiet_until) return;
    quiet_until = now + kWarningPause;
    spdlog::warn("gRPC is turning connections away: {}", cause);
  }

  std::chrono::milliseconds patience;
  Take take;
  Time quiet_until;
  boost::asio::thread_pool thread{1};
  std::list<Port> ports;
};

Acceptor::Acceptor(std::unique_ptr<State> state) : state_(std::move(state)) {}

Acceptor::~Acceptor() {
  state_->thread.stop();
  state_->thread.join();
}

Result<std::unique_ptr<Acceptor>> Acceptor::open(const std::string& address,
                                                 std::chrono::milliseconds patience) try {
  auto state = std::make_unique<State>(patience);
  const std::size_t colon = address.rfind(':');
  state->listen(address.substr(0, colon), address.substr(colon + 1));
  return std::unique_ptr<Acceptor>(new Acceptor(std::move(state)));
} catch (const boost::system::system_error& error) {
  return failure(Code::unavailable, "cannot listen on {}: {}", printable(address),
                 error.code().message());
}

int Acceptor::port() const { return state_->ports.front().listener.local_endpoint().port(); }

void Acceptor::start(Take take) {
  state_->take = std::move(take);
  post([state = state_.get()] {
    pthread_setname_np(pthread_self(), "prowl-accept");
    for (State::Port& port : state->ports) state->accept_next(port);
  });
}

void Acceptor::post(std::function<void()> task) {
  boost::asio::post(state_->thread, std::move(task));
}

}  // namespace prowl
