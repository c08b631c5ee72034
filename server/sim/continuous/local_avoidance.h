// How the round bodies of a continuous world keep out of each other.
#pragma once

#include <cstdint>
#include <vector>

#include "base/ids.h"
#include "sim/spatial/plane.h"
#include "sim/spatial/spatial_hash.h"

namespace prowl {

/// What others can expect of a body.
enum class Stance : std::uint8_t {
  idle,      ///< It gives way to one who leans on it.
  going,     ///< It goes round others.
  slipping,  ///< It has been held up, so it and those who come the other way squeeze past.
  settled,   ///< It is where it wants to be, and moves only to undo an overlap.
  firm,      ///< Nothing moves it.
};

struct Disc {
  Vec2 centre;
  float radius = 0;
  std::uint32_t index = 0;
  Stance stance = Stance::idle;
  std::int8_t facing_x = 0;  ///< In hundredths.
  std::int8_t facing_y = 0;
};

/// The bodies as they stood at the start of a tick.
class LocalAvoidance {
 public:
  /// To be filled in, each at its index, and then sorted.
  std::vector<Disc>& discs() { return discs_; }
  const Disc& disc(std::size_t index) const { return discs_[index]; }
  void sort(Tick tick);

  /// What becomes of the step that a body wishes for, among the others. It is at most `limit` long.
  /// With `swerves`, a body that is blocked turns aside with most of its speed.
  Vec2 step_among(const Disc& self, Vec2 wish, double limit, bool swerves,
                  std::uint32_t ignored) const;

 private:
  struct Contacts;

  /// Warms the cache for the bodies that come a little after this one.
  void fetch_ahead(std::size_t index) const;

  void find_contacts(const Disc& self, Vec2 wish, std::uint32_t ignored, Contacts& contacts) const;

  Tick tick_ = 0;
  std::vector<Disc> discs_;
  SpatialHash<Disc> by_square_;
};

}  // namespace prowl
