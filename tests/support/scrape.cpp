#include "support/scrape.h"

#include <array>
#include <thread>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/text.h"

namespace prowl {
namespace {

std::string get_metrics(int port) {
  const int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  const std::string_view request = "GET /metrics HTTP/1.0\r\n\r\n";
  std::string reply;
  if (connect(connection, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
      write(connection, request.data(), request.size()) > 0) {
    std::array<char, 4'096> block{};
    for (ssize_t size = 0; (size = read(connection, block.data(), block.size())) > 0;) {
      reply.append(block.data(), size);
    }
  }
  close(connection);
  if (!reply.starts_with("HTTP/1.1 200")) throw std::runtime_error("no metrics: " + reply);
  return reply.substr(reply.find("\r\n\r\n"));
}

}  // namespace

Scraper::Scraper(Program& server)
    : port_(std::stoi(server.await("metrics are at http://127.0.0.1:"))) {}

std::map<std::string, double> Scraper::all() const {
  const std::string text = get_metrics(port_);
  std::map<std::string, double> values;
  for (const std::string_view line : split(text, "\r\n")) {
    if (line.starts_with('#')) continue;
    const std::size_t blank = line.rfind(' ');
    values[std::string(line.substr(0, blank))] = std::stod(std::string(line.substr(blank)));
  }
  return values;
}

void eventually(const std::function<bool()>& holds) {
  for (int tries = 0; !holds(); ++tries) {
    if (tries == 6'000) throw std::runtime_error("what was awaited never happened");
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

}  // namespace prowl
