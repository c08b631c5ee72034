#include "support/drawing.h"

#include <algorithm>
#include <cctype>

#include "maps/text_map.h"

namespace prowl {

Drawing::Drawing(std::string_view rows, DiagonalRule rule, const Topology& topology) : rows_(rows) {
  std::string text = rows_;
  std::ranges::replace(text, '/', '\n');
  std::ranges::replace_if(text, [](char c) { return std::isalpha(c) != 0; }, '.');
  spec = must(read_text_map({"drawing.txt", text}));
  spec.diagonals.rule = rule;
  spec.topology = topology;
}

Cell Drawing::operator[](char letter) const {
  const std::size_t found = rows_.find(letter);
  if (found == std::string::npos) throw std::runtime_error("the drawing has no such letter");
  const auto index = static_cast<std::int32_t>(found);
  return {index % (spec.bounds.width + 1), index / (spec.bounds.width + 1)};
}

GridEdit paint(std::initializer_list<Cell> cells, const std::string& terrain) {
  GridEdit edit;
  for (const Cell cell : cells) edit.paints.push_back({Rect{cell}, terrain});
  return edit;
}

}  // namespace prowl
