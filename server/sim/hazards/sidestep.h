// Which way to go under fire. Each way is played forward against the shots that are near.
#pragma once

#include <optional>

#include "sim/hazards/hazards.h"
#include "sim/navigation/choices.h"

namespace prowl {

/// A body as hazards find it: a disc on their plane.
struct Dodger {
  const MoverGrid* ground = nullptr;
  bool glides = false;  ///< Or else it steps from tile to tile.
  Cell cell;
  Vec2 centre;
  Vec2 offset;  ///< Of its centre from its position.
  double radius = 0;
  double pace = 0;   ///< Cells per tick.
  double delay = 0;  ///< Ticks until it can move.
  Vec2 facing;
  double turn = 0;                ///< Radians per tick, or 0 for no limit.
  std::optional<Vec2> bound_for;  ///< Where its centre is heading, for reasons of its own.
};

/// Where a gliding body makes for.
struct Swerve {
  Vec2 to;
  bool is_bearing = false;  ///< Only the direction counts, so it need not slow down to get there.
};

class Sidestep {
 public:
  Sidestep(const Hazards& hazards, const Dodger& body);

  bool is_under_fire() const { return !shots_.all().empty(); }
  /// In how many ticks the last shot passes that would hit it where it is, if any would.
  std::optional<double> hit_standing() const;
  /// The same, if it goes straight toward a point.
  std::optional<double> hit_going(Vec2 to) const;

  /// Goes to `wish` if that is safe, and otherwise as little out of its way as will do.
  std::optional<Swerve> swerve(std::optional<Vec2> wish) const;
  /// The same on tiles, where it wishes for `steps` in a direction. With no choice, it stands.
  Choices step(Direction wish, int steps) const;

 private:
  struct Track;
  struct Harm {
    double amount = 0;
    double passed = 0;  ///< When the last of the shots that hit has passed.
  };

  Track standing() const;
  Track gliding(Vec2 direction, double distance, bool minds_walls) const;
  Track stepping(Direction direction, int steps, bool minds_zones = true) const;
  double open_run(Vec2 from, Vec2 direction, double distance) const;
  Harm harm_on(const Track& track, double margin) const;
  double cost_of(const Track& track) const;
  double least_cost_of(double distance) const;

  const Hazards& hazards_;
  const Dodger& body_;
  NearShots shots_;
  double depth_ = 0;  // in zones, where it is
};

}  // namespace prowl
