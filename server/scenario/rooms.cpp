#include "scenario/rooms.h"

#include <algorithm>

#include "base/cell.h"
#include "base/random.h"
#include "scenario/text_canvas.h"

namespace prowl {

std::string draw_rooms(const RoomsSpec& spec) {
  constexpr int kCellsPerPillar = 300;
  TextCanvas canvas(spec.width, spec.height);
  Random random(spec.seed);
  const auto below = [&](int bound) { return static_cast<int>(random.below(bound)); };

  // A room has the walls on its left and top. The last in each line takes what is left over.
  const auto extent = [&](int start, int whole) {
    return whole - start < 2 * spec.room ? whole - start : spec.room;
  };
  for (int y = 0; y < spec.height; y += extent(y, spec.height)) {
    for (int x = 0; x < spec.width; x += extent(x, spec.width)) {
      const Rect room{{x, y}, extent(x, spec.width), extent(y, spec.height)};
      const int door = std::max(2, std::min(room.width, room.height) / 6);
      if (y > 0) {
        canvas.paint({{x, y}, room.width, 1}, '#');
        canvas.paint({{x + 1 + below(room.width - door), y}, door, 1}, '.');
      }
      if (x > 0) {
        canvas.paint({{x, y}, 1, room.height}, '#');
        canvas.paint({{x, y + 1 + below(room.height - door)}, 1, door}, '.');
      }
      // Pillars stand on even cells and clear of the walls, so that they never close a way.
      for (auto pillars = room.area() / kCellsPerPillar; pillars > 0; --pillars) {
        const int across = 2 + (2 * below((room.width - 3) / 2));
        canvas.paint({{x + across, y + 2 + (2 * below((room.height - 3) / 2))}}, '#');
      }
    }
  }
  return std::move(canvas.text);
}

}  // namespace prowl
