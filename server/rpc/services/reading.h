#pragma once

#include "rpc/calls/calls.h"
#include "runtime/runtime.h"

namespace prowl {

/// Finishes a call with what `respond` makes of what `read(world)` gives. `read` gets the world as
/// it stands, or as it was in a past tick, and must be brief. `respond` holds up no world.
template <class Read, class Respond>
void read_world(Runtime& runtime, HostedWorld& world, const Call& call, std::optional<Tick> tick,
                const Read& read, const Respond& respond) {
  world.visit({tick, [call] { return call.is_cancelled(); }},
              [read, tick,
               later = runtime.off_strand(call.then(respond))](const Result<const World*>& found) {
                using Answer = decltype(read(**found));
                Answer answer = found ? read(**found) : Answer(found.error());
                if (found && !answer && tick)
                  answer = answer.error().at(fmt::format("in tick {}", *tick));
                later(std::move(answer));
              });
}

}  // namespace prowl
