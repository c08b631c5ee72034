// What a player's requests and replies become. For any other caller, these change nothing.
#pragma once

#include "rpc/access/gate.h"
#include "runtime/host/hosted_world.h"

namespace prowl {

/// Fails for a token of an earlier world of this one's name, or whose entity has been removed.
Status admit_to(const Caller& caller, HostedWorld& world);

/// The area that a caller gets when it asks for this one, or for none.
Result<std::optional<Area>> area_for(const Caller& caller, const std::optional<Area>& asked);

/// The world as the caller's queries find it.
std::shared_ptr<const WorldView> view_for(const Caller& caller, const HostedWorld& world);

/// Without what tells of entities that the caller cannot see, or of what they will do.
WorldInfo info_for(const Caller& caller, WorldInfo info);

/// Submits a caller's inputs. A player's request id is dropped, so that it can neither take nor
/// push out one of the game server's.
void submit_for(const Pass& pass, HostedWorld& world, Inputs inputs, RequestKey key,
                Reply<Outcome> reply);

}  // namespace prowl
