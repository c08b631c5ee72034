#include "runtime/host/spent_requests.h"

#include <algorithm>

namespace prowl {

void SpentRequests::add(std::uint64_t digest, TimePoint now) {
  using Digests = std::vector<std::uint64_t>;
  std::erase_if(runs_, [now](const Run& run) { return run.end < now; });
  const TimePoint end = std::chrono::ceil<std::chrono::minutes>(now) + kRequestMemory;
  Digests digests = {digest};
  while (!runs_.empty() && runs_.back().end == end &&
         runs_.back().digests->size() <= digests.size()) {
    Digests merged(digests.size() + runs_.back().digests->size());
    std::ranges::merge(digests, *runs_.back().digests, merged.begin());
    digests = std::move(merged);
    runs_.pop_back();
  }
  runs_.push_back({end, std::make_shared<Digests>(std::move(digests))});
}

bool SpentRequests::contains(std::uint64_t digest, TimePoint now) const {
  return std::ranges::any_of(runs_, [&](const Run& run) {
    return run.end >= now && std::ranges::binary_search(*run.digests, digest);
  });
}

std::size_t SpentRequests::count(TimePoint now) const {
  std::size_t total = 0;
  for (const Run& run : runs_) total += run.end >= now ? run.digests->size() : 0;
  return total;
}

std::vector<SpentRun> SpentRequests::save(TimePoint now) const {
  std::vector<SpentRun> saved;
  for (const auto& [end, digests] : runs_) {
    if (end >= now) saved.push_back({std::chrono::ceil<std::chrono::seconds>(end - now), digests});
  }
  return saved;
}

void SpentRequests::restore(const std::vector<SpentRun>& saved, TimePoint now) {
  const std::chrono::seconds longest = kRequestMemory + std::chrono::minutes(1);
  for (const auto& [left, digests] : saved) {
    runs_.push_back({now + std::min(left, longest), digests});
  }
}

}  // namespace prowl
