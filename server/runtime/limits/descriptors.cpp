#include "runtime/limits/descriptors.h"

#include <algorithm>

#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

namespace prowl {

void allow_all_file_descriptors() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

DescriptorRoom room_at(int descriptor) {
  constexpr rlim_t kMostKept = 64;
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlim_t kept = std::min(kMostKept, limit.rlim_cur / 8);
  const auto number = static_cast<rlim_t>(descriptor);
  if (number + kept >= limit.rlim_cur) return DescriptorRoom::none;
  return number + (2 * kept) >= limit.rlim_cur ? DescriptorRoom::little : DescriptorRoom::enough;
}

DescriptorRoom descriptor_room() {
  const int next = eventfd(0, EFD_CLOEXEC);
  if (next < 0) return DescriptorRoom::none;
  close(next);
  return room_at(next);
}

}  // namespace prowl
