#include "support/plain_grid.h"

#include <algorithm>

namespace prowl {
namespace {

constexpr double kWhole = 0x1p30;

}  // namespace

PlainGrid::PlainGrid(GridSpec spec) : spec_(std::move(spec)) {
  for (const Edge& edge : spec_.edges) set_edge(edge);
}

void PlainGrid::apply(const GridEdit& edit) {
  const auto named = [&](const std::string& name) {
    return std::ranges::find(spec_.terrains, name, &Terrain::name);
  };
  for (const Terrain& terrain : edit.terrains) {
    if (named(terrain.name) == spec_.terrains.end()) spec_.terrains.push_back(terrain);
    *named(terrain.name) = terrain;
  }
  for (const Paint& paint : edit.paints) {
    const auto id = static_cast<TerrainId>(named(paint.terrain) - spec_.terrains.begin());
    paint.area.for_each([&](Cell cell) { spec_.cells[index_of(cell)] = id; });
  }
  for (const Edge& edge : edit.edges) set_edge(edge);
  const auto link_named = [&](const std::string& name) {
    return std::ranges::find(spec_.links, name, &Link::name);
  };
  for (const Link& link : edit.links) {
    if (link_named(link.name) == spec_.links.end()) spec_.links.push_back(link);
    *link_named(link.name) = link;
  }
  for (const std::string& name : edit.remove_links) spec_.links.erase(link_named(name));
  for (const LinkSwitch& change : edit.switch_links) {
    link_named(change.name)->enabled = change.enabled;
  }
}

PlainGrid PlainGrid::for_mover(const Mover& mover, std::span<const Avoid> avoid) const {
  PlainGrid own = *this;
  for (const MoverTerrain& terrain : mover.terrains) {
    Terrain& changed = *std::ranges::find(own.spec_.terrains, terrain.name, &Terrain::name);
    changed.cost = terrain.cost;
    changed.blocks_movement = terrain.blocks_movement;
  }
  for (const Avoid& item : avoid) {
    item.area.for_each([&](Cell cell) {
      own.penalties_[cell] += item.penalty.value_or(0);
      if (!item.penalty) own.unfit_.insert(cell);
    });
  }
  if (mover.size == 1) return own;

  PlainGrid large = own;
  std::map<Cell, std::vector<Cell>> bodies;
  const Rect& bounds = spec_.bounds;
  Rect{bounds.origin - Cell{1, 1}, bounds.width + 2, bounds.height + 2}.for_each(
      [&](Cell anchor) { bodies[anchor] = body(anchor, mover.size); });
  for (const auto& [anchor, parts] : bodies) {
    for (const Cell part : parts) {
      const auto walled = [&](Cell other) {
        return is_closed(part, other) && is_closed(other, part);
      };
      if (!own.is_open(part) || std::ranges::any_of(parts, walled)) large.unfit_.insert(anchor);
    }
    for (const Cell next : edge_neighbors(anchor)) {
      for (std::size_t i = 0; bodies.contains(next) && i < parts.size(); ++i) {
        if (is_closed(parts[i], bodies[next][i])) large.closed_.insert({anchor, next});
      }
    }
  }
  return large;
}

std::vector<Cell> PlainGrid::body(Cell anchor, int size) const {
  std::set<Cell> cells = {anchor};
  const Shape shape = spec_.topology.shape();
  if (shape == Shape::hex) {
    cells = within(anchor, size - 1);
  } else if (shape == Shape::staggered) {
    // Sweep the anchor along each of the two edges that lead into the next line.
    const bool columns = spec_.topology.stagger() >= Stagger::odd_columns;
    for (int sweep = 0; sweep < 2 * (size - 1); ++sweep) {
      for (const Cell cell : std::set(cells)) {
        for (const Cell next : edge_neighbors(cell)) {
          const std::complex step = centre(next) - centre(cell);
          const double onward = columns ? step.real() : step.imag();
          const double aside = columns ? step.imag() : step.real();
          if (onward > 0 && (aside > 0) == (sweep % 2 == 0)) cells.insert(next);
        }
      }
    }
  } else {
    Rect{anchor, size, size}.for_each([&](Cell cell) { cells.insert(cell); });
  }
  // In an order that is the same wherever the body stands.
  std::vector<Cell> sorted(cells.begin(), cells.end());
  std::ranges::sort(sorted, {},
                    [&](Cell cell) { return centre(cell).real() + (100 * centre(cell).imag()); });
  return sorted;
}

void PlainGrid::set_edge(const Edge& edge) {
  closed_.erase({edge.from, edge.to});
  closed_.erase({edge.to, edge.from});
  if (edge.kind != EdgeKind::open) closed_.insert({edge.to, edge.from});
  if (edge.kind == EdgeKind::wall) closed_.insert({edge.from, edge.to});
}

std::size_t PlainGrid::index_of(Cell cell) const {
  const Cell local = cell - spec_.bounds.origin;
  return (static_cast<std::size_t>(local.y) * spec_.bounds.width) + local.x;
}

const Terrain& PlainGrid::terrain(Cell cell) const {
  return spec_.terrains[spec_.cells[index_of(cell)]];
}

bool PlainGrid::is_open(Cell cell) const {
  return spec_.bounds.contains(cell) && !terrain(cell).blocks_movement && !unfit_.contains(cell);
}

double PlainGrid::penalty(Cell cell) const {
  return penalties_.contains(cell) ? penalties_.at(cell) : 0;
}

std::vector<Cell> PlainGrid::edge_neighbors(Cell cell) const {
  const Shape shape = spec_.topology.shape();
  if (shape == Shape::square || shape == Shape::isometric) {
    return {{cell.x - 1, cell.y}, {cell.x + 1, cell.y}, {cell.x, cell.y - 1}, {cell.x, cell.y + 1}};
  }
  const Stagger stagger = spec_.topology.stagger();
  const bool columns = stagger == Stagger::odd_columns || stagger == Stagger::even_columns;
  const bool odd = stagger == Stagger::odd_columns || stagger == Stagger::odd_rows;
  const int along = columns ? cell.y : cell.x;
  const int line = columns ? cell.x : cell.y;
  const int other = (line % 2 != 0) == odd ? along + 1 : along - 1;
  std::vector<Cell> cells = {
      {along, line - 1}, {other, line - 1}, {along, line + 1}, {other, line + 1}};
  if (shape == Shape::hex) cells.insert(cells.end(), {{along - 1, line}, {along + 1, line}});
  if (columns) {
    for (Cell& neighbor : cells) std::swap(neighbor.x, neighbor.y);
  }
  return cells;
}

// A diagonal neighbour is a cell that two different pairs of straight steps lead to.
std::map<Cell, std::vector<Cell>> PlainGrid::corners_of(Cell cell) const {
  std::map<Cell, std::vector<Cell>> through;
  if (spec_.diagonals.rule == DiagonalRule::never || spec_.topology.shape() == Shape::hex) {
    return {};
  }
  for (const Cell side : edge_neighbors(cell)) {
    for (const Cell beyond : edge_neighbors(side)) through[beyond].push_back(side);
  }
  std::erase_if(through, [](const auto& entry) { return entry.second.size() != 2; });
  return through;
}

std::map<Cell, double> PlainGrid::lengths_from(Cell cell) const {
  std::map<Cell, double> lengths;
  for (const Cell side : edge_neighbors(cell)) {
    if (is_open(side) && !is_closed(cell, side)) lengths[side] = 1;
  }
  const DiagonalRule rule = spec_.diagonals.rule;
  for (const auto& [corner, sides] : corners_of(cell)) {
    if (!is_open(corner)) continue;
    int clear = 0;
    for (const Cell side : sides) {
      if (is_closed(cell, side) || is_closed(side, corner)) continue;
      if (rule == DiagonalRule::always || is_open(side)) ++clear;
    }
    if (clear >= (rule == DiagonalRule::strict ? 2 : 1)) lengths[corner] = spec_.diagonals.cost;
  }
  return lengths;
}

std::map<Cell, double> PlainGrid::steps_from(Cell cell) const {
  if (!is_open(cell)) return {};
  std::map<Cell, double> steps = lengths_from(cell);
  for (auto& [next, step] : steps) step = (step * terrain(next).cost) + penalty(next);
  return steps;
}

std::vector<PlainGrid::Way> PlainGrid::ways_from(Cell cell) const {
  const auto whole = [](double cost) { return std::llround(cost * kWhole); };
  std::vector<Way> ways;
  for (const auto& [next, length] : lengths_from(cell)) {
    const __int128_t cost = __int128_t{whole(length)} * whole(terrain(next).cost) / whole(1);
    ways.push_back({next, static_cast<std::int64_t>(cost) + whole(penalty(next))});
  }
  for (const Link& link : spec_.links) {
    if (!link.enabled || (link.from != cell && (link.to != cell || link.one_way))) continue;
    const Cell next = link.from == cell ? link.to : link.from;
    if (is_open(next)) ways.push_back({next, whole(link.cost) + whole(penalty(next)), link.name});
  }
  return ways;
}

std::map<Cell, double> PlainGrid::costs_from(Cell start) const {
  std::map<Cell, double> settled;
  std::set<std::pair<double, Cell>> pending = {{0, start}};
  while (!pending.empty()) {
    const auto [cost, cell] = pending.extract(pending.begin()).value();
    if (!settled.emplace(cell, cost).second) continue;
    for (const auto& [next, step] : steps_and_links_from(cell)) {
      if (!settled.contains(next)) pending.emplace(cost + step, next);
    }
  }
  return settled;
}

std::map<Cell, double> PlainGrid::steps_and_links_from(Cell cell) const {
  std::map<Cell, double> steps = steps_from(cell);
  if (spec_.links.empty() || !is_open(cell)) return steps;
  for (const Way& way : ways_from(cell)) {
    if (way.link.empty()) continue;
    const double cost = static_cast<double>(way.cost) / kWhole;
    steps[way.to] = steps.contains(way.to) ? std::min(steps[way.to], cost) : cost;
  }
  return steps;
}

std::optional<double> PlainGrid::walk(std::span<const Cell> cells) const {
  double cost = 0;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const auto steps = steps_and_links_from(cells[i - 1]);
    if (!steps.contains(cells[i])) return std::nullopt;
    cost += steps.at(cells[i]);
  }
  return cost;
}

