#include "support/cut_map.h"

#include <algorithm>

#include "support/results.h"

namespace prowl {

CutMap::CutMap(GridSpec map, const std::vector<int>& columns, const std::vector<int>& rows)
    : whole(std::move(map)) {
  const Rect& bounds = whole.bounds;
  std::vector<LevelGrid> levels;
  for (std::size_t y = 0; y <= rows.size(); ++y) {
    for (std::size_t x = 0; x <= columns.size(); ++x) {
      const Cell first{x == 0 ? 0 : columns[x - 1], y == 0 ? 0 : rows[y - 1]};
      const Cell end{x == columns.size() ? bounds.width : columns[x],
                     y == rows.size() ? bounds.height : rows[y]};
      GridSpec part{{bounds.origin + first, end.x - first.x, end.y - first.y},
                    whole.topology,
                    whole.diagonals,
                    whole.terrains};
      parts.emplace_back(part.bounds).for_each([&](Cell cell) {
        part.cells.push_back(whole.cells[bounds.number_of(cell)]);
      });
      levels.push_back({fmt::format("part{}", levels.size()), std::move(part)});
    }
  }
  cut = must(merge_levels(levels));
  for (const Rect& part : parts) {
    part.for_each([&](Cell cell) {
      for (const Cell next : {cell + Cell{1, 0}, cell + Cell{0, 1}}) {
        if (bounds.contains(next) && !part.contains(next))
          cut.links.push_back({std::to_string(cut.links.size()), in_cut(cell), in_cut(next)});
      }
    });
  }
}

CutMap CutMap::evenly(GridSpec map, int parts) {
  std::vector<int> columns;
  std::vector<int> rows;
  for (int i = 1; i < parts; ++i) {
    columns.push_back(map.bounds.width * i / parts);
    rows.push_back(map.bounds.height * i / parts);
  }
  return {std::move(map), columns, rows};
}

int CutMap::level_of(Cell cell) const {
  const auto has_cell = [&](const Rect& part) { return part.contains(cell); };
  return static_cast<int>(std::ranges::find_if(parts, has_cell) - parts.begin());
}

}  // namespace prowl
