#include "cli/sketch.h"

#include <algorithm>
#include <cmath>

namespace prowl::cli {
namespace {

std::string sketch_terrain(const Terrain& terrain, const Terminal& terminal) {
  if (terrain.blocks_movement && terrain.blocks_sight) {
    return terminal.styled("38;5;245;48;5;245", "##");
  }
  if (terrain.blocks_movement) return terminal.styled("38;5;117;48;5;25", "~~");
  if (terrain.cost == 1) return terminal.styled("38;5;240", ". ");
  if (terrain.cost < 1) return terminal.styled("38;5;180", "- ");
  return terminal.styled("38;5;136",
                         terrain.cost > 9 ? "+ " : fmt::format("{:.0f} ", std::ceil(terrain.cost)));
}

std::string sketch_cell(const GridSpec& grid, const std::map<Cell, Mark>& marks, Cell cell,
                        const Terminal& terminal) {
  if (const auto mark = marks.find(cell); mark != marks.end()) {
    return terminal.styled(mark->second.style, std::string{mark->second.symbol, ' '});
  }
  const auto [x, y] = cell - grid.bounds.origin;
  return sketch_terrain(grid.terrains[grid.cells[(y * grid.bounds.width) + x]], terminal);
}

bool is_shifted_line(const Topology& topology, int line) {
  const bool odd =
      topology.stagger() == Stagger::odd_rows || topology.stagger() == Stagger::odd_columns;
  return topology.is_shifted() && ((line & 1) != 0) == odd;
}

}  // namespace

Rect visible_part(const GridSpec& grid, Cell focus, const Terminal& terminal, int rows) {
  const Rect& bounds = grid.bounds;
  const int width = std::clamp((terminal.columns - 1) / 2, 1, bounds.width);
  const int height = std::clamp(grid.topology.shifts_columns() ? rows / 2 : rows, 1, bounds.height);
  return {{std::clamp(focus.x - (width / 2), bounds.origin.x, bounds.last().x - width + 1),
           std::clamp(focus.y - (height / 2), bounds.origin.y, bounds.last().y - height + 1)},
          width,
          height};
}

std::string sketch(const GridSpec& grid, const std::map<Cell, Mark>& marks, Cell focus,
                   const Terminal& terminal, int rows) {
  const Rect view = visible_part(grid, focus, terminal, rows);
  const Topology& topology = grid.topology;
  std::string text;
  for (int y = view.origin.y; y <= view.last().y; ++y) {
    // Shifted columns take two lines of text for each row: the high cells, then the low.
    for (int half = 0; half < (topology.shifts_columns() ? 2 : 1); ++half) {
      if (!topology.shifts_columns() && is_shifted_line(topology, y)) text += ' ';
      for (int x = view.origin.x; x <= view.last().x; ++x) {
        const bool is_here =
            !topology.shifts_columns() || is_shifted_line(topology, x) == (half == 1);
        text += is_here ? sketch_cell(grid, marks, {x, y}, terminal) : "  ";
      }
      text.erase(text.find_last_not_of(' ') + 1);
      text += '\n';
    }
  }
  return text;
}

}  // namespace prowl::cli
