#include "sim/orders/formation.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "sim/navigation/choices.h"

namespace prowl {
namespace {

/// In steps, where a diagonal is one.
int length_of_way(const Topology& topology, Cell way) {
  const int longer = std::max(std::abs(way.x), std::abs(way.y));
  return topology.shape() == Shape::hex ? std::max(longer, std::abs(way.x + way.y)) : longer;
}

int rounded_share(int whole, int part, int parts) {
  const std::int64_t twice = 2 * std::int64_t{std::abs(whole)} * part;
  return sign(whole) * static_cast<int>((twice + parts) / (2 * std::int64_t{parts}));
}

/// By one move, or by two where the grid has none that cuts that corner. It crosses no ledge.
bool is_short_walk(const MoverGrid& ground, Cell from, Cell to) {
  const Grid& grid = ground.grid();
  const auto leads_there = [&](Cell cell) {
    const Direction direction = direction_of(grid.topology().delta(cell, to));
    return grid.neighbor(cell, direction) == to && two_way_moves(ground, cell).has(direction);
  };
  if (from == to || leads_there(from)) return true;
  for (const Direction direction : two_way_moves(ground, from)) {
    if (leads_there(grid.neighbor(from, direction))) return true;
  }
  return false;
}

/// The cells that are nearest to one by walking, found as they are asked for.
class Neighbourhood {
 public:
  Neighbourhood(const MoverGrid& ground, Cell centre, std::size_t max_cells)
      : ground_(ground), max_cells_(max_cells), cells_{centre}, seen_{centre} {}

  bool has(Cell cell) {
    while (!seen_.contains(cell) && grow()) {
    }
    return seen_.contains(cell);
  }

  /// The nearest that it has not given yet.
  std::optional<Cell> next() {
    while (given_ == cells_.size() && grow()) {
    }
    return given_ < cells_.size() ? std::optional(cells_[given_++]) : std::nullopt;
  }

 private:
  bool grow() {
    if (grown_ == cells_.size() || cells_.size() >= max_cells_) return false;
    const Cell from = cells_[grown_++];
    for (const Direction direction : two_way_moves(ground_, from)) {
      const Cell cell = ground_.grid().neighbor(from, direction);
      if (seen_.insert(cell).second) cells_.push_back(cell);
    }
    return true;
  }

