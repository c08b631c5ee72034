#pragma once

#include <span>
#include <vector>

#include "sim/tiles/step_order.h"

namespace prowl {

/// One step that a joint plan has yet to make.
struct PlannedStep {
  std::uint32_t plan = 0;
  std::uint32_t index = 0;
  Cell to;
  Cell goal;                ///< The body's, when the plan was made.
  std::uint16_t tries = 0;  ///< Ticks in which it was due, and others were in the way.

  static void describe(auto& self, auto& field) {
    field("plan", self.plan);
    field("index", self.index, EntityIndex{});
    field("to", self.to, OnMap{});
    field("goal", self.goal, OnMap{});
    field("tries", self.tries);
  }
};

/// Carries out joint plans. Each body goes at its own speed, and waits only for those who come
/// before it on the cells of its next step. A plan ends as soon as any of it no longer holds.
class JointPlans {
 public:
  /// Of all plans together.
  static constexpr std::size_t kMaxSteps = 16'384;

  JointPlans(Bodies& bodies, StepBoard& board, StepOrder& order)
      : bodies_(bodies), board_(board), order_(order) {}

  /// Before the body is removed.
  void remove(std::size_t index);
  /// Ends the plan of a body, if it has one.
  void drop_plan_of(std::size_t index);
  const std::vector<PlannedStep>& steps() const { return steps_; }
  /// Takes those of known bodies, once the board has them all.
  void restore(std::vector<PlannedStep> steps);

  // In a tick, in this order.

  /// Takes the steps of a new plan, for bodies that have none, and gives them its number.
  void add(std::vector<PlannedStep> steps);
  /// Gives each body whose step is due its turn.
  void begin_move(std::span<const MoveRequest> requests);
  /// Once the turns are taken.
  void end_move();

 private:
  template <class IsOver>
  void drop_if(IsOver is_over);
  void note_members();
  bool holds(const PlannedStep& step, const MoveRequest& request) const;
  /// Says whether the plan still holds.
  bool give_turns(std::span<PlannedStep> plan, std::span<const MoveRequest> requests);

  Bodies& bodies_;
  StepBoard& board_;
  StepOrder& order_;
  std::vector<PlannedStep> steps_;  // plan by plan, each in its order
};

/// Where a body is bound for, or else where it belongs.
Cell goal_of(const Bodies& bodies, std::size_t index, const MoveRequest& request);

}  // namespace prowl
