// Just enough HTTP/2 to read gRPC streams. gRPC's own client takes about as much processor time
// for a small message as the server does, and here the two share a machine.
#include "bench/audience.h"

#include <array>
#include <deque>
#include <thread>

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

namespace prowl {
namespace {

enum class Type : std::uint8_t {
  data = 0,
  headers = 1,
  reset = 3,
  settings = 4,
  ping = 6,
  go_away = 7,
  window_update = 8
};

constexpr std::uint8_t kEndStream = 1;
constexpr std::uint8_t kAck = 1;
constexpr std::uint8_t kEndHeaders = 4;
constexpr std::size_t kFrameHead = 9;
constexpr std::size_t kMessageHead = 5;
/// Of each stream and each connection. It is topped up when half is used.
constexpr std::uint32_t kWindow = 4U << 20U;

void check(bool ok, const char* what) {
  if (!ok) throw std::runtime_error(what);
}

std::string big_endian(std::size_t value, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(value >> (8U * bytes));
  return text;
}

std::size_t number_in(std::string_view bytes) {
  std::size_t value = 0;
  for (const unsigned char byte : bytes) value = (value << 8U) | byte;
  return value;
}

std::string frame(Type type, std::uint8_t flags, std::size_t stream, std::string_view payload) {
  return big_endian(payload.size(), 3) + static_cast<char>(type) + static_cast<char>(flags) +
         big_endian(stream, 4) + std::string(payload);
}

std::string call(std::size_t stream, const v1::SubscribeRequest& request) {
  using Header = std::pair<std::string, std::string>;
  std::string headers;
  for (const auto& [name, value] :
       {Header{":method", "POST"}, Header{":scheme", "http"},
        Header{":path", "/prowl.v1.FrameService/Subscribe"}, Header{":authority", "localhost"},
        Header{"content-type", "application/grpc"}, Header{"te", "trailers"}}) {
    headers.append(big_endian(name.size(), 2)).append(name);  // a literal, which is not indexed
    headers.append(big_endian(value.size(), 1)).append(value);
  }
  const std::string message = request.SerializeAsString();
  return frame(Type::headers, kEndHeaders, stream, headers) +
         frame(Type::data, kEndStream, stream, big_endian(message.size(), kMessageHead) + message);
}

class Connection {
 public:
  explicit Connection(std::uint16_t port)
      : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const sockaddr_in to{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    const int on = 1;
    check(connect(socket_, reinterpret_cast<const sockaddr*>(&to), sizeof to) == 0 &&
              setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0,
          "cannot connect");
    constexpr int kInitialWindowSize = 4;
    write("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" +
          frame(Type::settings, 0, 0, big_endian(kInitialWindowSize, 2) + big_endian(kWindow, 4)) +
          frame(Type::window_update, 0, 0, big_endian(kWindow, 4)));
  }
  ~Connection() { close(socket_); }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  int descriptor() const { return socket_; }

  void subscribe(std::size_t subscriber, const v1::SubscribeRequest& request) {
    write(call((2 * streams_.size()) + 1, request));
    streams_.push_back({subscriber});
  }

  /// Reads what has come, and calls `on_bytes(subscriber, bytes)` for each whole message.
  template <class OnBytes>
  void read(OnBytes on_bytes) {
    std::array<char, 65'536> block;
    const ssize_t size = recv(socket_, block.data(), block.size(), 0);
    check(size > 0, "the server closed a connection");
    std::string_view rest = unread_.append(block.data(), size);
    while (rest.size() >= kFrameHead && rest.size() >= kFrameHead + number_in(rest.substr(0, 3))) {
      const std::string_view payload = rest.substr(kFrameHead, number_in(rest.substr(0, 3)));
      const auto type = static_cast<Type>(rest[3]);
      if (type == Type::data) {
        take_data(number_in(rest.substr(5, 4)), payload, on_bytes);
      } else {
        take_control(type, rest[4], payload);
      }
      rest.remove_prefix(kFrameHead + payload.size());
    }
    unread_.erase(0, unread_.size() - rest.size());
  }

