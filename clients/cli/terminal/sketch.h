#pragma once

#include <map>
#include <string>

#include "cli/terminal/terminal.h"
#include "grid/spec.h"

namespace prowl::cli {

/// What is drawn on a cell: one character, in a style.
struct Mark {
  char symbol = '?';
  std::string_view style;
};

/// Draws a grid as lines of text, two columns to a cell, with shifted lines shifted. If it does not
/// fit in the terminal's columns and `rows`, the part around `focus` is drawn.
std::string sketch(const GridSpec& grid, const std::map<Cell, Mark>& marks, Cell focus,
                   const Terminal& terminal, int rows);

/// The cells that `sketch` would draw.
Rect visible_part(const GridSpec& grid, Cell focus, const Terminal& terminal, int rows);

}  // namespace prowl::cli
