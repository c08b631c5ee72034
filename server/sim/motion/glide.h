#pragma once

#include <span>
#include <vector>

#include "sim/motion/dodging.h"
#include "sim/motion/gliders.h"
#include "sim/motion/pilot.h"
#include "sim/motion/throng.h"

namespace prowl {

/// Checks what a body has for a continuous world.
Status check_glider(const BodySpec& spec);

/// The last step of movement in a continuous world.
///
/// In a tick a body moves along one straight line, so what a client draws between two frames
/// crosses no wall either. It sees the others as they stood before any of them moved.
class Glide {
 public:
  Glide(Bodies& bodies, Guidance& guidance, Dodging& dodging)
      : bodies_(bodies),
        guidance_(guidance),
        dodging_(dodging),
        pilot_(bodies, gliders_, guidance) {}

  // Between ticks, after the same change to the bodies.

  void add(const BodySpec& spec);
  void remove(std::size_t index) { swap_out(gliders_, index); }
  /// The body was put somewhere.
  void forget_way(std::size_t index);
  /// One for each body.
  void restore(Gliders gliders) { gliders_ = std::move(gliders); }

  // In a tick.

  /// Before `Guidance::prepare`.
  void prepare(std::span<const Motive> motives, ParallelFor& parallel);
  void move(std::span<const Motive> motives, ParallelFor& parallel);

  // At any time.

  const Gliders& gliders() const { return gliders_; }
  const Pilot& pilot() const { return pilot_; }
  /// As it is moving now.
  Dodger dodger(std::size_t i) const;
  Vec2 knocked_to(std::size_t i, const KnockBack& knock_back) const;
  /// Where its latest move began.
  Vec2 previous(std::size_t i) const { return gliders_[i].previous; }
  std::uint64_t hash_of(std::size_t i) const;

 private:
  /// The step that a body would take if it were alone.
  struct Wish {
    Vec2 to;
    Vec2 direction;
    double distance = 0;  ///< To `to`.
    double step = 0;
    bool is_bearing = false;
  };

  struct Outcome {
    Vec2 to;
    bool is_jostled = false;
    bool is_walled = false;
  };

  Stance stance_of(std::size_t i, const Motive& motive) const;
  void advance(std::size_t i, const Motive& motive);
  double effort_by_chance(std::size_t i, double effort, double chance);
  std::optional<Swerve> dodge(std::size_t i, double effort);
  bool stands_for_zone(std::size_t i, const Motive& motive, double effort);
  Wish wish_for(std::size_t i, const Swerve& swerve, double effort) const;
  Vec2 turn(std::size_t i, const Wish& wish, Vec2 step, double effort);
  void take_step(std::size_t i, const Motive& motive, const Wish& wish, double effort);
  void note_outcome(std::size_t i, const Motive& motive, const Wish& wish, const Outcome& outcome);
  bool loses_quarry(std::size_t i, const Motive& motive, Vec2 to) const;
  void hop(std::size_t i, const Motive& motive, const Leg& leg, double effort);
  void commit(std::size_t i, const Motive& motive, Vec2 to, std::uint32_t ticks);
  void note_hold(std::size_t i, bool is_held);

  Bodies& bodies_;
  Guidance& guidance_;
  Dodging& dodging_;
  Gliders gliders_;
  Pilot pilot_;
  // For this tick only.
  Throng throng_;
  std::vector<std::uint8_t> is_in_the_open_;
};

}  // namespace prowl
