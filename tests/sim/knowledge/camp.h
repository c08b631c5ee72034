#pragma once

#include "sim/stage.h"
#include "support/corpus.h"

namespace prowl {

/// A stage with objects, and with the shipped brains.
class Camp : public Stage {
 public:
  using Stage::Stage;

  void object(char letter, std::uint64_t id, std::vector<std::string> tags,
              std::uint32_t slots = 1) {
    must(world.apply(Spawn{.id = EntityId{id},
                           .kind = EntityKind::object,
                           .cell = drawing[letter],
                           .tags = std::move(tags),
                           .slots = slots}));
  }

  void shipped(char letter, const std::string& brain, EntityId id = kNpc,
               std::vector<NamedValue> parameters = {}) {
    if (!world.brain(brain))
      must(world.load_brain(must(world.compile(load("config/brains/" + brain + ".yaml")))));
    must(world.apply(Spawn{
        .id = id, .cell = drawing[letter], .brain = brain, .parameters = std::move(parameters)}));
  }

  /// The successes of an act in so many ticks.
  std::vector<Event> deeds(const std::string& act, int ticks) {
    std::vector<Event> found = events(ticks);
    std::erase_if(found, [&](const Event& event) {
      return event.kind != EventKind::act_succeeded || event.name != act;
    });
    return found;
  }

  /// The first success of an act, within 30 seconds.
  Event next_deed(const std::string& act) {
    for (int tick = 0; tick < 300; ++tick) {
      if (const auto found = deeds(act, 1); !found.empty()) return found.front();
    }
    throw std::runtime_error("nobody did " + act);
  }

  /// As an explanation has it: an entity is its id, or `none`.
  std::string variable(const std::string& name, EntityId id = kNpc) const {
    const std::vector<NamedValue> all = must(world.explain(id)).reasoning.variables;
    const auto found = std::ranges::find(all, name, &NamedValue::name);
    if (found == all.end()) return "no such variable";
    return std::visit([](const auto& held) { return fmt::format("{}", held); }, found->value);
  }

  int steps_between(EntityId one, EntityId other) const {
    return world.grid()->steps_between(state(one).cell, state(other).cell);
  }
};

inline Place region(const std::string& name, const Rect& area,
                    std::vector<PlaceProperty> properties = {}) {
  return {name, "", PlaceKind::region, {area.origin}, {area}, std::move(properties)};
}

}  // namespace prowl
