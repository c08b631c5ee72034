#include "maps/rows.h"

#include <array>

#include <fmt/format.h>

namespace prowl {

std::string line_of(const File& file, const Lines& lines) {
  return fmt::format("{}:{}", printable(file.name), lines.number());
}

Status read_rows(const File& file, Lines& lines, const Legend& legend, GridSpec& grid) {
  std::array<std::optional<TerrainId>, 256> terrain_of;
  for (std::size_t i = 0; i < legend.symbols.size(); ++i) {
    terrain_of[static_cast<unsigned char>(legend.symbols[i])] = legend.terrains[i];
  }

  auto row = lines.next_filled();
  if (!row) return invalid("{}: the map has no rows", printable(file.name));
  const std::int64_t width = std::ssize(*row);
  std::int64_t height = 0;
  for (; row && !row->empty(); row = lines.next()) {
    PROWL_TRY(check_size(std::max(width, std::ssize(*row)), ++height).at(line_of(file, lines)));
    for (std::size_t x = 0; x < row->size(); ++x) {
      const auto terrain = terrain_of[static_cast<unsigned char>((*row)[x])];
      if (!terrain) {
        return invalid("{}:{}: {} is not a cell; a map is UTF-8 text of these: {}",
                       line_of(file, lines), x + 1, quote(row->substr(x, 1)),
                       fmt::join(legend.symbols, " "));
      }
      grid.cells.push_back(*terrain);
    }
    if (std::ssize(*row) != width) {
      return invalid("{}: this row has {} cells, but the first has {}", line_of(file, lines),
                     row->size(), width);
    }
  }
  if (lines.next_filled()) {
    return invalid("{}: a blank line parts this row from those above", line_of(file, lines));
  }
  grid.bounds = {{}, static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)};
  return {};
}

}  // namespace prowl
