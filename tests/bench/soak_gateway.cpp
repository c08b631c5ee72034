#include "bench/soak_gateway.h"

#include <array>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "cpp/make.h"
#include "support/results.h"

namespace prowl {
namespace {

constexpr std::size_t kReadingAtOnce = 4;
constexpr std::size_t kStalledAtOnce = 4;
constexpr std::uint64_t kRoundsBetweenStalls = 47;
/// Its keyframe takes two messages, so a reader can stall in the middle of it.
constexpr int kPlainSide = 1'200;

std::string request_head(std::string_view verb, std::string_view method) {
  return fmt::format("{} /prowl.v1.{} HTTP/1.1\r\nHost: 127.0.0.1\r\n", verb, method);
}

std::string post_request(std::string_view method, std::string_view type, const std::string& body) {
  return fmt::format("{}Connection: close\r\nContent-Type: {}\r\nContent-Length: {}\r\n\r\n{}",
                     request_head("POST", method), type, body.size(), body);
}

}  // namespace

/// It buffers little, so the server soon notices when it is not read.
class SoakGateway::Connection {
 public:
  explicit Connection(int port) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const int buffer_bytes = 16'384;
    const timeval patience{.tv_sec = 120};
    setsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &buffer_bytes, sizeof buffer_bytes);
    setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
      throw std::runtime_error("cannot connect to the gateway");
    }
  }
  ~Connection() { close(socket_); }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  void write(const std::string& bytes) const {
    if (send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) != std::ssize(bytes)) {
      throw std::runtime_error("cannot write to the gateway");
    }
  }

  void read_past(const std::string& expected) const {
    for (std::string text; text.find(expected) == std::string::npos;) {
      const std::string more = read_block(0);
      if (more.empty()) {
        throw std::runtime_error(fmt::format("the gateway did not say {}: {}", expected, text));
      }
      text += more;
    }
  }

  /// Discards what has arrived, and gives its size.
  std::size_t drain() const {
    std::size_t total = 0;
    while (const std::size_t size = read_block(MSG_DONTWAIT).size()) total += size;
    return total;
  }

 private:
  std::string read_block(int flags) const {
    std::array<char, 16'384> block{};
    const ssize_t size = recv(socket_, block.data(), block.size(), flags);
    return size > 0 ? std::string(block.data(), size) : "";
  }

  int socket_;
};

SoakGateway::SoakGateway(const std::string& address, int port) : client_(address), port_(port) {
  v1::CreateWorldRequest request;
  request.set_world_id("plain");
  request.set_clock(v1::CLOCK_STEPPED);
  *request.mutable_grid()->mutable_bounds() = make::rect({{}, kPlainSide, kPlainSide});
  request.mutable_grid()->mutable_cells()->resize(std::size_t{kPlainSide} * kPlainSide);
  must(client_.call(request));
}

SoakGateway::~SoakGateway() = default;

void SoakGateway::play_round() {
  call("PathService/FindPath",
       R"({"worldId": "live", "query": {"start": {}, "goals": [{"cell": {"x": 60, "y": 60}}]}})",
       "PATH_STATUS_FOUND");
  call("WorldService/GetWorld", fmt::format(R"({{"worldId": "absent-{}"}})", round_), "not_found");
  reading_.push_back(subscribe(round_ % 4 < 2 ? "live" : "stepped", round_ % 2 == 0));
  for (const auto& connection : reading_) bytes_ += connection->drain();
  if (reading_.size() > kReadingAtOnce) reading_.pop_front();
  if (round_++ % kRoundsBetweenStalls == 0) turn_over_stalled();
}

std::string SoakGateway::summary() const {
  if (bytes_ == 0) throw std::runtime_error("no subscriber of the gateway got a second frame");
  return fmt::format("through the gateway, {} calls, {} subscribers that read and {} that stalled",
                     calls_, round_, stalls_);
}

void SoakGateway::call(const std::string& method, const std::string& json,
                       const std::string& expected) {
  const Connection connection(port_);
  connection.write(post_request(method, "application/json", json));
  connection.read_past(expected);
  ++calls_;
}

// It returns once the keyframe has begun to arrive.
std::unique_ptr<SoakGateway::Connection> SoakGateway::subscribe(const std::string& world,
                                                                bool by_websocket) const {
  const std::string json = fmt::format(R"({{"worldId": "{}"}})", world);
  const std::string zeros(4, '\0');
  auto connection = std::make_unique<Connection>(port_);
  if (by_websocket) {
    connection->write(request_head("GET", "FrameService/Subscribe") +
                      "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                      "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
    connection->read_past("\r\n\r\n");
    // One short text message, with a mask of zeros.
    connection->write(std::string{'\x81', static_cast<char>(0x80U | json.size())} + zeros + json);
  } else {
    connection->write(post_request("FrameService/Subscribe", "application/connect+json",
                                   zeros + static_cast<char>(json.size()) + json));
  }
  connection->read_past("KEYFRAME_INITIAL");
  return connection;
}

// Half of them stall among small deltas, and half in a large keyframe, which a step makes anew.
void SoakGateway::turn_over_stalled() {
  v1::StepRequest step;
  step.set_world_id("plain");
  must(client_.call(step));
  stalled_.push_back(subscribe(stalls_ % 2 == 0 ? "plain" : "live", stalls_ % 4 < 2));
  ++stalls_;
  if (stalled_.size() > kStalledAtOnce) stalled_.pop_front();
}

}  // namespace prowl
