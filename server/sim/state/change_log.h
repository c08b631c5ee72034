#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/describe.h"
#include "base/ids.h"
#include "grid/rects.h"

namespace prowl {

/// A part of the map that an edit changed.
struct MapChange {
  Revision revision = 0;
  Rect area;
  bool eases = false;  ///< Some step there may be new, or have another cost.

  static void describe(auto& self, auto& field) {
    field("revision", self.revision);
    field("", self.area);
    field("eases", self.eases);
  }
};

/// Where a world's map has lately changed. An edit only adds to it. Each path and field looks here
/// when it is next used, and holds if nothing that it rests on is listed.
class ChangeLog {
 public:
  /// Past this many, the older half become one that covers them all.
  static constexpr std::size_t kMaxChanges = 64;

  /// Oldest first.
  std::span<const MapChange> all() const { return changes_; }
  std::span<const MapChange> since(Revision revision) const {
    auto first = changes_.end();  // most callers want only the last few
    while (first != changes_.begin() && std::prev(first)->revision > revision) --first;
    return {first, changes_.end()};
  }
  bool touches(const Rect& area, Revision since_revision) const {
    return std::ranges::any_of(since(since_revision), [&](const MapChange& change) {
      return overlap(change.area, area).has_value();
    });
  }
  bool eases_since(Revision revision) const {
    return std::ranges::any_of(since(revision), &MapChange::eases);
  }

  /// Its revision is no lower than the last one's.
  void add(const MapChange& change) {
    changes_.push_back(change);
    if (changes_.size() <= kMaxChanges) return;
    MapChange& merged = changes_[kMaxChanges / 2];
    for (const MapChange& old : all().first(kMaxChanges / 2)) {
      merged = {merged.revision, hull(merged.area, old.area), merged.eases || old.eases};
    }
    changes_.erase(changes_.begin(), changes_.begin() + (kMaxChanges / 2));
  }

 private:
  std::vector<MapChange> changes_;
};

}  // namespace prowl
