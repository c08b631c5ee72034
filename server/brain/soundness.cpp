// What a brain relies on in its memory, for memory that comes from outside.
#include <algorithm>

#include "brain/compile.h"
#include "brain/run/brain_runner.h"
#include "brain/state.h"
#include "brain/variables.h"

namespace prowl {
namespace {

bool allows(const Variable& variable, const HeldValue& whole) {
  const auto& [held, reference] = whole;
  switch (variable.type) {
    case Type::entity: return reference == Reference() || reference.is_to_entity();
    case Type::place: return reference == Reference() || reference.to == Reference::To::place;
    case Type::cell: return true;
    case Type::boolean: return held == 0 || held == 1;
    case Type::word:
      return held >= 0 && held < kMaxWords &&
             ((variable.words >> static_cast<int>(held)) & 1U) != 0;
    default: return held >= variable.min && held <= variable.max;
  }
}

/// A claim is on what its variable holds. A cell variable may also hold the cell of a place.
bool has_sound_claim(const Variable& variable, Memory memory) {
  const Reference claim = variable.claim ? memory.get(*variable.claim) : Reference();
  if (claim == Reference()) return true;
  const HeldValue held = held_in(variable, memory);
  if (variable.type != Type::cell) return claim == held.reference && claim.to != Reference::To::id;
  const Cell cell = to_cell(held.number);
  return cell != kNowhere && (claim.to == Reference::To::place || claim == reference_to(cell));
}

struct Audit {
  const Brain& brain;
  Memory memory;
  std::size_t route_size;
  std::size_t reached = 0;  ///< Busy fibers that lie under the root's.

  bool is_sound_action(const Behavior& node, bool is_running) const {
    const auto is_sound = node.action_type->is_sound;
    return is_sound == nullptr || is_sound(node.as<Action>(), memory, route_size, is_running);
  }

  static bool is_leaf_within(const Machine& machine, std::uint32_t outer, std::uint32_t state) {
    return machine.contains(outer, state) && machine.states[state].initial == 0;
  }

  /// What must hold of a node whether or not it runs.
  bool is_sound_at_rest(const Behavior& node) const {
    if (is_action(node.kind)) return is_sound_action(node, false);
    if (node.kind == Kind::mix || node.kind == Kind::utility) {
      const auto& options = node.as<Options>();
      const auto has_rate = [&](const Options::Option& option) {
        const double rate = memory.get(option.success_rate);
        return rate >= 0 && rate < 1.001;
      };
      return memory.get(options.choice) <= node.children.size() &&
             (options.learning_rate == 0 || std::ranges::all_of(options.options, has_rate));
    }
    if (node.kind == Kind::goap) {
      const auto& planner = node.as<Planner>();
      const Planner::Agenda agenda = memory.get(planner.agenda);
      return agenda.step <= planner.steps.size() && agenda.goal < planner.goals.size();
    }
    if (node.kind != Kind::machine) return true;
    const auto& machine = node.as<Machine>();
    for (std::uint32_t i = 0; i < machine.states.size(); ++i) {
      const Machine::State& state = machine.states[i];
      const std::uint32_t last =
          state.recall == Machine::Recall::none ? 0 : memory.get(state.history);
      if (last != 0 && !is_leaf_within(machine, i, last)) return false;
    }
    return memory.get(machine.current) < machine.states.size();
  }

  /// Whether a fiber is idle, or can resume something under one of these nodes.
  bool can_resume(Fiber fiber, std::span<const NodeId> roots) {
    const std::uint32_t op = memory.get(fiber);
    if (op == 0) return true;
    ++reached;
    const JumpTables& tables = brain.tables;
    const auto holds_op = [&](NodeId root) { return tables.ranges[root].contains(op); };
    return std::ranges::any_of(roots, holds_op) && !tables.resumptions[op].shortcuts.empty() &&
           can_resume(*tables.ops[op].node);
  }

  bool can_resume(const Behavior& node) {
    switch (node.kind) {
      case Kind::action: return is_sound_action(node, true);
      case Kind::mix:
      case Kind::utility:
        return memory.get(node.as<Options>().choice) != 0 &&
               can_resume(node.as<Options>().fiber, node.children);
      case Kind::goap: return can_resume(node.as<Planner>().fiber, node.children);
      case Kind::machine: {
        const auto& machine = node.as<Machine>();
        const std::uint32_t current = memory.get(machine.current);
        return is_leaf_within(machine, 0, current) &&
               can_resume(machine.fiber, {&machine.states[current].body, 1});
      }
      case Kind::parallel:
        for (std::size_t i = 0; i < node.children.size(); ++i) {
          if (!can_resume(node.as<Parallel>().fibers[i], {&node.children[i], 1})) return false;
        }
        return true;
      default: return true;
    }
  }
};

}  // namespace

bool is_sound(const Brain& brain, Memory memory, std::size_t route_size) {
  for (const Variable& variable : brain.variables) {
    if (!allows(variable, held_in(variable, memory)) || !has_sound_claim(variable, memory))
      return false;
  }
  Audit audit{brain, memory, route_size};
  std::size_t busy = memory.get(brain.fiber) == 0 ? 0 : 1;
  for (const Behavior& node : std::span(brain.nodes).subspan(kRootNode)) {
    if (!audit.is_sound_at_rest(node)) return false;
    for (const Fiber fiber : fibers_of(node)) busy += memory.get(fiber) == 0 ? 0 : 1;
  }
  return audit.can_resume(brain.fiber, {&kRootNode, 1}) && audit.reached == busy;
}

void restart(const Brain& brain, Memory memory) {
  std::vector<std::uint32_t> words = brain.first_memory;
  const Memory fresh(words);
  for (const Variable& variable : brain.variables) {
    if (variable.is_parameter) fresh.set(brain.given, memory.get(brain.given));
    const HeldValue held = held_in(variable, memory);
    const bool is_claimed = variable.claim && !memory.get(*variable.claim).empty();
    if (allows(variable, held) && !is_claimed) hold(variable, fresh, held);
  }
  std::ranges::copy(words, memory.words().begin());
}

}  // namespace prowl
