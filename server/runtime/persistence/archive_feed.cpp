#include "runtime/persistence/archive_feed.h"

#include <utility>

#include "sim/snapshot.h"
#include "store/archive.h"

namespace prowl {
namespace {

constexpr std::size_t kArchivePartBytes = std::size_t{512} << 10U;

}  // namespace

bool ArchiveFeed::start(SavedWorld saved, std::optional<ReelLog> backlog) {
  const std::scoped_lock lock(mutex_);
  packed_tick_ = saved.snapshot->tick;
  saved_ = std::move(saved);
  backlog_ = std::move(backlog);
  if (ticks_left_ == 0) end_ = Status();
  return wake();
}

bool ArchiveFeed::push(const LogEntryPtr& entry) {
  const std::scoped_lock lock(mutex_);
  if (lag_bytes_ > kMaxLagBytes) {
    end_ = failure(Code::resource_exhausted, "the recording's reader fell {} MiB behind",
                   kMaxLagBytes >> 20U);
    return wake();
  }
  entries_.push_back(entry);
  lag_bytes_ += memory_of(*entry);
  if (std::holds_alternative<Ticked>(*entry) && --ticks_left_ == 0) end_ = Status();
  return wake();
}

void ArchiveFeed::end(const Error& reason) {
  const std::scoped_lock lock(mutex_);
  end_ = reason;
  wake();
}

void ArchiveFeed::next(Reply<ArchivePart> reply) {
  const std::scoped_lock lock(mutex_);
  waiting_ = std::move(reply);
  wake();
}

bool ArchiveFeed::wake() {
  if (waiting_ && (sent_ < packed_.size() || saved_ || backlog_ || !entries_.empty() || end_)) {
    packers_.post([self = shared_from_this(), reply = std::exchange(waiting_, nullptr)] {
      reply(self->make_part());
    });
  }
  return !end_;
}

Result<ArchivePart> ArchiveFeed::make_part() {
  if (sent_ == packed_.size()) {
    std::unique_lock lock(mutex_);
    sent_ = 0;
    packed_ = saved_ ? archive_header() : "";
    if (const auto saved = std::exchange(saved_, std::nullopt)) {
      lock.unlock();
      append_record(PROWL_TRY(pack(*saved)), packed_);
      room_.reset();
    } else if (backlog_) {
      lock.unlock();
      pack_page(backlog_->next());
      if (backlog_->is_done()) backlog_.reset();
    } else if (const auto entries = std::exchange(entries_, {}); !entries.empty()) {
      lag_bytes_ = 0;
      lock.unlock();
      pack_page(entries);
    } else {
      PROWL_TRY(end_.value_or(Status()));
      return ArchivePart();
    }
  }
  ArchivePart part{packed_.substr(sent_, kArchivePartBytes)};
  sent_ += part.data.size();
  if (sent_ == packed_.size()) part.tick = packed_tick_;
  return part;
}

void ArchiveFeed::pack_page(std::span<const LogEntryPtr> entries) {
  for (const LogEntryPtr& entry : entries) {
    if (const auto* ticked = std::get_if<Ticked>(entry.get())) packed_tick_ = ticked->tick;
  }
  append_record(pack(entries), packed_);
}

}  // namespace prowl
