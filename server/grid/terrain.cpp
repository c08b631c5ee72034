#include "grid/terrain.h"

#include <algorithm>

#include "base/text.h"

namespace prowl {

bool Terrain::is_like(const Terrain& other) const {
  return name == other.name && cost == other.cost && blocks_movement == other.blocks_movement &&
         blocks_sight == other.blocks_sight;
}

void Terrain::rename(std::string new_name) {
  if (variant_of.empty() && new_name != name) variant_of = name;
  name = std::move(new_name);
}

std::vector<Terrain> standard_terrains() {
  std::vector<Terrain> terrains = {
      {.name = "floor"},
      {.name = "wall", .blocks_movement = true, .blocks_sight = true},
      {.name = "water", .blocks_movement = true},
  };
  for (int cost = 2; cost <= 9; ++cost) {
    terrains.push_back({.name = fmt::format("floor{}", cost), .cost = static_cast<double>(cost)});
  }
  return terrains;
}

Status check_terrains(std::span<const Terrain> terrains, bool starts_with_gap) {
  if (starts_with_gap && !terrains.empty()) terrains = terrains.subspan(1);
  const std::size_t limit = kMaxTerrains - (starts_with_gap ? 1 : 0);
  if (terrains.size() > limit) {
    return failure(Code::resource_exhausted, "terrains: {} are past the limit of {}",
                   terrains.size(), limit);
  }
  for (std::size_t i = 0; i < terrains.size(); ++i) {
    const Terrain& terrain = terrains[i];
    PROWL_TRY(check_name(terrain.name).at(fmt::format("terrains[{}].name", i)));
    const std::string place = "terrain " + quote(terrain.name);
    PROWL_TRY(check_range(terrain.cost, kMinTerrainCost, kMaxTerrainCost).at(place + ": cost"));
    if (*find_terrain(terrains, terrain.name) != i) return invalid("{} is defined twice", place);
  }
  return {};
}

Status check_variants(std::span<const Terrain> terrains) {
  for (const Terrain& terrain : terrains) {
    if (terrain.variant_of.empty()) continue;
    const std::string place = fmt::format("terrain {}: variant_of", quote(terrain.name));
    if (terrain.variant_of == terrain.name) return invalid("{}: that is its own name", place);
    PROWL_TRY(find_terrain(terrains, terrain.variant_of).at(place));
  }
  return {};
}

Result<TerrainId> find_terrain(std::span<const Terrain> terrains, std::string_view name) {
  const auto match = std::ranges::find(terrains, name, &Terrain::name);
  if (match != terrains.end() && !name.empty())
    return static_cast<TerrainId>(match - terrains.begin());
  constexpr std::size_t kListed = 12;
  std::string known;
  for (const Terrain& terrain : terrains.first(std::min(terrains.size(), kListed))) {
    known += (known.empty() ? "" : ", ") + terrain.name;
  }
  return invalid("there is no terrain {}; the grid has {}{}", quote(name), known,
                 terrains.size() > kListed ? " and more" : "");
}

}  // namespace prowl
