#pragma once

#include <csignal>
#include <string>

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include "cpp/client.h"
#include "support/program.h"
#include "support/results.h"

namespace prowl {

/// A message from protobuf's text format.
template <class Message>
Message parse(const std::string& text) {
  Message message;
  if (!google::protobuf::TextFormat::ParseFromString(text, &message)) {
    throw std::runtime_error(text);
  }
  return message;
}

/// A test with a real `prowl serve` on loopback. The server must stop cleanly afterwards, which is
/// also how its sanitizers get heard.
class Served : public testing::Test {
 protected:
  void TearDown() override {
    if (!server.is_running()) return;
    server.signal(SIGTERM);
    const Exit exit = server.wait();
    EXPECT_EQ(exit.code, 0) << exit.err;
  }

  /// Sends a request, given as text, about the world "w".
  template <class Request>
  auto ask(const std::string& text = "") const {
    return client.call(parse<Request>("world_id: 'w' " + text));
  }

  /// Makes the world "w" from the rows of a text map, with `/` between them.
  void create(std::string rows, const std::string& more = "clock: CLOCK_STEPPED") const {
    std::ranges::replace(rows, '/', '\n');
    auto request = parse<v1::CreateWorldRequest>("world_id: 'w' " + more);
    v1::File& file = *request.mutable_map_files()->add_files();
    file.set_name("map.txt");
    file.set_text(rows);
    must(client.call(request));
  }

  static std::string open_ground(int width, int height) {
    std::string rows;
    for (int y = 0; y < height; ++y) rows += std::string(width, '.') + "/";
    return rows;
  }

  Program server{
      {"serve", "--listen", "127.0.0.1:0", "--history-ticks", "32", "--shutdown-grace", "1s"}};
  std::string address = server.await("listening on ");
  Client client{address};
};

}  // namespace prowl
