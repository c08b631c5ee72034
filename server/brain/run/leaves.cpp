#include "brain/run/leaves.h"

#include "brain/variables.h"

namespace prowl {
namespace {

constexpr std::int32_t kMaxRange = 65'536;

bool needs_target(Kind kind) {
  return kind == Kind::chase || kind == Kind::evade || kind == Kind::keep_distance;
}

std::uint8_t rank_of(Kind kind) {
  if (kind == Kind::act) return 3;
  return kind == Kind::idle || kind == Kind::wait ? 1 : 2;
}

Verdict runs_unless(bool ends, Verdict verdict) { return ends ? verdict : Verdict::running; }

}  // namespace

void Leaves::perform(const Behavior& node) {
  if (node.kind == Kind::set) {
    for (const auto& [variable, value] : node.as<std::vector<Assignment>>()) {
      assign(brain_.variables[variable], scope.memory, scope.value(value));
    }
  } else if (node.kind == Kind::raise) {
    raised |= node.as<Events>();
  } else if (node.kind == Kind::call_allies) {
    brain_events_.list.push_back(
        {&node, BrainEvent::What::called, scope.whole(node.amount, 0, kMaxSight)});
  } else {
    tell(node, BrainEvent::What::forgot);
  }
  trace(node, Verdict::success);
}

Verdict Leaves::probe(const Behavior& node) {
  const Verdict verdict = verdict_at_once(node);
  if (verdict == Verdict::running) return verdict;
  trace(node, verdict);
  return end(node, verdict);
}

void Leaves::start(const Behavior& node) {
  const auto& action = node.as<Action>();
  if (node.kind == Kind::search) {
    scope.memory.set(action.searched, *scope.senses.last_known);
    scope.memory.set(action.timer, {});
  } else if (node.kind == Kind::wait || node.kind == Kind::act) {
    const std::int32_t length =
        action.duration.empty() ? Timer::kOpenEnded : scope.ticks(action.duration);
    scope.memory.set(action.timer, {scope.now(), length});
  }
  if (node.kind == Kind::act || is_tracing_) tell(node, BrainEvent::What::started);
  offer(node, true);
}

Verdict Leaves::carry_on(const Behavior& node) {
  const Verdict verdict = verdict_of_running(node);
  if (verdict == Verdict::running) {
    offer(node, false);
    return verdict;
  }
  if (node.kind == Kind::act || is_tracing_) tell_end(node, verdict);
  return end(node, verdict);
}

void Leaves::halt(const Behavior& node) {
  const bool has_run = choice.mover == node.id;
  if (node.kind == Kind::patrol && !has_run) advance_patrol(node);
  if (node.kind == Kind::act || is_tracing_) tell(node, BrainEvent::What::halted);
}

Verdict Leaves::verdict_at_once(const Behavior& node) const {
  const auto& action = node.as<Action>();
  const Senses& senses = scope.senses;
  const Senses::Target& target = senses.target;
  if (needs_target(node.kind) && !target.exists) return Verdict::failure;
  switch (node.kind) {
    case Kind::chase: {
      const std::int32_t range = scope.whole(action.near, 1, kMaxSight);
      const bool is_near = range == 1 ? target.in_reach : target.distance <= range;
      return runs_unless(target.visible && is_near, Verdict::success);
    }
    case Kind::evade:
      if (target.distance >= scope.whole(action.far, 1, kMaxSafeDistance)) return Verdict::success;
      return runs_unless(senses.move_status.cornered, Verdict::failure);
    case Kind::patrol:
      return runs_unless(action.waypoints.empty() && action.steps.empty() && senses.route.empty(),
                         Verdict::failure);
    case Kind::go_to:
    case Kind::return_home: {
      const Cell goal = goal_of(action);
      const int steps = scope.steps_between(senses.cell, goal);
      if (steps <= scope.whole(action.near, 0, kMaxRange)) return Verdict::success;
      return runs_unless(steps == kFarAway || senses.move_status.hopeless == goal,
                         Verdict::failure);
    }
    case Kind::search:
      return target.visible ? Verdict::success : runs_unless(!senses.last_known, Verdict::failure);
    case Kind::dodge: return runs_unless(!senses.move_status.in_danger, Verdict::failure);
    default: return Verdict::running;
  }
}

Verdict Leaves::verdict_of_running(const Behavior& node) {
  switch (node.kind) {
    case Kind::wait:
    case Kind::act: {
      const Timer timer = scope.memory.get(node.as<Action>().timer);
      if (timer.length == Timer::kOpenEnded) return Verdict::running;
      if (timer.length == Timer::kReportedFailure) return Verdict::failure;
      return runs_unless(
          timer.length == Timer::kReportedSuccess || scope.is_past(timer.started + timer.length),
          Verdict::success);
    }
    case Kind::evade:
      return progress(node) == Progress::arrived ? Verdict::success : verdict_at_once(node);
    case Kind::go_to:
    case Kind::return_home:
      if (progress(node) == Progress::arrived) return Verdict::success;
      // A body that moves by the pixel is in its goal's cell before it has arrived.
      return runs_unless(
          verdict_at_once(node) == Verdict::failure || progress(node) == Progress::unreachable,
          Verdict::failure);
    case Kind::patrol: advance_patrol(node); return Verdict::running;
    case Kind::search: return search_on(node);
    case Kind::dodge: return runs_unless(!scope.senses.move_status.in_danger, Verdict::success);
    default: return verdict_at_once(node);
  }
}

// The timer is open-ended on the way there, and runs while it looks around.
Verdict Leaves::search_on(const Behavior& node) {
  if (const Verdict verdict = verdict_at_once(node); verdict != Verdict::running) return verdict;
  const auto& action = node.as<Action>();
  const Timer timer = scope.memory.get(action.timer);
  if (scope.memory.get(action.searched) != *scope.senses.last_known) {
    scope.memory.set(action.searched, *scope.senses.last_known);
    scope.memory.set(action.timer, {});
  } else if (timer.length == Timer::kOpenEnded) {
    if (progress(node) != Progress::underway || scope.senses.move_status.stuck) {
      scope.memory.set(action.timer, {scope.now(), scope.ticks(action.duration)});
    }
  } else if (scope.is_past(timer.started + timer.length)) {
    tell(node, BrainEvent::What::forgot);
    return Verdict::failure;
  }
  return Verdict::running;
}

// A pattern waits for whoever is in the way, so that it never shifts.
void Leaves::advance_patrol(const Behavior& node) const {
  const auto& action = node.as<Action>();
  const bool gives_up =
      scope.senses.moved_by == node.id && scope.senses.move_status.stuck && action.steps.empty();
  if (progress(node) == Progress::underway && !gives_up) return;
  const std::size_t stops = action.steps.size() + action.waypoints.size();
  scope.memory.set(action.stop, (scope.memory.get(action.stop) + 1) %
                                    (stops > 0 ? stops : scope.senses.route.size()));
}

Progress Leaves::progress(const Behavior& node) const {
  return scope.senses.moved_by == node.id ? scope.senses.move_status.progress : Progress::underway;
}

Cell Leaves::goal_of(const Action& action) const {
  return action.goal.empty() ? scope.senses.home : to_cell(scope.value(action.goal));
}

void Leaves::intend(const Behavior& node) {
  const auto& action = node.as<Action>();
  choice.mover = node.id;
  choice.intent.stands_firm = false;
  const auto intent = [&](Movement movement, Cell goal, std::int32_t near, std::int32_t far) {
    if (!scope.world.bounds.contains(goal)) return;
    choice.intent.movement = movement;
    choice.intent.near = near;
    choice.intent.far = far;
    choice.intent.goal = goal;
    choice.intent.gait = &action.gait;
  };
  const Cell known = scope.senses.last_known.value_or(scope.senses.cell);
  switch (node.kind) {
    case Kind::chase:
      return intent(Movement::chase, known, scope.whole(action.near, 1, kMaxSight), 0);
    case Kind::evade:
      return intent(Movement::evade, known, 0, scope.whole(action.far, 1, kMaxSafeDistance));
    case Kind::keep_distance: {
      const std::int32_t near = scope.whole(action.near, 1, kMaxSafeDistance);
      return intent(Movement::keep_distance, known, near, scope.whole(action.far, near, kMaxSight));
    }
    case Kind::wander:
      return intent(Movement::wander, goal_of(action), 0, scope.whole(action.far, 0, kMaxRange));
    case Kind::go_to:
    case Kind::return_home:
      return intent(Movement::go_to, goal_of(action), scope.whole(action.near, 0, kMaxRange), 0);
    case Kind::patrol: {
      const std::uint32_t stop = scope.memory.get(action.stop);
      if (!action.steps.empty()) {
        choice.intent.heading = action.steps[stop];
        return intent(Movement::step, scope.senses.home, 0, 0);
      }
      return intent(Movement::go_to,
                    action.waypoints.empty() ? scope.senses.route[stop] : action.waypoints[stop], 0,
                    0);
    }
    case Kind::search:
      return scope.memory.get(action.timer).length == Timer::kOpenEnded
                 ? intent(Movement::go_to, known, 0, 0)
                 : intent(Movement::wander, known, 0, scope.whole(action.far, 1, kMaxRange));
    default: return intent(Movement::dodge, scope.senses.cell, 0, 0);
  }
}

void Leaves::offer(const Behavior& node, bool is_new) {
  const auto& action = node.as<Action>();
  const std::uint8_t rank = rank_of(node.kind);
  choice.ignores_targets |= action.ignores_targets;
  if (rank > choice.rank) {
    choice.rank = rank;
    choice.label = &action.label(Verdict::running);
    choice.names_target =
        needs_target(node.kind) || node.kind == Kind::act || node.kind == Kind::search;
  }
  if (choice.mover != 0) return;
  if (rank == 2) {
    intend(node);
    choice.is_new = is_new;
  } else {
    choice.intent.stands_firm |= node.kind == Kind::act;
  }
}

Verdict Leaves::end(const Behavior& node, Verdict verdict) {
  excuse(node.as<Action>().label(verdict));
  if (choice.rank == 0) choice.names_target = needs_target(node.kind);
  if (node.kind == Kind::chase && verdict == Verdict::success) caught_up_ = &node;
  return verdict;
}

void Leaves::excuse(const Label& label) {
  if (choice.rank > 0) return;
  choice.label = &label;
  choice.names_target = false;
  caught_up_ = nullptr;
}

// A chaser with nothing else to do stays one, so that others push it only round its target.
const Choice& Leaves::conclude() {
  if (choice.label == nullptr) choice.label = &brain_.aimless;
  if (choice.rank == 0 && caught_up_ != nullptr) intend(*caught_up_);
  return choice;
}

void Leaves::tell_end(const Behavior& node, Verdict verdict) {
  tell(node, verdict == Verdict::success ? BrainEvent::What::succeeded : BrainEvent::What::failed);
}

}  // namespace prowl
