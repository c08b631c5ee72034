#include "grid/layer/region_repair.h"

#include <algorithm>

namespace prowl {

void RegionRepair::run() {
  for (const Cell chunk : changed_) {
    for (const RegionId region : before_.in_chunk(chunk)) old_regions_.push_back(region);
    now_.regions_.write(chunk).resize(now_.patches_[chunk].count);
    const Item first = item_at({chunk, 1});
    for (Item item = first; item < first + now_.patches_[chunk].count; ++item) see(item);
    for (const Regions::Join& join : now_.joins_[chunk]) {
      const Place beyond{join.to_chunk, join.to};
      if (!changed_.contains(join.to_chunk)) start_flood(beyond);
      const Item group = group_of(item_at(beyond));
      parents_[group] = group_of(first + join.from - 1);
    }
  }
  for (std::size_t patches = 1;; patches *= 2) {
    const std::vector<Flood*> rivals = find_rivals();
    if (rivals.empty()) break;
    for (Flood* flood : rivals) spread(*flood, patches);
    std::erase_if(floods_, [](const Flood& flood) { return flood.done == flood.places.size(); });
  }
  name_groups();
}

RegionRepair::Item RegionRepair::item_at(Place place) {
  const auto [entry, is_new] = first_items_.try_emplace(place.chunk, parents_.size());
  for (int i = 0; is_new && i < now_.patches_[place.chunk].count; ++i) {
    parents_.push_back(parents_.size());
    is_seen_.push_back(false);
  }
  return entry->second + place.patch - 1;
}

RegionRepair::Item RegionRepair::group_of(Item item) {
  while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
  return item;
}

/// Whether this is the first time.
bool RegionRepair::see(Item item) {
  if (is_seen_[item]) return false;
  is_seen_[item] = true;
  return true;
}

void RegionRepair::start_flood(Place place) {
  const Item item = item_at(place);
  if (!see(item)) return;
  old_regions_.push_back(before_.in_chunk(place.chunk)[place.patch - 1]);
  floods_.push_back({old_regions_.back(), item, {place}});
}

void RegionRepair::spread(Flood& flood, std::size_t patches) {
  for (; patches > 0 && flood.done < flood.places.size(); --patches) {
    const auto [chunk, patch] = flood.places[flood.done++];
    for (const Regions::Join& join :
         std::ranges::equal_range(now_.joins_[chunk], patch, {}, &Regions::Join::from)) {
      const Place beyond{join.to_chunk, join.to};
      const Item item = item_at(beyond);
      if (see(item)) flood.places.push_back(beyond);
      parents_[group_of(item)] = group_of(flood.item);
    }
  }
}

std::vector<RegionRepair::Flood*> RegionRepair::find_rivals() {
  std::map<RegionId, std::set<Item>> groups;
  std::map<Item, std::set<RegionId>> regions;
  for (const Flood& flood : floods_) {
    groups[flood.region].insert(group_of(flood.item));
    regions[group_of(flood.item)].insert(flood.region);
  }
  std::vector<Flood*> rivals;
  for (Flood& flood : floods_) {
    const bool has_rival = groups[flood.region].size() + regions[group_of(flood.item)].size() > 2;
    if (has_rival) rivals.push_back(&flood);
  }
  return rivals;
}

void RegionRepair::name_groups() {
  std::vector<RegionId> names(parents_.size(), kNoRegion);
  for (const Flood& flood : floods_) names[group_of(flood.item)] = flood.region;
  for (const auto& [chunk, first] : first_items_) {
    for (std::size_t patch = 0; patch < now_.patches_[chunk].count; ++patch) {
      const Item item = first + patch;
      if (!is_seen_[item]) continue;
      const Item group = group_of(item);
      if (group == item) ++now_.count_;
      if (names[group] == kNoRegion) names[group] = ++now_.last_id_;
      if (now_.regions_[chunk][patch] != names[group])
        now_.regions_.write(chunk)[patch] = names[group];
    }
  }
  std::ranges::sort(old_regions_);
  now_.count_ -= std::ranges::unique(old_regions_).begin() - old_regions_.begin();
}

}  // namespace prowl
