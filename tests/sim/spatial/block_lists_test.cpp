#include "sim/spatial/block_lists.h"

#include <gmock/gmock.h>

#include "sim/state/loops.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

TEST(BlockLists, ListEachBodyInAnAreaOnceAndNoneFromAfar) {
  for_all(20, [](Random& random, int /*size*/) {
    const Rect bounds{{-40, 7}, 150, 100};
    BlockLists lists(bounds);
    std::vector<Cell> cells;
    for (int step = 0; step < 200; ++step) {
      const Cell cell = random_cell(random, bounds);
      if (cells.empty() || one_in(random, 2)) {
        cells.push_back(cell);
        lists.add(cell);
      } else if (const std::size_t body = random.below(cells.size()); one_in(random, 2)) {
        lists.move(body, cells[body] = cell);
      } else {
        swap_out(cells, body);
        lists.remove(body);
      }
      const Rect area = grown(Rect{random_cell(random, bounds)}, between(random, 0, 20));
      std::vector<std::uint32_t> found;
      lists.list_near(area, found);
      for (std::uint32_t body = 0; body < cells.size(); ++body) {
        const auto times = std::ranges::count(found, body);
        ASSERT_GE(times, area.contains(cells[body]) ? 1 : 0);
        ASSERT_LE(times, grown(area, 31).contains(cells[body]) ? 1 : 0);
      }
    }
  });
}

}  // namespace
}  // namespace prowl
