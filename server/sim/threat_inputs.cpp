// The inputs that say who hit whom, and what an NPC holds against them.
#include "base/duration.h"
#include "base/enums.h"
#include "base/text.h"
#include "sim/perception/look.h"
#include "sim/world.h"

namespace prowl {
namespace {

/// Whether an NPC makes for an attacker at once, even one that it cannot see.
bool turns_to(const Entities& entities, std::size_t index, std::size_t attacker, Tick tick,
              bool is_hit) {
  const TargetMemory& memory = entities.target_memory[index];
  const Perception& perception = entities.perception(index);
  const Combat& combat = *entities.combat[index];
  const EntityId id = entities.id[attacker];
  const Generation generation = entities.generation[attacker];
  if (!memory.has_target) return true;
  if (memory.target == id) return !memory.sees_target || memory.generation != generation;
  if (combat.taunter.is(id, generation, tick)) return true;
  if (combat.taunter.is(memory.target, memory.generation, tick)) return false;
  if (perception.preference != Preference::most_threat) {
    return (is_hit && perception.preference == Preference::last_attacker) || !memory.sees_target;
  }
  return combat.threats.threat_of(id, generation) >
         combat.threats.threat_of(memory.target, memory.generation) *
             (1 + perception.threat_margin);
}

Status check_threat_change(const ChangeThreat& change) {
  if (!is_enumerator(change.change)) return invalid("change: it is of no known kind");
  if (!change.attacker && change.change != ThreatChange::clear) {
    return invalid("attacker_id: only `clear` may leave it out");
  }
  const bool adds = change.change == ThreatChange::add;
  PROWL_TRY(check_range(change.amount, adds ? -Variable::kMaxNumber : 0, Variable::kMaxNumber)
                .at(adds ? "add" : "set"));
  return check_range(change.ticks, 0, kMaxTicks).at("taunt_ticks");
}

}  // namespace

// The attacker may be gone by the time that its arrow lands.
Status World::handle(const Hit& hit) {
  const std::size_t i = PROWL_TRY(find_entity(hit.id));
  PROWL_TRY(check_range(hit.threat, 0, Variable::kMaxNumber).at("threat"));
  const bool is_npc = entities_.kind[i] == EntityKind::npc;
  if (is_npc) alert(i, kHitEvent);
  const auto attacker = hit.attacker ? entities_.find(*hit.attacker) : std::nullopt;
  if (!attacker || *attacker == i) return {};

  const Tick until = tick_ + (Tick{kAttackerSeconds} * settings_.tick_rate);
  Combat& combat = entities_.in_combat(i);
  combat.attacker = {*hit.attacker, entities_.generation[*attacker], until};
  if (entities_.kind[*attacker] != EntityKind::npc) {
    entities_.in_combat(*attacker).victim = {hit.id, entities_.generation[i], until};
    wake_list_.stir(*attacker);
  }
  if (!is_npc || entities_.faction[*attacker] == entities_.faction[i] ||
      entities_.target_memory[i].ignores_targets) {
    return {};
  }
  combat.decay(entities_.perception(i).threat_half_life, tick_);
  combat.threats.add({*hit.attacker, hit.threat, entities_.generation[*attacker]});
  weigh_attacker(i, *attacker, true);
  return {};
}

void World::weigh_attacker(std::size_t index, std::size_t attacker, bool is_hit) {
  if (!turns_to(entities_, index, attacker, tick_ + 1, is_hit)) return;
  entities_.target_memory[index].learn(entities_.id[attacker], entities_.generation[attacker],
                                       cells()[attacker], tick_ + 1);
}

Status World::handle(const ChangeThreat& change) {
  const std::size_t i = PROWL_TRY(find_npc(change.id));
  PROWL_TRY(check_threat_change(change));
  if (change.change == ThreatChange::clear) {
    clear_threat(i, change.attacker);
    return {};
  }
  const auto attacker = entities_.find(*change.attacker);
  if (!attacker || *attacker == i) {
    return failure(Code::not_found, "attacker_id: there is no other entity {}",
                   number(*change.attacker));
  }
  if (is_friend(entities_, i, *attacker)) {
    return failure(Code::failed_precondition, "attacker_id: {} is of the NPC's own faction",
                   number(*change.attacker));
  }
  // As with a hit, one that is going home holds nothing against anybody.
  if (entities_.target_memory[i].ignores_targets) return {};

  Combat& combat = entities_.in_combat(i);
  combat.decay(entities_.perception(i).threat_half_life, tick_);
  ThreatTable::Entry entry{*change.attacker, change.amount, entities_.generation[*attacker]};
  const double held = combat.threats.threat_of(entry.attacker, entry.generation);
  if (change.change == ThreatChange::taunt && change.ticks == 0) {
    if (combat.taunter.id == entry.attacker) combat.taunter = {};
    return {};
  }
  if (change.change == ThreatChange::taunt) {
    entry.threat = combat.threats.highest();
    combat.taunter = {entry.attacker, entry.generation, tick_ + change.ticks};
  } else if (change.change == ThreatChange::add) {
    entry.threat = std::max(0.0, held + change.amount);
  }
  const bool rises = entry.threat > held || change.change == ThreatChange::taunt;
  if (!rises && combat.threats.find(entry.attacker, entry.generation) == nullptr) return {};
  combat.threats.set(entry);
  if (rises) weigh_attacker(i, *attacker, false);
  alert(i, 0);
  return {};
}

void World::clear_threat(std::size_t index, std::optional<EntityId> attacker) {
  if (!attacker) return entities_.forget_target(index);
  Combat* const combat = entities_.combat[index].get();
  TargetMemory& target_memory = entities_.target_memory[index];
  if (target_memory.target == *attacker) target_memory.forget();
  if (combat == nullptr) return;
  combat->threats.drop_if(
      [&](const ThreatTable::Entry& entry) { return entry.attacker == *attacker; });
  if (combat->taunter.id == *attacker) combat->taunter = {};
  for (const ThreatTable::Entry& entry : combat->threats.all()) {
    const auto next = entities_.find(entry.attacker, entry.generation);
    if (next && !target_memory.sees_target) weigh_attacker(index, *next, false);
  }
}

}  // namespace prowl
