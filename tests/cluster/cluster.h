// Real nodes on a real PostgreSQL, on loopback.
#pragma once

#include <array>
#include <csignal>
#include <map>

#include "e2e/served.h"
#include "store/postgres/connection.h"
#include "support/database.h"
#include "support/scrape.h"

namespace prowl {

#ifdef __SANITIZE_ADDRESS__
inline constexpr bool kIsSlowBuild = true;
#else
inline constexpr bool kIsSlowBuild = false;
#endif

class Cluster : public testing::Test {
 protected:
  static constexpr const char* kKey = "an-admin-key-for-the-cluster-0123456789";
  static constexpr const char* kObserverKey = "an-observer-key-for-worlds-a-0123456789";
  static constexpr const char* kTokenSecret =
      "PROWL_TOKEN_SECRET=a-secret-for-the-cluster-0123456789";

  struct Site {
    std::string grpc = fmt::format("127.0.0.1:{}", free_port());
    std::string http = fmt::format("127.0.0.1:{}", free_port());
    std::string id;
    std::optional<Program> program;
  };

  void SetUp() override {
    for (Site& node : nodes) start(node);
  }

  void TearDown() override {
    for (Site& node : nodes) {
      if (node.program) stop(node);
    }
    if (HasFailure()) fmt::print(stderr, "{}", logs);
  }

  void start(Site& node) {
    const std::string observer = fmt::format(
        "PROWL_KEYS=keys: [{{name: o, role: observer, worlds: [a*], key: {}}}]", kObserverKey);
    node.program.emplace(Words{"serve", "--store", url, "--listen", node.grpc, "--http", node.http,
                               "--lease", kIsSlowBuild ? "6s" : "3s"},
                         Words{fmt::format("PROWL_ADMIN_KEY={}", kKey), observer, kTokenSecret});
    const std::string line = node.program->await("this is node ");
    node.id = line.substr(0, line.find(','));
  }

  void stop(Site& node, int signal = SIGTERM) {
    node.program->signal(signal);
    const Exit exit = node.program->wait();
    node.program.reset();
    logs += fmt::format("Node {}:\n{}", node.id, exit.err);
    EXPECT_EQ(exit.code, signal == SIGTERM ? 0 : 128 + signal);
  }

  /// By world.
  std::map<std::string, std::string> owners() {
    std::map<std::string, std::string> all;
    for (const SqlRow& row : must(sql.run(Sql{"SELECT id, owner FROM prowl_worlds"})))
      all[row[0]] = row[1];
    return all;
  }

  Database database;
  std::string url = database.add();
  Postgres sql{url, "test", std::chrono::minutes(1)};
  std::array<Site, 3> nodes;
  std::string logs;
};

}  // namespace prowl
