#include "sim/tiles/joint_plans.h"

#include <map>
#include <set>

namespace prowl {
namespace {

std::optional<CellExit> exit_toward(const MoverGrid& ground, Cell from, Cell to) {
  std::optional<CellExit> found;
  for_each_exit(ground, from, [&](CellExit exit, Cell cell) {
    if (cell == to && !found) found = exit;
  });
  return found;
}

}  // namespace

Cell goal_of(const Bodies& bodies, std::size_t index, const MoveRequest& request) {
  return request.intent.movement == Movement::idle ? bodies.cell[index] : request.intent.goal;
}

void JointPlans::note_members() {
  for (const PlannedStep& step : steps_) board_.is_planned.add(step.index);
}

template <class IsOver>
void JointPlans::drop_if(IsOver is_over) {
  for (const PlannedStep& step : steps_) board_.is_planned.set(step.index, false);
  std::erase_if(steps_, is_over);
  note_members();
}

void JointPlans::drop_plan_of(std::size_t index) {
  if (!board_.is_planned.has(index)) return;
  const std::uint32_t plan = std::ranges::find(steps_, index, &PlannedStep::index)->plan;
  drop_if([plan](const PlannedStep& step) { return step.plan == plan; });
}

void JointPlans::remove(std::size_t index) {
  drop_plan_of(index);
  const std::size_t last = bodies_.count() - 1;
  if (!board_.is_planned.has(last)) return;
  for (PlannedStep& step : steps_) {
    if (step.index == last) step.index = static_cast<std::uint32_t>(index);
  }
}

void JointPlans::restore(std::vector<PlannedStep> steps) {
  steps_ = std::move(steps);
  note_members();
}

void JointPlans::add(std::vector<PlannedStep> steps) {
  const std::uint32_t plan = steps_.empty() ? 0 : steps_.back().plan + 1;
  for (PlannedStep& step : steps) step.plan = plan;
  steps_.insert(steps_.end(), steps.begin(), steps.end());
  note_members();
}

// One that has come to its goal on the way is idle, and then goes back there.
bool JointPlans::holds(const PlannedStep& step, const MoveRequest& request) const {
  constexpr double kStepsOfPatience = 3;
  constexpr int kMostDrift = 8;
  const Intent& intent = request.intent;
  const int drift = is_pursuing(request) ? kMostDrift : 0;
  return !bodies_.is_firm(step.index, request) &&
         step.tries <=
             kStepsOfPatience * std::max(1.0, bodies_.settings.tick_rate / request.speed) &&
         (intent.movement == Movement::idle || is_going_back(request) ||
          bodies_.grid->steps_between(intent.goal, step.goal) <= drift);
}

// A step is due if no earlier one comes to any of its cells, nor has yet to leave one.
bool JointPlans::give_turns(std::span<PlannedStep> plan, std::span<const MoveRequest> requests) {
  std::set<Cell> reserved;
  std::map<std::uint32_t, Cell> anchors;
  std::vector<std::pair<PlannedStep*, CellExit>> due;
  for (PlannedStep& step : plan) {
    const MoverGrid& ground = bodies_.ground(step.index);
    const auto [anchor, is_next] = anchors.try_emplace(step.index, bodies_.cell[step.index]);
    const Cell from = std::exchange(anchor->second, step.to);
    const auto reserve = [&](Cell cell) { return reserved.insert(cell), false; };
    if (is_next) {
      const std::optional<CellExit> exit = exit_toward(ground, from, step.to);
      if (!exit || !holds(step, requests[step.index])) return false;
      if (bodies_.ready_at[step.index] < moment_of(bodies_.tick + 1) &&
          !ground.any_body_cell(
              step.to,
              [&](Cell cell) {
                return reserved.contains(cell) &&
                       steps_apart(*bodies_.grid, {from, ground.size()}, {cell}) > 0;
              })) {
        due.emplace_back(&step, *exit);
        ground.any_body_cell(step.to, reserve);
        continue;
      }
    }
    ground.any_body_cell(from, reserve);
    ground.any_body_cell(step.to, reserve);
  }

  for (const auto& [index, last] : anchors) {
    bodies_.agenda.join(index);
    board_.turns[index] = {};
  }
  for (const auto& [step, exit] : due) {
    ++step->tries;
    board_.choices[step->index] = {};
    board_.choices[step->index].add(exit);
    board_.turns[step->index] = {.state = Turn::State::going,
                                 .is_due = true,
                                 .may_push = true,
                                 .goes_early = true,
                                 .reaches_far = exit >= kByLink,
                                 .is_aside = true};
    bodies_.move_flags[step->index].dozing = false;
    order_.enter(step->index);
  }
  return true;
}

void JointPlans::begin_move(std::span<const MoveRequest> requests) {
  std::vector<std::uint32_t> broken;
  for (auto first = steps_.begin(); first != steps_.end();) {
    const auto end = std::find_if(
        first, steps_.end(), [&](const PlannedStep& step) { return step.plan != first->plan; });
    if (!give_turns({first, end}, requests)) broken.push_back(first->plan);
    first = end;
  }
  if (!broken.empty())
    drop_if([&](const PlannedStep& step) { return std::ranges::count(broken, step.plan) > 0; });
}

void JointPlans::end_move() {
  if (steps_.empty()) return;
  drop_if([&](const PlannedStep& step) {
    return step.tries > 0 && bodies_.cell[step.index] == step.to;
  });
}

}  // namespace prowl