std::complex<double> PlainGrid::centre(Cell cell) const {
  const Shape shape = spec_.topology.shape();
  if (shape == Shape::square || shape == Shape::isometric) return {1.0 * cell.x, 1.0 * cell.y};
  const Stagger stagger = spec_.topology.stagger();
  const bool columns = stagger == Stagger::odd_columns || stagger == Stagger::even_columns;
  const bool odd = stagger == Stagger::odd_columns || stagger == Stagger::odd_rows;
  const int line = columns ? cell.x : cell.y;
  const double place = (columns ? cell.y : cell.x) + ((line % 2 != 0) == odd ? 0.5 : 0);
  const double along = place * (shape == Shape::hex ? 1 : std::numbers::sqrt2);
  const double across =
      line * (shape == Shape::hex ? std::numbers::sqrt3 : std::numbers::sqrt2) / 2;
  return columns ? std::complex(across, along) : std::complex(along, across);
}

std::set<Cell> PlainGrid::within(Cell cell, int range) const {
  std::set<Cell> cells = {cell};
  std::vector<Cell> rim = {cell};
  for (int step = 0; step < range; ++step) {
    for (const Cell inner : std::exchange(rim, {})) {
      std::vector<Cell> around = edge_neighbors(inner);
      for (const auto& corner : corners_of(inner)) around.push_back(corner.first);
      for (const Cell next : around) {
        if (cells.insert(next).second) rim.push_back(next);
      }
    }
  }
  return cells;
}

