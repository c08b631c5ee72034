#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/threads/executors.h"
#include "store/records.h"

namespace prowl {

/// How long a request is known for, at the least.
inline constexpr std::chrono::minutes kRequestMemory{10};

/// The digests of requests that must not apply again, each for `kRequestMemory` and up to a minute
/// more. Not thread-safe.
///
/// They are kept in a few sorted runs that never change, so each takes eight bytes, and a snapshot
/// shares them. Runs that end in the same minute are merged when they are of a size.
class SpentRequests {
 public:
  void add(std::uint64_t digest, TimePoint now);
  bool contains(std::uint64_t digest, TimePoint now) const;
  std::size_t count(TimePoint now) const;

  /// Time stands still from `save` to `restore`, since no retry can be answered then.
  std::vector<SpentRun> save(TimePoint now) const;
  void restore(const std::vector<SpentRun>& saved, TimePoint now);

 private:
  struct Run {
    TimePoint end;
    std::shared_ptr<const std::vector<std::uint64_t>> digests;
  };

  std::vector<Run> runs_;
};

}  // namespace prowl
