// The projectiles and zones of a world, and where they are in this tick.
//
// Their geometry is on a plane where cells that share an edge are 1 apart. For a square or
// isometric grid that is the map itself.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "base/message.h"
#include "grid/grid.h"
#include "sim/hazards/zone_tree.h"
#include "sim/inputs/body_inputs.h"
#include "sim/spatial/plane.h"
#include "sim/spatial/spatial_hash.h"

namespace prowl {

inline constexpr std::size_t kMaxHazards = 10'000;
inline constexpr double kMaxProjectileRadius = 4;
inline constexpr double kMaxProjectileSpeed = 10'000;
inline constexpr int kMaxZoneRadius = 64;
inline constexpr int kMaxZoneSide = 2 * kMaxZoneRadius;

/// Takes the difference between two cells of the lattice.
Vec2 on_plane(const Topology& topology, Cell step);
Vec2 centre_on_plane(const Topology& topology, Cell cell);

/// A projectile in flight.
struct Shot {
  Vec2 position;  ///< At the start of this tick.
  Vec2 velocity;  ///< Cells per tick.
  double radius = 0;
  double ticks = 0;  ///< For which it flies on, up to the horizon.
};

/// The shots that one body has to mind. Under heavier fire, these are the ones that come soonest.
class NearShots {
 public:
  static constexpr std::size_t kLimit = 16;

  void offer(const Shot& shot, double ticks_away);
  std::span<const Shot* const> all() const { return {shots_.data(), size_}; }

 private:
  std::array<const Shot*, kLimit> shots_;
  std::array<double, kLimit> ticks_away_;
  std::size_t size_ = 0;
};

class Hazards {
 public:
  /// All that is carried from tick to tick about one hazard.
  struct Live {
    Hazard hazard;
    std::uint32_t begun = 0;  ///< How many of its ticks.
    double range = 0;         ///< Of a projectile: from where it started to what stops it.

    static void describe_message(auto& self, auto& field) {
      field({1, "hazard"}, self.hazard);
      field({2, "begun"}, self.begun);
      field({3, "range"}, self.range);
    }
  };

  /// Bodies look a second ahead.
  explicit Hazards(int tick_rate) : tick_rate_(tick_rate) {}

  Status apply(const Grid& grid, const Hazard& hazard);
  /// Finds what stops each projectile now, from where it has got to.
  void set_grid(const Grid& grid);
  void begin_tick(const Grid& grid);
  const std::vector<Live>& live() const { return live_; }
  /// Appends one that was saved, if it makes sense.
  Status restore(const Grid& grid, const Live& live);

  // These answer for the tick that was begun last.

  bool empty() const { return shots_.empty() && zones_.empty(); }
  bool has_zones() const { return !zones_.empty(); }
  double horizon() const { return tick_rate_; }
  /// Calls `visit(area)` with parts of the map that hold all the hazards, up to the horizon.
  void for_each_area(const Rect& bounds, const std::function<void(const Rect&)>& visit) const;
  /// The shots that pass within `reach` of a point before the horizon.
  NearShots shots_near(Vec2 centre, double reach) const;
  /// How far a disc has to go to be out of the zone that it is deepest in. 0 if it is in none.
  double depth_in_zones(Vec2 centre, double radius) const;

 private:
  /// A rectangle, or the centre of a circle, with `radius` around it.
  struct Zone {
    Vec2 low;
    Vec2 high;
    double radius = 0;
    std::optional<Rect> cells;  ///< On a shifted map, where they only lie within that rectangle.
    int z = 0;
  };

  double flown(const Live& live, std::uint32_t ticks) const;
  double find_range(const Grid& grid, const Live& live) const;
  Zone zone_of(const Hazard& hazard) const;
  double depth_in(const Zone& zone, Vec2 centre) const;
  void index_shots();
  void index_zones();

  int tick_rate_;
  std::vector<Live> live_;  // by id

  // Derived from the above.
  Topology topology_;
  Levels levels_;
  bool zones_changed_ = false;
  std::vector<Shot> shots_;
  std::vector<Zone> zones_;
  SpatialHash<std::uint32_t> shots_by_square_;
  // Where only a few small zones lie, their squares answer sooner than the tree.
  ZoneTree zone_tree_;
  SpatialHash<std::uint32_t> zones_by_square_;
  bool has_squares_ = false;
};

}  // namespace prowl
