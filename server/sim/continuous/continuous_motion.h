#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "sim/continuous/continuous_recovery.h"
#include "sim/continuous/local_avoidance.h"
#include "sim/continuous/round_body.h"
#include "sim/continuous/string_puller.h"
#include "sim/crowds/stalled_list.h"
#include "sim/hazards/dodging.h"

namespace prowl {

/// Checks what a body has for a continuous world.
Status check_round_body(const BodySpec& spec);

/// The last step of movement in a continuous world.
///
/// In a tick a body moves along one straight line, so what a client draws between two frames
/// crosses no wall either. It sees the others as they stood before any of them moved.
class ContinuousMotion {
 public:
  ContinuousMotion(Bodies& bodies, Navigator& navigator, Dodging& dodging, Resting& resting,
                   Rerouting& rerouting)
      : bodies_(bodies),
        navigator_(navigator),
        dodging_(dodging),
        puller_(bodies, round_bodies_, map_, navigator),
        discs_(bodies.grid->bounds()),
        resting_(resting),
        rerouting_(rerouting),
        recovery_(bodies, round_bodies_, map_, navigator, resting, rerouting),
        at_rest_(bodies.grid->bounds()) {}

  // Between ticks, after the same change to the bodies.

  void add(const BodySpec& spec);
  void remove(std::size_t index);
  /// Its mover is so many cells wider now.
  void grow(std::size_t index, int cells);
  /// The body was put somewhere.
  void forget_way(std::size_t index);
  /// One for each body.
  void restore(RoundBodies round_bodies);

  // In a tick.

  /// Finds the way of each body that is due.
  void begin_move(std::span<const MoveRequest> requests, ParallelFor& parallel);
  /// Then, for each of them: moves it. Gives the next tick in which that may come to anything, if
  /// its move request stays the same and nobody comes near.
  Tick finish_move(std::size_t index, const MoveRequest& request);
  /// Starts to fetch what that will read.
  void prefetch(std::size_t index) const;
  void end_move();

  // At any time.

  const RoundBodies& round_bodies() const { return round_bodies_; }
  const BodyMap& body_map() const { return map_; }
  const StringPuller& puller() const { return puller_; }
  /// As it is moving now.
  Dodger dodger(std::size_t i) const;
  Vec2 knocked_to(std::size_t i, const KnockBack& knock_back) const;
  /// Where its latest move began.
  Vec2 previous(std::size_t i) const { return round_bodies_[i].previous; }
  void set_previous(std::size_t i, Vec2 from) { round_bodies_[i].previous = from; }

 private:
  static constexpr Tick kLookAgainEvery = 4;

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
    bool is_blocked = false;
    bool is_walled = false;
  };

  /// What the bodies of one batch leave for the steps that take all of them together.
  struct alignas(64) Batch {
    std::vector<std::uint32_t> neighbours;  ///< At rest, and near one that is due.
    std::vector<std::uint32_t> changed;     ///< They have come to rest, or no longer rest.
    std::vector<std::uint32_t> at_links;    ///< They may be about to take one.
    std::vector<std::uint32_t> at_brinks;   ///< They may be about to take a step with no way back.
  };

  Stance stance_of(std::size_t i, const MoveRequest& request) const;
  void enrol(const RoundBody& round_body);
  void wake_neighbours(ParallelFor& parallel);
  void look_around(std::size_t i, const MoveRequest& request);
  std::optional<Cell> landing_for(std::size_t i, const MoveRequest& request, Cell far_end,
                                  const std::set<Cell>& chosen) const;
  void choose_landings(std::span<const MoveRequest> requests);
  bool keeps_waiting(std::size_t i);
  /// These two say whether it is crowded.
  bool advance(std::size_t i, const MoveRequest& request);
  bool take_step(std::size_t i, const MoveRequest& request, const Wish& wish, double effort);
  double effort_by_chance(std::size_t i, double effort, double chance);
  std::optional<Swerve> circle(std::size_t i, const MoveRequest& request);
  std::optional<Swerve> dodge(std::size_t i, double effort);
  bool stands_for_zone(std::size_t i, const MoveRequest& request, double effort);
  Wish wish_for(std::size_t i, const Swerve& swerve, double effort) const;
  Vec2 turn(std::size_t i, const Wish& wish, Vec2 step, double effort);
  void note_outcome(std::size_t i, const MoveRequest& request, const Wish& wish,
                    const Outcome& outcome);
  void note_stall(std::size_t i, const MoveRequest& request, const Avoidance::Outcome& avoided);
  bool loses_target(std::size_t i, const MoveRequest& request, Vec2 to) const;
  void hop(std::size_t i, const MoveRequest& request, const Arc& arc, double effort);
  void commit(std::size_t i, const MoveRequest& request, Vec2 to, std::uint32_t ticks);
  void note_hold(std::size_t i, bool is_held);

  Bodies& bodies_;
  Navigator& navigator_;
  Dodging& dodging_;
  RoundBodies round_bodies_;
  DiscMap map_{bodies_, round_bodies_};
  StringPuller puller_;
  DiscGrid discs_;
  Resting& resting_;
  Rerouting& rerouting_;
  StalledList stalled_{bodies_};
  ContinuousRecovery recovery_;
  SpatialIndex at_rest_;
  IndexSet is_resting_;
  std::vector<Batch> batches_;
  /// Where each who takes a link in this tick comes out. One with no cell must wait.
  std::map<std::size_t, std::optional<Cell>> landings_;
};

}  // namespace prowl
