#include "scenario/cells.h"

#include "base/text.h"

namespace prowl {
namespace {

/// A number that no place has for its name is half of a cell that lacks its brackets.
bool names_a_place(const Node& node, const World& world) {
  return node.is_scalar() &&
         (!parse_unsigned(*node.text()) || find_places(*world.places(), *node.text()));
}

}  // namespace

Result<Cell> read_cell(const Node& node, const World& world) {
  if (!names_a_place(node, world)) return node.cell(world.grid()->levels());
  const auto find = [&](std::string_view name) { return find_place(*world.places(), name); };
  return PROWL_TRY(node.read(find))->points.front();
}

Result<std::vector<Cell>> read_cells(const Node& list, const World& world) {
  std::vector<Cell> cells;
  for (const Node& item : PROWL_TRY(list.items()))
    cells.push_back(PROWL_TRY(read_cell(item, world)));
  return cells;
}

Result<Rect> read_corners(const Node& node, const World& world) {
  const auto is_cell = [&](const Node& item) {
    return item.is_list() || names_a_place(item, world);
  };
  if (!node.is_list() || node.items()->size() != 2 || !std::ranges::all_of(*node.items(), is_cell))
    return node.error("expected a place, or two opposite corners as in [[1, 1], [9, 5]]");
  const std::vector<Cell> corners = PROWL_TRY(read_cells(node, world));
  if (!world.grid()->levels().are_on_one(corners[0], corners[1]))
    return node.error("the corners are on different levels");
  const auto [left, right] = std::minmax(corners[0].x, corners[1].x);
  const auto [top, bottom] = std::minmax(corners[0].y, corners[1].y);
  if (std::int64_t{right} - left >= kMaxSide || std::int64_t{bottom} - top >= kMaxSide) {
    return node.error("a corner is off the map");
  }
  return Rect{{left, top}, right - left + 1, bottom - top + 1};
}

Result<std::vector<Rect>> read_named_area(const Node& node, const World& world) {
  const auto find = [&](std::string_view name) { return find_places(*world.places(), name); };
  std::vector<Rect> area;
  for (const Place* place : PROWL_TRY(node.read(find)))
    area.insert(area.end(), place->area.begin(), place->area.end());
  return area;
}

}  // namespace prowl
