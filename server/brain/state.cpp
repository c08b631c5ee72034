#include "brain/state.h"

#include <algorithm>
#include <bit>
#include <set>

#include "base/text.h"
#include "brain/run/brain_runner.h"

namespace prowl {
namespace {

using Form = StateField::Form;

/// Stands for an op, a state or an option that the brain does not have.
constexpr std::uint32_t kUnfit = UINT32_MAX;

template <class T>
constexpr Form form_of() {
  if (std::is_floating_point_v<T>) return Form::real;
  return std::is_signed_v<T> ? Form::whole : Form::count;
}

template <class T>
std::uint64_t to_bits(T value) {
  if constexpr (std::is_floating_point_v<T>) return std::bit_cast<std::uint64_t>(value);
  return static_cast<std::uint64_t>(value);
}

template <class T>
T from_bits(std::uint64_t bits) {
  if constexpr (std::is_floating_point_v<T>) return std::bit_cast<T>(bits);
  return static_cast<T>(bits);
}

/// The place of a node in a list, from 1. It is 0 for none.
std::uint32_t place_among(std::span<const NodeId> nodes, std::uint64_t node) {
  if (node == 0) return 0;
  const auto found = std::ranges::find(nodes, node);
  return found == nodes.end() ? kUnfit : static_cast<std::uint32_t>(found - nodes.begin()) + 1;
}

/// The op that a fiber holds while a node runs.
std::uint32_t op_of(const Brain& brain, std::uint64_t node) {
  if (node == 0) return 0;
  if (node >= brain.nodes.size()) return kUnfit;
  const Kind kind = brain.nodes[node].kind;
  if (is_loop(kind)) return brain.tables.ranges[node].end - 1;
  return is_action(kind) || has_fibers(kind) ? brain.tables.ranges[node].begin : kUnfit;
}

class FieldList {
 public:
  explicit FieldList(const Brain& brain) : brain_(brain), names_(node_names(brain)) {}

  std::vector<StateField> list() && {
    add_fiber("running", brain_.fiber);
    for (std::size_t i = 0; i < brain_.variables.size(); ++i) add_variable(i);
    for (const Behavior& node : std::span(brain_.nodes).subspan(kRootNode)) {
      std::visit([&](const auto& settings) { this->add_node(node, settings); }, node.settings);
    }
    return std::move(fields_);
  }

 private:
  std::string name(NodeId node, std::string_view part) const {
    return fmt::format("{} {}", names_[node], part);
  }

  template <class T>
  void add(std::string name, Slot<T> slot) {
    fields_.push_back(
        {std::move(name), form_of<T>(), [slot](Memory memory) { return to_bits(memory.get(slot)); },
         [slot](Memory memory, std::uint64_t bits) { memory.set(slot, from_bits<T>(bits)); }});
  }

  template <class Whole, class T>
  void add(std::string name, Slot<Whole> slot, T Whole::* member) {
    fields_.push_back({std::move(name), form_of<T>(),
                       [=](Memory memory) { return to_bits(memory.get(slot).*member); },
                       [=](Memory memory, std::uint64_t bits) {
                         Whole whole = memory.get(slot);
                         whole.*member = from_bits<T>(bits);
                         memory.set(slot, whole);
                       }});
  }

  void add_cell(const std::string& name, Slot<Cell> slot) {
    add(name + ".x", slot, &Cell::x);
    add(name + ".y", slot, &Cell::y);
  }

  void add_reference(const std::string& name, Slot<Reference> slot) {
    add(name + ".key", slot, &Reference::key);
    add(name + ".generation", slot, &Reference::generation);
    add(name + ".to", slot, &Reference::to);
  }

  /// Has the latest field, which holds a place from 1 among some nodes, give the node itself.
  void name_nodes(std::vector<NodeId> list) {
    const auto nodes = std::make_shared<const std::vector<NodeId>>(std::move(list));
    StateField& field = fields_.back();
    field.form = Form::node;
    field.get = [nodes, get = field.get](Memory memory) -> std::uint64_t {
      const std::uint64_t place = get(memory);
      return place == 0 || place > nodes->size() ? 0 : (*nodes)[place - 1];
    };
    field.set = [nodes, set = field.set](Memory memory, std::uint64_t node) {
      set(memory, place_among(*nodes, node));
    };
  }

  void add_fiber(std::string name, Fiber fiber) {
    fields_.push_back({std::move(name), Form::node,
                       [&brain = brain_, fiber](Memory memory) -> std::uint64_t {
                         const std::uint32_t op = memory.get(fiber);
                         const auto& ops = brain.tables.ops;
                         return op == 0 || op >= ops.size() ? 0 : ops[op].node->id;
                       },
                       [&brain = brain_, fiber](Memory memory, std::uint64_t node) {
                         memory.set(fiber, op_of(brain, node));
                       }});
  }

  void add_variable(std::size_t index) {
    const Variable& variable = brain_.variables[index];
    const std::string name = "$" + variable.name;
    const Slot<double> slot = variable.slot;
    if (variable.claim) add_reference(name + " claim", *variable.claim);
    if (is_reference(variable.type)) {
      add_reference(name, variable.reference());
    } else if (variable.type == Type::cell) {
      add_cell(name, {slot.word});
    } else if (variable.type == Type::word) {
      fields_.push_back(
          {name, Form::word,
           [slot](Memory memory) { return static_cast<std::uint64_t>(memory.get(slot)); },
           [slot](Memory memory, std::uint64_t word) {
             memory.set(slot, static_cast<double>(word));
           }});
    } else {
      add(name, slot);
    }
    if (!variable.is_parameter) return;
    const std::uint64_t bit = std::uint64_t{1} << index;
    fields_.push_back({name + " given", Form::count,
                       [given = brain_.given, bit](Memory memory) -> std::uint64_t {
                         return (memory.get(given) & bit) == 0 ? 0 : 1;
                       },
                       [given = brain_.given, bit](Memory memory, std::uint64_t is_given) {
                         memory.set(given, (memory.get(given) & ~bit) | (is_given == 0 ? 0 : bit));
                       }});
  }

