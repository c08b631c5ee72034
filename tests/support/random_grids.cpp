#include "support/random_grids.h"

#include <array>

#include "base/text.h"
#include "grid/rects.h"
#include "support/property.h"

namespace prowl {
namespace {

constexpr TerrainId kRoad = floor_of_cost(9) + 1;

TerrainId random_floor(Random& random, Variety variety) {
  if (!variety.weights || one_in(random, 2)) return kFloor;
  return one_in(random, 5) ? kRoad : floor_of_cost(between(random, 2, 9));
}

Rect random_area(Random& random, const Rect& bounds) {
  const Cell origin = random_cell(random, bounds);
  const Cell room = bounds.last() - origin + Cell{1, 1};
  const bool wide = one_in(random, 2);
  return {origin, between(random, 1, std::min(room.x, wide ? 80 : 2)),
          between(random, 1, std::min(room.y, wide ? 2 : 80))};
}

void add_random_edges(Random& random, const Rect& bounds, const Topology& topology, int tries,
                      std::vector<Edge>& edges) {
  for (int i = 0; i < tries; ++i) {
    const Cell from = random_cell(random, bounds);
    const Direction direction = random.below(8);
    const Cell to = topology.neighbor(from, direction);
    if (topology.edges().has(direction) && bounds.contains(to)) {
      edges.push_back({from, to, static_cast<EdgeKind>(random.below(3))});
    }
  }
}

/// Teleporters, and doors to a cell close by.
void add_random_links(Random& random, const Rect& bounds, int tries, std::vector<Link>& links) {
  for (int i = 0; i < tries; ++i) {
    const Cell from = random_cell(random, bounds);
    const Cell to = random_cell(random, one_in(random, 2) ? bounds : Rect{from - Cell{2, 2}, 5, 5});
    if (to == from || !bounds.contains(to)) continue;
    links.push_back({fmt::format("link{}", i), from, to,
                     std::array{0.01, 1.0, 2.0, 3.5, 40.0}[random.below(5)], one_in(random, 2),
                     !one_in(random, 5)});
  }
}

}  // namespace

std::vector<Topology> all_topologies() {
  std::vector<Topology> all = {Topology(Shape::square), Topology(Shape::isometric)};
  for (const Shape shape : {Shape::staggered, Shape::hex}) {
    for (int stagger = 0; stagger < 4; ++stagger) all.emplace_back(shape, Stagger(stagger));
  }
  return all;
}

GridSpec random_spec(Random& random, int size, Variety variety) {
  GridSpec spec;
  const bool wide = one_in(random, 2);
  const int long_side = between(random, 2, 6 + (size * 3 / 2));
  const int short_side = between(random, 1, 6 + (one_in(random, 6) ? size : size / 5));
  spec.bounds = {{between(random, -70, 70), between(random, -70, 70)},
                 wide ? long_side : short_side,
                 wide ? short_side : long_side};
  spec.topology = all_topologies()[random.below(variety.shifted && !one_in(random, 4) ? 10 : 2)];
  spec.diagonals.rule = static_cast<DiagonalRule>(random.below(4));
  if (one_in(random, 2)) spec.diagonals.cost = std::array{1.0, 1.1, 1.5, 2.0}[random.below(4)];
  spec.terrains.push_back({.name = "road", .cost = 0.3});
  if (one_in(random, 4)) spec.terrains[kFloor].cost = 2.5;

  const int wall_percent = std::array{0, 2, 10, 25, 40}[random.below(5)];
  spec.bounds.for_each([&](Cell) {
    const bool blocked = between(random, 1, 100) <= wall_percent;
    spec.cells.push_back(blocked ? between(random, kWall, kWater) : random_floor(random, variety));
  });
  if (variety.edges && !one_in(random, 3)) {
    add_random_edges(random, spec.bounds, spec.topology,
                     between(random, 0, static_cast<int>(spec.bounds.area())), spec.edges);
  }
  if (variety.links) {
    add_random_links(random, spec.bounds, std::array{0, 2, 8, 40}[random.below(4)], spec.links);
  }
  return spec;
}

GridSpec roomy_spec(Random& random, Variety variety) {
  GridSpec spec = random_spec(random, 0, variety);
  spec.bounds = {spec.bounds.origin, between(random, 65, 150), between(random, 65, 150)};
  spec.cells.assign(spec.bounds.area(), kFloor);
  for (int count = between(random, 0, 120); count > 0; --count) {
    const Rect block{random_cell(random, spec.bounds), between(random, 1, 12),
                     between(random, 1, 12)};
    const Rect area =
        one_in(random, 4) ? random_area(random, spec.bounds) : *overlap(block, spec.bounds);
    const TerrainId terrain = one_in(random, 3) ? random_floor(random, variety) : kWall;
    area.for_each([&](Cell cell) { spec.cells[spec.bounds.number_of(cell)] = terrain; });
  }
  spec.edges.clear();
  spec.links.clear();
  if (variety.edges) add_random_edges(random, spec.bounds, spec.topology, 200, spec.edges);
  if (variety.links) add_random_links(random, spec.bounds, between(random, 0, 6), spec.links);
  return spec;
}

GridEdit random_edit(Random& random, const Grid& grid, Variety variety) {
  GridEdit edit;
  if (variety.weights && one_in(random, 8)) {
    edit.terrains.push_back({.name = "floor2",
                             .cost = between(random, 1, 40) / 10.0,
                             .blocks_movement = one_in(random, 2)});
  }
  for (int count = between(random, 0, 3); count > 0; --count) {
    const Rect area = one_in(random, 2) ? Rect{random_cell(random, grid.bounds())}
                                        : random_area(random, grid.bounds());
    const TerrainId terrain = one_in(random, 2) ? kWall : random_floor(random, variety);
    edit.paints.push_back({area, grid.terrains()[terrain].name});
  }
  if (variety.edges) add_random_edges(random, grid.bounds(), grid.topology(), 4, edit.edges);
  if (variety.links && one_in(random, 2)) {
    add_random_links(random, grid.bounds(), between(random, 0, 4), edit.links);
    for (const Link& link : grid.links()) {
      if (one_in(random, 6)) {
        edit.remove_links.push_back(link.name);
      } else if (one_in(random, 5)) {
        edit.switch_links.push_back({link.name, !link.enabled});
      }
    }
  }
  return edit;
}

Mover random_mover(Random& random, const Grid& grid) {
  Mover mover;
  if (one_in(random, 2)) return mover;
  if (one_in(random, 2)) mover.size = one_in(random, 4) ? 3 : 2;
  for (const Terrain& terrain : grid.terrains()) {
    if (!one_in(random, 3)) continue;
    mover.terrains.push_back({terrain.name, between(random, 1, 12) / 4.0, one_in(random, 6)});
  }
  return mover;
}

Cell random_cell(Random& random, const Rect& bounds) {
  return {between(random, bounds.origin.x, bounds.last().x),
          between(random, bounds.origin.y, bounds.last().y)};
}

Cell random_open_cell(Random& random, const Grid& grid) {
  Cell cell = random_cell(random, grid.bounds());
  for (int tries = 0; tries < 30 && !grid.is_open(cell); ++tries) {
    cell = random_cell(random, grid.bounds());
  }
  return cell;
}

std::string describe(const Grid& grid) {
  std::string text = fmt::format("{} {}, diagonals {} of {}, origin {}, {} edges",
                                 name_of(grid.topology().shape(), kShapeNames),
                                 name_of(grid.topology().stagger(), kStaggerNames),
                                 name_of(grid.diagonals().rule, kDiagonalRuleNames),
                                 grid.diagonals().cost, grid.bounds().origin, grid.edges().size());
  grid.bounds().for_each([&](Cell cell) {
    if (cell.x == grid.bounds().origin.x) text += '\n';
    const std::string_view letters = " .#~23456789r";  // the first is for the gap between levels
    text += letters.at(grid.terrain_id(cell) + (grid.levels().are_several() ? 0 : 1));
  });
  for (const Edge& edge : grid.edges()) {
    text += fmt::format("\n{} {} {}", edge.from,
                        edge.kind == EdgeKind::one_way ? "drops to" : "is walled from", edge.to);
  }
  for (const Link& link : grid.links()) {
    if (!link.enabled) continue;
    text += fmt::format("\n{} {} {} for {}", link.from, link.one_way ? "to" : "and", link.to,
                        link.cost);
  }
  return text;
}

}  // namespace prowl
