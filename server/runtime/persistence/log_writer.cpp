#include "runtime/persistence/log_writer.h"

#include <utility>

#include <spdlog/spdlog.h>

#include "base/text.h"

namespace prowl {
namespace {

using namespace std::chrono_literals;

/// How long entries that nobody waits for are gathered.
constexpr auto kWritePause = 500ms;
constexpr std::size_t kMaxUnwrittenBytes = std::size_t{64} << 20U;

// Beside the count of its entries, these make a log long enough for a snapshot.
constexpr std::size_t kMaxUnsavedBytes = std::size_t{16} << 20U;
constexpr auto kMaxUnsavedWork = 2s;
/// A snapshot has every spent request, so the log gains an entry for this many of them first.
constexpr std::size_t kSpentPerEntry = 16;
/// After packing a snapshot, the next waits this many times as long as that took.
constexpr int kRestFactor = 9;

}  // namespace

LogWriter::LogWriter(LogWriterStart start, Host host)
    : start_(std::move(start)),
      host_(std::move(host)),
      sequence_(start_.sequence),
      needs_snapshot_(start_.needs_snapshot && !start_.fault),
      fault_(start_.fault) {
  if (fault_) retry_later();
}

Status LogWriter::check_room(bool waited_for) const {
  if (fault_ && waited_for) return fault_->at("the world takes no change until it can be stored");
  if (unwritten_bytes_ <= kMaxUnwrittenBytes) return {};
  return failure(Code::resource_exhausted, "storage is {} MiB behind this world; try again",
                 kMaxUnwrittenBytes >> 20U);
}

void LogWriter::add(const LogEntryPtr& entry) {
  if (fault_ && saving_ == Saving::none) return;  // the snapshot that mends it will hold this
  const std::size_t bytes = memory_of(*entry);
  open_page_.push_back(entry);
  unwritten_bytes_ += bytes;
  unsaved_.bytes += bytes;
  ++unsaved_.entries;
}

void LogWriter::when_stored(Storage::Done done) {
  // A fault admits no command that is waited for, so this one changed nothing.
  if (fault_) return done({});
  if (!open_page_.empty() || !full_pages_.empty()) return waiting_.push_back(std::move(done));
  if (is_writing_) return waiting_on_write_.push_back(std::move(done));
  done({});
}

void LogWriter::keep_up() {
  if (is_over_) return;
  if (saving_ == Saving::none && wants_snapshot()) take_snapshot();
  if (!is_writing_ && wants_write()) write();
  if (on_finish_ && !is_writing_ && saving_ == Saving::none) {
    is_over_ = true;
    std::exchange(on_finish_, nullptr)();
  }
}

void LogWriter::finish(Task done) {
  if (is_over_) return done();
  on_finish_ = std::move(done);
  needs_snapshot_ = true;
  keep_up();
}

void LogWriter::abandon(const Error& reason) {
  is_over_ = true;
  for (const Storage::Done& done : take_all_waiting()) done(reason);
}

bool LogWriter::wants_snapshot() const {
  if (needs_snapshot_ || fault_ || on_finish_) return needs_snapshot_;
  const bool is_long =
      unsaved_.entries >= std::max(start_.snapshot_interval, spent_requests_ / kSpentPerEntry) ||
      unsaved_.bytes >= kMaxUnsavedBytes || unsaved_.work >= kMaxUnsavedWork;
  return is_long && unsaved_.entries > 0 && TimePoint::clock::now() >= rested_at_;
}

bool LogWriter::wants_write() const {
  if (saving_ == Saving::packed) return true;
  if (fault_ || (open_page_.empty() && full_pages_.empty())) return false;
  return !waiting_.empty() || unwritten_bytes_ >= kMaxUnsavedBytes ||
         TimePoint::clock::now() >= wrote_at_ + kWritePause;
}

void LogWriter::turn_page() {
  if (!open_page_.empty()) full_pages_.push_back({++sequence_, std::exchange(open_page_, {})});
}

void LogWriter::take_snapshot() {
  turn_page();
  saving_ = Saving::packing;
  needs_snapshot_ = false;
  unsaved_ = {};
  SavedWorld saved = host_.save();
  spent_requests_ = 0;
  for (const SpentRun& run : saved.spent_requests) spent_requests_ += run.digests->size();
  start_.packers->post([this, post = host_.post, saved = std::move(saved), sequence = sequence_,
                        failures = failures_] {
    const TimePoint began = TimePoint::clock::now();
    const auto bytes = std::make_shared<Result<std::string>>(pack(saved));
    const TimePoint ended = TimePoint::clock::now();
    post([=, this] {
      if (failures != failures_) return;
      rested_at_ = ended + kRestFactor * (ended - began);
      snapshot_sequence_ = sequence;
      snapshot_ = std::move(*bytes);
      saving_ = Saving::packed;
      keep_up();
    });
  });
}

void LogWriter::write() {
  if (saving_ == Saving::packed && !snapshot_) return on_failure(snapshot_.error());
  turn_page();
  StoreWrite change{
      .world = start_.world, .incarnation = start_.incarnation, .lease_epoch = start_.lease_epoch};
  if (saving_ == Saving::packed) {
    saving_ = Saving::writing;
    change.snapshot = {snapshot_sequence_, *std::move(snapshot_)};
  }
  is_writing_ = true;
  wrote_at_ = TimePoint::clock::now();
  unwritten_bytes_ = 0;
  waiting_on_write_ = std::exchange(waiting_, {});
  start_.storage->write(
      [change = std::move(change), pages = std::exchange(full_pages_, {})]() mutable {
        for (const Page& page : pages) change.log.push_back({page.sequence, pack(page.entries)});
        return std::move(change);
      },
      [this, post = host_.post](const Status& status) {
        post([this, status] { on_written(status); });
      });
}

void LogWriter::on_written(const Status& status) {
  is_writing_ = false;
  if (is_over_) return;
  if (!status) return on_failure(status.error());
  if (saving_ == Saving::writing) {
    saving_ = Saving::none;
    if (std::exchange(fault_, std::nullopt)) {
      spdlog::info("world {} is stored again", quote(start_.world));
      host_.on_fault_change();
    }
  }
  for (const Storage::Done& done : std::exchange(waiting_on_write_, {})) done({});
  keep_up();
}

void LogWriter::on_failure(Error cause) {
  // An earlier try at the same write may have landed, so callers cannot be told that nothing did.
  const bool is_fenced = cause.code == Code::aborted;
  if (is_fenced) cause.code = Code::unavailable;
  if ((!fault_ || on_finish_) && cause.code != Code::not_found) {
    spdlog::error("world {} cannot be stored: {}", quote(start_.world), cause.message);
  }
  ++failures_;
  open_page_.clear();
  full_pages_.clear();
  unwritten_bytes_ = 0;
  saving_ = Saving::none;
  needs_snapshot_ = false;
  fault_ = cause;
  host_.on_fault_change();

  const std::vector<Storage::Done> refused = take_all_waiting();
  if (refused.empty() && !is_fenced) {
    retry_later();
    return keep_up();
  }
  is_over_ = true;
  host_.shut(
      failure(Code::unavailable, "the world is going back to what is stored: {}", cause.message));
  start_.undo(cause, [refused, cause] {
    for (const Storage::Done& done : refused) done(cause.at("the change could not be stored"));
  });
  if (on_finish_) std::exchange(on_finish_, nullptr)();
}

void LogWriter::retry_later() {
  start_.storage->retry_later([this, post = host_.post] {
    post([this] {
      if (is_over_ || !fault_) return;
      if (TimePoint::clock::now() < rested_at_) return retry_later();
      needs_snapshot_ = true;
      keep_up();
    });
  });
}

std::vector<Storage::Done> LogWriter::take_all_waiting() {
  std::vector<Storage::Done> all = std::exchange(waiting_on_write_, {});
  all.insert(all.end(), waiting_.begin(), waiting_.end());
  waiting_.clear();
  return all;
}

}  // namespace prowl
