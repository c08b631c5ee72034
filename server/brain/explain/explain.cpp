#include "brain/explain/explain.h"

#include <algorithm>

#include "base/text.h"
#include "brain/run/brain_runner.h"
#include "brain/run/choices.h"
#include "brain/variables.h"

namespace prowl {
namespace {

constexpr std::size_t kMaxConditions = 200;
constexpr std::size_t kMaxExplainedPicks = 8;

class Explainer {
 public:
  Explainer(const Brain& brain, const Scope& scope)
      : brain_(brain), scope_(scope), is_active_(brain.nodes.size()), depths_(brain.nodes.size()) {}

  Reasoning explain() && {
    for_each_running(brain_, scope_.memory, brain_.fiber, [&](const Behavior& node) {
      activate(node.id);
      if (node.kind != Kind::machine) return;
      const auto& machine = node.as<Machine>();
      activate(machine.states[scope_.memory.get(machine.current)].node);
    });
    for (const Behavior& node : std::span(brain_.nodes).subspan(kRootNode)) {
      if (node.parent != 0) depths_[node.id] = depths_[node.parent] + 1;
      if (is_active_[node.id]) add_active(node);
      if (is_in_play(node)) add_details(node);
    }
    for (const Variable& variable : brain_.variables) {
      reasoning_.variables.push_back(
          {variable.spelling, to_value(brain_, variable.type, held_in(variable, scope_.memory))});
      if (variable.claim) add_claim(variable);
    }
    for (std::size_t i = 0; i < brain_.world_variables.size(); ++i) {
      const Variable& variable = brain_.world_variables[i];
      const HeldValue held = scope_.knowledge().world_variable(i, scope_);
      reasoning_.variables.push_back(
          {"world." + variable.spelling, to_value(brain_, variable.type, held)});
    }
    return std::move(reasoning_);
  }

 private:
  void activate(NodeId id) {
    for (; id != 0; id = brain_.nodes[id].parent) is_active_[id] = true;
  }

  /// Whether it has a say in what runs now: it is not shut away in an idle state, option or step.
  bool is_in_play(const Behavior& node) const {
    if (is_active_[node.id] || node.parent == 0) return true;
    const Behavior& parent = brain_.nodes[node.parent];
    if (parent.kind == Kind::state)
      return is_active_[parent.id] && node.kind != Kind::state && node.role.empty();
    if (parent.kind == Kind::parallel) return is_active_[parent.id];
    return !has_fibers(parent.kind) && is_in_play(parent);
  }

  void add_active(const Behavior& node) {
    const char* joint = node.role.empty() || node.detail.empty() ? "" : ", ";
    const std::string role = node.role.empty() ? "" : fmt::format("{}for {}", joint, node.role);
    reasoning_.active.push_back({node.id, depths_[node.id], std::string(node.name()),
                                 node.detail + role, static_cast<std::uint32_t>(node.line)});
  }

  void add_details(const Behavior& node) {
    if (node.kind == Kind::check) add_condition(node.id, node.amount);
    if (node.kind == Kind::machine && is_active_[node.id]) add_transitions(node.as<Machine>());
    if (node.kind == Kind::utility) add_scores(node);
    if (node.kind == Kind::goap) add_plans(node);
    if (node.action_type == &pick_action) add_pick(node);
  }

  void add_pick(const Behavior& node) {
    if (reasoning_.picks.size() == kMaxExplainedPicks) return;
    Reasoning::Pick pick = scope_.knowledge().explain_pick(node.as<Action>(), scope_);
    pick.node = node.id;
    pick.text = node.detail;
    pick.line = node.line;
    reasoning_.picks.push_back(std::move(pick));
  }

  void add_claim(const Variable& variable) {
    Reasoning::Claim claim =
        scope_.knowledge().explain_claim(scope_.memory.get(*variable.claim), scope_);
    claim.variable = variable.spelling;
    if (!claim.what.empty()) reasoning_.claims.push_back(std::move(claim));
  }

  void add_condition(NodeId node, const Expression& test) {
    if (test.empty() || reasoning_.conditions.size() == kMaxConditions) return;
    reasoning_.conditions.push_back(
        explain_condition(brain_, scope_, node, test, scope_.holds(test)));
  }

  void add_transitions(const Machine& machine) {
    for (const Machine::State& state : machine.states) {
      if (!is_active_[state.node]) continue;
      for (const Machine::Transition& transition : state.transitions)
        add_condition(state.node, transition.guard);
    }
  }

