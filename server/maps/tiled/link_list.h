// Tiled has nothing like a link, so a map lists them in one property, a line each:
//
//   3 4 20 4 1.5 one-way on "stairs"      from, to, cost, one-way or both, on or off, name
//   tag "key"                             whom the link above is limited to, if anyone
//   faction "guards"
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "grid/spec.h"

namespace prowl::tiled {

inline constexpr std::string_view kLinksProperty = "prowl_links";

std::string write_links(std::span<const Link> links);
Result<std::vector<Link>> read_links(std::string_view text);
/// Whether a line gives a tag or a faction to the link before it.
bool is_limit_line(std::string_view line);
Status read_limit(std::string_view line, Link& link);

}  // namespace prowl::tiled
