#pragma once

#include <algorithm>
#include <vector>

#include "base/describe.h"
#include "sim/explanation.h"
#include "sim/state/target_memory.h"

namespace prowl {

/// The latest changes of decision in a world, for explaining them. One ring for all costs far less
/// than one for each NPC.
class DecisionLog {
 public:
  static constexpr std::size_t kMaxEntries = 200'000;

  struct Entry {
    EntityId id{};
    Generation generation = 0;
    Explanation::Change change;

    static void describe(auto& self, auto& field) {
      field("id", self.id);
      field("generation", self.generation);
      field("tick", self.change.tick);
      field("decision", self.change.decision);
    }
  };

  DecisionLog() = default;
  /// `next` is at most the number of entries.
  DecisionLog(std::vector<Entry> entries, std::size_t next)
      : entries_(std::move(entries)), next_(next) {}

  const std::vector<Entry>& entries() const { return entries_; }
  /// Where in the ring the next entry goes.
  std::size_t next() const { return next_; }

  /// It grows with the number of `entities`, up to a limit.
  void add(Entry entry, std::size_t entities) {
    const std::size_t capacity =
        std::clamp<std::size_t>(entities * kMaxExplainedChanges, 256, kMaxEntries);
    if (next_ == entries_.size() && next_ >= capacity) next_ = 0;
    if (next_ == entries_.size()) entries_.emplace_back();
    entries_[next_++] = std::move(entry);
  }

  /// Oldest first.
  std::vector<Explanation::Change> of(EntityId id, Generation generation) const {
    std::vector<Explanation::Change> changes;
    for (std::size_t age = 1; age <= entries_.size() && changes.size() < kMaxExplainedChanges;
         ++age) {
      const Entry& entry = entries_[(next_ + entries_.size() - age) % entries_.size()];
      if (entry.id == id && entry.generation == generation) changes.push_back(entry.change);
    }
    std::ranges::reverse(changes);
    return changes;
  }

 private:
  std::vector<Entry> entries_;
  std::size_t next_ = 0;
};

}  // namespace prowl