  void add_scores(const Behavior& node) {
    const auto& utility = node.as<Options>();
    for (std::size_t i = 0; i < utility.options.size(); ++i) {
      const Options::Option& option = utility.options[i];
      add_condition(node.id, option.allowed);
      reasoning_.scores.push_back({node.id, option.name, score_of(utility, i, scope_),
                                   scope_.allows(option.allowed),
                                   scope_.memory.get(utility.choice) == i + 1});
    }
  }

  void add_plans(const Behavior& node) {
    const auto& planner = node.as<Planner>();
    for (const Planner::Fact& fact : planner.facts) add_condition(node.id, fact.test);
    const Planner::Agenda agenda = scope_.memory.get(planner.agenda);
    const std::uint64_t facts = is_active_[node.id] ? agenda.facts : facts_of(planner, scope_);
    const std::uint64_t banned = scope_.is_past(agenda.banned_until) ? 0 : agenda.banned;
    for (std::size_t i = 0; i < planner.goals.size() && reasoning_.plans.size() < kMaxConditions;
         ++i) {
      const Planner::Goal& goal = planner.goals[i];
      add_condition(node.id, goal.allowed);
      Reasoning::Plan told{node.id, goal.name, is_active_[node.id] && agenda.goal == i};
      if (!told.pursued && !scope_.allows(goal.allowed)) {
        told.verdict = "its `if` does not hold";
      } else if (goal.wants.holds_in(facts)) {
        told.verdict = "already met";
      } else {
        describe({&planner, facts, banned, i}, told);
      }
      reasoning_.plans.push_back(std::move(told));
    }
  }

  static void describe(const PlanningProblem& problem, Reasoning::Plan& told) {
    const Plan plan = find_plan(problem);
    for (const std::size_t step : plan.steps)
      told.actions.push_back(problem.planner->steps[step].name);
    told.cost = static_cast<double>(plan.cost) / 1'000;
    if (plan.outcome == Plan::Outcome::found) {
      told.verdict = told.pursued ? "pursued" : "something else comes first";
    } else if (plan.outcome == Plan::Outcome::too_hard) {
      told.verdict = fmt::format("no plan within the limit of {} states", kMaxPlanStates);
    } else {
      told.verdict = "no plan: " + obstacle(problem);
    }
  }

  /// Looks back from the goal for a fact that is needed and cannot be had.
  static std::string obstacle(const PlanningProblem& problem) {
    const Planner& planner = *problem.planner;
    std::vector<Planner::Pattern> needs = {planner.goals[problem.goal].wants};
    std::uint64_t traced = 0;
    for (std::size_t next = 0; next < needs.size(); ++next) {
      for (std::size_t fact = 0; fact < planner.facts.size(); ++fact) {
        const std::uint64_t bit = std::uint64_t{1} << fact;
        const Planner::Pattern need{needs[next].named & bit, needs[next].values & bit};
        if (need.holds_in(problem.facts) || (std::exchange(traced, traced | bit) & bit) != 0)
          continue;
        const std::size_t known = needs.size();
        std::string failed;
        for (std::size_t i = 0; i < planner.steps.size(); ++i) {
          const Planner::Step& step = planner.steps[i];
          if ((step.gives.named & bit) == 0 || !need.holds_in(step.gives.values)) continue;
          if (((problem.banned >> i) & 1U) != 0)
            failed = step.name;
          else
            needs.push_back(step.needs);
        }
        if (needs.size() > known) continue;
        const std::string name = (need.values == 0 ? "not " : "") + planner.facts[fact].name;
        if (failed.empty()) return fmt::format("no action gives `{}`", name);
        return fmt::format("{} gives `{}`, but it failed lately", failed, name);
      }
    }
    return "its actions need or undo each other";
  }

  const Brain& brain_;
  const Scope& scope_;
  std::vector<bool> is_active_;
  std::vector<std::uint32_t> depths_;
  Reasoning reasoning_;
};

}  // namespace

Reasoning explain(const Brain& brain, const Scope& scope) {
  return Explainer(brain, scope).explain();
}

Reasoning::Condition explain_condition(const Brain& brain, const Scope& scope, NodeId node,
                                       const Expression& test, bool holds) {
  Reasoning::Condition condition{node, test.text, static_cast<std::uint32_t>(test.line), holds};
  for (const Expression::Term& term : test.terms) {
    const bool is_moot = term.type == Type::number && term.name.ends_with(".distance") &&
                         scope.run(term.code) == kFarAway;
    condition.terms.push_back(
        {term.name,
         is_moot ? Value("none")
                 : to_value(brain, term.type, held_of(term.type, scope.run(term.code), scope))});
  }
  return condition;
}

std::uint64_t version_of(const Brain& brain) {
  return std::max<std::uint64_t>(Hasher().add(brain.source.content).value(), 1);
}

}  // namespace prowl
