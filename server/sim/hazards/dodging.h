#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/describe.h"
#include "sim/hazards/exposure.h"
#include "sim/hazards/sidestep.h"
#include "sim/navigation/navigator.h"

namespace prowl {

/// Tells bodies when they are in danger, and gives those that dodge a way to go.
///
/// A body that dodges remembers where its route was taking it, and stays in danger until it is safe
/// to go on there. Without that it would step back into what it had just left.
class Dodging {
 public:
  /// How many cells of its route a body minds.
  static constexpr std::size_t kLookAhead = 2;
  /// Fills in the next cells of a route and gives their number: 0 if they are not known yet.
  using Trace = std::function<std::size_t(std::span<Cell>)>;

  /// A zone lies across a body's route.
  struct Barrier {
    Vec2 at;
    std::optional<Cell> rejoin;  ///< A cell of the route beyond it.
    Tick holds_until = 0;        ///< Then the route is looked at again.

    friend bool operator==(const Barrier&, const Barrier&) = default;

    static void describe(auto& self, auto& field) {
      field("at", self.at);
      field("rejoin", self.rejoin);
      field("holds_until", self.holds_until);
    }
  };
  struct DodgeState {
    bool dodges = false;  ///< In its latest tick.
    // Of its route, when it last followed that.
    std::optional<Vec2> bound_for;
    double pace = 0;
    double goal_distance = 0;  ///< As far as it may go on along a straight line.

    Tick alarmed_until = 0;
    Tick may_stand_until = 0;
    std::optional<Barrier> barrier;
    std::optional<Cell> waypoint;  ///< Out of a zone, or round one.
    Tick searches_at = 0;

    friend bool operator==(const DodgeState&, const DodgeState&) = default;

    static void describe(auto& self, auto& field) {
      field("dodges", self.dodges);
      field("bound_for", self.bound_for, Holds{!self.bound_for || self.pace > 0});
      field("pace", self.pace, Between{0, 2 * kMaxSpan});
      field("goal_distance", self.goal_distance, Between{-kMaxSpan, kMaxSpan});
      field("alarmed_until", self.alarmed_until);
      field("may_stand_until", self.may_stand_until);
      field("waypoint", self.waypoint, OnMap{});
      field("searches_at", self.searches_at);
      field("barrier", self.barrier);
    }
  };

  explicit Dodging(Bodies& bodies) : bodies_(bodies), hazards_(bodies.settings.tick_rate) {}

  // Between ticks, after the same change to the bodies.

  void add();
  void remove(std::size_t index);
  void forget_way(std::size_t index) {
    if (minds(index)) *states_[index] = {};
  }

  Hazards& hazards() { return hazards_; }
  const Hazards& hazards() const { return hazards_; }
  /// Null if it is as new.
  const DodgeState* state(std::size_t index) const {
    return minds(index) && *states_[index] != DodgeState() ? states_[index].get() : nullptr;
  }
  /// One for each body, or none if all are as new.
  std::vector<DodgeState> save() const;
  /// Takes those, in place of `add`.
  void restore(std::span<const DodgeState> states);

  // In a tick, in this order. Calls for different bodies may run at once.

  /// Finds who is near a hazard, and sets their `in_danger`. `dodger_of(index)` gives a body with
  /// the `pace` and `bound_for` that it has now.
  void begin_tick(ParallelFor& parallel, const std::function<Dodger(std::size_t)>& dodger_of);
  /// The calls below are only for a body that is near a hazard.
  bool minds(std::size_t index) const { return is_exposed_.has(index); }
  bool has_zones() const { return hazards_.has_zones(); }
  void note_request(std::size_t index, const MoveRequest& request);
  /// For a body that does not dodge: looks for zones at the next centres on its route. Returns
  /// whether it should stand for this tick, since it has just dodged and its brain has yet to hear.
  bool mind_route(std::size_t index, const MoveRequest& request, const Dodger& body,
                  std::span<const Vec2> ahead, const Trace& trace);
  /// For one that does, with the `pace` that it can make.
  std::optional<Swerve> swerve(std::size_t index, Dodger body);
  /// Does both for a body on tiles that is ready, given the choices that its route has.
  Choices amend(std::size_t index, const MoveRequest& request, const Navigator& navigator,
                Choices choices);

  // At any time.

  /// A body of a world of tiles, as it is moving now.
  Dodger on_tiles(std::size_t index) const;

 private:
  /// Says whether it is in a zone.
  bool watch(std::size_t index, Dodger body);
  Tick search_period() const;
  Tick reaction_period() const;
  Choices step(std::size_t index, Dodger body);
  bool is_under_fire(std::size_t index, const Dodger& body);
  Barrier barrier_at(Vec2 at, const MoveRequest& request, const Dodger& body,
                     std::span<const Cell> way) const;
  bool holds_waypoint(const DodgeState& state, const Dodger& body) const;
  bool steer_by_zones(std::size_t index, const Dodger& body);

  Bodies& bodies_;
  Hazards hazards_;
  Exposure exposure_;
  IndexSet is_exposed_;
  std::vector<std::unique_ptr<DodgeState>> states_;  // of those who are
  bool has_exposed_ = false;
  std::size_t inside_count_ = 0;
};

}  // namespace prowl
