#pragma once

#include <thread>

#include "e2e/served.h"
#include "rpc/access/player_token.h"

namespace prowl {

inline constexpr const char* kAdminKey = "admin-0123456789abcdef0123456789abcdef";
inline constexpr const char* kGameKey = "game-0123456789abcdef0123456789abcdef";
inline constexpr const char* kObserverKey = "observer-0123456789abcdef0123456789abcdef";
inline constexpr const char* kSecret = "secret-0123456789abcdef0123456789abcdef";

inline std::string token_of(std::uint64_t entity, std::uint32_t radius = 3, int seconds = 600,
                            const std::string& world = "w") {
  return mint_token(world, {EntityId{entity}, radius}, WallTime::clock::now(),
                    std::chrono::seconds(seconds), kSecret);
}

template <class T>
std::optional<Code> code_of(const Result<T>& result) {
  return result ? std::nullopt : std::optional(result.error().code);
}

/// Whether `holds()` comes true within half a minute.
template <class Holds>
bool eventually(Holds holds) {
  for (int tries = 0; tries < 1'500; ++tries) {
    if (holds()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return false;
}

template <class Response>
Status end_of(Reader<Response>& stream) {
  for (Response response; stream.read(response);) {
  }
  return stream.finish();
}

/// Sends a request, given as text, about the world "w".
template <class Request>
auto ask(const Client& client, const std::string& text = "") {
  return client.call(parse<Request>("world_id: 'w' " + text));
}

/// A test with a real `prowl serve` on loopback that needs keys. None may reach its log.
class Guarded : public testing::Test {
 protected:
  void start(Words flags = {}) {
    const std::string keys = fmt::format(
        "keys:\n"
        "  - {{name: ops, role: admin, worlds: [w, arena-*], key: {}}}\n"
        "  - {{name: game, role: game-server, worlds: [w], key: {}}}\n"
        "  - {{name: wall, role: observer, worlds: [w, arena-2], key: {}}}\n"
        "token_secrets: [{{name: login, worlds: '*', secret: {}}}]\n",
        kAdminKey, kGameKey, kObserverKey, kSecret);
    flags.insert(flags.begin(),
                 {"serve", "--listen", "127.0.0.1:0", "--shutdown-grace", "1s", "--log-level",
                  "debug", "--workers", "2", "--keys-file", folder.write("keys.yaml", keys)});
    address = server.emplace(flags).await("listening on ");
    admin.emplace(as(kAdminKey));
  }

  void TearDown() override {
    if (!server) return;
    admin.reset();
    server->signal(SIGTERM);
    const Exit exit = server->wait();
    EXPECT_EQ(exit.code, 0) << exit.err;
    EXPECT_THAT(exit.err, testing::Not(testing::ContainsRegex("0123456789abcdef|eyJ")));
  }

  Client as(const std::string& key) const { return Client(address, {key}); }

  /// Makes a stepped world from the rows of a text map, with `/` between them.
  void create(std::string rows, const std::string& more = "", const std::string& id = "w") const {
    std::ranges::replace(rows, '/', '\n');
    auto request = parse<v1::CreateWorldRequest>("clock: CLOCK_STEPPED " + more);
    request.set_world_id(id);
    v1::File& file = *request.mutable_map_files()->add_files();
    file.set_name("map.txt");
    file.set_text(rows);
    must(admin->call(request));
  }

  void step(int ticks = 1, const std::string& inputs = "") const {
    for (int i = 0; i < ticks; ++i) {
      const auto reply = must(ask<v1::StepRequest>(*admin, i == 0 ? inputs : ""));
      ASSERT_EQ(reply.outcome().rejections_size(), 0) << reply.outcome().DebugString();
    }
  }

  ScratchFolder folder;
  std::optional<Program> server;
  std::string address;
  std::optional<Client> admin;
};

}  // namespace prowl
