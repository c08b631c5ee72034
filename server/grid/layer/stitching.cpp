#include "grid/layer/stitching.h"

#include <numeric>

#include "grid/grid.h"
#include "grid/links/borders.h"
#include "grid/rects.h"

namespace prowl {
namespace {

/// A border of fewer links is a door, which an estimate does better to follow as a portal.
constexpr int kLinksOfWideBorder = 4;
/// Between groups of levels that no wide border joins.
constexpr int kCellsBetweenGroups = 256;

/// The widest first.
std::vector<Abutment> wide_borders(const BorderWidths& widths) {
  std::vector<Abutment> borders;
  for (const auto& [border, width] : widths) {
    if (width >= kLinksOfWideBorder) borders.push_back(border);
  }
  std::ranges::stable_sort(borders, std::greater(),
                           [&](const Abutment& border) { return widths.at(border); });
  return borders;
}

}  // namespace

void widen_borders(const Grid& grid, const Link& link, int by, BorderWidths& widths) {
  const int from = grid.levels().z_of(link.from);
  const int to = grid.levels().z_of(link.to);
  for (const Direction heading : headings_across(grid, link.from, link.to)) {
    const Cell shift = link.from + kLatticeSteps[heading] - link.to;
    const Abutment border =
        from < to ? Abutment{from, to, shift} : Abutment{to, from, Cell() - shift};
    widths[border] += by;
    if (widths[border] == 0) widths.erase(border);
  }
}

Stitching::Stitching(Levels levels, BorderWidths widths)
    : levels_(std::move(levels)), widths_(std::move(widths)) {
  const std::vector<Abutment> borders = wide_borders(widths_);
  if (borders.empty()) return;
  const std::span<const PlacedLevel> placed = levels_.all();
  shifts_.resize(placed.size());
  std::vector<std::size_t> groups(placed.size());
  std::iota(groups.begin(), groups.end(), 0);
  for (const auto& [first, second, shift] : borders) {
    const std::size_t joining = groups[second];
    if (joining == groups[first]) continue;
    const Cell more = shifts_[first] + shift - shifts_[second];
    for (std::size_t z = 0; z < placed.size(); ++z) {
      if (groups[z] != joining) continue;
      groups[z] = groups[first];
      shifts_[z] = shifts_[z] + more;
    }
  }

  std::map<std::size_t, Rect> extents;
  for (std::size_t z = 0; z < placed.size(); ++z) {
    Rect area = placed[z].area();
    area.origin = area.origin + shifts_[z];
    Rect& extent = extents.emplace(groups[z], area).first->second;
    extent = hull(extent, area);
  }
  std::vector<Cell> group_shifts(placed.size());
  Cell corner;
  for (const auto& [group, extent] : extents) {
    group_shifts[group] = corner - extent.origin;
    corner.x += extent.width + kCellsBetweenGroups;
  }
  for (std::size_t z = 0; z < placed.size(); ++z) shifts_[z] = shifts_[z] + group_shifts[groups[z]];
}

}  // namespace prowl
