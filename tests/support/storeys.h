#pragma once

#include <string>
#include <vector>

#include "grid/level_grids.h"
#include "support/drawing.h"

namespace prowl {

/// A drawing for each level. A capital letter that is on two levels is a link between them.
class Storeys {
 public:
  explicit Storeys(std::vector<std::string> rows) : rows_(std::move(rows)) {
    std::vector<LevelGrid> levels;
    levels.reserve(rows_.size());
    for (const std::string& each : rows_) {
      levels.push_back({fmt::format("level{}", levels.size()), Drawing(each).spec});
    }
    spec = must(merge_levels(levels));
    for (char letter = 'A'; letter <= 'Z'; ++letter) {
      if (const std::vector<Cell> ends = cells_of(letter); ends.size() == 2) {
        spec.links.push_back({std::string(1, letter), ends[0], ends[1]});
      }
    }
  }

  /// The cell of the grid that has this letter, on the first level that has it.
  Cell operator[](char letter) const { return cells_of(letter).at(0); }
  Drawing drawing() const {
    Drawing whole(".");
    whole.spec = spec;
    return whole;
  }

  GridSpec spec;

 private:
  std::vector<Cell> cells_of(char letter) const {
    std::vector<Cell> cells;
    for (int z = 0; z < std::ssize(rows_); ++z) {
      if (rows_[z].find(letter) == std::string::npos) continue;
      cells.push_back(Drawing(rows_[z])[letter] + spec.levels.shift(z));
    }
    return cells;
  }

  std::vector<std::string> rows_;
};

}  // namespace prowl
