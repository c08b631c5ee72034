#include "runtime/rewind/reel.h"

#include <algorithm>

namespace prowl {
namespace {

constexpr std::size_t kLogPageBytes = std::size_t{4} << 20U;

void append_entries(std::vector<WorldChange> changes, std::vector<LogEntryPtr>& entries) {
  std::vector<Input> inputs;
  const auto end_batch = [&] {
    if (!inputs.empty()) entries.push_back(std::make_shared<LogEntry>(std::exchange(inputs, {})));
  };
  for (WorldChange& change : changes) {
    if (auto* input = std::get_if<Input>(&change)) {
      inputs.push_back(std::move(*input));
      continue;
    }
    end_batch();
    entries.push_back(std::make_shared<LogEntry>(std::get<1>(change)->source));
  }
  end_batch();
}

}  // namespace

Status Reel::check_has(Tick tick) const {
  if (tick > ticks.last)
    return invalid("tick: {} is ahead of the world, which is at tick {}", tick, ticks.last);
  if (tick >= earliest()) return {};
  return failure(Code::failed_precondition, "tick: {} is no longer kept; the world has {} to {}",
                 tick, ticks.first, ticks.last);
}

const Checkpoint& Reel::checkpoint_for(Tick tick) const {
  const auto later = std::ranges::upper_bound(checkpoints, tick, {}, &Checkpoint::tick);
  return later == checkpoints.begin() ? *later : *std::prev(later);
}

std::optional<std::uint64_t> Reel::read(Tick tick, std::vector<WorldChange>& changes) const {
  const auto last_of = [](const auto& page) { return page->last(); };
  for (auto page = std::ranges::lower_bound(pages, tick - 1, {}, last_of); page != pages.end();
       ++page) {
    (*page)->read(tick, changes);
    if (const auto hash = (*page)->hash_of(tick)) return hash;
  }
  return std::nullopt;
}

std::vector<LogEntryPtr> ReelLog::next() {
  std::vector<LogEntryPtr> entries;
  for (std::size_t bytes = 0; bytes < kLogPageBytes && !is_done();) {
    std::vector<WorldChange> changes;
    const std::optional<std::uint64_t> hash = reel_.read(++tick_, changes);
    const std::size_t first = entries.size();
    append_entries(std::move(changes), entries);
    if (hash) entries.push_back(std::make_shared<LogEntry>(Ticked{tick_, *hash}));
    for (const LogEntryPtr& entry : std::span(entries).subspan(first)) bytes += memory_of(*entry);
  }
  return entries;
}

}  // namespace prowl
