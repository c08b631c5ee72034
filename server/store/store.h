#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"

namespace prowl {

/// Of the database and of archives. A reader refuses a higher one, and opens every lower one.
/// Raise it in each release that stores something which the one before would drop.
inline constexpr std::uint32_t kStorageFormat = 2;

/// A store keeps so many receipts of creations and deletions, and any older one until its time is
/// up.
inline constexpr std::size_t kStoredReceipts = 4'096;

/// A page of a world's log, numbered from 1; or a snapshot, with the number of the last page in it.
struct StoredPage {
  std::uint64_t sequence = 0;
  std::string bytes;
};

struct StoredWorld {
  std::string incarnation;  ///< Tells this world from earlier and later ones of its name.
  StoredPage snapshot;
  std::vector<StoredPage> log;  ///< In order.
  bool may_be_copy = false;     ///< If so, the world may have run on from its snapshot before.

  // These are for a store that several servers share.
  std::uint64_t lease_epoch = 0;  ///< Rises with each owner and each load. A new world has 0.
  std::string handed_epoch;       ///< The world's own epoch, if its last owner left it whole, here.
};

/// A change to one world. Making it twice is the same as making it once.
struct StoreWrite {
  enum class Kind : std::uint8_t {
    create,  ///< In place of anything of that name; a shared store fails with `already_exists`.
    update,  ///< Fails with `not_found` unless the incarnation is the stored one.
    erase,
  };

  Kind kind = Kind::update;
  std::string world;
  std::string incarnation;
  std::vector<StoredPage> log;
  std::optional<StoredPage> snapshot;  ///< Replaces the last, and the pages that it holds.
  std::string receipt;                 ///< Of a creation or deletion. It outlives the world.
  std::uint64_t lease_epoch = 0;  ///< A shared store fails with `aborted` unless it is the latest.
  std::uint64_t receipt_seconds = 0;  ///< The least time for which the receipt is kept.
};

/// A database of worlds. It knows nothing of what the bytes mean, so it needs only tables of blobs
/// and transactions. Calls block, and come one at a time.
///
/// It fails with `resource_exhausted` when it is full, `data_loss` when it is damaged, and
/// otherwise `unavailable`.
class Store {
 public:
  virtual ~Store() = default;

  /// Those that are this server's to run, in order.
  virtual Result<std::vector<std::string>> world_ids() = 0;
  /// A shared store fails with `aborted` if the world is not among those.
  virtual Result<StoredWorld> load(const std::string& world) = 0;
  /// Oldest first.
  virtual Result<std::vector<std::string>> receipts() = 0;
  /// Those of one world that other servers may have added since.
  virtual Result<std::vector<std::string>> others_receipts(const std::string& /*world*/) {
    return std::vector<std::string>();
  }

  /// Makes all of the writes, in order, or none. Once it succeeds they survive a crash.
  virtual Status commit(std::span<const StoreWrite> writes) = 0;
};

}  // namespace prowl
