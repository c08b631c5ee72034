#include "sim/orders/waypoints.h"

#include <algorithm>

namespace prowl {
namespace {

/// The room across a route at one of its cells, for a rank that wants so many steps on each side.
class CrossSection {
 public:
  CrossSection(const MoverGrid& ground, std::span<const Cell> route, std::size_t at, int left,
               int right)
      : wants_left_(left), wants_right_(right) {
    const Cell way = to_the_right(ground.grid().topology(), way_of_route(ground.grid(), route, at));
    // Flanks keep out of a marsh beside the route, as they keep out of walls.
    const Cost dearest = 2 * ground.step_costs(route[at]).straight;
    const auto look = [&](Cell side, int steps) {
      return walk_along(ground, route[at], side, steps, dearest);
    };
    left_ = look(Cell() - way, left);
    right_ = look(way, right + left - room_on(left_));
    if (room_on(right_) < right) left_ = look(Cell() - way, left + right - room_on(right_));
  }

  bool is_narrow() const { return width() < wants_left_ + wants_right_; }

  int width() const { return room_on(left_) + room_on(right_); }

  Cell cell_for(int right) const {
    const int room = width();
    const int from_left = right + wants_left_;
    const int squeezed =
        is_narrow() ? from_left * (room + 1) / (wants_left_ + wants_right_ + 1) : from_left;
    const int side = squeezed - room_on(left_);
    return side < 0 ? left_[-side] : right_[side];
  }

 private:
  static int room_on(const std::vector<Cell>& side) { return static_cast<int>(side.size()) - 1; }

  int wants_left_;
  int wants_right_;
  std::vector<Cell> left_;  // from the route outward
  std::vector<Cell> right_;
};

}  // namespace

Cell way_of_route(const Grid& grid, std::span<const Cell> route, std::size_t at) {
  constexpr std::size_t kCellsEachWay = 5;
  const auto is_step = [&](std::size_t to) {
    return grid.topology().direction_to(route[to - 1], route[to]).has_value();
  };
  std::size_t first = at;
  std::size_t last = at;
  while (first > 0 && at - first < kCellsEachWay && is_step(first)) --first;
  while (last + 1 < route.size() && last - at < kCellsEachWay && is_step(last + 1)) ++last;
  return grid.topology().delta(route[first], route[last]);
}

Waypoints waypoints_along(const MoverGrid& ground, std::span<const Cell> route, int at,
                          std::span<const FormationOffset> slots, int behind) {
  const auto [rear, front] = std::ranges::minmax(slots, {}, &FormationOffset::ahead);
  const auto [left, right] = std::ranges::minmax(slots, {}, &FormationOffset::right);
  const auto on_route = [&](int ahead) {
    return std::clamp(at + ahead, 0, static_cast<int>(route.size()) - 1);
  };
  const int first = on_route(rear.ahead - behind);
  Waypoints waypoints;
  std::vector<CrossSection> sections;
  for (int cell = first; cell <= on_route(front.ahead); ++cell) {
    sections.emplace_back(ground, route, cell, std::max(0, -left.right), std::max(0, right.right));
    waypoints.is_narrow |= sections.back().is_narrow();
  }
  for (const FormationOffset& slot : slots) {
    const CrossSection& section = sections[on_route(slot.ahead) - first];
    waypoints.cells.push_back(section.cell_for(slot.right));
    waypoints.squeezed += section.is_narrow() ? 1 : 0;
  }
  return waypoints;
}

// Forming up takes about as long as walking the length of the file.
std::size_t file_before_gap(const MoverGrid& ground, std::span<const Cell> route, int at,
                            std::span<const FormationOffset> slots, int spacing) {
  constexpr int kMostCells = 128;
  const auto [rear, front] = std::ranges::minmax(slots, {}, &FormationOffset::ahead);
  const auto [left, right] = std::ranges::minmax(slots, {}, &FormationOffset::right);
  const int single_file = static_cast<int>(slots.size()) * spacing;
  const int first = std::max(0, at + front.ahead + 1);
  const int end =
      std::min(first + std::min(2 * single_file, kMostCells), static_cast<int>(route.size()));
  for (int cell = first; cell < end; ++cell) {
    const CrossSection section(ground, route, cell, std::max(0, -left.right),
                               std::max(0, right.right));
    const int file = single_file / ((section.width() / spacing) + 1);
    const int delay = file - (front.ahead - rear.ahead + spacing);
    if (section.is_narrow() && cell - first < 2 * delay) return file;
  }
  return 0;
}

}  // namespace prowl
