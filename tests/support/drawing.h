#pragma once

#include <string_view>

#include "grid/grid.h"
#include "support/results.h"

namespace prowl {

/// A text map with `/` between its rows. Letters mark cells of floor.
class Drawing {
 public:
  explicit Drawing(std::string_view rows, DiagonalRule rule = DiagonalRule::never,
                   const Topology& topology = Topology());

  /// The cell marked with this letter.
  Cell operator[](char letter) const;

  Grid grid() const { return must(Grid::create(spec)); }

  GridSpec spec;

 private:
  std::string rows_;
};

/// An edit that sets each of these cells to one terrain.
GridEdit paint(std::initializer_list<Cell> cells, const std::string& terrain);

}  // namespace prowl
