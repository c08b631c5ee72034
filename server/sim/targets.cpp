#include "sim/targets.h"

#include <tuple>

namespace prowl {

std::optional<Target> choose_target(const Grid& grid, Cell cell, std::span<const Target> players,
                                    const std::optional<Target>& chased) {
  const RegionId region = grid.region(cell);
  const auto rank = [&](const Target& player) {
    const bool is_new = !chased || player.id != chased->id;
    return std::tuple(player.region != region, player.closest, is_new, player.id);
  };
  std::optional<Target> best;
  for (Target player : players) {
    player.closest = grid.steps_between(cell, player.cell);
    if (chased && player.id == chased->id && player.cell == chased->cell) {
      player.closest = std::min(player.closest, chased->closest);
    }
    if (!best || rank(player) < rank(*best)) best = player;
  }
  return best;
}

}  // namespace prowl
