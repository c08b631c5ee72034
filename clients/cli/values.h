// The small syntaxes of the command line's values.
#pragma once

#include <optional>
#include <string_view>

#include "base/levels.h"
#include "base/result.h"
#include "base/text.h"
#include "cli/options.h"

namespace prowl::cli {

/// Whether the text is meant as numbers, and not as the name of a place.
bool is_coordinates(std::string_view text);

/// `X,Y` or `X,Y,Z`.
Result<LevelCell> parse_cell(std::string_view text);
/// `X,Y,W,H` or `X,Y,W,H,Z`, or one cell.
Result<LevelRect> parse_rect(std::string_view text);

/// Reads a flag, if it was given, with one of the `parse_` functions. Otherwise `value` stays.
template <class T, class Parse, class... Args>
Status read_flag(T& value, const Text& text, std::string_view flag, Parse parse,
                 const Args&... args) {
  if (text) value = PROWL_TRY(parse(*text, args...).at(flag));
  return {};
}

}  // namespace prowl::cli
