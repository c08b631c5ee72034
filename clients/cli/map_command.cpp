#include "cli/commands.h"
#include "cli/connection.h"
#include "cli/output.h"
#include "cli/requests.h"
#include "rpc/wire.h"

namespace prowl::cli {

Status run_map_inspect(const Options& options) {
  v1::CreateWorldRequest request = PROWL_TRY(map_world(options));
  const auto connection = PROWL_TRY(Connection::open(options));
  const v1::World world = PROWL_TRY(connection->create_scratch_world("map", std::move(request)));
  const Rect bounds = decode(world.bounds());
  const std::string_view topology = wire_name(world.geometry().topology(), kShapeNames);
  if (options.json) {
    show(fmt::format(R"({{"width": {}, "height": {}, "origin": {}, "topology": "{}", )"
                     R"("blocked_cells": {}, "regions": {}}})"
                     "\n",
                     bounds.width, bounds.height, json_cell(bounds.origin), topology,
                     world.blocked_cells(), world.regions()));
  } else {
    show(fmt::format("{}x{} {}, from {} to {}\nblocked cells: {}\nregions: {}\n", bounds.width,
                     bounds.height, topology, bounds.origin, bounds.last(), world.blocked_cells(),
                     world.regions()));
  }
  return {};
}

}  // namespace prowl::cli