  const MoverGrid& ground_;
  std::size_t max_cells_;
  std::vector<Cell> cells_;
  std::set<Cell> seen_;
  std::size_t grown_ = 0;
  std::size_t given_ = 0;
};

/// `make_room` for the ranks or for the files, whose numbers rise along `way`. A square body
/// reaches out from its anchor only toward greater coordinates, and a hexagonal one to all sides.
void widen(std::span<FormationOffset> slots, std::int32_t FormationOffset::* row,
           std::span<const int> sizes, int spacing, const Topology& topology, Cell way) {
  const auto [first, last] = std::ranges::minmax(slots, {}, row);
  const int lowest = first.*row;
  std::vector<int> largest(last.*row - lowest + 1, 1);
  for (std::size_t i = 0; i < slots.size(); ++i) {
    int& size = largest[(slots[i].*row) - lowest];
    size = std::max(size, sizes[i]);
  }
  std::vector<int> places = {0};
  for (std::size_t i = 1; i < largest.size(); ++i) {
    const int of_squares = way.x + way.y < 0 ? largest[i] : largest[i - 1];
    const int gap = topology.shape() == Shape::hex ? largest[i - 1] + largest[i] - 1 : of_squares;
    places.push_back(places.back() + std::max(spacing, gap));
  }
  // The centre stays the same share of the way across.
  const int centre =
      places.size() == 1 ? 0 : rounded_share(places.back(), -lowest, last.*row - lowest);
  for (FormationOffset& slot : slots) slot.*row = places[(slot.*row) - lowest] - centre;
}

}  // namespace

int body_width(const Topology& topology, int size) {
  return topology.shape() == Shape::hex ? (2 * size) - 1 : size;
}

std::vector<FormationOffset> slots_of(Formation formation, std::size_t count, int spacing) {
  const auto all = static_cast<int>(count);
  int width = formation == Formation::line ? all : 1;
  while (formation == Formation::box && width * width < all) ++width;
  const bool is_wedge = formation == Formation::wedge;
  const int ranks = is_wedge ? (all / 2) + 1 : (all + width - 1) / width;
  std::vector<FormationOffset> slots;
  slots.reserve(count);
  for (int i = 0; i < all; ++i) {
    const int rank = is_wedge ? (i + 1) / 2 : i / width;
    const int in_rank = std::min(width, all - (rank * width));
    const int arm = i % 2 == 1 ? -rank : rank;
    const int right = is_wedge ? arm : (i % width) - ((in_rank - 1) / 2);
    slots.push_back({(((ranks - 1) / 2) - rank) * spacing, right * spacing});
  }
  return slots;
}

void make_room(std::span<FormationOffset> slots, std::span<const int> sizes, int spacing,
               const Topology& topology, Cell way) {
  widen(slots, &FormationOffset::ahead, sizes, spacing, topology, way);
  widen(slots, &FormationOffset::right, sizes, spacing, topology, to_the_right(topology, way));
}

std::int64_t along(const Topology& topology, Cell a, Cell b) {
  const std::int64_t skew = (std::int64_t{a.x} * b.y) + (std::int64_t{a.y} * b.x);
  return (2 * ((std::int64_t{a.x} * b.x) + (std::int64_t{a.y} * b.y))) +
         (topology.shape() == Shape::hex ? skew : 0);
}

// The lattice of a map whose columns are shifted is a mirror image.
Cell to_the_right(const Topology& topology, Cell way) {
  const Cell right = topology.shape() == Shape::hex
                         ? Cell{-way.x - (2 * way.y), (2 * way.x) + way.y}
                         : Cell{-way.y, way.x};
  return topology.shifts_columns() ? Cell() - right : right;
}

Direction nearest_of(const Topology& topology, Directions directions, Cell way) {
  Direction best = *directions;
  double most = -HUGE_VAL;
  for (const Direction direction : directions) {
    const Cell step = kLatticeSteps[direction];
    const double score = static_cast<double>(along(topology, step, way)) /
                         std::sqrt(static_cast<double>(along(topology, step, step)));
    if (score <= most) continue;
    most = score;
    best = direction;
  }
  return best;
}

Direction direction_near(const Topology& topology, Heading heading) {
  if (const auto direction = topology.direction_of(heading)) return *direction;
  return *topology.direction_of(static_cast<Heading>(turned(static_cast<Direction>(heading), 1)));
}

// No step of a hexagon is at right angles to another, so there a rank is a zigzag.
Cell turned_to(const Topology& topology, Direction facing, FormationOffset slot) {
  const Cell ahead = kLatticeSteps[facing];
  const Cell right = to_the_right(topology, ahead);
  const auto times = [](Cell way, int count) { return Cell{way.x * count, way.y * count}; };
  if (topology.shape() != Shape::hex) return times(ahead, slot.ahead) + times(right, slot.right);
  const int odd = std::abs(slot.right % 2);
  const Cell half{(right.x - ahead.x) / 2, (right.y - ahead.y) / 2};
  return times(ahead, slot.ahead) + times(right, (slot.right - odd) / 2) + times(half, odd);
}

Cell goal_for_slot(const MoverGrid& ground, Cell cell, Cell slot) {
  const int reach = ground.size() - 1;
  if (reach == 0 || cell == slot || !ground.fits(slot)) return slot;
  const Topology& topology = ground.grid().topology();
  const Cell way = topology.delta(cell, slot);
  const Cell side = topology.shape() == Shape::hex
                        ? kLatticeSteps[nearest_of(topology, topology.edges(), way)]
                        : Cell{way.x > 0 ? 1 : 0, way.y > 0 ? 1 : 0};
  return topology.from_lattice(topology.to_lattice(slot) + Cell{side.x * reach, side.y * reach});
}

std::vector<Cell> walk_along(const MoverGrid& ground, Cell from, Cell way, int steps,
                             Cost dearest) {
  const Topology& topology = ground.grid().topology();
  const int length = length_of_way(topology, way);
  const Cell start = topology.to_lattice(from);
  std::vector<Cell> cells = {from};
  for (int taken = 1; taken <= steps && length > 0; ++taken) {
    const Cell next = topology.from_lattice(
        start + Cell{rounded_share(way.x, taken, length), rounded_share(way.y, taken, length)});
    if (!is_short_walk(ground, cells.back(), next) || ground.step_costs(next).straight > dearest)
      break;
    cells.push_back(next);
  }
  return cells;
}

bool is_straight_walk(const MoverGrid& ground, Cell from, Cell to) {
  const Cell way = ground.grid().topology().delta(from, to);
  const int steps = length_of_way(ground.grid().topology(), way);
  return steps <= 4 * kMaxFormationReach && walk_along(ground, from, way, steps).back() == to;
}

std::vector<Cell> lay_out(std::span<const MoverGrid* const> grounds, Cell centre, Direction facing,
                          std::span<const FormationOffset> slots, const MoverGrid* leader) {
  constexpr std::size_t kCellsPerBodyCell = 4;
  constexpr std::size_t kMaxCellsNearby = 32'768;
  const Topology& topology = grounds.front()->grid().topology();
  const auto width = static_cast<std::size_t>(
      body_width(topology, std::ranges::max(grounds, {}, &MoverGrid::size)->size()));
  const std::size_t max_cells =
      std::min(kMaxCellsNearby, kCellsPerBodyCell * (slots.size() + 8) * width * width);
  std::map<const MoverGrid*, Neighbourhood> neighbourhoods;  // looked up, never walked
  const auto nearby = [&](const MoverGrid& ground) -> Neighbourhood& {
    return neighbourhoods.try_emplace(&ground, ground, centre, max_cells).first->second;
  };
  std::set<Cell> taken;
  const auto take = [&](const MoverGrid& ground, Cell anchor) {
    if (ground.any_body_cell(anchor, [&](Cell cell) { return taken.contains(cell); })) return false;
    ground.any_body_cell(anchor, [&](Cell cell) { return !taken.insert(cell).second; });
    return true;
  };
  if (leader != nullptr) take(*leader, centre);

  std::vector<Cell> cells(slots.size(), centre);
  std::vector<std::size_t> left_over;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const MoverGrid& ground = *grounds[i];
    const Cell cell =
        topology.from_lattice(topology.to_lattice(centre) + turned_to(topology, facing, slots[i]));
    if (ground.fits(cell) && (is_straight_walk(ground, centre, cell) || nearby(ground).has(cell)) &&
        take(ground, cell)) {
      cells[i] = cell;
    } else {
      left_over.push_back(i);
    }
  }
  for (const std::size_t i : left_over) {
    const MoverGrid& ground = *grounds[i];
    std::optional<Cell> cell = nearby(ground).next();
    while (cell && !take(ground, *cell)) cell = nearby(ground).next();
    cells[i] = cell.value_or(centre);
  }
  return cells;
}

}  // namespace prowl
