#include "sim/spatial/block_lists.h"

namespace prowl {

BlockLists::BlockLists(const Rect& bounds)
    : bounds_(bounds),
      all_blocks_(rect_between({}, block_under(bounds.last()))),
      blocks_(all_blocks_.area()) {}

void BlockLists::add(Cell cell) {
  places_.emplace_back();
  put_in(places_.size() - 1, block_of(cell));
}

void BlockLists::remove(std::size_t body) {
  take_out(body);
  const Place last = places_[body] = places_.back();
  places_.pop_back();
  if (body < places_.size()) blocks_[last.block][last.slot] = static_cast<std::uint32_t>(body);
}

void BlockLists::list_near(const Rect& area, std::vector<std::uint32_t>& bodies) const {
  const auto part = overlap(area, bounds_);
  if (!part) return;
  rect_between(block_under(part->origin), block_under(part->last())).for_each([&](Cell block) {
    const std::vector<std::uint32_t>& there = blocks_[all_blocks_.number_of(block)];
    bodies.insert(bodies.end(), there.begin(), there.end());
  });
}

void BlockLists::put_in(std::size_t body, std::uint32_t block) {
  places_[body] = {block, static_cast<std::uint32_t>(blocks_[block].size())};
  blocks_[block].push_back(static_cast<std::uint32_t>(body));
}

void BlockLists::take_out(std::size_t body) {
  const Place place = places_[body];
  std::vector<std::uint32_t>& there = blocks_[place.block];
  there[place.slot] = there.back();
  places_[there.back()].slot = place.slot;
  there.pop_back();
}

}  // namespace prowl
