#include "cli/map/map_report.h"

#include <fmt/format.h>

#include "base/text.h"
#include "cli/terminal/output.h"
#include "grid/grid.h"

namespace prowl::cli {
namespace {

bool is_spawn(const Place& place) {
  const std::string words = lower_case(place.name + " " + place.type);
  return place.kind == PlaceKind::point || words.find("spawn") != std::string::npos ||
         words.starts_with("start");
}

/// What `show` makes of each item, with commas between.
template <class Items, class Show>
std::string each_shown(const Items& items, Show show) {
  std::string text;
  for (const auto& item : items) {
    const std::string shown = show(item);
    text += (text.empty() || shown.empty() ? "" : ", ") + shown;
  }
  return text;
}

std::string place_json(const Place& place) {
  const std::string properties = each_shown(place.properties, [](const PlaceProperty& each) {
    return json_string(each.name) + ": " + json_string(each.value);
  });
  return fmt::format(R"({{"name": {}, "type": {}, "kind": "{}", "at": {}{}}})",
                     json_string(place.name), json_string(place.type),
                     name_of(place.kind, kPlaceKindNames), json_cell(place.points.front()),
                     properties.empty() ? "" : R"(, "properties": {)" + properties + "}");
}

std::string_view target_of(const MapWarp& warp, std::span<const MapLevel> levels) {
  return warp.to_z ? levels[*warp.to_z].name : warp.to_level;
}

std::string limit_text(std::string_view what, std::span<const std::string> names) {
  return names.empty() ? ""
                       : printable(fmt::format("; for the {} {}", what, fmt::join(names, ", ")));
}

std::string level_fields(const LevelReport& report, std::span<const MapLevel> levels) {
  const MapLevel& level = *report.level;
  const Map& map = level.map;
  const std::string warps = each_shown(level.warps, [&](const MapWarp& warp) {
    const Place& place = map.places[warp.place];
    return fmt::format(R"({{"name": {}, "at": {}, "to_level": {}, "to": {}, "found": {}, )"
                       R"("tags": [{}], "factions": [{}]}})",
                       json_string(place.name), json_cell(place.points.front()),
                       json_string(target_of(warp, levels)), warp.to ? json_cell(*warp.to) : "null",
                       warp.leads_somewhere(), each_shown(warp.tags, json_string),
                       each_shown(warp.factions, json_string));
  });
  const std::string joins = each_shown(level.joins, [&](const BorderJoin& join) {
    return fmt::format(R"({{"side": "{}", "at": {}, "length": {}, "to_level": {}, "to": {}}})",
                       name_of(join.heading, kHeadingNames), json_cell(join.from.origin),
                       join.from.area(), json_string(levels[join.to_z].name), json_cell(join.to));
  });
  const auto spawn_json = [](const Place& place) {
    return is_spawn(place) ? place_json(place) : "";
  };
  const Rect& bounds = map.grid.bounds;
  return fmt::format(
      R"("width": {}, "height": {}, "origin": {}, "topology": "{}", )"
      R"("blocked_cells": {}, "regions": {}, "collision_rule": {}, )"
      R"("spawns": [{}], "places": [{}], "warps": [{}], "joins": [{}], "warnings": [{}])",
      bounds.width, bounds.height, json_cell(bounds.origin),
      name_of(map.grid.topology.shape(), kShapeNames), report.blocked_cells, report.regions,
      json_string(map.collision_rule), each_shown(map.places, spawn_json),
      each_shown(map.places, place_json), warps, joins, each_shown(map.warnings, json_string));
}

}  // namespace

Result<LevelReport> report_on(const MapLevel& level) {
  const Grid grid = PROWL_TRY(Grid::create(level.map.grid).at("map"));
  return LevelReport{&level, grid.blocked_cells(), static_cast<std::int64_t>(grid.region_count())};
}

std::string level_heading(const MapLevel& level) {
  return fmt::format("{}level:     {} (z = {})\n", level.z == 0 ? "" : "\n", level.name, level.z);
}

std::string report_text(const LevelReport& report, std::span<const MapLevel> levels) {
  const Map& map = report.level->map;
  const Rect& bounds = map.grid.bounds;
  const Topology& topology = map.grid.topology;
  std::string text = fmt::format(
      "size:      {}x{} {}{}, from {} to {}\ncollision: {}\nblocked:   {}\nregions:   {}\n",
      bounds.width, bounds.height, name_of(topology.shape(), kShapeNames),
      topology.is_shifted() ? fmt::format(" ({})", name_of(topology.stagger(), kStaggerNames)) : "",
      bounds.origin, bounds.last(), map.collision_rule, report.blocked_cells, report.regions);
  for (const Place& place : map.places) {
    text += fmt::format(
        "{:<10} {} at {}{}",
        fmt::format("{}:", is_spawn(place) ? "spawn" : name_of(place.kind, kPlaceKindNames)),
        place.name, place.points.front(), place.type.empty() ? "" : ", class " + place.type);
    for (const auto& [name, value] : place.properties)
      text += fmt::format(", {}={}", name, printable(value));
    text += '\n';
  }
  for (const MapWarp& warp : report.level->warps) {
    const Place& place = map.places[warp.place];
    text +=
        fmt::format("warp:      {} at {} to {}{}{}{}{}\n", place.name, place.points.front(),
                    printable(target_of(warp, levels)), warp.to ? fmt::format(" {}", *warp.to) : "",
                    warp.leads_somewhere() ? "" : ", not found", limit_text("tags", warp.tags),
                    limit_text("factions", warp.factions));
  }
  for (const BorderJoin& join : report.level->joins) {
    text +=
        fmt::format("join:      {} to {}, from {} to {}\n", name_of(join.heading, kHeadingNames),
                    levels[join.to_z].name, join.from.origin, join.from.last());
  }
  for (const std::string& warning : map.warnings) text += "warning:   " + warning + "\n";
  return text;
}

std::string report_json(std::span<const LevelReport> reports, std::span<const MapLevel> levels) {
  if (reports.size() == 1) return "{" + level_fields(reports.front(), levels) + "}\n";
  std::int64_t blocked_cells = 0;
  std::vector<std::string> warnings;
  for (const LevelReport& report : reports) {
    blocked_cells += report.blocked_cells;
    for (const std::string& warning : report.level->map.warnings) {
      warnings.push_back(report.level->name + ": " + warning);
    }
  }
  const std::string listed = each_shown(reports, [&](const LevelReport& report) {
    return fmt::format(R"({{"name": {}, "z": {}, {}}})", json_string(report.level->name),
                       report.level->z, level_fields(report, levels));
  });
  return fmt::format(R"({{"blocked_cells": {}, "levels": [{}], "warnings": [{}]}})"
                     "\n",
                     blocked_cells, listed, each_shown(warnings, json_string));
}

}  // namespace prowl::cli
