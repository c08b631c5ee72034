#include "brain/read/factions.h"

#include "base/near_miss.h"
#include "base/text.h"

namespace prowl {

bool is_nearly_players(std::string_view faction) {
  return !near_miss(faction, {&kPlayerFaction, 1}).empty();
}

std::vector<std::string> faction_warnings(const Brain& brain,
                                          const std::set<std::string>& factions) {
  constexpr std::size_t kMostCompared = 256;
  std::vector<std::string> warnings;
  for (const std::string& enemy : brain.perception.enemies) {
    if (factions.contains(enemy) || is_nearly_players(enemy)) continue;
    std::vector<std::string_view> known;
    if (factions.size() <= kMostCompared) known.assign(factions.begin(), factions.end());
    warnings.push_back(fmt::format("{}: enemies: nobody has the faction {}{}",
                                   printable(brain.source.name), quote(enemy),
                                   near_miss(enemy, known)));
  }
  return warnings;
}

}  // namespace prowl
