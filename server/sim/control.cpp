// What a game reports about its fights, and how it overrules an NPC.
#include "base/text.h"
#include "brain/variables.h"
#include "grid/distance.h"
#include "sim/perception.h"
#include "sim/world.h"

namespace prowl {
namespace {

constexpr int kAlertSeconds = 5;
constexpr std::uint32_t kLoudRadius = 16;
constexpr int kMaxLoudNoises = 100;

Status check_amount(double amount, double min) {
  return check_range(amount, min, Variable::kMaxNumber);
}

bool turns_to(EntityId attacker, const Attention& attention, Preference preference,
              const Grudges& grudges) {
  if (!attention.has_target || attention.target == attacker) return !attention.sees_target;
  if (preference != Preference::most_threat) {
    return preference == Preference::last_attacker || !attention.sees_target;
  }
  return grudges.threat_of(attacker) > grudges.threat_of(attention.target);
}

}  // namespace

void World::alert(std::size_t index, Events events) {
  Wakefulness& wakefulness = entities_.wakefulness[index];
  wakefulness.events |= events;
  wakefulness.awake_until = tick_ + (Tick{kAlertSeconds} * settings_.tick_rate);
}

Status World::handle(const SetHealth& set) {
  const std::size_t i = PROWL_TRY(find_entity(set.id));
  PROWL_TRY(check_amount(set.health, -Variable::kMaxNumber).at("health"));
  entities_.health[i] = set.health;
  return {};
}

// The attacker may be gone by the time that its arrow lands.
Status World::handle(const Hit& hit) {
  const std::size_t i = PROWL_TRY(find_npc(hit.id));
  PROWL_TRY(check_amount(hit.threat, 0).at("threat"));
  alert(i, kHitEvent);
  const auto attacker = hit.attacker ? entities_.find(*hit.attacker) : std::nullopt;
  Attention& attention = entities_.attention[i];
  if (!attacker || entities_.faction[*attacker] == entities_.faction[i] ||
      attention.ignores_targets) {
    return {};
  }
  std::unique_ptr<Grudges>& grudges = entities_.grudges[i];
  if (grudges == nullptr) grudges = std::make_unique<Grudges>();
  grudges->add(*hit.attacker, hit.threat);
  if (turns_to(*hit.attacker, attention, entities_.breed[i]->brain->perception.preference,
               *grudges)) {
    attention.learn(*hit.attacker, motion_.cells()[*attacker], tick_ + 1);
  }
  return {};
}

Status World::handle(const Noise& noise) {
  PROWL_TRY(check_inside(grid_->bounds(), noise.cell).at("cell"));
  PROWL_TRY(check_range(noise.radius, 0, kMaxSight).at("radius"));
  if (noises_.size() == kMaxNoises) {
    return failure(Code::resource_exhausted, "this tick is at its limit of {} noises", kMaxNoises);
  }
  const auto is_loud = [](const Noise& other) { return other.radius > kLoudRadius; };
  if (is_loud(noise) && std::ranges::count_if(noises_, is_loud) == kMaxLoudNoises) {
    return failure(Code::resource_exhausted,
                   "radius: this tick is at its limit of {} noises that carry over {}",
                   kMaxLoudNoises, kLoudRadius);
  }
  noises_.push_back(noise);
  return {};
}

void World::spread_noises() {
  if (noises_.empty()) return;
  double keenest = 0;
  for (const auto& [name, breed] : breeds_)
    keenest = std::max(keenest, breed.brain->perception.hearing);
  for (const Noise& noise : noises_) spread(noise, keenest);
}

void World::spread(const Noise& noise, double keenest) {
  const auto source = noise.source ? entities_.find(*noise.source) : std::nullopt;
  const Rect area =
      box_around(grid_->topology(), Rect{noise.cell}, static_cast<int>(noise.radius * keenest));
  npcs_.for_each(area, [&](const Census::Entry& npc) {
    const double hearing = entities_.breed[npc.index]->brain->perception.hearing;
    if (hearing == 0 || grid_->steps_between(npc.cell, noise.cell) > noise.radius * hearing)
      return true;
    if (source && entities_.faction[*source] == entities_.faction[npc.index]) return true;
    alert(npc.index, kNoiseEvent);
    Attention& attention = entities_.attention[npc.index];
    if (!attention.has_target) {
      attention.suspect(noise.cell);
    } else if (!attention.sees_target && noise.source == attention.target) {
      attention.learn(attention.target, noise.cell, tick_);
    }
    return true;
  });
}

void World::spread(const AllyCall& call) {
  std::uint32_t reached = 0;
  npcs_.for_each(
      area_to_search(*grid_, npcs_, call.cell, call.radius), [&](const Census::Entry& npc) {
        Attention& attention = entities_.attention[npc.index];
        if (entities_.faction[npc.index] == call.faction &&
            entities_.id[npc.index] != call.caller &&
            grid_->steps_between(npc.cell, call.cell) <= call.radius) {
          alert(npc.index, kCallEvent);
          const Attention& about = call.about;
          const bool is_news =
              !attention.has_target ||
              (!attention.sees_target && about.sees_target && attention.target == about.target);
          if (is_news && about.has_target && !attention.ignores_targets) {
            // Old news stays old, or two allies would remind each other of a lost target for ever.
            attention.learn(about.target, about.last_known, about.known_at + Tick{1});
          } else if (is_news) {
            attention.suspect(about.has_last_known ? about.last_known : call.cell);
          }
        }
        return ++reached < kMaxNoticed;
      });
}

Status World::handle(const Signal& signal) {
  const std::size_t i = PROWL_TRY(find_npc(signal.id));
  const Brain& brain = *entities_.breed[i]->brain;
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
  const auto& order = entities_.order[i];
  PROWL_TRY(finish_act(order ? *order->brain : *entities_.breed[i]->brain,
                       order ? Memory(order->memory) : entities_.memory(i), finish.act,
                       finish.success, finish.started));
  alert(i, 0);
  return {};
}

Result<StandingOrder> World::prepare(const Order& order) {
  StandingOrder next{order};
  if (order.kind == OrderKind::move)
    PROWL_TRY(check_inside(grid_->bounds(), order.cell).at("cell"));
  constexpr std::array<std::uint32_t, 4> kUsualRanges = {0, 2, 0, 1};
  const double range = order.range.value_or(kUsualRanges[static_cast<std::size_t>(order.kind)]);
  PROWL_TRY(check_range(range, next.has_target() ? 1 : 0, kMaxSight).at("range"));
  next.brain = built_in(static_cast<BuiltIn>(order.kind)).brain.get();
  next.memory = next.brain->first_memory;
  const std::array<NamedValue, 2> values = {{{"goal", order.cell}, {"range", range}}};
  PROWL_TRY(set_variables(*next.brain, Memory(next.memory), values));
  return next;
}

Status World::handle(const Order& order) {
  const std::size_t i = PROWL_TRY(find_npc(order.id));
  std::unique_ptr<StandingOrder> next;
  if (order.kind != OrderKind::release) {
    next = std::make_unique<StandingOrder>(PROWL_TRY(prepare(order)));
    if (next->has_target() && (order.target == order.id || !entities_.find(order.target))) {
      return failure(Code::not_found, "target: there is no other entity {}", number(order.target));
    }
  }
  std::unique_ptr<StandingOrder>& standing = entities_.order[i];
  // A game may repeat an order in every tick.
  if (standing == nullptr ? next == nullptr : standing->order == order) return {};
  if (standing == nullptr) {
    halt_actions(i, *entities_.breed[i]->brain, entities_.memory(i), false);
  } else {
    halt_actions(i, *standing->brain, Memory(standing->memory), true);
    if (standing->has_target()) entities_.forget_target(i);
  }
  standing = std::move(next);
  entities_.drop_motive(i);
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
