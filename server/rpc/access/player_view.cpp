#include "rpc/access/player_view.h"

namespace prowl {

Status admit_to(const Caller& caller, HostedWorld& world) {
  if (!caller.sight) return {};
  const auto expires = std::chrono::ceil<std::chrono::seconds>(caller.expires->time_since_epoch());
  return world.admit({caller.token_digest, caller.sight->entity, expires.count()});
}

Result<std::optional<Area>> area_for(const Caller& caller, const std::optional<Area>& asked) {
  if (!caller.sight) return asked;
  const EntityId own = caller.sight->entity;
  const std::uint32_t radius = caller.sight->radius;
  const Area wish = asked.value_or(Around{own, radius});
  const auto* around = std::get_if<Around>(&wish);
  if (around == nullptr || around->id != own) {
    return failure(Code::permission_denied, "this token allows only the area `around` entity {}",
                   number(own));
  }
  return std::optional<Area>(Around{own, std::min(around->radius, radius), caller.sight});
}

std::shared_ptr<const WorldView> view_for(const Caller& caller, const HostedWorld& world) {
  if (!caller.sight) return world.view();
  return std::make_shared<const WorldView>(world.view()->seen_with(*caller.sight));
}

WorldInfo info_for(const Caller& caller, WorldInfo info) {
  if (!caller.sight) return info;
  info.npcs = info.players = info.objects = info.cues = 0;
  info.spawners = {};
  info.late_ticks = 0;
  info.settings.seed = 0;
  info.brains = nullptr;
  if (info.fault) info.fault->message = "the world has a fault";
  return info;
}

void submit_for(const Pass& pass, HostedWorld& world, Inputs inputs, RequestKey key,
                Reply<Outcome> reply) {
  if (!pass.caller().sight)
    return world.submit(std::move(inputs), std::move(key), std::move(reply));
  const auto hide_count = [reply = std::move(reply)](Result<Outcome> outcome) {
    if (outcome) outcome->accepted_inputs = 0;
    reply(std::move(outcome));
  };
  world.submit(std::move(inputs), {}, hide_count, pass.screen(world.epoch()));
}

}  // namespace prowl
