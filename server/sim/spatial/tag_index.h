#pragma once

#include <cstdint>
#include <vector>

#include "sim/spatial/spatial_index.h"

namespace prowl {

/// A spatial index in which an entity can be in many groups, such as one for each of its tags. So
/// a search for one of a few beds need not look at a forest.
class TagIndex {
 public:
  using Group = SpatialIndex::Group;

  explicit TagIndex(const Rect& bounds) : entries_(bounds) {}

  /// Gives an entry, which the caller keeps.
  std::uint32_t list(std::uint32_t entity, Group group, Cell cell) {
    if (spare_.empty()) {
      spare_.push_back(static_cast<std::uint32_t>(owners_.size()));
      owners_.emplace_back();
      entries_.add();
    }
    const std::uint32_t entry = spare_.back();
    spare_.pop_back();
    owners_[entry] = entity;
    entries_.list(entry, group, cell);
    return entry;
  }
  void unlist(std::uint32_t entry) {
    entries_.unlist(entry);
    spare_.push_back(entry);
  }
  void move(std::uint32_t entry, Cell cell) { entries_.move(entry, cell); }
  /// Its entity has another index now.
  void renumber(std::uint32_t entry, std::uint32_t entity) { owners_[entry] = entity; }

  std::size_t count(Group group) const { return entries_.count(group); }

  /// Visits the entities of a group in the blocks that an area touches, in no fixed order.
  template <class Visit>
  void for_each_near(Group group, const Rect& area, Visit visit) const {
    entries_.for_each_near(group, area, [&](std::uint32_t entry) { visit(owners_[entry]); });
  }

 private:
  SpatialIndex entries_;
  std::vector<std::uint32_t> owners_;
  std::vector<std::uint32_t> spare_;
};

}  // namespace prowl
