#include "support/database.h"

#include <csignal>
#include <cstdio>
#include <random>

#include <netinet/in.h>
#include <unistd.h>

#include "support/scrape.h"

namespace prowl {
namespace {

void run_to_end(const Tool& tool) {
  const Exit exit = Program(tool).wait();
  if (exit.code != 0)
    throw std::runtime_error("PostgreSQL, which scripts/test installs, failed: " + exit.err);
}

}  // namespace

int free_port() {
  for (std::random_device chance;;) {
    const auto port = static_cast<std::uint16_t>(10'000 + (chance() % 20'000));
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    const bool is_free =
        bind(probe, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
    close(probe);
    if (is_free) return port;
  }
}

Database::Database() {
  std::filesystem::permissions(folder_.path(""), std::filesystem::perms::all);
  run_to_end(tool("initdb", {"--no-sync", "--auth=trust", "--username=prowl", "--no-locale",
                             "--encoding=UTF8", folder_.path("data")}));
  start();
}

Database::Database(const std::string& primary) {
  std::filesystem::permissions(folder_.path(""), std::filesystem::perms::all);
  run_to_end(tool("pg_basebackup",
                  {"--no-sync", "--checkpoint=fast", "--write-recovery-conf",
                   "--dbname=postgresql://prowl@" + primary, "--pgdata=" + folder_.path("data")}));
  start();
}

Database::~Database() {
  try {
    stop(true);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "PostgreSQL did not stop: %s\n", error.what());
  }
}

// PostgreSQL refuses to run as root.
Tool Database::tool(const std::string& name, const Words& arguments) const {
  Words words = {"/usr/bin/setpriv", "--pdeathsig=QUIT"};
  if (geteuid() == 0)
    words.insert(words.end(), {"--reuid=postgres", "--regid=postgres", "--clear-groups"});
  words.insert(words.end(),
               {"/usr/bin/env", "--chdir", folder_.path(""), "/usr/lib/postgresql/15/bin/" + name});
  words.insert(words.end(), arguments.begin(), arguments.end());
  return Tool(words);
}

std::string Database::add() {
  const std::string name = "prowl" + std::to_string(++count_);
  run_to_end(tool("createdb", {"-h", "127.0.0.1", "-p", port_, "-U", "prowl", name}));
  return "postgresql://prowl@127.0.0.1:" + port_ + "/" + name;
}

// Its log is kept short, since nothing reads the pipe.
void Database::start() {
  server_.emplace(tool("postgres", {"-D", folder_.path("data"), "-h", "127.0.0.1", "-p", port_,
                                    "-k", "", "--log-min-messages=panic"}));
  eventually([&] {
    return Program(tool("pg_isready", {"-h", "127.0.0.1", "-p", port_, "-U", "prowl"}))
               .wait()
               .code == 0;
  });
}

void Database::promote() {
  run_to_end(tool("pg_ctl", {"promote", "--wait", "--timeout=200", "-D", folder_.path("data")}));
}

void Database::start_as_standby() {
  std::filesystem::permissions(folder_.write("data/standby.signal", ""),
                               std::filesystem::perms::all);
  start();
}

void Database::stop(bool crashes) {
  if (!server_) return;
  server_->signal(crashes ? SIGQUIT : SIGINT);
  server_->wait();
  server_.reset();
}

}  // namespace prowl
