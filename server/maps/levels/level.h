#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/vec2.h"
#include "maps/map.h"

namespace prowl {

inline constexpr std::size_t kMaxMapLevels = kMaxLevels;
inline constexpr std::size_t kMaxPlacesOfAllLevels = 100'000;

/// A stretch of border where a level touches another. Each of the two lists it.
struct BorderJoin {
  int to_z = 0;
  Rect from;  ///< Part of the level's first or last row or column.
  Cell to;  ///< The cell of the other level that is beside `from.origin`. The rest follow in line.
  Heading heading = Heading::east;  ///< Of the step across.

  friend bool operator==(const BorderJoin&, const BorderJoin&) = default;
};

/// A place from which its map sends whoever enters somewhere else.
struct MapWarp {
  std::size_t place = 0;    ///< Its index among the level's places.
  std::string to_level;     ///< As the map spells it, or empty for the same level.
  std::optional<int> to_z;  ///< If that level was read.
  std::optional<Cell> to;   ///< With `to_z`, a cell of that level. Without, just what the map says.
  /// With any of these, only those who have one of them may take it.
  std::vector<std::string> tags;
  std::vector<std::string> factions;

  bool leads_somewhere() const { return to_z && to; }
};

/// Where the editor shows a level.
struct EditorPosition {
  Vec2 corner;             ///< Of the cell (0,0), in pixels.
  std::int64_t world = 0;  ///< Levels touch only in one world, at one depth.
  std::int64_t depth = 0;
};

/// One map of a file, in its own coordinates.
struct MapLevel {
  std::string name;  ///< Passes `check_name`, and is the only one of its file to have it.
  int z = 0;         ///< Its index among the levels that were read.
  Map map;
  Vec2 cell_size{1, 1};  ///< In pixels.
  std::optional<EditorPosition> position;
  std::vector<BorderJoin> joins;
  std::vector<MapWarp> warps;
  std::string name_in_file;  ///< If it was given another. Warps may use either.
};

}  // namespace prowl
