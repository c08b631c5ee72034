#pragma once

#include <span>

#include "maps/levels/level.h"

namespace prowl {

/// Joins the levels that the editor shows side by side. Those that touch or overlap and cannot be
/// joined get a warning.
void add_joins(std::span<MapLevel> levels);

}  // namespace prowl
