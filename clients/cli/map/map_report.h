// What `map inspect` says of the levels of a file.
#pragma once

#include <span>
#include <string>

#include "maps/levels/level.h"

namespace prowl::cli {

struct LevelReport {
  const MapLevel* level = nullptr;
  std::int64_t blocked_cells = 0;
  std::int64_t regions = 0;
};

Result<LevelReport> report_on(const MapLevel& level);

std::string level_heading(const MapLevel& level);
std::string report_text(const LevelReport& report, std::span<const MapLevel> levels);
/// One line for the whole file.
std::string report_json(std::span<const LevelReport> reports, std::span<const MapLevel> levels);

}  // namespace prowl::cli
