#include "grid/layer/stitching.h"

#include <map>
#include <numeric>

#include "grid/borders.h"
#include "grid/grid.h"
#include "grid/rects.h"

namespace prowl {
namespace {

/// A border of fewer links is a door, which an estimate does better to follow as a portal.
constexpr int kLinksOfWideBorder = 4;
/// Between groups of levels that no wide border joins.
constexpr int kCellsBetweenGroups = 256;

/// Two levels touch if the second is moved so much more than the first.
struct Abutment {
  int first = 0;
  int second = 0;
  Cell shift;

  friend auto operator<=>(const Abutment&, const Abutment&) = default;
};

/// The widest first.
std::vector<Abutment> wide_borders(const Grid& grid) {
  std::map<Abutment, int> widths;
  for (const Link& link : grid.links()) {
    if (!link.enabled) continue;
    const int from = grid.levels().z_of(link.from);
    const int to = grid.levels().z_of(link.to);
    for (const Direction heading : headings_across(grid, link.from, link.to)) {
      const Cell shift = link.from + kLatticeSteps[heading] - link.to;
      ++widths[from < to ? Abutment{from, to, shift} : Abutment{to, from, Cell() - shift}];
    }
  }
  std::vector<Abutment> borders;
  for (const auto& [border, width] : widths) {
    if (width >= kLinksOfWideBorder) borders.push_back(border);
  }
  std::ranges::stable_sort(borders, std::greater(),
                           [&](const Abutment& border) { return widths[border]; });
  return borders;
}

}  // namespace

Stitching::Stitching(const Grid& grid) : levels_(grid.levels()) {
  if (!grid.link_table()->has_borders()) return;
  const std::vector<Abutment> borders = wide_borders(grid);
  if (borders.empty()) return;
  const std::span<const PlacedLevel> levels = levels_.all();
  shifts_.resize(levels.size());
  std::vector<std::size_t> groups(levels.size());
  std::iota(groups.begin(), groups.end(), 0);
  for (const auto& [first, second, shift] : borders) {
    const std::size_t joining = groups[second];
    if (joining == groups[first]) continue;
    const Cell more = shifts_[first] + shift - shifts_[second];
    for (std::size_t z = 0; z < levels.size(); ++z) {
      if (groups[z] != joining) continue;
      groups[z] = groups[first];
      shifts_[z] = shifts_[z] + more;
    }
  }

  std::map<std::size_t, Rect> extents;
  for (std::size_t z = 0; z < levels.size(); ++z) {
    Rect area = levels[z].area();
    area.origin = area.origin + shifts_[z];
    Rect& extent = extents.emplace(groups[z], area).first->second;
    extent = hull(extent, area);
  }
  std::vector<Cell> group_shifts(levels.size());
  Cell corner;
  for (const auto& [group, extent] : extents) {
    group_shifts[group] = corner - extent.origin;
    corner.x += extent.width + kCellsBetweenGroups;
  }
  for (std::size_t z = 0; z < levels.size(); ++z) shifts_[z] = shifts_[z] + group_shifts[groups[z]];
}

}  // namespace prowl
