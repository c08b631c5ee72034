#pragma once

#include <cstddef>

namespace prowl {

class Grid;
struct Snapshot;

/// A guess that is on the safe side, for a world that has no snapshot yet.
inline constexpr std::size_t kSnapshotBytesPerEntity = 1'000;

/// About how much memory it takes, apart from its grid and its brains, which it shares.
std::size_t memory_of(const Snapshot& snapshot);
/// What an earlier revision of a grid keeps alive that a later one does not.
std::size_t memory_apart(const Grid& earlier, const Grid& later);

}  // namespace prowl
