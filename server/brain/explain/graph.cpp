#include "brain/explain/graph.h"

#include <fmt/format.h>

#include "base/text.h"

namespace prowl {
namespace {

std::string title_of(const Behavior& node) {
  if (node.kind == Kind::state) return node.detail;
  return fmt::format("{}{}{}", node.name(), node.detail.empty() ? "" : " ", node.detail);
}

Figure figure_of(Kind kind) {
  if (kind == Kind::check || is_guard(kind)) return Figure::condition;
  if (kind == Kind::state) return Figure::state;
  return is_instant(kind) || is_action(kind) ? Figure::action : Figure::branch;
}

void add_transitions(const Machine& machine, BrainGraph& graph) {
  for (const Machine::State& state : machine.states) {
    for (BrainGraph::Arrow& arrow : graph.arrows) {
      if (state.initial != 0 && arrow.to == machine.states[state.initial].node &&
          !arrow.is_transition) {
        arrow.text = "initial";
      }
    }
    for (const Machine::Transition& transition : state.transitions) {
      graph.arrows.push_back(
          {state.node, machine.states[transition.to].node, transition.text, true});
    }
  }
}

/// Whatever could be markup becomes Mermaid's code for that character.
std::string mermaid_text(std::string_view text) {
  std::string escaped = "\"";
  for (const char letter : text) {
    const bool is_markup =
        std::string_view("\"#&<>`|%\\;$:").find(letter) != std::string_view::npos;
    escaped += is_markup ? fmt::format("#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return escaped + '"';
}

std::string dot_text(std::string_view text) {
  std::string escaped = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') escaped += '\\';
    escaped += letter == '&' ? "&amp;" : std::string(1, letter);
  }
  return escaped + '"';
}

std::string jump_text(OpId op) {
  if (op < kFailureEnd) return std::to_string(op);
  return op == kSuccessEnd ? "succeed" : "fail";
}

}  // namespace

BrainGraph graph_of(const Brain& brain) {
  BrainGraph graph;
  for (const Behavior& node : std::span(brain.nodes).subspan(kRootNode)) {
    const Behavior& parent = brain.nodes[node.parent];
    if (is_guard(parent.kind) && parent.children.front() == node.id)
      continue;  // the guard shows it
    graph.boxes.push_back({node.id, figure_of(node.kind), title_of(node), node.line});
    if (node.parent != 0) graph.arrows.push_back({node.parent, node.id, node.role, false});
  }
  for (const Behavior& node : brain.nodes) {
    if (node.kind == Kind::machine) add_transitions(node.as<Machine>(), graph);
  }
  return graph;
}

std::string draw_mermaid(const Brain& brain) {
  constexpr std::array<std::string_view, 4> kOpenings = {"[", "{{", "(", "(["};
  constexpr std::array<std::string_view, 4> kClosings = {"]", "}}", ")", "])"};
  const BrainGraph graph = graph_of(brain);
  std::string text = "flowchart TD\n";
  for (const auto& [id, figure, title, line] : graph.boxes) {
    text += fmt::format("  n{}{}{}{}\n", id, name_of(figure, kOpenings), mermaid_text(title),
                        name_of(figure, kClosings));
  }
  for (const BrainGraph::Arrow& arrow : graph.arrows) {
    const std::string label = arrow.text.empty() ? "" : '|' + mermaid_text(arrow.text) + '|';
    text += fmt::format("  n{} {}{} n{}\n", arrow.from, arrow.is_transition ? "-.->" : "-->", label,
                        arrow.to);
  }
  return text;
}

std::string draw_dot(const Brain& brain) {
  constexpr std::array<std::string_view, 4> kShapes = {"box", "hexagon", "box, style=rounded",
                                                       "ellipse"};
  const BrainGraph graph = graph_of(brain);
  std::string text = fmt::format("digraph {} {{\n  ordering=out\n", dot_text(brain.name));
  for (const auto& [id, figure, title, line] : graph.boxes) {
    text +=
        fmt::format("  n{} [label={}, shape={}]\n", id, dot_text(title), name_of(figure, kShapes));
  }
  for (const BrainGraph::Arrow& arrow : graph.arrows) {
    text += fmt::format(
        "  n{} -> n{} [label={}{}]\n", arrow.from, arrow.to, dot_text(arrow.text),
        arrow.is_transition ? ", style=dashed, color=blue, fontcolor=blue, constraint=false" : "");
  }
  return text + "}\n";
}

std::string list_tables(const Brain& brain) {
  const JumpTables& tables = brain.tables;
  const auto row = [](auto op, auto line, auto success, auto failure, auto resume, auto what) {
    return fmt::format("{:>4} {:>5}  {:<8} {:<8} {:<16} {}\n", op, line, success, failure, resume,
                       what);
  };
  std::string text = row("op", "line", "success", "failure", "shortcuts", "does");
  for (std::size_t id = 1; id < tables.ops.size(); ++id) {
    const Op& op = tables.ops[id];
    std::string shortcuts;
    for (const auto& [from, to] : tables.resumptions[id].shortcuts) {
      if (from != to) shortcuts += fmt::format("{}>{} ", from, to);
    }
    const bool is_leaf = op.operation <= Operation::lasting;
    text += row(id, op.node->line, jump_text(op.next[1]), jump_text(op.next[0]), shortcuts,
                is_leaf ? title_of(*op.node)
                        : fmt::format("{}: {}", title_of(*op.node),
                                      name_of(op.operation, kOperationNames)));
  }
  return text + fmt::format("{} nodes, {} ops, and {} bytes for each NPC\n", brain.nodes.size() - 1,
                            tables.ops.size() - 1, std::span(brain.first_memory).size_bytes());
}

}  // namespace prowl
