#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "brain/compile.h"
#include "brain/read/reader.h"
#include "brain/variables.h"

namespace prowl {
namespace {

Result<Machine::Recall> parse_recall(std::string_view text) {
  constexpr std::array<std::string_view, 3> kNames = {"none", "shallow", "deep"};
  if (const auto flag = parse_boolean(text))
    return *flag ? Machine::Recall::shallow : Machine::Recall::none;
  return parse_enum<Machine::Recall>(text, kNames);
}

Status check_state_keys(const Node& settings, bool is_machine) {
  if (is_machine || settings.find("states") != nullptr) {
    if (const Node* body = settings.find("do")) {
      return body->error("only a state with no `states` of its own has a `do`");
    }
    return settings.allow_keys({"states", "initial", "history", "enter", "exit", "transitions"});
  }
  if (settings.find("result") != nullptr) return settings.allow_keys({"result", "enter"});
  return settings.allow_keys({"do", "enter", "exit", "transitions", "states", "result"});
}

}  // namespace

// Transitions are read last, since they may name a state that is written later.
Status BrainReader::read_machine(Behavior& node, const Node& settings, const Site& site) {
  Machine machine{.states = {{.node = node.id}},
                  .current = take_slot<std::uint32_t>(),
                  .fiber = take_slot<std::uint32_t>()};
  Site within = site;
  within.is_in_machine = true;
  std::vector<const Node*> sources = {&settings};
  PROWL_TRY(read_state(machine, sources, settings, within));

  std::vector<std::string_view> names;
  std::set<std::string_view> keys;
  for (const Node* source : std::span(sources).subspan(1)) {
    if (!keys.insert(source->key()).second) {
      return source->error("the machine already has a state of this name");
    }
    names.emplace_back(source->written_key());
  }
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const Node* list = sources[i]->find("transitions");
    within.parent = machine.states[i].node;
    for (const Node& item : list == nullptr ? std::span<const Node>() : one_or_more(*list)) {
      machine.states[i].transitions.push_back(PROWL_TRY(read_transition(item, names, within)));
    }
  }
  node.settings = std::move(machine);
  return {};
}

// Fills in the machine's last state, and appends its descendants.
Status BrainReader::read_state(Machine& machine, std::vector<const Node*>& sources,
                               const Node& settings, const Site& site) {
  const auto index = static_cast<std::uint32_t>(machine.states.size() - 1);
  Machine::State state = machine.states[index];
  PROWL_TRY(check_state_keys(settings, index == 0));
  state.enter = PROWL_TRY(read_effect(settings, "enter", "enter", site));
  state.exit = PROWL_TRY(read_effect(settings, "exit", "exit", site));
  PROWL_TRY(settings.read_into(state.recall, "history", parse_recall));
  if (state.recall != Machine::Recall::none) state.history = take_slot<std::uint32_t>();

  if (index == 0 || settings.find("states") != nullptr) {
    std::vector<std::string_view> names;
    std::vector<std::uint32_t> children;
    for (const Node& entry :
         PROWL_TRY(named_entries(*PROWL_TRY(settings.require("states")), kMaxBrainNodes))) {
      Behavior& node = *PROWL_TRY(add_node(Kind::state, entry, site));
      node.detail = entry.written_key();
      names.emplace_back(entry.key());
      children.push_back(machine.states.size());
      machine.states.push_back({.node = node.id, .parent = index});
      sources.push_back(&entry);
      Site within = site.under(node);
      within.circumstance = ", in the state " + entry.written_key();
      PROWL_TRY(read_state(machine, sources, entry, within));
    }
    std::size_t initial = 0;
    PROWL_TRY(settings.read_into(initial, "initial", parse_choice, names));
    state.initial = children[initial];
  } else if (const Node* result = settings.find("result")) {
    constexpr std::array<std::string_view, 2> kResults = {"failure", "success"};
    state.result = PROWL_TRY(result->read(parse_enum<Verdict>, kResults));
  } else {
    const Node* body = settings.find("do");
    state.body = PROWL_TRY(body == nullptr ? bare(idle_action, settings.emptied(), site)
                                           : behavior(*body, site));
  }
  state.end = machine.states.size();
  machine.states[index] = std::move(state);
  return {};
}

// Gives 0 if there is no such key.
Result<NodeId> BrainReader::read_effect(const Node& settings, std::string_view key,
                                        std::string role, const Site& site) {
  const Node* effect = settings.find(key);
  if (effect == nullptr) return 0;
  Site within = site;
  within.must_be_instant = true;
  const NodeId id = PROWL_TRY(behavior(*effect, within));
  nodes_[id].role = std::move(role);
  return id;
}

Result<Machine::Transition> BrainReader::read_transition(const Node& item,
                                                         std::span<const std::string_view> states,
                                                         const Site& site) {
  PROWL_TRY(item.allow_keys({"to", "if", "on", "after", "do"}));
  PROWL_TRY(check_size(item, 1));
  Machine::Transition transition;
  const std::size_t to = PROWL_TRY(PROWL_TRY(item.require("to"))->read(parse_choice, states));
  transition.to = to + 1;
  std::vector<std::string> words;
  if (const Node* on = item.find("on")) {
    PROWL_TRY(on->is_list() ? filled_list(*on, brain_.events.size()) : one_or_more(*on));
    for (const Node& name : on->is_null() ? std::span(on, 1) : one_or_more(*on)) {
      transition.on |=
          PROWL_TRY(name.read([&](std::string_view text) { return find_event(brain_, text); }));
      words.push_back((words.empty() ? "on " : "or ") + PROWL_TRY(name.name()));
    }
  }
  PROWL_TRY(read_optional(transition.after, item, "after", Type::duration));
  if (!transition.after.empty()) {
    transition.due = take_slot<std::uint32_t>();
    words.push_back("after " + transition.after.text);
  }
  PROWL_TRY(read_optional(transition.guard, item, "if", Type::boolean));
  if (!transition.guard.empty()) words.push_back("if " + transition.guard.text);
  transition.text = words.empty() ? "always" : fmt::to_string(fmt::join(words, " "));
  transition.effect =
      PROWL_TRY(read_effect(item, "do", fmt::format("on going to {}", states[to]), site));
  return transition;
}

}  // namespace prowl
