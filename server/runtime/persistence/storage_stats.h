#pragma once

#include <cstddef>
#include <cstdint>

namespace prowl {

/// What storage has done since the server started, and how it stands.
struct StorageStats {
  std::uint64_t commits = 0;
  std::uint64_t failed_commits = 0;
  double commit_seconds = 0;  ///< In all.
  std::uint64_t log_bytes = 0;
  std::uint64_t snapshots = 0;
  std::uint64_t snapshot_bytes = 0;

  std::size_t waiting_writes = 0;
  std::size_t faulty_worlds = 0;
};

}  // namespace prowl
