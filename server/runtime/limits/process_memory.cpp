#include "runtime/limits/process_memory.h"

#include <algorithm>
#include <fstream>
#include <string>

#include <malloc.h>
#include <pthread.h>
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

}  // namespace

std::size_t resident_bytes() {
  std::size_t mapped = 0;
  std::size_t resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return bytes_in(resident);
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
