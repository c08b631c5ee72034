#include <atomic>

#include <malloc.h>

#include "app/stop_signal.h"
#include "cli/commands.h"
#include "cli/connection/connection.h"
#include "cli/map/map_views.h"
#include "cli/requests.h"
#include "cli/sim/frame_views.h"
#include "cli/terminal/output.h"

namespace prowl::cli {
namespace {

using Drive = Timed<Duplex<v1::DriveRequest, v1::DriveResponse>>;

/// Sends a request, and reads until the frame that it brings is whole.
Status exchange(Drive& stream, const v1::DriveRequest& request, Replica& replica) {
  stream.write(request);
  for (v1::DriveResponse response; stream.read(response);) {
    if (response.has_frame() && PROWL_TRY(replica.apply(std::move(*response.mutable_frame())))) {
      return {};
    }
  }
  return stream.cut_short();
}

}  // namespace

Status run_sim(const Options& options) {
  // With a heap for each thread, what one frees after making a large world is lost to the others.
  mallopt(M_ARENA_MAX, 1);
  const std::int64_t ticks = PROWL_TRY(tick_count(options, 200));
  v1::CreateWorldRequest create = PROWL_TRY(scenario_world(options));
  create.set_clock(v1::CLOCK_STEPPED);
  const auto connection = PROWL_TRY(Connection::open(options));
  const v1::World world =
      warned(PROWL_TRY(connection->create_scratch_world("sim", std::move(create))));
  std::atomic<bool> interrupted = false;
  const StopSignal signal([&] { interrupted = true; });

  Drive stream = connection->timed(connection->client().drive());
  Replica replica;
  v1::DriveRequest request;
  request.mutable_subscribe()->set_world_id(world.id());
  request.mutable_subscribe()->set_omit_grid(true);
  PROWL_TRY(exchange(stream, request, replica));

  Summary summary;
  for (std::int64_t tick = 1; tick <= ticks; ++tick) {
    if (interrupted) return failure(Code::cancelled, "interrupted after {} ticks", tick - 1);
    request.mutable_step()->set_tick(tick);
    PROWL_TRY(exchange(stream, request, replica));
    options.json ? show(frame_json(replica, !world.levels().empty())) : summary.add(replica);
  }
  if (!options.json) show(summary.text(replica));
  return {};
}

}  // namespace prowl::cli
