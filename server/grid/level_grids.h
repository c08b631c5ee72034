// Between a grid of several levels and a grid for each of them.
#pragma once

#include <map>
#include <string>

#include "grid/spec.h"

namespace prowl {

/// Gives a spec its levels and its bounds. Its cells, which are those of each level in turn, go to
/// their places, and its terrains make room for that of the gap. Its edges and links are left
/// alone.
Status lay_out_cells(std::vector<PlacedLevel> levels, GridSpec& spec);

struct LevelGrid {
  std::string name;
  GridSpec grid;
};

/// One grid for all of these, of which there is at least one. Equal terrains become one. A terrain
/// or a link whose name an earlier level has taken is named `level/name`.
Result<GridSpec> merge_levels(std::vector<LevelGrid> levels);

/// One level in its own coordinates, with the links that stay on it.
GridSpec grid_of_level(const GridSpec& spec, int z);

/// Hands out names that pass `check_name`, and none twice.
class DistinctNames {
 public:
  bool has(const std::string& name) const { return uses_.contains(name); }
  /// The name itself if it is new and short enough. Otherwise it is cut, or ends in `#2` and so on.
  std::string take(std::string name);

 private:
  std::map<std::string, int> uses_;
};

}  // namespace prowl
