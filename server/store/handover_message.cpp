#include "store/handover_message.h"

namespace prowl {

void put(const Handover& handover, stored::EpochHandover* out) {
  out->set_epoch(handover.epoch);
  out->set_began_at(handover.began_at);
  out->set_inputs_at_tick(handover.inputs_at_tick);
  out->set_first_kept(handover.first_kept);
  out->set_parent_epoch(handover.parent_epoch);
  for (const EventPagePtr& page : handover.pages) {
    stored::EventsOfTick& added = *out->add_pages();
    added.set_tick(page->tick);
    added.set_events(page->bytes);
  }
  for (const AreaTrail& trail : handover.trails) {
    stored::EntityTrail& added = *out->add_trails();
    added.set_entity(number(trail.id));
    added.set_radius(trail.radius);
    added.set_followed_at(trail.followed_at);
    added.set_edited_at(trail.edited_at);
    for (const auto& [tick, cell] : trail.points) {
      stored::TrailPoint& point = *added.add_points();
      point.set_tick(tick);
      point.set_is_in_world(cell.has_value());
      point.set_x(cell.value_or(Cell()).x);
      point.set_y(cell.value_or(Cell()).y);
    }
  }
}

Result<Handover> take(const stored::EpochHandover& message, std::size_t max_bytes) {
  Handover handover{message.epoch(), message.began_at(), message.inputs_at_tick(),
                    message.first_kept()};
  handover.parent_epoch = message.parent_epoch();
  for (const stored::EventsOfTick& page : message.pages()) {
    PROWL_TRY(unpack_events(page.events(), max_bytes));
    handover.pages.push_back(std::make_shared<EventPage>(EventPage{page.tick(), page.events()}));
  }
  for (const stored::EntityTrail& saved : message.trails()) {
    AreaTrail trail{EntityId{saved.entity()}, saved.radius(), saved.followed_at(),
                    saved.edited_at()};
    for (const stored::TrailPoint& point : saved.points()) {
      const Cell cell{point.x(), point.y()};
      trail.points.push_back(
          {point.tick(), point.is_in_world() ? std::optional(cell) : std::nullopt});
    }
    handover.trails.push_back(std::move(trail));
  }
  return handover;
}

}  // namespace prowl
