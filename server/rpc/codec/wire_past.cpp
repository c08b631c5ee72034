#include "rpc/codec/wire_past.h"

#include "rpc/codec/wire_entities.h"

namespace prowl {
namespace {

void put_ticks(const TickRange& ticks, v1::TickRange& message) {
  message.set_first(ticks.first);
  message.set_last(ticks.last);
}

void put_breakpoint(const Breakpoint& breakpoint, v1::Breakpoint& message) {
  if (breakpoint.entity) message.set_entity_id(number(*breakpoint.entity));
  message.set_brain(breakpoint.brain);
  switch (breakpoint.on) {
    case Breakpoint::On::node: return message.set_node(breakpoint.node);
    case Breakpoint::On::state: return message.set_state(breakpoint.name);
    case Breakpoint::On::act: return message.set_act(breakpoint.name);
    case Breakpoint::On::stuck: return message.set_stuck(true);
  }
}

}  // namespace

void encode(const Timeline& timeline, v1::GetTimelineResponse& message) {
  if (timeline.ticks) {
    put_ticks(*timeline.ticks, *message.mutable_ticks());
  } else {
    message.set_reason(timeline.ticks.error().message);
  }
  message.set_bytes(timeline.bytes);
  for (const Breakpoint& breakpoint : timeline.breakpoints)
    put_breakpoint(breakpoint, *message.add_breakpoints());
  if (!timeline.hit) return;
  put_breakpoint(timeline.hit->breakpoint, *message.mutable_hit()->mutable_breakpoint());
  message.mutable_hit()->set_entity_id(number(timeline.hit->entity));
  message.mutable_hit()->set_tick(timeline.hit->tick);
}

void encode(const Lane& lane, const Levels& levels, v1::ListMomentsResponse& message) {
  for (const Lane::Entry& entry : lane.entries) {
    v1::Moment& moment = *message.add_moments();
    moment.set_tick(entry.tick);
    if (entry.decision) encode(*entry.decision, *moment.mutable_decision());
    if (entry.event) encode(*entry.event, levels, *moment.mutable_event());
  }
  put_ticks(lane.ticks, *message.mutable_ticks());
  message.set_more(lane.has_more);
}

Result<Breakpoint> decode_breakpoint(const v1::Breakpoint& message) {
  Breakpoint breakpoint{.entity = if_set(message.has_entity_id(), EntityId{message.entity_id()}),
                        .brain = message.brain(),
                        .node = message.node(),
                        .name = message.has_state() ? message.state() : message.act()};
  if (message.has_node()) {
    breakpoint.on = Breakpoint::On::node;
  } else if (message.has_state()) {
    breakpoint.on = Breakpoint::On::state;
  } else if (message.has_act()) {
    breakpoint.on = Breakpoint::On::act;
  } else if (!message.stuck()) {
    return invalid("give a `node`, a `state` or an `act`, or set `stuck`");
  }
  return breakpoint;
}

}  // namespace prowl
