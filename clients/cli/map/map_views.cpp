#include "cli/map/map_views.h"

#include "cli/terminal/output.h"
#include "cli/terminal/sketch.h"
#include "grid/level_grids.h"
#include "rpc/codec/wire_grid.h"

namespace prowl::cli {
namespace {

std::map<Cell, Mark> marks_of(const GridSpec& grid, const Overlay& overlay) {
  std::map<Cell, Mark> marks;
  for (const Link& link : grid.links) marks[link.from] = marks[link.to] = {'O', "1;36"};
  for (const Place& place : overlay.places) marks[place.points.front()] = {'P', "1;97;45"};
  for (const Cell cell : overlay.route) marks[cell] = {'*', "1;38;5;214"};
  if (!overlay.route.empty()) {
    marks[overlay.route.back()] = {'G', "1;97;41"};
    marks[overlay.route.front()] = {'S', "1;30;102"};
  }
  return marks;
}

}  // namespace

Result<GridSpec> fetch_grid(const Client& client, const std::string& world) {
  v1::GetGridRequest request;
  request.set_world_id(world);
  return decode_grid(PROWL_TRY(client.call(request)).grid());
}

Result<std::vector<Place>> fetch_places(const Client& client, const std::string& world,
                                        const Levels& levels) {
  std::vector<Place> places;
  v1::ListPlacesRequest request;
  request.set_world_id(world);
  do {
    const v1::ListPlacesResponse page = PROWL_TRY(client.call(request));
    for (const v1::Place& message : page.places()) {
      Place& place = places.emplace_back(PROWL_TRY(decode_place(message, levels)));
      if (levels.are_several() && !place.points.empty()) {
        place.level = levels.all()[levels.z_of(place.points.front())].name;
      }
    }
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return places;
}

v1::World warned(const v1::CreateWorldResponse& created) {
  for (const std::string& warning : created.warnings()) {
    fmt::print(stderr, "prowl: warning: {}\n", warning);
  }
  return created.world();
}

Status draw_path(const Client& client, const std::string& world, std::span<const LevelCell> path,
                 const Options& options) {
  if (options.json && !options.png) return {};
  const GridSpec grid = PROWL_TRY(fetch_grid(client, world));
  Overlay overlay;
  if (options.png || !grid.levels.are_several()) {
    for (const LevelCell cell : path) overlay.route.push_back(PROWL_TRY(grid.levels.in_grid(cell)));
    return draw_map(grid, overlay, options);
  }
  for (std::size_t i = 0; i < path.size(); ++i) {
    const auto [cell, z] = path[i];
    overlay.route.push_back(cell);
    if (i + 1 < path.size() && path[i + 1].z == z) continue;
    show(fmt::format("level: {} (z = {})\n", grid.levels.all()[z].name, z));
    PROWL_TRY(draw_map(grid_of_level(grid, z), std::exchange(overlay, {}), options));
  }
  return {};
}

Status draw_map(const GridSpec& grid, const Overlay& overlay, const Options& options) {
  if (options.png) return save(*options.png, PROWL_TRY(draw_png(grid, overlay)));
  if (options.json) return {};

  constexpr int kRows = 100;  // a terminal scrolls down, though not across
  const Terminal terminal = Terminal::measure();
  const Rect& bounds = grid.bounds;
  const Cell focus = overlay.route.empty()
                         ? bounds.origin + Cell{bounds.width / 2, bounds.height / 2}
                         : overlay.route[overlay.route.size() / 2];
  show(sketch(grid, marks_of(grid, overlay), focus, terminal, kRows));
  if (const Rect part = visible_part(grid, focus, terminal, kRows); part != bounds) {
    show(fmt::format("That is {} to {}; --png draws it all.\n", part.origin, part.last()));
  }
  return {};
}

}  // namespace prowl::cli
