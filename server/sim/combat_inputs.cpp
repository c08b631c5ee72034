// What a game reports about its fights, and how it overrules an NPC.
#include "base/text.h"
#include "brain/variables.h"
#include "sim/motion/placement.h"
#include "sim/world.h"

namespace prowl {
namespace {

constexpr int kAlertSeconds = 5;

Status check_amount(double amount, double min) {
  return check_range(amount, min, Variable::kMaxNumber);
}

}  // namespace

void World::alert(std::size_t index, Events events) {
  SleepState& sleep = entities_.sleep[index];
  sleep.events |= events;
  sleep.awake_until = tick_ + (Tick{kAlertSeconds} * settings_.tick_rate);
  wake_list_.wake(index);
}

Status World::handle(const SetHealth& set) {
  const std::size_t i = PROWL_TRY(find_entity(set.id));
  PROWL_TRY(check_amount(set.health, -Variable::kMaxNumber).at("health"));
  entities_.health[i] = set.health;
  return {};
}

Status World::handle(const Noise& noise) {
  PROWL_TRY(check_inside(grid_->bounds(), noise.cell).at("cell"));
  PROWL_TRY(check_range(noise.radius, 0, kMaxSight).at("radius"));
  if (noises_.size() == kMaxNoises) {
    return failure(Code::resource_exhausted,
                   "the world is at its limit of {} noises that have yet to be heard", kMaxNoises);
  }
  noises_.push_back(noise);
  return {};
}

Status World::handle(const Signal& signal) {
  const std::size_t i = PROWL_TRY(find_npc(signal.id));
  const Brain& brain = *entities_.loaded_brain[i]->brain;
  const Events event = PROWL_TRY(find_event(brain, signal.event).at("event"));
  if (event <= kDoneEvent) {
    return invalid("event: {} is not among the `events` that the brain declares",
                   quote(signal.event));
  }
  alert(i, event);
  return {};
}

Status World::handle(const FinishAct& finish) {
  const std::size_t i = PROWL_TRY(find_npc(finish.id));
  StandingOrder* order = entities_.overriding_order(i);
  PROWL_TRY(finish_act(order ? *order->brain : *entities_.loaded_brain[i]->brain,
                       order ? Memory(order->memory) : entities_.memory(i), finish.act,
                       finish.success, finish.started));
  alert(i, 0);
  return {};
}

Status World::handle(Hazard hazard) {
  auto* projectile = std::get_if<Projectile>(&hazard.shape);
  if (projectile != nullptr && projectile->aimed_at) {
    const auto target = entities_.find(*projectile->aimed_at);
    if (!target) {
      return failure(Code::not_found, "aimed_at: there is no entity {}",
                     number(*projectile->aimed_at));
    }
    const Rect level = grid_->bounds_at(cells()[*target]);
    if (grid_->levels().are_several() && !check_on_map(level, projectile->from)) {
      return failure(Code::failed_precondition, "aimed_at: {} is on another level",
                     number(*projectile->aimed_at));
    }
    projectile->toward = motion_.position(*target);
    projectile->aimed_at.reset();
  }
  return motion_.apply(hazard);
}

Status World::handle(const MovePlayer& move) {
  return motion_.apply(PROWL_TRY(find_entity(move.id)), move);
}

Status World::handle(const Teleport& teleport, bool insists) {
  return motion_.apply(PROWL_TRY(find_npc(teleport.id)), teleport, insists);
}

Status World::handle(const KnockBack& knock_back) {
  return motion_.apply(PROWL_TRY(find_npc(knock_back.id)), knock_back);
}

Status World::handle(const Afflict& afflict) {
  return motion_.apply(PROWL_TRY(find_npc(afflict.id)), afflict);
}

Status World::handle(const Veto& veto) { return motion_.apply(PROWL_TRY(find_npc(veto.id)), veto); }

}  // namespace prowl
