// Works out the regions again after some chunks have changed, and looks no further than it must.
//
// The patches of those chunks are grouped by their joins. Every other patch still has the right
// neighbours and its old region, and a flood starts from each one that borders the change. Floods
// that meet join their groups. Two floods are rivals if they have an old region or a group in
// common but not both, and rivals race until one ends or they meet. A group then keeps the region
// of the floods that it still has running, or else gets a new one. So an edit that splits a region
// or joins two costs the smaller part, and any other costs the way round it.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "grid/layer/regions.h"

namespace prowl {

class RegionRepair {
 public:
  /// `now` has its patches and joins, which differ from those `before` in the `changed` chunks.
  RegionRepair(const Regions& before, Regions& now, const std::set<Cell>& changed)
      : before_(before), now_(now), changed_(changed) {}

  void run();

 private:
  /// A patch, numbered among those of the chunks that have been looked at.
  using Item = std::uint32_t;
  struct Place {
    Cell chunk;
    Regions::Patch patch;
  };
  struct Flood {
    RegionId region;
    Item item;
    std::vector<Place> places;  // in the order found
    std::size_t done = 0;
  };

  Item item_at(Place place);
  Item group_of(Item item);
  bool see(Item item);
  void start_flood(Place place);
  void spread(Flood& flood, std::size_t patches);
  std::vector<Flood*> find_rivals();
  void name_groups();

  const Regions& before_;
  Regions& now_;
  const std::set<Cell>& changed_;
  std::map<Cell, Item> first_items_;
  std::vector<Item> parents_;
  std::vector<bool> is_seen_;
  std::vector<Flood> floods_;  // that are still running
  std::vector<RegionId> old_regions_;
};

}  // namespace prowl
