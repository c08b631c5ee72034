// What is kept of a world's events once their frames are gone.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "sim/state/frame.h"

namespace prowl {

/// An act that is under way.
struct Act {
  Tick started_at = 0;
  Event start;
};

/// The events of one tick, from `pack_events`.
struct EventPage {
  Tick tick = 0;
  std::string bytes;
};

using EventPagePtr = std::shared_ptr<const EventPage>;

/// Where an entity has been, for the readers whose area goes with it.
struct AreaTrail {
  struct Point {
    Tick tick = 0;
    std::optional<Cell> cell;  ///< From the end of that tick on. None if it is out of the world.
  };

  EntityId id{};
  std::uint32_t radius = 0;  ///< The largest that a reader has asked for.
  Tick followed_at = 0;      ///< When a reader last asked.
  Tick edited_at = 0;        ///< The latest tick with an edit of the grid within the radius.
  std::vector<Point> points;
};

/// What a world that stops cleanly leaves for its readers, so that they go on in the same epoch.
struct Handover {
  std::string epoch;
  Tick began_at = 0;                 ///< The tick that the world stood at when the epoch began.
  std::uint64_t inputs_at_tick = 0;  ///< How many inputs the latest frame included.
  Tick first_kept = 0;               ///< `pages` has every event from this tick on.
  std::vector<EventPagePtr> pages;
  std::vector<AreaTrail> trails;
  std::string parent_epoch;  ///< If any: one whose ticks up to `began_at` are this one's too.
};

/// About nine bytes for each.
std::string pack_events(std::span<const Event> events);
/// Takes any bytes at all. It fails with `resource_exhausted` if they stand for over `max_bytes`.
Result<std::vector<Event>> unpack_events(std::string_view bytes, std::size_t max_bytes = SIZE_MAX);

}  // namespace prowl
