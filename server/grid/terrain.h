#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/message.h"
#include "base/result.h"

namespace prowl {

/// A terrain's place in its grid's list.
using TerrainId = std::uint8_t;

inline constexpr std::size_t kMaxTerrains = 256;
using TerrainSet = std::bitset<kMaxTerrains>;

inline constexpr double kMinTerrainCost = 0.01;
inline constexpr double kMaxTerrainCost = 255;

struct Terrain {
  std::string name;
  double cost = 1;  ///< To enter a cell, per unit of the step's length.
  bool blocks_movement = false;
  bool blocks_sight = false;
  /// The name that a map gave it, if another terrain had taken that. Movers and brains match it by
  /// either name.
  std::string variant_of;

  /// Whether the two differ at most in what they are variants of.
  bool is_like(const Terrain& other) const;
  /// Takes another name, and keeps the one that it was first given as `variant_of`.
  void rename(std::string new_name);

  friend bool operator==(const Terrain&, const Terrain&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "name"}, self.name);
    field({2, "cost"}, self.cost);
    field({3, "blocks_movement"}, self.blocks_movement);
    field({4, "blocks_sight"}, self.blocks_sight);
    field({5, "variant_of"}, self.variant_of);
  }
};

inline constexpr TerrainId kFloor = 0;
inline constexpr TerrainId kWall = 1;
inline constexpr TerrainId kWater = 2;

/// The standard terrain for floor of a cost from 1 to 9.
constexpr TerrainId floor_of_cost(int cost) {
  return cost == 1 ? kFloor : static_cast<TerrainId>(kWater + cost - 1);
}

/// `floor`, `wall`, `water`, then `floor2` to `floor9`.
std::vector<Terrain> standard_terrains();

/// In a grid of several levels, what lies between them. It has no name, so no edit can change it
/// and no mover can enter it.
inline constexpr TerrainId kGapTerrain = 0;
inline Terrain gap_terrain() { return {.blocks_movement = true, .blocks_sight = true}; }

/// Checks the count, the costs, and that the names are distinct. It does not count that of the gap.
Status check_terrains(std::span<const Terrain> terrains, bool starts_with_gap = false);
/// Checks that each is a variant of another in the list, or of none.
Status check_variants(std::span<const Terrain> terrains);

Result<TerrainId> find_terrain(std::span<const Terrain> terrains, std::string_view name);

}  // namespace prowl