  /// Actions that cannot run together have one timer: those under the root, or one branch of a
  /// `parallel`.
  void add_timer(const Behavior& action, Slot<Timer> timer) {
    const Behavior* top = &action;
    while (top->parent != 0 && brain_.nodes[top->parent].kind != Kind::parallel) {
      top = &brain_.nodes[top->parent];
    }
    if (!timed_.insert(top->id).second) return;
    add(name(top->id, "timer started"), timer, &Timer::started);
    add(name(top->id, "timer length"), timer, &Timer::length);
  }

  void add_node(const Behavior& node, const Action& action) {
    const ActionType& type = *node.action_type;
    if (!type.counter_name.empty()) add(name(node.id, type.counter_name), action.counter);
    if (!type.spot_name.empty()) add_cell(name(node.id, type.spot_name), action.spot);
    if (type.has_timer) add_timer(node, action.timer);
    if (type.holds_aim) add_reference(name(node.id, "aim"), action.aim);
    if (&type != &pick_action) return;
    add(name(node.id, "due"), action.pick.state, &Pick::State::due);
    add(name(node.id, "answer"), action.pick.state, &Pick::State::answer);
  }

  void add_node(const Behavior& node, Counter counter) {
    add(name(node.id, node.kind == Kind::timeout ? "due" : "rounds"), counter);
  }

  void add_node(const Behavior& node, LastRun last) { add(name(node.id, "last run"), last); }

  void add_node(const Behavior& node, const Parallel& parallel) {
    add(name(node.id, "succeeded"), parallel.tally, &Parallel::Tally::succeeded);
    add(name(node.id, "failed"), parallel.tally, &Parallel::Tally::failed);
    for (std::size_t i = 0; i < parallel.fibers.size(); ++i) {
      add_fiber(name(node.id, fmt::format("running {}", i)), parallel.fibers[i]);
    }
  }

  void add_node(const Behavior& node, const Options& options) {
    if (node.kind == Kind::random) return;
    add_fiber(name(node.id, "running"), options.fiber);
    add(name(node.id, "choice"), options.choice);
    name_nodes(node.children);
    add(name(node.id, "due"), options.due);
    if (options.learning_rate == 0) return;
    for (const Options::Option& option : options.options) {
      add(name(node.id, "success rate of " + option.name), option.success_rate);
    }
  }

  void add_node(const Behavior& node, const Machine& machine) {
    std::vector<NodeId> states(machine.states.size() - 1);
    std::ranges::transform(std::span(machine.states).subspan(1), states.begin(),
                           &Machine::State::node);
    add_fiber(name(node.id, "running"), machine.fiber);
    add(name(node.id, "state"), machine.current);
    name_nodes(states);
    for (const Machine::State& state : machine.states) {
      if (state.recall != Machine::Recall::none) {
        add(name(state.node, "history"), state.history);
        name_nodes(states);
      }
      for (std::size_t i = 0; i < state.transitions.size(); ++i) {
        const Machine::Transition& transition = state.transitions[i];
        if (transition.after.empty()) continue;
        add(name(state.node, fmt::format("transition {} due", i)), transition.due);
      }
    }
  }

  // Sets of facts, steps and goals have a bit for each, in the order in which the source names
  // them.
  void add_node(const Behavior& node, const Planner& planner) {
    using Agenda = Planner::Agenda;
    add_fiber(name(node.id, "running"), planner.fiber);
    add(name(node.id, "facts"), planner.agenda, &Agenda::facts);
    add(name(node.id, "banned"), planner.agenda, &Agenda::banned);
    add(name(node.id, "banned until"), planner.agenda, &Agenda::banned_until);
    add(name(node.id, "allowed goals"), planner.agenda, &Agenda::allowed_goals);
    add(name(node.id, "goal"), planner.agenda, &Agenda::goal);
    add(name(node.id, "step"), planner.agenda, &Agenda::step);
    name_nodes(node.children);
  }

  // These keep nothing.
  void add_node(const Behavior& /*node*/, std::monostate /*none*/) {}
  void add_node(const Behavior& /*node*/, Events /*raised*/) {}
  void add_node(const Behavior& /*node*/, const std::vector<Assignment>& /*assignments*/) {}

  const Brain& brain_;
  std::vector<std::string> names_;
  std::set<NodeId> timed_;
  std::vector<StateField> fields_;
};

}  // namespace

std::vector<StateField> state_fields(const Brain& brain) { return FieldList(brain).list(); }

std::vector<std::string> node_names(const Brain& brain) {
  std::vector<std::string> names(brain.nodes.size());
  for (const Behavior& node : brain.nodes) {
    std::string& name = names[node.id];
    for (std::size_t i = 0; i < node.children.size(); ++i) {
      names[node.children[i]] = fmt::format("{}{}{}", name, node.id == 0 ? "" : ".", i);
    }
    if (node.id != 0) name += fmt::format(":{}", node.name());
  }
  return names;
}

}  // namespace prowl