// A cell is the points nearest to its centre, so the line leaves it for the neighbour that first
// becomes as near.
std::vector<Cell> PlainGrid::line(Cell from, Cell to, int side) const {
  const auto dot = [](std::complex<double> a, std::complex<double> b) {
    return (a * std::conj(b)).real();
  };
  const std::complex heading = centre(to) - centre(from);
  const std::complex start = centre(from) + (heading * std::complex(0.0, side * 1e-7));
  std::vector<Cell> cells = {from};
  while (cells.back() != to) {
    const std::complex here = centre(cells.back());
    std::pair<double, Cell> first{1e9, {}};
    for (const Cell next : edge_neighbors(cells.back())) {
      const std::complex step = centre(next) - here;
      if (dot(step, heading) < 1e-9) continue;
      first = std::min(first, {dot(step, here + (step / 2.0) - start) / dot(step, heading), next});
    }
    cells.push_back(first.second);
  }
  return cells;
}

bool PlainGrid::sees(Cell from, Cell to) const {
  return std::ranges::any_of(std::array{1, -1}, [&](int side) {
    const std::vector<Cell> cells = line(from, to, side);
    for (std::size_t i = 1; i < cells.size(); ++i) {
      if (is_closed(cells[i - 1], cells[i]) && is_closed(cells[i], cells[i - 1])) return false;
      if (cells[i] != to && spec_.bounds.contains(cells[i]) && terrain(cells[i]).blocks_sight) {
        return false;
      }
    }
    return true;
  });
}

}  // namespace prowl
