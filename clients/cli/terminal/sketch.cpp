#include "cli/terminal/sketch.h"

#include <algorithm>
#include <cmath>

namespace prowl::cli {
namespace {

/// Two columns of text.
struct Glyph {
  std::string text;
  std::string_view style;
};

Glyph glyph_of(const Terrain& terrain) {
  if (terrain.blocks_movement && terrain.blocks_sight) return {"##", "38;5;245;48;5;245"};
  if (terrain.blocks_movement) return {"~~", "38;5;117;48;5;25"};
  if (terrain.cost == 1) return {". ", "38;5;240"};
  if (terrain.cost < 1) return {"- ", "38;5;180"};
  return {terrain.cost > 9 ? "+ " : fmt::format("{:.0f} ", std::ceil(terrain.cost)), "38;5;136"};
}

/// On a square grid, a cell's second column shows a closed edge to its right, or else below it.
std::map<Cell, char> edge_symbols(const GridSpec& grid, const Rect& view) {
  std::map<Cell, char> symbols;
  if (grid.topology.is_shifted()) return symbols;
  for (const Edge& edge : grid.edges) {
    const Cell first = std::min(edge.from, edge.to);
    if (edge.kind == EdgeKind::open || !view.contains(first)) continue;
    const std::size_t kind = edge.kind == EdgeKind::wall ? 0 : (first == edge.from ? 1 : 2);
    if (edge.from.y == edge.to.y) {
      symbols[first] = "|><"[kind];
    } else {
      symbols.try_emplace(first, "_v^"[kind]);
    }
  }
  return symbols;
}

Glyph glyph_at(const GridSpec& grid, const std::map<Cell, Mark>& marks,
               const std::map<Cell, char>& edges, Cell cell) {
  const auto [x, y] = cell - grid.bounds.origin;
  Glyph glyph = glyph_of(grid.terrains[grid.cells[(y * grid.bounds.width) + x]]);
  if (const auto mark = marks.find(cell); mark != marks.end()) {
    glyph = {{mark->second.symbol, ' '}, mark->second.style};
  }
  if (edges.contains(cell) && glyph.text[1] == ' ') glyph.text[1] = edges.at(cell);
  return glyph;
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
  const auto edges = edge_symbols(grid, view);
  const Topology& topology = grid.topology;
  std::string text;
  for (int y = view.origin.y; y <= view.last().y; ++y) {
    // Shifted columns take two lines of text for each row: the high cells, then the low.
    for (int half = 0; half < (topology.shifts_columns() ? 2 : 1); ++half) {
      if (!topology.shifts_columns() && topology.is_shifted_line(y)) text += ' ';
      for (int x = view.origin.x; x <= view.last().x; ++x) {
        const bool is_here =
            !topology.shifts_columns() || topology.is_shifted_line(x) == (half == 1);
        const Glyph glyph = glyph_at(grid, marks, edges, {x, y});
        text += is_here ? terminal.styled(glyph.style, glyph.text) : "  ";
      }
      text.erase(text.find_last_not_of(' ') + 1);
      text += '\n';
    }
  }
  return text;
}

}  // namespace prowl::cli
