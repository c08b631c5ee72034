#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/persistence/storage.h"
#include "store/records.h"

namespace prowl {

/// Where a world stands in its store.
struct LogWriterStart {
  Storage* storage = nullptr;
  Pool* packers = nullptr;
  std::size_t snapshot_interval = 0;
  std::string world;
  std::string incarnation;
  std::uint64_t lease_epoch = 0;
  std::uint64_t sequence = 0;   ///< Of its latest page.
  bool needs_snapshot = false;  ///< Whether it came back from more than a snapshot.
  bool keeps_epoch = false;     ///< Whether it goes on from a clean stop.
  std::optional<Error> fault;
  /// Puts the world as it is stored in place of this one, and then calls `then`.
  std::function<void(const Error& cause, Task then)> undo;
};

/// Keeps one world's log and snapshots. It lives on the world's strand, which it never blocks, and
/// has one write on its way at a time.
///
/// When a write fails, the world has a fault until a whole snapshot of it can be stored. If a
/// caller was waiting for that write, its command must not stand, so the world is undone. So it is
/// if the write was fenced out.
class LogWriter {
 public:
  struct Host {
    /// Runs a task on the strand, if the world still exists. It is called from any thread.
    std::function<void(Task)> post;
    std::function<SavedWorld()> save;
    Task on_fault_change;
    /// Ends the world, which is about to be undone.
    std::function<void(const Error&)> shut;
  };

  LogWriter(LogWriterStart start, Host host);

  /// Whether a command may go ahead. One that is not `waited_for` may, in spite of a fault.
  Status check_room(bool waited_for) const;
  void add(const LogEntryPtr& entry);
  /// Notes time that replaying the log would take again.
  void add_work(TimePoint::duration time) { unsaved_.work += time; }
  /// Calls back once all that has been added is stored.
  void when_stored(Storage::Done done);
  /// Starts what is due. Call it after each whole command or tick, and only then.
  void keep_up();

  /// Stores a last snapshot, which leaves no log.
  void finish(Task done);
  /// Stores no more, and fails those who wait.
  void abandon(const Error& reason);

  const std::optional<Error>& fault() const { return fault_; }

 private:
  struct Page {
    std::uint64_t sequence = 0;
    std::vector<LogEntryPtr> entries;
  };
  /// What the log has gained since the latest snapshot was taken.
  struct Unsaved {
    std::size_t entries = 0;
    std::size_t bytes = 0;
    TimePoint::duration work{};
  };
  enum class Saving : std::uint8_t { none, packing, packed, writing };

  bool wants_snapshot() const;
  bool wants_write() const;
  void turn_page();
  void take_snapshot();
  void write();
  void on_written(const Status& status);
  void on_failure(Error cause);
  void retry_later();
  std::vector<Storage::Done> take_all_waiting();

  const LogWriterStart start_;
  const Host host_;

  std::vector<LogEntryPtr> open_page_;
  std::vector<Page> full_pages_;
  std::uint64_t sequence_;
  std::size_t unwritten_bytes_ = 0;
  std::vector<Storage::Done> waiting_;  // for the next write

  bool is_writing_ = false;
  TimePoint wrote_at_ = TimePoint::clock::now();
  std::vector<Storage::Done> waiting_on_write_;

  Unsaved unsaved_;
  std::size_t spent_requests_ = 0;  // in the latest snapshot
  bool needs_snapshot_;
  Saving saving_ = Saving::none;
  Result<std::string> snapshot_ = std::string();
  std::uint64_t snapshot_sequence_ = 0;
  TimePoint rested_at_;
  std::uint64_t failures_ = 0;  // a snapshot from before the latest has lost the pages after it

  std::optional<Error> fault_;
  Task on_finish_;
  bool is_over_ = false;
};

}  // namespace prowl
