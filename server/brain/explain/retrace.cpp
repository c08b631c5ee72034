#include "brain/explain/retrace.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "brain/explain/explain.h"
#include "brain/run/brain_runner.h"

namespace prowl {
namespace {

constexpr std::size_t kMaxFindings = 200;

/// The node under which an explanation lists each of a brain's conditions.
std::map<const Expression*, NodeId> owners_of_conditions(const Brain& brain) {
  std::map<const Expression*, NodeId> owners;
  for (const Behavior& node : std::span(brain.nodes).subspan(kRootNode)) {
    if (node.kind == Kind::check) owners[&node.amount] = node.id;
    if (const auto* options = std::get_if<Options>(&node.settings)) {
      for (const Options::Option& option : options->options) owners[&option.allowed] = node.id;
    } else if (const auto* planner = std::get_if<Planner>(&node.settings)) {
      for (const Planner::Fact& fact : planner->facts) owners[&fact.test] = node.id;
      for (const Planner::Goal& goal : planner->goals) owners[&goal.allowed] = node.id;
    } else if (const auto* machine = std::get_if<Machine>(&node.settings)) {
      for (const Machine::State& state : machine->states) {
        for (const Machine::Transition& way : state.transitions) owners[&way.guard] = state.node;
      }
    }
  }
  return owners;
}

bool is_same_test(const Reasoning::Condition& a, const Reasoning::Condition& b) {
  return a.node == b.node && a.line == b.line && a.text == b.text;
}

}  // namespace

Retrace::Retrace(const Brain& brain, bool keeps_values)
    : brain_(brain), keeps_values_(keeps_values), marks_(brain.nodes.size()) {}

const Label* Retrace::run(Scope scope, Plans& plans) {
  scope.retrace = this;
  BrainEvents events{.of_every_leaf = true};
  const Label* label = BrainRunner(brain_, scope, events, plans).decide().label;
  for (const BrainEvent& event : events.list) {
    if (event.what == BrainEvent::What::started) mark(event.node->id, Mark::begun);
    if (event.what == BrainEvent::What::succeeded) mark(event.node->id, Mark::reached);
  }
  return label;
}

void Retrace::discard() {
  std::ranges::fill(marks_, Mark::none);
  findings_.clear();
  scores_.clear();
  transitions_.clear();
}

void Retrace::add_running(Memory memory) {
  for_each_running(brain_, memory, brain_.fiber, [&](const Behavior& node) {
    mark(node.id, Mark::reached);
    if (const auto* machine = std::get_if<Machine>(&node.settings))
      mark(machine->states[memory.get(machine->current)].node, Mark::reached);
  });
}

void Retrace::mark(NodeId node, Mark how) {
  for (; node != 0; node = brain_.nodes[node].parent, how = Mark::reached) {
    marks_[node] = std::max(marks_[node], how);
  }
}

void Retrace::note_test(const Scope& scope, const Expression& test, bool holds) {
  if (!keeps_values_ || findings_.size() == kMaxFindings) return;
  // Some tests belong to no condition, such as a filter that is tried on each of a crowd.
  if (owners_.empty()) owners_ = owners_of_conditions(brain_);
  const auto owner = owners_.find(&test);
  if (owner == owners_.end()) return;

  Scope unheard = scope;
  unheard.retrace = nullptr;
  Reasoning::Condition condition = explain_condition(brain_, unheard, owner->second, test, holds);
  condition.tested = true;
  const auto latest =
      std::ranges::find(findings_.rbegin(), findings_.rend(), &test, &Finding::test);
  if (latest != findings_.rend() && latest->condition.holds == holds &&
      latest->condition.terms == condition.terms) {
    return;
  }
  findings_.push_back({&test, std::move(condition)});
}

void Retrace::note_score(const Options::Option& option, double score) {
  if (keeps_values_) scores_.emplace_back(&option, score);
}

void Retrace::note_transition(const Machine& machine, std::uint32_t from,
                              const Machine::Transition& way) {
  const NodeId to = machine.states[way.to].node;
  mark(to, Mark::begun);
  if (!keeps_values_) return;
  const auto has_it = [&](std::uint32_t state) {
    return std::ranges::any_of(machine.states[state].transitions,
                               [&](const Machine::Transition& own) { return &own == &way; });
  };
  std::uint32_t owner = from;
  while (owner != 0 && !has_it(owner)) owner = machine.states[owner].parent;
  transitions_.push_back(
      {machine.states[owner].node, to,
       fmt::format("{} to {}: {}", brain_.nodes[machine.states[from].node].detail,
                   brain_.nodes[to].detail, way.text)});
}

void Retrace::amend(Reasoning& reasoning) const {
  amend_conditions(reasoning);
  amend_scores(reasoning);
  reasoning.transitions = transitions_;
}

// Those that no longer bear on the NPC come first, since they are what led it to where it is.
void Retrace::amend_conditions(Reasoning& reasoning) const {
  const std::vector<Reasoning::Condition> listed = std::exchange(reasoning.conditions, {});
  std::vector<const Expression*> tests;  // of the listed ones, or null if they were not tested
  tests.reserve(listed.size());
  for (const Reasoning::Condition& condition : listed) {
    const auto found = std::ranges::find_if(findings_, [&](const Finding& finding) {
      return is_same_test(finding.condition, condition) &&
             std::ranges::count(tests, finding.test) == 0;
    });
    tests.push_back(found == findings_.end() ? nullptr : found->test);
  }
  for (const Finding& finding : findings_) {
    if (std::ranges::count(tests, finding.test) == 0)
      reasoning.conditions.push_back(finding.condition);
  }
  for (std::size_t i = 0; i < listed.size(); ++i) {
    if (tests[i] == nullptr) reasoning.conditions.push_back(listed[i]);
    for (const Finding& finding : findings_) {
      if (finding.test == tests[i]) reasoning.conditions.push_back(finding.condition);
    }
  }
}

// A utility's options are listed together, and in their order.
void Retrace::amend_scores(Reasoning& reasoning) const {
  std::size_t place = 0;
  for (std::size_t i = 0; i < reasoning.scores.size(); ++i) {
    Reasoning::Score& told = reasoning.scores[i];
    place = i > 0 && reasoning.scores[i - 1].node == told.node ? place + 1 : 0;
    const Options::Option& option = brain_.nodes[told.node].as<Options>().options[place];
    for (const auto& [scored, score] : scores_) {
      if (scored == &option) told.score = score;
    }
    for (const Finding& finding : findings_) {
      if (finding.test == &option.allowed) told.allowed = finding.condition.holds;
    }
  }
}

void Scope::tell_retrace(const Expression& test, bool result) const {
  retrace->note_test(*this, test, result);
}

}  // namespace prowl
