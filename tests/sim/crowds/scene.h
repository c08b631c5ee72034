#pragma once

#include <map>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "base/text.h"
#include "sim/world.h"
#include "support/drawing.h"

namespace prowl {

struct WorldKind {
  std::string name;
  Topology topology;
  DiagonalRule rule = DiagonalRule::strict;
  bool continuous = false;
};

inline std::vector<WorldKind> world_kinds() {
  return {{"square"},
          {"four-way", {}, DiagonalRule::never},
          {"hex", Topology(Shape::hex)},
          {"continuous", {}, DiagonalRule::strict, true}};
}

template <class Check>
void in_every_kind_of_world(Check check) {
  for (const WorldKind& kind : world_kinds()) {
    SCOPED_TRACE(kind.name);
    check(kind);
  }
}

/// Rows of floor, for a `Drawing`.
inline std::string floor_of(int width, int height) {
  std::string rows(width, '.');
  for (; height > 1; --height) rows += "/" + std::string(width, '.');
  return rows;
}

/// A wall from top to bottom in the middle of 21 columns, with doors in these rows.
inline std::string wall_with_doors(int height, std::initializer_list<int> doors) {
  std::string rows;
  for (int y = 0; y < height; ++y)
    rows += fmt::format("{}..........{}..........", y == 0 ? "" : "/",
                        std::ranges::count(doors, y) > 0 ? '.' : '#');
  return rows;
}

/// A world at the usual 20 ticks and 5 cells a second, which keeps all its events. Entities get
/// their ids from 1 in the order in which they are added.
class Scene {
 public:
  static constexpr int kRate = 20;

  Scene(const WorldKind& kind, std::string_view rows, const std::vector<Link>& links = {},
        std::vector<Place> places = {})
      : drawing(rows, kind.rule, kind.topology),
        world(grid_with(links), {.tick_rate = kRate, .continuous = kind.continuous},
              std::move(places)) {}

  Cell operator[](char letter) const { return drawing[letter]; }
  Cell cell(EntityId id) const { return must(world.body_info(id)).cell; }
  int steps(EntityId id, Cell to) const { return world.grid()->steps_between(cell(id), to); }

  /// Other keys of the brain can follow on later lines.
  EntityId npc(Cell where, const std::string& behavior = "idle", int size = 1) {
    const auto [brain, is_new] =
        brains_.try_emplace(behavior, fmt::format("brain{}", brains_.size()));
    if (is_new) {
      const File file{"", fmt::format("name: {}\nbehavior: {}", brain->second, behavior)};
      must(world.load_brain(must(compile_brain(file, kRate, world.places()))));
    }
    must(world.apply(Spawn{
        .id = EntityId{++ids_}, .cell = where, .brain = brain->second, .mover = {.size = size}}));
    return EntityId{ids_};
  }
  EntityId player(Cell where, int size = 1) {
    must(world.apply(Spawn{.id = EntityId{++ids_},
                           .kind = EntityKind::player,
                           .cell = where,
                           .mover = {.size = size}}));
    return EntityId{ids_};
  }
  EntityId send(EntityId id, Cell goal, std::uint32_t range = 0) {
    must(world.apply(Order{.id = id, .kind = OrderKind::move, .cell = goal, .range = range}));
    return id;
  }

  /// Gives how many moves there were.
  std::size_t run(double seconds) {
    std::size_t moves = 0;
    for (int ticks = static_cast<int>(seconds * kRate); ticks > 0; --ticks)
      moves += tick().moves.size();
    return moves;
  }
  const Frame& tick() {
    const Frame& frame = world.tick(serial_);
    events.insert(events.end(), frame.events.begin(), frame.events.end());
    return frame;
  }

  std::ptrdiff_t count(EventKind kind, std::optional<EntityId> id = {}) const {
    return std::ranges::count_if(events, [&](const Event& event) {
      return event.kind == kind && event.id == id.value_or(event.id);
    });
  }

  Drawing drawing;
  World world;
  std::vector<Event> events;

 private:
  std::shared_ptr<const Grid> grid_with(const std::vector<Link>& links) {
    drawing.spec.links = links;
    return std::make_shared<const Grid>(drawing.grid());
  }

  std::map<std::string, std::string> brains_;
  std::uint64_t ids_ = 0;
  SerialFor serial_;
};

}  // namespace prowl
