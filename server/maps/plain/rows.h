// Maps of one character per cell.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "maps/collision_rule.h"
#include "maps/map.h"

namespace prowl {

inline constexpr std::size_t kMaxDistinctCharacters = 1024;

/// It points into the file.
struct CharacterRows {
  std::vector<std::string_view> rows;  ///< Within the limits of a grid, and maybe uneven.
  int first_line = 0;
  std::int32_t width = 0;                           ///< Of the longest.
  std::map<std::string_view, std::int64_t> counts;  ///< Of each character.
};

/// The terrain of each character.
using Legend = std::map<std::string_view, TerrainId>;

/// `file:line`, to put before an error.
std::string line_of(const File& file, const Lines& lines);

/// Takes the remaining lines. Blank ones before and after the rows are ignored.
Result<CharacterRows> read_rows(const File& file, Lines& lines, const CollisionRule& rule);

/// Whether a `legend` term of the rule has this character.
bool is_in_legend(std::string_view character, const CollisionRule& rule);

/// Gives `map` its size, cells and places, by the format's own `legend` and the rule's over it. The
/// error for characters that neither has offers the terms that would do.
Status apply_legend(const File& file, const CharacterRows& rows, Legend legend,
                    const CollisionRule& rule, Map& map);

}  // namespace prowl
