#pragma once

#include <string>
#include <vector>

#include "sim/world.h"
#include "support/drawing.h"

namespace prowl {

inline constexpr EntityId kPlayer{100};
inline constexpr EntityId kNpc{1};

/// A world on a drawn map, at 10 ticks a second. Its NPCs take a step a tick unless told otherwise.
class Stage {
 public:
  explicit Stage(Drawing drawn, std::vector<Place> places = {})
      : drawing(std::move(drawn)),
        world(std::make_shared<const Grid>(drawing.grid()), {.seed = 1, .tick_rate = 10},
              std::move(places)) {}
  explicit Stage(std::string_view rows, DiagonalRule rule = DiagonalRule::never)
      : Stage(Drawing(rows, rule)) {}

  /// Loads a brain with this behaviour, under this name. Other keys can follow on later lines.
  Status teach(const std::string& name, const std::string& behavior) {
    const File file{name + ".yaml", fmt::format("name: {}\nbehavior: {}", name, behavior)};
    return world.load_brain(PROWL_TRY(world.compile(file)));
  }

  void npc(char letter, const std::string& behavior, EntityId id = kNpc, double speed = 100) {
    const std::string name = fmt::format("brain{}", number(id));
    must(teach(name, behavior));
    must(world.apply(Spawn{id, EntityKind::npc, drawing[letter], name, speed}));
  }

  void player(char letter, EntityId id = kPlayer) {
    must(world.apply(Spawn{id, EntityKind::player, drawing[letter]}));
  }

  const Frame& tick() { return world.tick(serial_); }

  EntityState state(EntityId id = kNpc) const {
    const Frame keyframe = world.keyframe();
    return *std::ranges::find(keyframe.entered, id, &EntityState::id);
  }

  /// The cells that an entity moves to in so many ticks.
  std::vector<Cell> trail(int ticks, EntityId id = kNpc) {
    std::vector<Cell> cells;
    for (Cell last = state(id).cell; ticks > 0; --ticks) {
      tick();
      const Cell now = state(id).cell;
      if (std::exchange(last, now) != now) cells.push_back(now);
    }
    return cells;
  }

  /// An entity's action in each of so many ticks, with spaces between.
  std::string actions(int ticks, EntityId id = kNpc) {
    std::string names;
    for (; ticks > 0; --ticks) {
      tick();
      names += (names.empty() ? "" : " ") + state(id).decision.label->action;
    }
    return names;
  }

  /// The events of so many ticks.
  std::vector<Event> events(int ticks) {
    std::vector<Event> all;
    for (; ticks > 0; --ticks) std::ranges::copy(tick().events, std::back_inserter(all));
    return all;
  }

  void move_player(Cell cell, EntityId id = kPlayer) { must(world.apply(MovePlayer{id, cell})); }

  Drawing drawing;
  World world;

 private:
  SerialFor serial_;
};

}  // namespace prowl
