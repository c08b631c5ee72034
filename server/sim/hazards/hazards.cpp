#include "sim/hazards/hazards.h"

#include <numbers>

#include "base/text.h"
#include "brain/movement.h"
#include "grid/line.h"
#include "sim/spatial/wall_cast.h"

namespace prowl {
namespace {

constexpr double kRowHeight = std::numbers::sqrt3 / 2;
constexpr double kSquareSide = 8;
constexpr double kMaxFlight = 4.0 * kMaxSide;
constexpr double kMaxCoordinate = 2.0 * kMaxOrigin;

/// On a shifted map, a point stands for the centre of its cell.
Vec2 to_plane(const Topology& topology, Vec2 point) {
  return topology.is_shifted() ? centre_on_plane(topology, cell_under(point)) : point;
}

/// Exact at the centres of cells.
Cell cell_near(const Topology& topology, Vec2 point) {
  if (topology.shape() != Shape::hex) return topology.from_lattice(cell_under(point));
  const int row = round_down(((point.y - 0.5) / kRowHeight) + 0.5);
  return topology.from_lattice({round_down(point.x - (0.5 * row)), row});
}

Vec2 direction_of(const Topology& topology, const Projectile& projectile) {
  return unit(to_plane(topology, projectile.toward) - to_plane(topology, projectile.from));
}

template <class Visit>
void for_each_square(Vec2 one, Vec2 other, double margin, Visit visit) {
  const Vec2 low{std::min(one.x, other.x) - margin, std::min(one.y, other.y) - margin};
  const Vec2 high{std::max(one.x, other.x) + margin, std::max(one.y, other.y) + margin};
  const Cell first = cell_under(low * (1 / kSquareSide));
  const Cell last = cell_under(high * (1 / kSquareSide));
  Rect{first, last.x - first.x + 1, last.y - first.y + 1}.for_each(visit);
}

Status check_point(Vec2 point) {
  PROWL_TRY(check_range(point.x, -kMaxCoordinate, kMaxCoordinate).at("x"));
  return check_range(point.y, -kMaxCoordinate, kMaxCoordinate).at("y");
}

Status check_shape(const Grid& grid, const Projectile& projectile) {
  PROWL_TRY(check_point(projectile.from).at("projectile: from"));
  PROWL_TRY(check_inside(grid.bounds(), cell_under(projectile.from)).at("projectile: from"));
  PROWL_TRY(check_point(projectile.toward).at("projectile: toward"));
  if (direction_of(grid.topology(), projectile) == Vec2{}) {
    const Levels& levels = grid.levels();
    const Vec2 own =
        projectile.toward - as_point(levels.shift(levels.z_of(cell_under(projectile.from))));
    return invalid("projectile: toward: ({},{}) is where it starts; aim it somewhere else", own.x,
                   own.y);
  }
  PROWL_TRY(check_range(projectile.speed, kMinSpeed, kMaxProjectileSpeed).at("projectile: speed"));
  return check_range(projectile.radius, 0, kMaxProjectileRadius).at("projectile: radius");
}

Status check_shape(const Grid& /*grid*/, const Circle& circle) {
  PROWL_TRY(check_point(circle.center).at("circle: center"));
  return check_range(circle.radius, 0, kMaxZoneRadius).at("circle: radius");
}

Status check_shape(const Grid& /*grid*/, const Rect& rect) {
  PROWL_TRY(check_point(as_point(rect.origin)).at("rect"));
  PROWL_TRY(check_range(rect.width, 1, kMaxZoneSide).at("rect: width"));
  return check_range(rect.height, 1, kMaxZoneSide).at("rect: height");
}

bool stops_shots(const Grid& grid, const Rect& bounds, Cell cell, Direction edge) {
  const Cell next = grid.neighbor(cell, edge);
  if (!bounds.contains(next)) return false;
  return grid.terrain(next).blocks_sight || (bounds.contains(cell) && grid.is_walled(cell, edge));
}

}  // namespace

Vec2 on_plane(const Topology& topology, Cell step) {
  if (topology.shape() != Shape::hex) return as_point(step);
  return {step.x + (0.5 * step.y), kRowHeight * step.y};
}

Vec2 centre_on_plane(const Topology& topology, Cell cell) {
  return on_plane(topology, topology.to_lattice(cell)) + Vec2{0.5, 0.5};
}

void NearShots::offer(const Shot& shot, double ticks_away) {
  if (std::ranges::find(all(), &shot) != all().end()) return;
  std::size_t at = size_;
  if (size_ < kLimit) {
    ++size_;
  } else {
    at = std::ranges::max_element(ticks_away_) - ticks_away_.begin();
    if (ticks_away_[at] <= ticks_away) return;
  }
  shots_[at] = &shot;
  ticks_away_[at] = ticks_away;
}

Status Hazards::apply(const Grid& grid, const Hazard& hazard) {
  auto at = std::ranges::lower_bound(live_, hazard.id, {},
                                     [](const Live& live) { return live.hazard.id; });
  const bool replaces = at != live_.end() && at->hazard.id == hazard.id;
  if (hazard.ticks > 0) {
    PROWL_TRY(
        std::visit([&](const auto& shape) { return check_shape(grid, shape); }, hazard.shape));
    if (!replaces && live_.size() >= kMaxHazards) {
      return failure(Code::resource_exhausted,
                     "id: hazard {} would be one more than the limit of {} in a world", hazard.id,
                     kMaxHazards);
    }
  }
  zones_changed_ |= replaces && !std::holds_alternative<Projectile>(at->hazard.shape);
  if (hazard.ticks == 0) {
    if (replaces) live_.erase(at);
    return {};
  }
  Live live{hazard};
  if (std::holds_alternative<Projectile>(hazard.shape)) {
    live.range = find_range(grid, live);
  } else {
    zones_changed_ = true;
  }
  if (replaces) {
    *at = live;
  } else {
    live_.insert(at, live);
  }
  return {};
}

Status Hazards::restore(const Grid& grid, const Live& live) {
  const Hazard& hazard = live.hazard;
  PROWL_TRY(check_count(live_.size() + 1, kMaxHazards));
  if (!live_.empty() && live_.back().hazard.id >= hazard.id) return invalid("it is out of order");
  PROWL_TRY(std::visit([&](const auto& shape) { return check_shape(grid, shape); }, hazard.shape));
  PROWL_TRY(check_range(live.begun, 0, hazard.ticks).at("begun"));
  const bool flies = std::holds_alternative<Projectile>(hazard.shape);
  const double farthest = flies ? std::min(flown(live, hazard.ticks), kMaxFlight) : 0;
  PROWL_TRY(check_range(live.range, 0, farthest).at("range"));
  live_.push_back(live);
  zones_changed_ = true;
  return {};
}

void Hazards::set_grid(const Grid& grid) {
  for (Live& live : live_) {
    if (std::holds_alternative<Projectile>(live.hazard.shape) &&
        flown(live, live.begun) < live.range) {
      live.range = find_range(grid, live);
    }
  }
}

double Hazards::flown(const Live& live, std::uint32_t ticks) const {
  return std::get<Projectile>(live.hazard.shape).speed * ticks / tick_rate_;
}

double Hazards::find_range(const Grid& grid, const Live& live) const {
  const Topology& topology = grid.topology();
  const auto& projectile = std::get<Projectile>(live.hazard.shape);
  const Vec2 from = to_plane(topology, projectile.from);
  const Vec2 direction = direction_of(topology, projectile);
  const double behind = flown(live, live.begun);
  const double limit = std::min(flown(live, live.hazard.ticks), kMaxFlight);
  // A line along the jagged border of a shifted map leaves it and comes back.
  const Rect bounds = grid.bounds_at(cell_under(projectile.from));
  const Rect around{bounds.origin - Cell{1, 1}, bounds.width + 2, bounds.height + 2};

  double range = limit;
  const auto passes = [&](Cell cell, Direction edge, double distance) {
    if (distance < behind) return true;
    if (around.contains(cell) && !stops_shots(grid, bounds, cell, edge)) return true;
    range = std::min(distance, limit);
    return false;
  };
  if (!topology.is_shifted()) {
    for_each_crossing(from, from + (direction * limit), [&](const Crossing& crossing) {
      return passes(crossing.cell, crossing.edge, crossing.share * limit);
    });
    return range;
  }
  // A nearer aim on the same line keeps the line's whole numbers small.
  const bool is_far = length(to_plane(topology, projectile.toward) - from) > kMaxSide;
  const Cell aim =
      is_far ? cell_near(topology, from + (direction * kMaxSide)) : cell_under(projectile.toward);
  Cell cell = cell_under(projectile.from);
  for (CellLine line(topology, cell, aim, 1);;) {
    const Direction edge = line.next();
    const Vec2 middle =
        centre_on_plane(topology, cell) + (on_plane(topology, kLatticeSteps[edge]) * 0.5);
    const double distance = dot(middle - from, direction);
    if (distance > limit || !passes(cell, edge, distance)) return range;
    cell = topology.neighbor(cell, edge);
  }
}

void Hazards::begin_tick(const Grid& grid) {
  topology_ = grid.topology();
  std::erase_if(live_, [&](const Live& live) {
    if (std::holds_alternative<Projectile>(live.hazard.shape)) {
      return flown(live, live.begun) >= live.range;
    }
    zones_changed_ |= live.begun == live.hazard.ticks;
    return live.begun == live.hazard.ticks;
  });
  shots_.clear();
  if (zones_changed_) {
    zones_.clear();
    levels_ = grid.levels();
  }
  for (Live& live : live_) {
    if (const auto* projectile = std::get_if<Projectile>(&live.hazard.shape)) {
      const Vec2 direction = direction_of(topology_, *projectile);
      const double behind = flown(live, live.begun);
      const double pace = flown(live, 1);
      shots_.push_back({to_plane(topology_, projectile->from) + (direction * behind),
                        direction * pace, projectile->radius,
                        std::min(horizon(), (live.range - behind) / pace)});
    } else if (zones_changed_) {
      zones_.push_back(zone_of(live.hazard));
    }
    ++live.begun;
  }
  if (!shots_.empty()) index_shots();
  if (zones_changed_) index_zones();
  zones_changed_ = false;
}

Hazards::Zone Hazards::zone_of(const Hazard& hazard) const {
  if (const auto* circle = std::get_if<Circle>(&hazard.shape)) {
    const Vec2 centre = to_plane(topology_, circle->center);
    return {centre, centre, circle->radius, {}, levels_.z_of(cell_under(circle->center))};
  }
  const auto& rect = std::get<Rect>(hazard.shape);
  const int z = levels_.z_of(rect.origin);
  if (!topology_.is_shifted())
    return {as_point(rect.origin), as_point(rect.last() + Cell{1, 1}), 0, {}, z};
  const Vec2 first = centre_on_plane(topology_, rect.origin);
  Zone zone{first, first, 2, rect, z};
  const Cell last = rect.last();
  for (const Cell cell : {last, Cell{last.x, rect.origin.y}, Cell{rect.origin.x, last.y}}) {
    const Vec2 corner = centre_on_plane(topology_, cell);
    zone.low = {std::min(zone.low.x, corner.x), std::min(zone.low.y, corner.y)};
    zone.high = {std::max(zone.high.x, corner.x), std::max(zone.high.y, corner.y)};
  }
  return zone;
}

void Hazards::index_shots() {
  shots_by_square_.build(8 * shots_.size(), [&](const auto& add) {
    for (std::uint32_t i = 0; i < shots_.size(); ++i) {
      const Shot& shot = shots_[i];
      const Vec2 way = shot.velocity * shot.ticks;
      const int pieces = 1 + round_down(length(way) / kSquareSide);
      const Vec2 piece = way * (1.0 / pieces);
      for (int n = 0; n < pieces; ++n) {
        const Vec2 start = shot.position + (piece * n);
        for_each_square(start, start + piece, shot.radius, [&](Cell square) { add(square, i); });
      }
    }
  });
}

void Hazards::index_zones() {
  std::vector<ZoneTree::Bound> bounds;
  bounds.reserve(zones_.size());
  for (const auto& [low, high, radius, cells, z] : zones_) {
    if (cells) {
      bounds.push_back({low, high, radius + (0.5 * std::min(cells->width, cells->height)), true});
    } else {
      const double half = 0.5 * std::min(high.x - low.x, high.y - low.y);
      bounds.push_back({low + Vec2{half, half}, high - Vec2{half, half}, radius + half, half > 0});
    }
  }
  zone_tree_.build(bounds);

  constexpr double kMostSquaresPerZone = 16;
  double squares = 0;
  for (const Zone& zone : zones_) {
    const Vec2 size =
        (zone.high - zone.low + Vec2{2 * zone.radius, 2 * zone.radius}) * (1 / kSquareSide);
    squares += (size.x + 1) * (size.y + 1);
  }
  has_squares_ =
      !zones_.empty() && squares <= kMostSquaresPerZone * static_cast<double>(zones_.size());
  if (!has_squares_) return;
  zones_by_square_.build(static_cast<std::size_t>(squares), [&](const auto& add) {
    for (std::uint32_t i = 0; i < zones_.size(); ++i) {
      const Zone& zone = zones_[i];
      for_each_square(zone.low, zone.high, zone.radius, [&](Cell square) { add(square, i); });
    }
  });
}

void Hazards::for_each_area(const Rect& bounds,
                            const std::function<void(const Rect&)>& visit) const {
  constexpr double kPiece = 32;
  const Vec2 middle = centre_on_plane(topology_, bounds.origin);
  const auto visit_box = [&](Vec2 one, Vec2 other, double radius) {
    if (length(one - middle) > 2 * kMaxFlight) return;
    const Vec2 low{std::min(one.x, other.x) - radius, std::min(one.y, other.y) - radius};
    const Vec2 high{std::max(one.x, other.x) + radius, std::max(one.y, other.y) + radius};
    Rect area{cell_near(topology_, low)};
    for (const Vec2 corner : {high, Vec2{low.x, high.y}, Vec2{high.x, low.y}}) {
      area = hull(area, {cell_near(topology_, corner)});
    }
    visit(area);
  };
  for (const Zone& zone : zones_) visit_box(zone.low, zone.high, zone.radius);
  for (const Shot& shot : shots_) {
    const Vec2 way = shot.velocity * shot.ticks;
    const int pieces = 1 + round_down(length(way) / kPiece);
    const Vec2 piece = way * (1.0 / pieces);
    for (int n = 0; n < pieces; ++n) {
      visit_box(shot.position + (piece * n), shot.position + (piece * (n + 1)), shot.radius);
    }
  }
}

NearShots Hazards::shots_near(Vec2 centre, double reach) const {
  NearShots near;
  if (shots_.empty()) return near;
  for_each_square(centre, centre, reach, [&](Cell square) {
    for (const std::uint32_t index : shots_by_square_.in(square)) {
      const Shot& shot = shots_[index];
      const Vec2 from = shot.position - centre;
      const Vec2 way = shot.velocity * shot.ticks;
      const double share = nearest_share(from, way);
      const double miss = squared(from + (way * share));
      if (miss > (reach + shot.radius) * (reach + shot.radius)) continue;
      // A shot that would miss matters only once the body has gone that far, at a usual speed.
      near.offer(shot, (share * shot.ticks) + (std::sqrt(miss) * tick_rate_ / kDefaultSpeed));
    }
  });
  return near;
}

double Hazards::depth_in(const Zone& zone, Vec2 centre) const {
  if (levels_.are_several() && levels_.z_of(cell_near(topology_, centre)) != zone.z)
    return -kMaxFlight;
  if (zone.cells) {
    const Cell cell = cell_near(topology_, centre);
    const Cell first = zone.cells->origin;
    const Cell last = zone.cells->last();
    if (zone.cells->contains(cell)) {
      return 0.5 + std::min({cell.x - first.x, cell.y - first.y, last.x - cell.x, last.y - cell.y});
    }
    const Cell nearest{std::clamp(cell.x, first.x, last.x), std::clamp(cell.y, first.y, last.y)};
    return 0.5 - length(centre_on_plane(topology_, nearest) - centre);
  }
  const Vec2 outside{std::max(zone.low.x - centre.x, centre.x - zone.high.x),
                     std::max(zone.low.y - centre.y, centre.y - zone.high.y)};
  if (outside.x <= 0 || outside.y <= 0) return zone.radius - std::max(outside.x, outside.y);
  return zone.radius - length(outside);
}

double Hazards::depth_in_zones(Vec2 centre, double radius) const {
  constexpr std::size_t kFew = 16;
  const auto depth_of = [&](std::uint32_t zone) { return depth_in(zones_[zone], centre); };
  double deepest = -radius;
  bool are_few = has_squares_;
  if (has_squares_) {
    for_each_square(centre, centre, radius, [&](Cell square) {
      const std::span zones = zones_by_square_.in(square);
      are_few = are_few && zones.size() <= kFew;
      if (!are_few) return;
      for (const std::uint32_t zone : zones) deepest = std::max(deepest, depth_of(zone));
    });
  }
  return radius + (are_few ? deepest : zone_tree_.deepest(centre, deepest, depth_of));
}

}  // namespace prowl
