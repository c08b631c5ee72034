// Small map files, put together from their parts, and ways to look at what was read.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "maps/map.h"
#include "support/results.h"

namespace prowl {

inline constexpr std::string_view kSquares =
    R"(orientation="orthogonal" tilewidth="10" tileheight="10")";

/// A map whose first line is the `<map>` tag, and whose second is `body`.
std::string tmx(int width, int height, std::string_view body, std::string_view layout = kSquares);
std::string tmj(int width, int height, std::string_view members);

/// `name=value` pairs as a `<properties>` element.
std::string properties(std::initializer_list<std::string_view> pairs);
std::string layer(std::string_view name, std::string_view csv, std::string_view inner = "");
std::string objects(std::string_view name, std::string_view inner);
/// A tileset whose tiles have the global ids 1, 2 and so on, and these contents.
std::string tileset(std::initializer_list<std::string> tiles);

Result<Map> read_file(const std::string& name, const std::string& content,
                      std::vector<std::string> collision = {});
Result<Map> read_tmx(int width, int height, std::string_view body,
                     std::vector<std::string> collision = {});

/// A grid with `/` between its rows: `#` blocks feet and sight, `~` only feet, and `.` neither.
std::string drawn(const GridSpec& grid);
std::string drawn(const Result<Map>& map);
/// The terms that a message offers, if any.
std::vector<std::string> offered_terms(std::string_view message);
/// The name of each cell's terrain.
std::vector<std::string> terrain_names(const GridSpec& grid);

}  // namespace prowl
