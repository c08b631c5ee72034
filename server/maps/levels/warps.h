// Finds the warps among places, by their properties.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "maps/levels/level.h"

namespace prowl {

/// The properties that say where a warp leads, in lower case. With none, the usual names do.
struct WarpRule {
  std::string map;
  std::string x;
  std::string y;
  std::string place;
  std::string type;  ///< The class that a warp must have, if any.
  bool in_pixels = false;
  bool finds_none = false;

  bool names_properties() const { return !map.empty() || !x.empty() || !place.empty(); }
};

/// Reads `none`, or any of `map=NAME,x=NAME,y=NAME,place=NAME,class=NAME,pixels`.
Result<WarpRule> parse_warp_rule(std::string_view text);

/// Whether a name is one that maps give to warps.
bool is_warp_name(std::string_view name);

bool is_warp(const Place& place, const WarpRule& rule);

/// Lists each level's warps, and warns of those that lead nowhere. Refuses a rule that names
/// properties and finds no warp.
Status add_warps(std::span<MapLevel> levels, const WarpRule& rule);

}  // namespace prowl
