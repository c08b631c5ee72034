#include "cli/world/world_views.h"

#include "cli/terminal/output.h"
#include "grid/topology.h"

namespace prowl::cli {
namespace {

/// The keys that only some worlds have.
std::string extras_json(const v1::World& world) {
  std::string text;
  for (const v1::Level& level : world.levels()) {
    const v1::Rect& bounds = level.bounds();
    text += fmt::format(R"({}{{"name": {}, "z": {}, "width": {}, "height": {}}})",
                        text.empty() ? R"(, "levels": [)" : ", ", json_string(level.name()),
                        bounds.z(), bounds.width(), bounds.height());
  }
  if (!text.empty()) text += "]";
  if (world.spawners() == 0) return text;
  return text + fmt::format(R"(, "spawners": {}, "overdue_spawns": {}, "spawner_problem": {})",
                            world.spawners(), world.overdue_spawns(),
                            json_string(world.spawner_problem()));
}

}  // namespace

std::string world_line(const v1::World& world, bool json) {
  const char* clock = world.clock() == v1::CLOCK_STEPPED ? "stepped" : "real-time";
  const std::string& fault = world.fault().message();
  if (json) {
    return fmt::format(
        R"({{"id": {}, "tick": {}, "clock": "{}", "paused": {}, "tick_rate": {}, "late_ticks": {}, )"
        R"("width": {}, "height": {}, "revision": {}, "npcs": {}, "players": {}, )"
        R"("objects": {}{}, "fault": {}}})"
        "\n",
        json_string(world.id()), world.tick(), clock, world.paused(), world.tick_rate(),
        world.late_ticks(), world.bounds().width(), world.bounds().height(), world.revision(),
        world.npcs(), world.players(), world.objects(), extras_json(world),
        world.has_fault() ? json_string(fault) : "null");
  }
  if (world.epoch().empty()) return fmt::format("{}: FAULT: {}\n", world.id(), fault);
  const std::string size =
      world.level_count() <= 1
          ? fmt::format("{}x{}", world.bounds().width(), world.bounds().height())
          : fmt::format("{} levels,", world.level_count());
  return fmt::format("{}: tick {}, {}{}, {} {}, NPCs {}, players {}{}{}\n", world.id(),
                     world.tick(), clock, world.paused() ? " (paused)" : "", size,
                     wire_name(world.geometry().topology(), kShapeNames), world.npcs(),
                     world.players(),
                     world.objects() > 0 ? fmt::format(", objects {}", world.objects()) : "",
                     world.has_fault() ? "; FAULT: it takes no change: " + fault : "");
}

std::string spawner_line(const v1::SpawnerState& state) {
  const v1::Spawner& spawner = state.spawner();
  const std::string& brain = spawner.spawn().brain();
  std::string line = fmt::format("  spawner {}: {} of {} alive, {}, from id {}", spawner.name(),
                                 state.alive(), spawner.count(),
                                 brain.empty() ? "objects" : "brain " + brain, spawner.first_id());
  if (state.overdue() > 0) {
    line += fmt::format("; {} overdue: {}", state.overdue(), state.problem());
  } else if (state.next_spawn_tick() > 0) {
    line += fmt::format("; the next in tick {}", state.next_spawn_tick());
  }
  return line + "\n";
}

}  // namespace prowl::cli
