#pragma once

#include <map>
#include <set>

#include <gmock/gmock.h>

#include "sim/world.h"
#include "support/results.h"

namespace prowl {

/// Soldiers on open ground, at 10 ticks a second. Their ids count up from 1.
class Parade {
 public:
  static constexpr int kWidth = 90;
  static constexpr int kHeight = 60;

  explicit Parade(const Topology& topology = {}, bool is_continuous = false,
                  DiagonalRule rule = DiagonalRule::strict)
      : world(open_ground(topology, rule),
              {.seed = 1, .tick_rate = 10, .continuous = is_continuous}) {
    teach("{name: idler, behavior: idle}");
  }

  void teach(const std::string& text) {
    must(world.load_brain(must(compile_brain({"brain.yaml", text}, 10))));
  }

  EntityId enlist(Cell cell, double speed = 5, int size = 1, const std::string& brain = "idler") {
    const EntityId id = ids.emplace_back(EntityId{ids.size() + 1});
    must(world.apply(
        Spawn{.id = id, .cell = cell, .brain = brain, .speed = speed, .mover = {.size = size}}));
    return id;
  }
  /// In rows of five from a corner.
  void enlist_block(int count, Cell corner = {4, 26}, const std::string& brain = "idler") {
    for (int i = 0; i < count; ++i) enlist(corner + Cell{i % 5, i / 5}, 5, 1, brain);
  }

  void wall(const Rect& area) { must(world.apply(GridEdit{.paints = {{area, "wall"}}})); }
  /// From the top of the map to its bottom, but for a gap from row 30 down.
  void wall_with_gap(int x, int thickness, int gap) {
    wall({{x, 0}, thickness, 30});
    wall({{x, 30 + gap}, thickness, kHeight - 30 - gap});
  }

  Order move_to(Cell goal, Formation formation) const {
    return {.kind = OrderKind::move, .cell = goal, .ids = ids, .formation = formation};
  }

  const Frame& tick() {
    const Frame& frame = world.tick(serial_);
    for (const Event& event : frame.events) {
      if (event.kind == EventKind::order_done) done.emplace(event.id, frame.tick);
      if (event.kind == EventKind::order_failed) failed.emplace(event.id, frame.tick);
    }
    return frame;
  }
  void run(int ticks) {
    while (ticks-- > 0) tick();
  }
  /// Until there have been so many reports, or by default one for each. Says whether there were.
  bool run_until_reported(int most_ticks, std::optional<std::size_t> count = {}) {
    const auto is_over = [&] { return done.size() + failed.size() >= count.value_or(ids.size()); };
    while (most_ticks-- > 0 && !is_over()) tick();
    return is_over();
  }

  Cell cell(EntityId id) const { return must(world.body_info(id)).cell; }
  /// Round all of them.
  Rect hull_of_all() const {
    Rect all{cell(ids.front())};
    for (const EntityId id : ids) all = hull(all, {cell(id)});
    return all;
  }
  std::set<Cell> offsets_from(Cell centre) const {
    std::set<Cell> offsets;
    for (const EntityId id : ids) offsets.insert(cell(id) - centre);
    return offsets;
  }
  int furthest_from(Cell centre) const {
    int most = 0;
    for (const EntityId id : ids)
      most = std::max(most, world.grid()->steps_between(cell(id), centre));
    return most;
  }

  World world;
  std::vector<EntityId> ids;
  std::multimap<EntityId, Tick> done;
  std::multimap<EntityId, Tick> failed;

 private:
  static std::shared_ptr<const Grid> open_ground(const Topology& topology, DiagonalRule rule) {
    GridSpec spec{{{}, kWidth, kHeight}, topology, {rule}};
    spec.cells.resize(spec.bounds.area());
    return std::make_shared<const Grid>(must(Grid::create(spec)));
  }

  SerialFor serial_;
};

}  // namespace prowl
