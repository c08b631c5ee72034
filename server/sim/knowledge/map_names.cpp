#include "sim/knowledge/map_names.h"

#include <algorithm>
#include <set>

#include "base/near_miss.h"
#include "base/text.h"

namespace prowl {
namespace {

std::set<std::string> names_of_places(std::span<const Place> places) {
  std::set<std::string> names;
  for (const Place& place : places) {
    names.insert(lower_case(place.name));
    names.insert(lower_case(place.type));
    for (const auto& [name, text] : place.properties) {
      if (lower_case(text) == "true") names.insert(lower_case(name));
    }
  }
  return names;
}

// A slip seldom hits the first letter, and `camp2` is not one for `camp1`.
std::string slip_among(const std::string& typed, const std::set<std::string>& known) {
  constexpr std::size_t kMostCompared = 256;
  const auto stem = [](std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
  };
  std::vector<std::string_view> alike;
  for (auto name = known.lower_bound(typed.substr(0, 1));
       name != known.end() && name->starts_with(typed[0]) && alike.size() < kMostCompared; ++name) {
    if (stem(*name) != stem(typed)) alike.emplace_back(*name);
  }
  return near_miss(typed, alike);
}

}  // namespace

Result<std::vector<std::string>> check_map_names(const Brain& brain, const Grid& grid,
                                                 std::span<const Place> places) {
  constexpr std::size_t kMostWarnings = 20;
  std::vector<std::string> warnings;
  if (brain.name_uses.empty()) return warnings;
  const std::set<std::string> of_places = names_of_places(places);
  std::set<std::string> of_terrains;
  for (const Terrain& terrain : grid.terrains()) of_terrains.insert(lower_case(terrain.name));

  for (const NameUse& use : brain.name_uses) {
    if (use.of == NameUse::Of::fact) continue;
    const bool is_terrain = use.of == NameUse::Of::terrain;
    const std::set<std::string>& known = is_terrain ? of_terrains : of_places;
    if (known.contains(use.name)) continue;
    const std::string lack = fmt::format("{}: the map has no {} {}", use.place,
                                         is_terrain ? "terrain" : "place", quote(use.name));
    if (std::ranges::count(warnings, lack) > 0) continue;
    const std::string hint = use.is_quoted ? "" : slip_among(use.name, known);
    if (!hint.empty())
      return invalid("{}{} If the game adds it later, put the name in quotes", lack, hint);
    warnings.push_back(lack);
    if (warnings.size() == kMostWarnings) break;
  }
  return warnings;
}

}  // namespace prowl
