#include "scenario/city.h"

#include "base/random.h"
#include "grid/rects.h"

namespace prowl {

std::string draw_city(const RoomsSpec& spec) {
  constexpr int kStreetsPerBlock = 4;  // a block's side, over a street's width
  constexpr int kCellsPerTree = 60;
  constexpr int kDoorway = 3;
  const Rect map{{}, spec.width, spec.height};
  const auto stride = static_cast<std::size_t>(spec.width) + 1;
  std::string text(stride * spec.height, '.');
  for (std::size_t end = spec.width; end < text.size(); end += stride) text[end] = '\n';
  const auto paint = [&](const Rect& area, char letter) {
    area.for_each([&](Cell cell) { text[(cell.y * stride) + cell.x] = letter; });
  };
  Random random(spec.seed);
  const int street = spec.room / kStreetsPerBlock;
  const int side = spec.room - street;
  const auto cell_in = [&](const Rect& area) {
    const auto x = static_cast<int>(random.below(area.width));
    return area.origin + Cell{x, static_cast<int>(random.below(area.height))};
  };

  Rect{{}, spec.width / spec.room, spec.height / spec.room}.for_each([&](Cell place) {
    const Rect block{{(place.x * spec.room) + street, (place.y * spec.room) + street}, side, side};
    if ((place.x + place.y) % 3 == 2) {
      paint(block, '2');
      paint(*overlap(grown({cell_in(block)}, side / 6), map), '3');
      for (auto trees = block.area() / kCellsPerTree; trees > 0; --trees) {
        paint({cell_in(block)}, '#');
      }
      return;
    }
    paint(block, '#');
    paint(grown(block, -1), '.');
    paint({block.origin + Cell{(side - kDoorway) / 2, 0}, kDoorway, side}, '.');
  });
  return text;
}

}  // namespace prowl
