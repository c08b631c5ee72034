// Goal-oriented planning. An NPC keeps only the first step of its plan, and asks for the plan again
// whenever a fact changes; the rest of it would be stale by then.
#include "brain/run/brain_runner.h"

namespace prowl {
namespace {

/// Each step that ends can mean new searches. The second limit is for all of a brain's planners.
constexpr int kMaxSuccessesPerTick = 2;
constexpr int kMaxEndedStepsPerTick = 8;

}  // namespace

// Gives `running` if there is a step to take, and otherwise how the planner ends.
Verdict BrainRunner::update_agenda(const Planner& planner, Planner::Agenda& agenda) {
  const Planner::Agenda before = agenda;
  agenda.facts = facts_of(planner, scope());
  agenda.allowed_goals = allowed_goals_of(planner, scope());
  if (scope().is_past(agenda.banned_until)) agenda.banned = 0;
  if (agenda.step != 0 && agenda.facts == before.facts && agenda.banned == before.banned &&
      agenda.allowed_goals == before.allowed_goals) {
    return Verdict::running;
  }

  agenda.step = 0;
  Verdict verdict = Verdict::success;
  for (std::size_t goal = 0; goal < planner.goals.size(); ++goal) {
    const bool is_allowed = ((agenda.allowed_goals >> goal) & 1U) != 0;
    if (!is_allowed || planner.goals[goal].wants.holds_in(agenda.facts)) continue;
    const Plan& plan = plans_.solve({&planner, agenda.facts, agenda.banned, goal});
    verdict = Verdict::failure;
    if (plan.steps.empty()) continue;
    agenda.goal = goal;
    agenda.step = plan.steps.front() + 1;
    return Verdict::running;
  }
  return verdict;
}

Verdict BrainRunner::run_planner(const Behavior& node, bool is_resumed) {
  const auto& planner = node.as<Planner>();
  Planner::Agenda agenda = memory().get(planner.agenda);
  if (!is_resumed) agenda.step = 0;
  Verdict verdict = update_agenda(planner, agenda);

  for (int successes = 0; verdict == Verdict::running;) {
    const std::size_t step = agenda.step - 1;
    const NodeId child = node.children[step];
    if (!brain_.tables.ranges[child].contains(memory().get(planner.fiber))) halt(planner.fiber);
    const Verdict result = run(planner.fiber, child);
    if (result == Verdict::running) break;

    if (result == Verdict::failure) {
      agenda.banned |= std::uint64_t{1} << step;
      agenda.banned_until = scope().now() + scope().ticks(node.amount);
    }
    const Planner::Pattern& gives = planner.steps[step].gives;
    for (std::size_t i = 0; i < planner.facts.size() && result == Verdict::success; ++i) {
      const auto& variable = planner.facts[i].variable;
      if (!variable || ((gives.named >> i) & 1U) == 0) continue;
      memory().set(brain_.variables[*variable].slot, static_cast<double>((gives.values >> i) & 1U));
    }
    agenda.step = 0;
    verdict = update_agenda(planner, agenda);
    successes += result == Verdict::success ? 1 : 0;
    if (successes == kMaxSuccessesPerTick || ++plan_steps_ >= kMaxEndedStepsPerTick) break;
  }
  memory().set(planner.agenda, agenda);
  if (verdict != Verdict::running) {
    halt(planner.fiber);
    leaves_.excuse(verdict == Verdict::success ? planner.content : planner.baffled);
  }
  return verdict;
}

}  // namespace prowl
