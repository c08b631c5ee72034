#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "runtime/host/command.h"
#include "runtime/limits/capacity.h"
#include "runtime/rewind/reel.h"
#include "runtime/threads/executors.h"
#include "store/records.h"

namespace prowl {

struct ArchivePart {
  std::string data;          ///< Empty at the end.
  std::optional<Tick> tick;  ///< If the archive may end after this part, the tick that it has then.
};

/// Carries an export or a recording from a world to one reader, and packs it on the way.
/// Thread-safe.
class ArchiveFeed : public std::enable_shared_from_this<ArchiveFeed> {
 public:
  static constexpr std::size_t kMaxLagBytes = std::size_t{64} << 20U;

  /// It ends after the snapshot and so many ticks. It keeps `room` until the snapshot is packed.
  ArchiveFeed(Pool& packers, std::uint64_t ticks, Reservation room)
      : packers_(packers), ticks_left_(ticks), room_(std::move(room)) {}

  // The world calls these. The first two say whether the feed wants more.

  /// `backlog` gives what has happened since the snapshot, if that is not of the world as it
  /// stands.
  bool start(SavedWorld saved, std::optional<ReelLog> backlog = std::nullopt);
  bool push(const LogEntryPtr& entry);
  void end(const Error& reason);

  /// Before it starts: whether it wants ticks that are yet to run.
  bool goes_on() const { return ticks_left_ > 0; }

  /// Ask again only after the reply.
  void next(Reply<ArchivePart> reply);

 private:
  bool wake();
  Result<ArchivePart> make_part();
  void pack_page(std::span<const LogEntryPtr> entries);

  Pool& packers_;

  std::mutex mutex_;
  std::uint64_t ticks_left_;
  std::optional<SavedWorld> saved_;
  std::vector<LogEntryPtr> entries_;
  std::size_t lag_bytes_ = 0;
  std::optional<Status> end_;
  Reply<ArchivePart> waiting_;

  // These change only while a part is being made, and so while no reply is waiting.
  Reservation room_;
  std::optional<ReelLog> backlog_;
  std::string packed_;
  std::size_t sent_ = 0;
  Tick packed_tick_ = 0;
};

}  // namespace prowl
