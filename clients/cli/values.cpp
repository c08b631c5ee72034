#include "cli/values.h"

#include "base/text.h"

namespace prowl::cli {

bool is_coordinates(std::string_view text) {
  return text.find(',') != std::string_view::npos &&
         text.find_first_not_of("0123456789+-,. ") == std::string_view::npos;
}

Result<Cell> parse_cell(std::string_view text) {
  if (split(text, ", ").size() != 2) return invalid("{} is not a cell, as in 3,4", quote(text));
  return PROWL_TRY(parse_rect(text)).origin;
}

Result<Rect> parse_rect(std::string_view text) {
  std::vector<std::int32_t> numbers;
  for (const std::string_view part : split(text, ", ")) {
    numbers.push_back(
        static_cast<std::int32_t>(PROWL_TRY(parse_integer(part, INT32_MIN, INT32_MAX))));
  }
  if (numbers.size() == 2) return Rect{{numbers[0], numbers[1]}};
  if (numbers.size() == 4) return Rect{{numbers[0], numbers[1]}, numbers[2], numbers[3]};
  return invalid("{} is not a cell or a rectangle, as in 3,4 or 3,4,2,2", quote(text));
}

}  // namespace prowl::cli
