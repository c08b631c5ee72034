#include "runtime/limits/process_memory.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>

#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

namespace prowl {
namespace {

std::size_t bytes_in(std::size_t pages) { return pages * sysconf(_SC_PAGESIZE); }

/// A group is held to the limits of those above it too. In a container, only the top may be there.
std::size_t least_limit(std::filesystem::path folder, const std::filesystem::path& group,
                        const char* file) {
  std::size_t least = SIZE_MAX;
  for (const std::filesystem::path& part : "." / group.relative_path()) {
    folder /= part;
    std::size_t limit = 0;
    if (std::ifstream(folder / file) >> limit) least = std::min(least, limit);
  }
  return least;
}

std::atomic<bool> has_one_heap = false;

std::optional<std::size_t> data_cap() {
  rlimit limit{};
  if (getrlimit(RLIMIT_DATA, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return std::nullopt;
  return limit.rlim_cur;
}

enum class Statm : std::uint8_t { resident = 1, data = 5 };

// The file stays open, so that it can be read when no descriptor is free.
std::size_t read_statm(Statm which) {
  static const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  std::array<char, 256> text{};
  if (pread(file, text.data(), text.size() - 1, 0) <= 0) return 0;
  std::istringstream numbers(text.data());
  std::size_t pages = 0;
  for (int i = 0; i <= static_cast<int>(which); ++i) numbers >> pages;
  return bytes_in(pages);
}

}  // namespace

std::size_t resident_bytes() { return read_statm(Statm::resident); }

bool can_map(std::size_t bytes) {
  const auto cap = data_cap();
  if (!cap) return true;
  const std::size_t wanted = read_statm(Statm::data) + bytes + (*cap / 10);
  if (wanted <= *cap) return true;
#ifdef __GLIBC__
  // What is free lies in pieces, so it stands in only for a small part of itself.
  constexpr std::size_t kPieces = 16;
  if (!has_one_heap) return false;
  const std::size_t free = mallinfo2().fordblks;
  return bytes <= free / kPieces && wanted <= *cap + (free / 2);
#else
  return false;
#endif
}

void share_one_heap_if_capped() {
#ifdef __GLIBC__
  has_one_heap = data_cap() && mallopt(M_ARENA_MAX, 1) == 1;
#endif
}

std::size_t usable_bytes(const std::filesystem::path& root) {
  std::size_t least = bytes_in(sysconf(_SC_PHYS_PAGES));
  const std::filesystem::path mount = root / "sys/fs/cgroup";
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::string group = line.substr(line.find(":/") + 1);
    if (line.starts_with("0::")) {
      least = std::min(least, least_limit(mount, group, "memory.max"));
    } else if (line.find(":memory:") != std::string::npos) {
      least = std::min(least, least_limit(mount / "memory", group, "memory.limit_in_bytes"));
    }
  }
  return least;
}

void return_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

// AddressSanitizer makes each call take several times as much stack.
void use_small_thread_stacks() {
#ifndef __SANITIZE_ADDRESS__
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{2} << 20U);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
#endif
}

}  // namespace prowl
