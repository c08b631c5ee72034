#pragma once

#include <csignal>
#include <string>

#include <gmock/gmock.h>

#include "cpp/client.h"
#include "support/program.h"
#include "support/results.h"
#include "support/text_format.h"

namespace prowl {

/// Matches an `Exit`. A mismatch shows what the program gave as its reason.
inline auto exits_with(int code) { return testing::Field("code", &Exit::code, code); }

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

  void load_brain(const std::string& text) const {
    auto request = parse<v1::LoadBrainRequest>("world_id: 'w'");
    request.mutable_brain()->set_text(text);
    must(client.call(request));
  }

  /// Spawns NPCs on every other cell, with ids from 1000.
  void spawn_crowd(int count, int width, const std::string& brain) const {
    auto request = parse<v1::SendInputsRequest>("world_id: 'w'");
    for (int i = 0; i < count; ++i) {
      v1::Spawn& spawn = *request.add_inputs()->mutable_spawn();
      spawn.set_id(1000 + i);
      spawn.set_brain(brain);
      spawn.mutable_cell()->set_x(2 * i % width);
      spawn.mutable_cell()->set_y(2 * i / width);
    }
    ASSERT_EQ(must(client.call(request)).outcome().rejections_size(), 0);
  }

  /// Every page of ListEntities.
  std::vector<v1::Entity> entities() const {
    std::vector<v1::Entity> all;
    std::string token;
    do {
      const auto page = must(ask<v1::ListEntitiesRequest>("page_token: '" + token + "'"));
      all.insert(all.end(), page.entities().begin(), page.entities().end());
      token = page.next_page_token();
    } while (!token.empty());
    return all;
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
