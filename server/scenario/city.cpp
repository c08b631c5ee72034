#include "scenario/city.h"

#include "base/random.h"
#include "grid/rects.h"
#include "scenario/text_canvas.h"

namespace prowl {

std::string draw_city(const RoomsSpec& spec) {
  constexpr int kStreetsPerBlock = 4;  // a block's side, over a street's width
  constexpr int kCellsPerTree = 60;
  constexpr int kDoorway = 3;
  const Rect map{{}, spec.width, spec.height};
  TextCanvas canvas(spec.width, spec.height);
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
      canvas.paint(block, '2');
      canvas.paint(*overlap(grown({cell_in(block)}, side / 6), map), '3');
      for (auto trees = block.area() / kCellsPerTree; trees > 0; --trees) {
        canvas.paint({cell_in(block)}, '#');
      }
      return;
    }
    canvas.paint(block, '#');
    canvas.paint(grown(block, -1), '.');
    canvas.paint({block.origin + Cell{(side - kDoorway) / 2, 0}, kDoorway, side}, '.');
  });
  return std::move(canvas.text);
}

}  // namespace prowl
