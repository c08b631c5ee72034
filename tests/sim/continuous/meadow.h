#pragma once

#include <cmath>
#include <optional>

#include "sim/spatial/plane.h"
#include "sim/yard.h"

namespace prowl {

inline constexpr MotionSettings kGliding{.seed = 1, .tick_rate = 20, .continuous = true};
inline constexpr Gait kFlying{.passes_through = true};

inline Grid open_ground(int width, int height, const Topology& topology = Topology()) {
  GridSpec spec{.bounds = {{}, width, height}, .topology = topology};
  spec.cells.assign(spec.bounds.area(), kFloor);
  return must(Grid::create(spec));
}

/// A yard at 20 ticks a second, continuous unless told otherwise, whose bodies have the usual
/// speed.
class Meadow : public Yard {
 public:
  explicit Meadow(const Grid& map, const MotionSettings& settings = kGliding)
      : Yard(map, settings) {}
  explicit Meadow(std::string_view rows, const MotionSettings& settings = kGliding)
      : Yard(Drawing(rows, DiagonalRule::strict), settings) {}

  Body put(BodySpec spec, double speed = kDefaultSpeed) {
    const auto body = static_cast<Body>(requests.size());
    spec.id = EntityId{body};
    must(motion.add(spec));
    requests.push_back({.speed = speed});
    return body;
  }

  Vec2 at(Body body) const { return motion.position(body); }
  double apart(Body one, Body other) const { return length(at(one) - at(other)); }

  /// The ticks that it takes to arrive, if it does within `limit`.
  std::optional<int> ticks_to_arrive(Body body, int limit) {
    for (int ticks = 1; ticks <= limit; ++ticks) {
      tick();
      if (progress(body) == Progress::arrived) return ticks;
    }
    return std::nullopt;
  }
};

}  // namespace prowl
