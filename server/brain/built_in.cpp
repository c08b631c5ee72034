#include "brain/built_in.h"

#include <algorithm>

#include "brain/actions/action_type.h"
#include "brain/compile.h"

namespace prowl {

extern const ActionType obey_action;

namespace {

struct Source {
  std::string_view behavior;
  std::string_view reason;
};

constexpr std::array<Source, kBuiltInCount> kSources = {{
    {"go_to: {at: goal, range: range, as: move}", "the game ordered it there"},
    {"chase: {range: range, as: follow}", "the game ordered it to follow"},
    {"idle: {as: hold}", "the game ordered it to hold"},
    {"sequence: [chase: {range: range, as: approach}, act: {name: attack, takes: 1s}]",
     "the game ordered it to attack"},
    {"patrol: ", "walking its scripted route"},
    {"idle: ", "the game moves it"},
    {"obey: {as: move}", "the game ordered its squad there"},
    {"obey: {as: follow}", "the game ordered its squad to follow"},
    {"idle: ", "it is an object"},
}};

}  // namespace

bool is_obey(const Behavior& node) { return node.action_type == &obey_action; }

bool has_obey(const Brain& brain) { return std::ranges::any_of(brain.nodes, is_obey); }

std::shared_ptr<const Brain> built_in_brain(BuiltIn which, int tick_rate) {
  const auto& [behavior, reason] = kSources[static_cast<std::size_t>(which)];
  const std::string text = fmt::format(
      "{{name: built-in, parameters: {{goal: [0, 0], range: 0}}, behavior: {{{}}}}}", behavior);
  const auto brain = std::const_pointer_cast<Brain>(*compile_brain({"", text}, tick_rate));
  for (Behavior& node : std::span(brain->nodes).subspan(kRootNode)) {
    if (!is_action(node.kind)) continue;
    for (Label& label : std::get<Action>(node.settings).labels) {
      brain->undecided = label = {label.action, std::string(reason), ""};
    }
  }
  return brain;
}

}  // namespace prowl
