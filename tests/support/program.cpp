#include "support/program.h"

#include <array>
#include <csignal>
#include <ctime>
#include <stdexcept>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace prowl {
namespace {

constexpr int kSilenceMs = 240'000;  // only a hang takes this long

void check(bool ok, const std::string& what) {
  if (!ok) throw std::runtime_error("failed: " + what);
}

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string prowl_executable() {
  const char* executable = std::getenv("PROWL_EXECUTABLE");
  return executable == nullptr ? "build/release/prowl" : executable;
}

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

double cpu_seconds(pid_t process) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0) {
    throw std::runtime_error("cannot read a process's CPU time");
  }
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) / 1e9);
}

Program::Program(const Words& arguments, const Words& environment, bool terminal) {
  // The variables keep every test off the default port, and out of the default folder.
  start(joined({prowl_executable()}, arguments),
        joined(environment, {"PROWL_HTTP=off", "PROWL_DATA=off"}), terminal);
}

Program::Program(const Tool& tool) { start(tool.command, {}, false); }

void Program::start(Words words, Words variables, bool terminal) {
  std::array<int, 2> out{};
  std::array<int, 2> err{};
  const winsize size{40, 100};
  check((terminal ? openpty(out.data(), &out[1], nullptr, nullptr, &size)
                  : pipe2(out.data(), O_CLOEXEC)) == 0 &&
            pipe2(err.data(), O_CLOEXEC) == 0,
        "pipes");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err[1], STDERR_FILENO);
  const int error = posix_spawn(&pid_, words[0].c_str(), &actions, nullptr,
                                pointers_to(words).data(), pointers_to(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  close(out[1]);
  close(err[1]);
  out_ = out[0];
  err_ = err[0];
  check(error == 0, "start " + words[0]);
}

Program::~Program() {
  if (is_running()) {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
  for (const int descriptor : {out_, err_}) {
    if (descriptor >= 0) close(descriptor);
  }
}

bool Program::read_some() {
  if (out_ < 0 && err_ < 0) return false;
  std::array<pollfd, 2> polled = {{{out_, POLLIN}, {err_, POLLIN}}};
  check(poll(polled.data(), polled.size(), kSilenceMs) > 0, "the program hangs: " + exit_.err);
  const auto take = [](const pollfd& ready, int& descriptor, std::string& text) {
    if (ready.revents == 0) return;
    std::array<char, 65'536> block{};
    const ssize_t size = read(descriptor, block.data(), block.size());
    if (size > 0) {
      text.append(block.data(), size);
    } else {
      close(std::exchange(descriptor, -1));
    }
  };
  take(polled[0], out_, exit_.out);
  take(polled[1], err_, exit_.err);
  return true;
}

std::string Program::await(const std::string& marker) {
  do {
    for (const std::string* text : {&exit_.out, &exit_.err}) {
      const std::size_t found = text->find(marker);
      const std::size_t end = text->find_first_of("\n\x1b", found);
      if (end != std::string::npos) return text->substr(found, end - found).substr(marker.size());
    }
  } while (read_some());
  throw std::runtime_error("the program ended without `" + marker + "`: " + exit_.err);
}

void Program::catch_up() {
  std::array<pollfd, 2> polled = {{{out_, POLLIN}, {err_, POLLIN}}};
  if (poll(polled.data(), polled.size(), 0) > 0) read_some();
}

void Program::signal(int number) const { check(is_running() && kill(pid_, number) == 0, "kill"); }

Exit Program::wait() {
  while (read_some()) {
  }
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  exit_.code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return std::move(exit_);
}

}  // namespace prowl
