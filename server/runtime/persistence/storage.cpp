#include "runtime/persistence/storage.h"

#include <future>
#include <utility>

namespace prowl {

Storage::Storage(std::shared_ptr<Store> store, std::chrono::milliseconds retry_pause)
    : retry_pause_(retry_pause), store_(std::move(store)) {}

void Storage::write(std::function<StoreWrite()> prepare, Done done) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_back({std::move(prepare), std::move(done)});
  if (waiting_.size() == 1) strand_.post([this] { commit_waiting(); });
}

Status Storage::write_and_wait(StoreWrite change) {
  const auto promise = std::make_shared<std::promise<Status>>();
  std::future<Status> outcome = promise->get_future();
  write([&] { return std::move(change); },
        [promise](const Status& status) { promise->set_value(status); });
  return outcome.get();
}

void Storage::retry_later(Task task) {
  strand_.post([this, task = std::move(task)] {
    if (is_stopping_) return;
    retries_.push_back(task);
    if (retries_.size() > 1) return;
    strand_.set_alarm(TimePoint::clock::now() + retry_pause_, [this] {
      for (const Task& retry : std::exchange(retries_, {})) retry();
    });
  });
}

void Storage::stop() {
  strand_.post([this] {
    is_stopping_ = true;
    retries_.clear();
    strand_.cancel_alarm();
  });
  thread_.join();
}

StorageStats Storage::stats() const {
  const std::scoped_lock lock(mutex_);
  StorageStats stats = stats_;
  stats.waiting_writes = waiting_.size();
  return stats;
}

void Storage::commit_waiting() {
  std::vector<Job> jobs;
  {
    const std::scoped_lock lock(mutex_);
    jobs.swap(waiting_);
  }
  std::vector<StoreWrite> writes;
  writes.reserve(jobs.size());
  for (const Job& job : jobs) writes.push_back(job.prepare());

  const Status together = commit(writes);
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    jobs[i].done(together || jobs.size() == 1 ? together : commit({&writes[i], 1}));
  }
}

Status Storage::commit(std::span<const StoreWrite> writes) {
  const TimePoint start = TimePoint::clock::now();
  Status status = read([&](Store& store) { return store.commit(writes); });

  const std::scoped_lock lock(mutex_);
  stats_.commit_seconds += std::chrono::duration<double>(TimePoint::clock::now() - start).count();
  if (!status) {
    ++stats_.failed_commits;
    return status;
  }
  ++stats_.commits;
  for (const StoreWrite& change : writes) {
    for (const StoredPage& page : change.log) stats_.log_bytes += page.bytes.size();
    if (!change.snapshot) continue;
    ++stats_.snapshots;
    stats_.snapshot_bytes += change.snapshot->bytes.size();
  }
  return status;
}

}  // namespace prowl
