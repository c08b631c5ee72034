#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/levels.h"
#include "base/result.h"

namespace prowl::cli {

/// A JSON string, with its quotes.
std::string json_string(std::string_view text);
/// A JSON number of up to nine decimals, with at least one.
std::string json_number(double value);
/// `[x,y]`, or `[x,y,z]` off level 0, and a list of those.
std::string json_cell(Cell cell);
std::string json_cell(LevelCell cell);
std::string json_cells(std::span<const LevelCell> cells);

/// The name of a value of one of the API's enums, given the names that follow its UNSPECIFIED.
std::string_view wire_name(int value, std::span<const std::string_view> names);

/// Writes to standard output at once. Throws if that fails, as on a closed pipe.
void show(std::string_view text);

/// Writes a file, in place of any that is there. A failure leaves that one as it was.
Status save(const std::string& path, std::string_view content);

}  // namespace prowl::cli
