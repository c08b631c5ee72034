#include "sim/crowds/detour.h"

#include "grid/line.h"

namespace prowl {
namespace {

/// The next cells of a way, up to any link or one-way edge.
class WayAhead {
 public:
  explicit WayAhead(const PathFollower& follower) {
    const Grid& grid = *follower.bodies.grid;
    Cell last = follower.here().anchor;
    const bool has_ended = follower.follow([&](Cell cell) {
      const auto direction = grid.topology().direction_to(last, cell);
      is_cut_ = !direction || (grid.has_one_way_edges() &&
                               !two_way_moves(follower.ground(), last).has(*direction));
      last = cell;
      if (!is_cut_) cells_[size_++] = cell;
      return !is_cut_ && size_ < cells_.size();
    });
    reaches_goal_ = has_ended && !is_cut_ && size_ > 0 && follower.is_there(last);
  }

  std::span<const Cell> cells() const { return {cells_.data(), size_}; }
  bool reaches_goal() const { return reaches_goal_; }

 private:
  std::array<Cell, 24> cells_;
  std::size_t size_ = 0;
  bool is_cut_ = false;
  bool reaches_goal_ = false;
};

Detour follow_search(PathFollower& follower, const LocalSearch::Toll& toll, std::size_t max_cells,
                     std::optional<Cell> toward, const LocalSearch::IsEnd& is_end,
                     std::span<const Cell> way = {}) {
  LocalSearch search(follower.ground(), follower.here().anchor, follower.heading());
  const std::span found = search.run(toward, max_cells, toll, is_end);
  if (found.empty()) return Detour::not_found;
  if (std::ranges::equal(found, way)) return Detour::needless;
  const bool rejoins = !way.empty() && found.back() == way.back();
  follower.take_detour(found, rejoins ? std::optional(way.size() - 1) : std::nullopt);
  return Detour::taken;
}

/// Whether a cell is on the goal's side of any moat, ledge or plugged door that it can see across.
bool leads_straight_to_goal(const PathFollower& follower, const Surrounding& others, Cell from) {
  const Grid& grid = *follower.bodies.grid;
  const MoverGrid& ground = follower.ground();
  const Cell goal = follower.request.intent.goal;
  const auto is_open = [&](int side) {
    CellLine line(grid.topology(), from, goal, side);
    for (Cell cell = from; steps_apart(grid, follower.at(cell), {goal}) > 1;) {
      const Direction direction = line.next();
      if (ground.size() == 1 && !ground.moves(cell).has(direction)) return false;
      cell = grid.neighbor(cell, direction);
      if (ground.fits(cell) && others.toll(cell, direction, 1) == LocalSearch::kBarred)
        return false;
    }
    return true;
  };
  return line_of_sight(grid, from, goal) && (is_open(1) || is_open(-1));
}

Detour go_to_free_part(PathFollower& follower, const Surrounding& others, std::size_t max_cells,
                       std::span<const Cell> way) {
  constexpr std::size_t kLooksAllRoundWithin = 4;
  const Intent& intent = follower.request.intent;
  const auto is_free_part = [&](Cell cell) {
    return follower.is_there(cell) && others.is_free(cell);
  };
  const auto toward = way.size() > kLooksAllRoundWithin ? std::optional(way.back()) : std::nullopt;
  if ((intent.near > 0 || intent.region != nullptr) &&
      follow_search(follower, others.toll, max_cells, toward, std::cref(is_free_part)) ==
          Detour::taken) {
    return Detour::taken;
  }
  const Grid& grid = *follower.bodies.grid;
  const int now = steps_apart(grid, follower.here(), {intent.goal});
  const auto is_nearer = [&](Cell cell) {
    return steps_apart(grid, follower.at(cell), {intent.goal}) < now &&
           leads_straight_to_goal(follower, others, cell);
  };
  const auto toll = [&](Cell cell, Direction direction, int steps) {
    return others.is_free(cell) ? others.toll(cell, direction, steps) : LocalSearch::kBarred;
  };
  if (now <= 1) return Detour::needless;
  return follow_search(follower, std::cref(toll), max_cells, {}, std::cref(is_nearer));
}

}  // namespace

// A field tells at once which cells are further on, so those who chase or flee look for the nearest
// of those.
Detour take_detour(PathFollower& follower, const Surrounding& others, std::size_t max_cells) {
  if (follower.request.intent.movement != Movement::go_to) {
    const auto is_end = [&](Cell cell) {
      return others.is_free(cell) && (follower.is_further(cell) ||
                                      (is_pursuing(follower.request) && follower.is_there(cell)));
    };
    return follow_search(follower, others.toll, max_cells, {}, std::cref(is_end));
  }
  const WayAhead ahead(follower);
  std::span<const Cell> way = ahead.cells();
  if (ahead.reaches_goal() && others.is_taken(way.back()))
    return go_to_free_part(follower, others, max_cells, way);
  while (!way.empty() && others.is_taken(way.back())) way = way.first(way.size() - 1);
  if (way.empty()) return Detour::needless;
  const auto is_end = [&](Cell cell) {
    return cell == way.back() || (follower.is_there(cell) && others.is_free(cell));
  };
  return follow_search(follower, others.toll, max_cells, way.back(), std::cref(is_end), way);
}

}  // namespace prowl
