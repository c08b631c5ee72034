#include "cli/world/world_views.h"

#include "cli/terminal/output.h"
#include "grid/topology.h"

namespace prowl::cli {

std::string world_line(const v1::World& world, bool json) {
  const char* clock = world.clock() == v1::CLOCK_STEPPED ? "stepped" : "real-time";
  const std::string& fault = world.fault().message();
  if (json) {
    return fmt::format(
        R"({{"id": {}, "tick": {}, "clock": "{}", "paused": {}, "tick_rate": {}, "late_ticks": {}, )"
        R"("width": {}, "height": {}, "revision": {}, "npcs": {}, "players": {}, "fault": {}}})"
        "\n",
        json_string(world.id()), world.tick(), clock, world.paused(), world.tick_rate(),
        world.late_ticks(), world.bounds().width(), world.bounds().height(), world.revision(),
        world.npcs(), world.players(), world.has_fault() ? json_string(fault) : "null");
  }
  if (world.epoch().empty()) return fmt::format("{}: FAULT: {}\n", world.id(), fault);
  return fmt::format("{}: tick {}, {}{}, {}x{} {}, NPCs {}, players {}{}\n", world.id(),
                     world.tick(), clock, world.paused() ? " (paused)" : "", world.bounds().width(),
                     world.bounds().height(), wire_name(world.geometry().topology(), kShapeNames),
                     world.npcs(), world.players(),
                     world.has_fault() ? "; FAULT: it takes no change: " + fault : "");
}

}  // namespace prowl::cli