 private:
  struct Stream {
    std::size_t subscriber = 0;
    std::string unread;
    std::size_t window_used = 0;
  };

  void write(const std::string& bytes) const {
    check(send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes),
          "cannot send");
  }

  void use_window(std::size_t stream, std::size_t size, std::size_t& used) const {
    used += size;
    if (used < kWindow / 2) return;
    write(frame(Type::window_update, 0, stream, big_endian(std::exchange(used, 0), 4)));
  }

  template <class OnBytes>
  void take_data(std::size_t id, std::string_view payload, OnBytes& on_bytes) {
    Stream& stream = streams_.at(id / 2);
    use_window(0, payload.size(), window_used_);
    use_window(id, payload.size(), stream.window_used);
    std::string_view rest = stream.unread.append(payload);
    while (rest.size() >= kMessageHead &&
           rest.size() >= kMessageHead + number_in(rest.substr(1, 4))) {
      const std::string_view message = rest.substr(kMessageHead, number_in(rest.substr(1, 4)));
      on_bytes(stream.subscriber, message);
      rest.remove_prefix(kMessageHead + message.size());
    }
    stream.unread.erase(0, stream.unread.size() - rest.size());
  }

  void take_control(Type type, std::uint8_t flags, std::string_view payload) const {
    const bool is_trailer = type == Type::headers && (flags & kEndStream) != 0;
    check(!is_trailer && type != Type::reset && type != Type::go_away, "a subscription ended");
    if ((flags & kAck) != 0) return;
    if (type == Type::settings) write(frame(type, kAck, 0, ""));
    if (type == Type::ping) write(frame(type, kAck, 0, payload));
  }

  int socket_;
  std::string unread_;
  std::size_t window_used_ = 0;
  std::vector<Stream> streams_;
};

}  // namespace

struct Audience::State {
  int poller = epoll_create1(EPOLL_CLOEXEC);
  std::deque<Connection> connections;
};

Audience::Audience(std::uint16_t port, int connections,
                   const std::vector<v1::SubscribeRequest>& requests)
    : state_(std::make_unique<State>()) {
  for (int i = 0; i < connections; ++i) {
    Connection& connection = state_->connections.emplace_back(port);
    epoll_event event{EPOLLIN, {&connection}};
    check(epoll_ctl(state_->poller, EPOLL_CTL_ADD, connection.descriptor(), &event) == 0, "epoll");
  }
  for (std::size_t i = 0; i < requests.size(); ++i) {
    state_->connections[i % connections].subscribe(i, requests[i]);
  }
}

Audience::~Audience() { close(state_->poller); }

void Audience::listen(std::chrono::system_clock::time_point until, const OnMessage& on_message) {
  std::vector<char> scratch(65'536);
  google::protobuf::Arena arena(scratch.data(), scratch.size());
  std::array<epoll_event, 256> events{};
  while (std::chrono::system_clock::now() < until) {
    const int count = epoll_wait(state_->poller, events.data(), events.size(), 0);
    for (int i = 0; i < count; ++i) {
      static_cast<Connection*>(events[i].data.ptr)
          ->read([&](std::size_t who, std::string_view bytes) {
            auto* message = google::protobuf::Arena::CreateMessage<v1::SubscribeResponse>(&arena);
            check(message->ParseFromArray(bytes.data(), static_cast<int>(bytes.size())),
                  "bad message");
            on_message(who, *message);
            arena.Reset();
          });
    }
    // It naps and does not wait on the sockets, since waking a process on the same machine for each
    // message is a cost that a real server does not pay. The naps count as latency.
    if (count < std::ssize(events) / 8) std::this_thread::sleep_for(std::chrono::microseconds(500));
  }
}

}  // namespace prowl
