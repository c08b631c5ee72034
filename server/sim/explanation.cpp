#include <algorithm>

#include "base/text.h"
#include "brain/actions/go_to.h"
#include "brain/explain/explain.h"
#include "brain/explain/retrace.h"
#include "grid/sight.h"
#include "sim/perception/perception.h"
#include "sim/state/state_lister.h"
#include "sim/world.h"

namespace prowl {
namespace {

std::string why_not(Sighting sighting, const Perception& perception, bool has_target) {
  constexpr std::array<std::string_view, 4> kLosers = {
      "another is as near, or easier to reach", "another is weaker, or as weak and nearer",
      "another hit it last, or is nearer", "another has more threat, or is nearer"};
  switch (sighting) {
    case Sighting::too_far: return fmt::format("beyond its sight of {}", perception.sight);
    case Sighting::outside_cone: return "outside its cone";
    case Sighting::hidden: return "behind a wall";
    default:
      return std::string(has_target ? name_of(perception.preference, kLosers) : "not noticed yet");
  }
}

std::string threat_note(const Entities& entities, std::size_t index, std::size_t other, Tick tick) {
  const Combat* combat = entities.combat[index].get();
  const EntityId id = entities.id[other];
  const Generation generation = entities.generation[other];
  if (combat == nullptr || combat->threats.find(id, generation) == nullptr) return "";
  const Perception& perception = entities.perception(index);
  std::string note;
  if (perception.preference == Preference::most_threat) {
    note = fmt::format("; threat {:g}", combat->threats.threat_of(id, generation) *
                                            combat->share_left(perception.threat_half_life, tick));
  }
  if (combat->taunter.is(id, generation, tick))
    note += fmt::format("; its taunt lasts {} more ticks", combat->taunter.until - tick);
  return note;
}

/// Judges every enemy where it stood when the NPC last decided.
std::vector<Explanation::Candidate> candidates_of(const Grid& grid, const Entities& entities,
                                                  const Motion& motion, const Scope& scope) {
  const std::size_t index = scope.self;
  const Expression& filter = entities.loaded_brain[index]->brain->target_filter;
  const Vec2 facing = motion.facing(index);
  const Perception& perception = entities.perception(index);
  const TargetMemory& target_memory = entities.target_memory[index];
  const Cell from = motion.cell_as_sensed(index);
  const std::vector<Faction>& enemies = entities.enemies(index);
  const ThreatTable* threats = entities.threats(index);

  std::vector<std::tuple<bool, int, std::size_t>> ranked;
  for (std::size_t other = 0; other < entities.size(); ++other) {
    const bool is_target = target_memory.has_target && target_memory.target == entities.id[other] &&
                           target_memory.generation == entities.generation[other];
    const bool is_enemy =
        std::ranges::count(enemies, entities.faction[other]) > 0 ||
        (threats != nullptr &&
         threats->find(entities.id[other], entities.generation[other]) != nullptr);
    if (!is_target && (other == index || !is_enemy)) continue;
    ranked.emplace_back(!is_target, grid.steps_between(from, motion.cell_as_sensed(other)), other);
  }
  const std::span listed =
      std::span(ranked).first(std::min(ranked.size(), kMaxExplainedCandidates));
  std::ranges::partial_sort(ranked, ranked.begin() + std::ssize(listed));

  std::vector<Explanation::Candidate> candidates;
  for (const auto& [is_rejected, steps, other] : listed) {
    scope.it = static_cast<double>(other);
    std::string verdict =
        target_memory.sees_target ? "its target" : "its target, out of sight but remembered";
    if (steps == kOnAnotherLevel) {
      verdict = is_rejected ? "on another level" : "its target, on another level";
    } else if (is_rejected && (target_memory.ignores_targets || !perception.needs_target)) {
      verdict = "it takes no target now";
    } else if (is_rejected && is_hidden_from(entities, perception, other, steps)) {
      verdict = "hidden";
    } else if (is_rejected && !scope.allows(filter)) {
      verdict = "`senses.where` does not hold";
    } else if (is_rejected) {
      verdict = why_not(sight_of(grid, perception, {from, entities.body_size[index]}, facing,
                                 {motion.cell_as_sensed(other), entities.body_size[other]}, false),
                        perception, target_memory.has_target);
    }
    verdict += threat_note(entities, index, other, scope.world.tick);
    candidates.push_back({entities.id[other], steps, !is_rejected, std::move(verdict)});
  }
  return candidates;
}

constexpr std::array<std::string_view, 6> kFormationWords = {"loose",  "box",   "line",
                                                             "column", "wedge", "offsets"};

std::string in_words(const Order& order, const Levels& levels) {
  std::string words(name_of(order.kind, kEnumerators<OrderKind>));
  if (order.kind == OrderKind::move) words += fmt::format(" to {}", levels.own(order.cell));
  if (order.has_target()) words += fmt::format(" entity {}", number(order.target));
  if (order.squad != 0)
    words += fmt::format(" in formation ({})", name_of(order.formation, kFormationWords));
  return words;
}

/// As `orders.0.move_to` and so on, from the standing one.
void list_orders(const StandingOrder& standing, std::vector<NamedValue>& values) {
  for (std::size_t i = 0; i <= standing.queue.size(); ++i) {
    const Order& order = i == 0 ? standing.order : standing.queue[i - 1];
    const auto add = [&](std::string_view name, Value value) {
      values.push_back({fmt::format("orders.{}.{}", i, name), std::move(value)});
    };
    add("kind", std::string(name_of(order.kind, kEnumerators<OrderKind>)));
    if (order.kind == OrderKind::move) add("move_to", order.cell);
    if (order.has_target()) add("target", std::to_string(number(order.target)));
    if (order.squad == 0) continue;
    add("formation", std::string(name_of(order.formation, kFormationWords)));
    if (i == 0) add(standing.state.facing ? "slot" : "waypoint", standing.state.goal);
  }
}

std::vector<std::string> notes_on(const Entities& entities, std::size_t index,
                                  const MoveStatus& move_status, const Levels& levels) {
  std::vector<std::string> notes;
  const auto note_if = [&](bool holds, std::string_view note) {
    if (holds) notes.emplace_back(note);
  };
  if (const auto& order = entities.order[index]) {
    notes.push_back(
        fmt::format("an order to {} {}", name_of(order->order.kind, kEnumerators<OrderKind>),
                    entities.loaded_brain[index]->obeys ? "stands, for its brain to obey"
                                                        : "overrides its brain"));
    if (order->order.kind != OrderKind::hold)
      notes.push_back("its order: " + in_words(order->order, levels));
    note_if(order->state.is_left_out, "it has no way there, so its squad has gone on without it");
    if (order->order.squad != 0 && !order->state.is_left_out) {
      notes.push_back(fmt::format("it {} its squad", order->state.is_settled
                                                         ? "has taken its place in"
                                                         : "is on the march with"));
    }
    note_if(order->state.is_straggling, "its squad has stopped waiting for it");
    if (!order->queue.empty()) {
      notes.push_back(fmt::format("queued orders: {}; next: {}", order->queue.size(),
                                  in_words(order->queue.front(), levels)));
    }
  }
  const SleepState& sleep = entities.sleep[index];
  note_if(sleep.state == SleepState::State::dormant, "dormant, far from every player");
  note_if(sleep.is_faulty,
          "its states go round in a circle, up to the limit of transitions in a tick");
  note_if(move_status.stunned, "stunned");
  note_if(move_status.stuck, "stuck behind others");
  note_if(move_status.cornered, "cornered");
  note_if(move_status.in_danger, "in the way of a hazard");
  if (move_status.hopeless)
    notes.push_back(fmt::format("it found no way to {}", levels.own(*move_status.hopeless)));
  return notes;
}

std::vector<NamedValue> list_state(const Entities& entities, const Motion& motion,
                                   const Levels& levels, std::size_t index, Tick tick) {
  StateLister lister(index, levels, motion.cells()[index]);
  Entities::describe(entities, lister);
  if (const auto& combat = entities.combat[index]) {
    lister("combat", *combat);
    const double share = combat->share_left(entities.perception(index).threat_half_life, tick);
    for (const ThreatTable::Entry& entry : combat->threats.all()) {
      lister(fmt::format("threat.{}", number(entry.attacker)), entry.threat * share);
    }
  }
  if (const EntityTraits* traits = entities.traits.find(index)) {
    for (const std::string& tag : traits->tags) lister("tags." + tag, true);
    for (const auto& [name, value] : traits->facts) lister("facts." + name, value);
    lister("hidden", traits->hidden);
    lister("slots", traits->slots);
  }
  lister.within("body", [&] { motion.list_state(lister); });
  std::vector<NamedValue> values = std::move(lister).values();
  if (entities.order[index] != nullptr) list_orders(*entities.order[index], values);
  return values;
}

}  // namespace

std::optional<std::vector<Cell>> Viewpoint::seen_cells() const {
  if (perception.sight == 0) return std::nullopt;
  std::vector<Cell> seen = *field_of_view(*grid, cell, std::min(perception.sight, kMaxViewRange));
  std::erase_if(seen, [&](Cell to) {
    return sight_of(*grid, perception, {cell}, facing, {to}, false) != Sighting::seen;
  });
  return seen;
}

Result<Explanation> World::explain(EntityId id) const {
  const std::size_t index = PROWL_TRY(find_npc(id));
  const Surroundings around = surroundings();
  std::vector<std::uint32_t> words(entities_.words(index).begin(), entities_.words(index).end());
  Random random = entities_.random[index];
  Senses senses = entities_.senses[index];
  senses.cell = motion_.cell_as_sensed(index);
  MoveRequest request = entities_.move_request[index];
  if (has_renumbered_)
    request.target = request.threats[0] = request.threats[1] = request.threats[2] = kNobody;
  const Brain& brain = *entities_.loaded_brain[index]->brain;
  const Scope scope = Scope{around, senses, Memory(words), random}.of(index);
  // A snapshot does not hold it.
  if (request.intent.movement == Movement::go_to && entities_.overriding_order(index) == nullptr) {
    request.intent.region =
        region_at(brain.nodes[senses.moved_by].as<Action>(), scope, request.intent.goal);
  }
  Reasoning reasoning = prowl::explain(brain, scope);
  reasoning.brain_version = version_of(brain);
  for_each_retrace(brain, id, true,
                   [&](EntityId /*id*/, const Retrace& retrace) { retrace.amend(reasoning); });
  return Explanation{tick_,
                     state_of(index),
                     notes_on(entities_, index, motion_.move_status(index), grid_->levels()),
                     std::move(reasoning),
                     candidates_of(*grid_, entities_, motion_, scope),
                     senses.last_known,
                     motion_.way_ahead(index, request, kMaxExplainedCells),
                     decision_log_.of(id, entities_.generation[index]),
                     {grid_, entities_.perception(index), cells()[index], motion_.facing(index)},
                     list_state(entities_, motion_, grid_->levels(), index, tick_)};
}

}  // namespace prowl
