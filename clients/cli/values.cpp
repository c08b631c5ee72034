#include "cli/values.h"

#include "base/text.h"

namespace prowl::cli {

bool is_coordinates(std::string_view text) {
  return text.find(',') != std::string_view::npos &&
         text.find_first_not_of("0123456789+-,. ") == std::string_view::npos;
}

Result<LevelCell> parse_cell(std::string_view text) {
  if (const std::size_t count = split(text, ", ").size(); count != 2 && count != 3) {
    return invalid("{} is not a cell, as in 3,4", quote(text));
  }
  const auto [rect, z] = PROWL_TRY(parse_rect(text));
  return LevelCell{rect.origin, z};
}

Result<LevelRect> parse_rect(std::string_view text) {
  std::vector<std::int32_t> numbers;
  for (const std::string_view part : split(text, ", ")) {
    numbers.push_back(
        static_cast<std::int32_t>(PROWL_TRY(parse_integer(part, INT32_MIN, INT32_MAX))));
  }
  const int z = numbers.size() % 2 == 1 ? numbers.back() : 0;
  if (numbers.size() / 2 == 1) return LevelRect{{{numbers[0], numbers[1]}}, z};
  if (numbers.size() / 2 == 2)
    return LevelRect{{{numbers[0], numbers[1]}, numbers[2], numbers[3]}, z};
  return invalid("{} is not a cell or a rectangle, as in 3,4 or 3,4,2,2", quote(text));
}

}  // namespace prowl::cli
