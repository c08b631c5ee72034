#pragma once

#include <string>
#include <vector>

#include "base/text.h"
#include "brain/compile.h"
#include "brain/explain/explain.h"
#include "brain/run/brain_runner.h"
#include "brain/variables.h"
#include "support/results.h"

namespace prowl {

/// `text` is all of a brain but its name, at 10 ticks a second.
inline Result<std::shared_ptr<const Brain>> compile(const std::string& text) {
  return compile_brain({"b.yaml", "name: b\n" + text}, 10);
}

/// An NPC with no world. The test plays its senses.
class Subject {
 public:
  explicit Subject(std::shared_ptr<const Brain> compiled)
      : brain(std::move(compiled)), words(brain->first_memory) {}
  explicit Subject(const std::string& text) : Subject(must(compile(text))) {}

  Scope scope() { return {world, senses, Memory(words), random}; }

  /// Gives the name of its action.
  std::string tick(Events events = 0) {
    ++world.tick;
    senses.events = events;
    brain_events.list.clear();
    choice = BrainRunner(*brain, scope(), brain_events, plans).decide();
    senses.moved_by = choice.mover;
    return choice.label->action;
  }

  /// The actions of so many ticks, with spaces between.
  std::string run(int ticks) {
    std::string actions = tick();
    while (--ticks > 0) actions += " " + tick();
    return actions;
  }

  /// How acts started (+), succeeded (=), failed (!) and were halted (-) in the latest tick.
  std::string acts() const {
    std::string text;
    for (const BrainEvent& brain_event : brain_events.list) {
      if (!is_act(*brain_event.node)) continue;
      text += fmt::format("{}{}{}", text.empty() ? "" : " ",
                          "+=!-"[static_cast<int>(brain_event.what)], brain_event.node->detail);
    }
    return text;
  }

  void set(const std::string& name, const Value& value) {
    must(set_variables(*brain, Memory(words), std::array{NamedValue{name, value}}));
  }
  Value get(const std::string& name) {
    const auto variables = explain(*brain, scope()).variables;
    return std::ranges::find(variables, name, &NamedValue::name)->value;
  }
  Events event(const std::string& name) const { return must(find_event(*brain, name)); }

  std::shared_ptr<const Brain> brain;
  std::vector<std::uint32_t> words;
  Surroundings world{
      0, {{}, 100, 100}, [](Cell a, Cell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }};
  Senses senses;
  Random random{1};
  BrainEvents brain_events;
  Plans plans;
  Choice choice;
};

}  // namespace prowl
