#include "path/search/portal_bound.h"

namespace prowl {
namespace {

constexpr float kNever = 4e9F;
/// So many are followed however far off they are, and no more than so many.
constexpr std::size_t kFewPortals = 8;
constexpr std::size_t kManyPortals = 256;

}  // namespace

void PortalBound::add_exit(std::size_t number, float x, float y, float cost) {
  if (number % 4 == 0) exits_.push_back(Points{Four{}, Four{}, Four{} + kNever});
  exits_.back().x[number % 4] = x;
  exits_.back().y[number % 4] = y;
  exits_.back().cost[number % 4] = cost;
}

// Dijkstra's algorithm, among portals that are all joined by walks.
void PortalBound::begin(Ground& ground, Cell from, Cell toward) {
  const Grid& grid = ground.grid();
  const CostFloor& floor = ground.cost_floor();
  const std::span<const LinkStep> portals = floor.portals();
  const auto as_float = [](Cost cost) { return static_cast<float>(to_steps(cost)); };
  const auto point_of = [&](Cell cell) {
    const auto [x, y] = grid.topology().to_lattice(floor.stitching().moved(cell)) - origin_;
    return std::pair(static_cast<float>(x), static_cast<float>(y));
  };
  origin_ = grid.topology().to_lattice(floor.stitching().moved(from));
  is_hex_ = grid.topology().shape() == Shape::hex;
  straight_ = as_float(floor.usual().straight);
  slant_ = grid.directions().has(1) ? as_float(floor.usual().diagonal) - straight_ : straight_;
  if (is_hex_) slant_ = 0;

  mouths_.assign((portals.size() + 3) / 4, Points{Four{}, Four{}, Four{} + kNever});
  fares_.assign(mouths_.size(), Four{} + kNever);
  for (std::size_t i = 0; i < portals.size(); ++i) {
    const auto [x, y] = point_of(portals[i].from);
    mouths_[i / 4].x[i % 4] = x;
    mouths_[i / 4].y[i % 4] = y;
    fares_[i / 4][i % 4] = as_float(portals[i].cost);
  }
  exits_.clear();
  std::size_t followed = 0;
  const auto follow = [&](float x, float y, float cost) {
    add_exit(followed++, x, y, cost);
    for (std::size_t i = 0; i < mouths_.size(); ++i) {
      mouths_[i].cost = lesser(mouths_[i].cost, cost + walks(mouths_[i], x, y) + fares_[i]);
    }
  };
  horizon_ = kNever;
  follow(0, 0, 0);
  const auto [goal_x, goal_y] = point_of(toward);
  float to_goal = least_to(goal_x, goal_y);
  for (std::size_t taken = 0; taken < portals.size(); ++taken) {
    ground.meter().glance(std::ssize(mouths_) / 4);
    Four least = Four{} + kNever;
    Four place{};
    for (std::size_t i = 0; i < mouths_.size(); ++i) {
      place = mouths_[i].cost < least ? Four{} + static_cast<float>(static_cast<int>(i)) : place;
      least = lesser(mouths_[i].cost, least);
    }
    const float cost = least_of(least);
    if (taken == kManyPortals || (cost >= to_goal && taken >= kFewPortals)) {
      horizon_ = cost;
      return;
    }
    std::size_t lane = 0;
    while (least[lane] != cost) ++lane;
    const auto group = static_cast<std::size_t>(place[lane]);
    mouths_[group].cost[lane] = fares_[group][lane] = kNever;
    const auto [x, y] = point_of(portals[(4 * group) + lane].to);
    if (cost >= least_to(x, y)) continue;
    follow(x, y, cost);
    to_goal = least_to(goal_x, goal_y);
  }
}

}  // namespace prowl
