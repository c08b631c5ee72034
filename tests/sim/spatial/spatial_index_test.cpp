#include "sim/spatial/spatial_index.h"

#include <gmock/gmock.h>

#include "sim/state/loops.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

TEST(SpatialIndex, GivesJustThoseOfAGroupWhoseBlockTouchesAnArea) {
  struct Plain {
    Cell cell;
    std::optional<SpatialIndex::Group> group;
  };
  for_all(20, [](Random& random, int /*size*/) {
    const Rect bounds{{-40, 7}, between(random, 1, 900), between(random, 1, 600)};
    SpatialIndex index(bounds);
    std::vector<Plain> all;
    for (int step = 0; step < 400; ++step) {
      const Cell cell = random_cell(random, bounds);
      const SpatialIndex::Group group = random.below(3);
      const bool grows = all.empty() || (step < 250 && one_in(random, 2));
      if (grows) {
        all.emplace_back();
        index.add();
      }
      const std::size_t one = grows ? all.size() - 1 : random.below(all.size());
      switch (grows ? 0 : random.below(6)) {
        case 0:
          all[one] = {cell, group};
          index.list(one, group, cell);
          break;
        case 1: index.move(one, all[one].cell = cell); break;
        case 2:
          all[one].group.reset();
          index.unlist(one);
          break;
        default: swap_out(all, one); index.remove(one);
      }

      const Rect area = grown(Rect{random_cell(random, bounds)}, between(random, 0, 200));
      std::vector<std::uint32_t> found;
      std::vector<std::uint32_t> expected;
      index.for_each_near(group, area, [&](std::uint32_t other) { found.push_back(other); });
      for (std::uint32_t other = 0; other < all.size(); ++other) {
        if (all[other].group == group && overlap(index.block_around(all[other].cell), area))
          expected.push_back(other);
      }
      std::ranges::sort(found);
      ASSERT_EQ(found, expected);
      ASSERT_EQ(index.count(group), std::size_t(std::ranges::count(all, group, &Plain::group)));
    }
  });
}

}  // namespace
}  // namespace prowl
