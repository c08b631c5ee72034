#include <fmt/format.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/connection/connection.h"
#include "cli/map/map_views.h"
#include "cli/requests.h"
#include "cli/terminal/output.h"
#include "rpc/codec/wire.h"

namespace prowl::cli {
namespace {

bool is_spawn(const Place& place) {
  const std::string words = lower_case(place.name + " " + place.type);
  return place.kind == PlaceKind::point || words.find("spawn") != std::string::npos ||
         words.starts_with("start");
}

std::string report_json(const v1::CreateWorldResponse& created, std::span<const Place> places) {
  std::vector<std::string> all;
  std::vector<std::string> spawns;
  for (const Place& place : places) {
    all.push_back(fmt::format(R"({{"name": {}, "type": {}, "kind": "{}", "at": {}}})",
                              json_string(place.name), json_string(place.type),
                              name_of(place.kind, kPlaceKindNames),
                              json_cell(place.points.front())));
    if (is_spawn(place)) spawns.push_back(all.back());
  }
  std::vector<std::string> warnings;
  for (const std::string& warning : created.warnings()) warnings.push_back(json_string(warning));

  const v1::World& world = created.world();
  const Rect bounds = decode(world.bounds());
  return fmt::format(R"({{"width": {}, "height": {}, "origin": {}, "topology": "{}", )"
                     R"("blocked_cells": {}, "regions": {}, "collision_rule": {}, )"
                     R"("spawns": [{}], "places": [{}], "warnings": [{}]}})"
                     "\n",
                     bounds.width, bounds.height, json_cell(bounds.origin),
                     wire_name(world.geometry().topology(), kShapeNames), world.blocked_cells(),
                     world.regions(), json_string(created.collision_rule()),
                     fmt::join(spawns, ", "), fmt::join(all, ", "), fmt::join(warnings, ", "));
}

std::string report_text(const v1::CreateWorldResponse& created, std::span<const Place> places) {
  const v1::World& world = created.world();
  const Rect bounds = decode(world.bounds());
  const v1::Stagger stagger = world.geometry().stagger();
  std::string text = fmt::format(
      "size:      {}x{} {}{}, from {} to {}\ncollision: {}\nblocked:   {}\nregions:   {}\n",
      bounds.width, bounds.height, wire_name(world.geometry().topology(), kShapeNames),
      stagger == v1::STAGGER_UNSPECIFIED ? ""
                                         : fmt::format(" ({})", wire_name(stagger, kStaggerNames)),
      bounds.origin, bounds.last(), created.collision_rule(), world.blocked_cells(),
      world.regions());
  for (const Place& place : places) {
    text += fmt::format(
        "{:<10} {} at {}{}\n",
        fmt::format("{}:", is_spawn(place) ? "spawn" : name_of(place.kind, kPlaceKindNames)),
        place.name, place.points.front(), place.type.empty() ? "" : ", class " + place.type);
  }
  for (const std::string& warning : created.warnings()) text += "warning:   " + warning + "\n";
  return text;
}

}  // namespace

Status run_map_inspect(const Options& options) {
  v1::CreateWorldRequest request = PROWL_TRY(map_world(options));
  const auto connection = PROWL_TRY(Connection::open(options));
  const auto created = PROWL_TRY(connection->create_scratch_world("map", std::move(request)));
  Overlay overlay;
  overlay.places = PROWL_TRY(fetch_places(connection->client(), created.world().id()));
  PROWL_TRY(draw_map(connection->client(), created.world().id(), overlay, options));
  show((options.json ? report_json : report_text)(created, overlay.places));
  return {};
}

}  // namespace prowl::cli
