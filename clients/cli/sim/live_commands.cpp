#include <atomic>

#include "app/gateway_wiring.h"
#include "app/stop_signal.h"
#include "cli/commands.h"
#include "cli/connection/connection.h"
#include "cli/map/map_views.h"
#include "cli/requests.h"
#include "cli/sim/frame_views.h"
#include "cli/terminal/output.h"
#include "web/viewer_files.h"

namespace prowl::cli {
namespace {

constexpr int kSummarySeconds = 3;

/// Calls `on_frame` for each whole frame, until `count` are done or the user interrupts.
template <class OnFrame>
Status follow(const Connection& connection, const std::string& world, std::int64_t count,
              Replica& replica, OnFrame on_frame) {
  auto stream = connection.timed_feed(connection.client().subscribe(replica.resume(world)));
  std::atomic<bool> interrupted = false;
  const StopSignal signal([&] {
    interrupted = true;
    stream.cancel();
  });
  while (count > 0) {
    v1::SubscribeResponse response;
    if (!stream.read(response)) return interrupted ? Status() : stream.cut_short();
    if (!PROWL_TRY(replica.apply(std::move(response)))) continue;
    PROWL_TRY(on_frame());
    --count;
  }
  return {};
}

/// Shows the frames as they come: as JSON, redrawn in a terminal, or else one picture after
/// another.
Status show_frames(const Connection& connection, const std::string& world, const std::string& title,
                   std::int64_t count, bool json, Replica replica = {}) {
  std::optional<FullScreen> screen;
  if (!json && Terminal::measure().is_live) screen.emplace();
  Scene scene;
  return follow(connection, world, count, replica, [&]() -> Status {
    const std::string text = json ? frame_json(replica, !replica.grid().levels().empty())
                                  : PROWL_TRY(scene.draw(replica, title, Terminal::measure()));
    screen ? FullScreen::redraw(text) : show(text);
    return {};
  });
}

Status show_summary(const Connection& connection, const std::string& world,
                    const std::string& title, std::int64_t count) {
  Replica replica;
  Summary summary;
  bool is_keyframe = true;
  PROWL_TRY(follow(connection, world, count + 1, replica, [&]() -> Status {
    if (!std::exchange(is_keyframe, false)) summary.add(replica);
    return {};
  }));
  if (replica.epoch().empty()) return {};
  const Terminal small{.columns = 100, .rows = 32};
  show(PROWL_TRY(Scene().draw(replica, title, small)) + "\n" + summary.text(replica));
  return {};
}

}  // namespace

Status run_watch(const Options& options) {
  const std::int64_t count = PROWL_TRY(tick_count(options, INT64_MAX));
  const auto area = PROWL_TRY(area_of_interest(options));
  const auto connection = PROWL_TRY(Connection::open(options));
  return show_frames(*connection, options.world, options.world, count, options.json,
                     area ? Replica(*area) : Replica());
}

Status run_demo(const Options& options) {
  v1::CreateWorldRequest request = PROWL_TRY(scenario_world(options));
  const auto connection = PROWL_TRY(Connection::open(options, "127.0.0.1:0"));
  const v1::World world =
      warned(PROWL_TRY(connection->create_scratch_world("demo", std::move(request))));
  std::string title = fmt::format("Prowl: world {} on {}", world.id(), connection->address());
  std::unique_ptr<Gateway> gateway;
  if (Server* server = connection->embedded(); server != nullptr && !viewer_files().empty()) {
    gateway = PROWL_TRY(open_gateway(*server, "127.0.0.1:0", {}));
    title =
        fmt::format("Play in your browser at {}#world={}\n{}", gateway->url(), world.id(), title);
  }

  if (Terminal::measure().is_live) {
    return show_frames(*connection, world.id(), title + " (Ctrl-C stops)", INT64_MAX, options.json);
  }
  const std::int64_t count = std::int64_t{kSummarySeconds} * world.tick_rate();
  return options.json ? show_frames(*connection, world.id(), title, count, true)
                      : show_summary(*connection, world.id(), title, count);
}

}  // namespace prowl::cli
