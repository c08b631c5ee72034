// How a world runs an entity's brain, and passes on what comes of it.
#include "base/text.h"
#include "sim/world.h"

namespace prowl {
namespace {

std::optional<EntityId> target_of(const TargetMemory& target_memory) {
  return target_memory.has_target ? std::optional(target_memory.target) : std::nullopt;
}

/// Whether a decision shows this act.
bool shows(const Decision& decision, const Label& act) {
  return decision.label != nullptr && decision.label->hash == act.hash;
}

const Label& label_of(const BrainEvent& of_act) {
  return of_act.node->as<Action>().label(Verdict::running);
}

/// Such an act may last a whole fight, as an auto-attack does.
bool is_open_ended(const Brain& brain, const Label& act) {
  return std::ranges::any_of(brain.nodes, [&](const Behavior& node) {
    return is_act(node) && &node.as<Action>().label(Verdict::running) == &act &&
           node.as<Action>().duration.empty();
  });
}

/// `before` may be longer. So few words take less time this way than by `memcmp`.
bool are_equal(std::span<const std::uint32_t> words, std::span<const std::uint32_t> before) {
  std::uint32_t differences = 0;
  for (std::size_t i = 0; i < words.size(); ++i) differences |= words[i] ^ before[i];
  return differences == 0;
}

}  // namespace

Surroundings World::surroundings(std::int64_t budget, const KnownTargets* targets) const {
  const KnownWorld known{*grid_,  entities_, motion_, known_places_,
                         claims_, rooms_,    tick_,   targets};
  return {.tick = tick_,
          .bounds = grid_->bounds(),
          .steps_between = [grid = grid_.get()](Cell from,
                                                Cell to) { return grid->steps_between(from, to); },
          .knowledge = std::make_shared<WorldKnowledge>(known, budget),
          .levels = grid_->levels()};
}

void World::run_mind(std::size_t index, const Perceiver& perceiver, const Surroundings& around,
                     Outbox& outbox) {
  const Sensed sensed = perceiver.sense(index, wake_list_.awaited(index));
  const bool decides = sensed.is_news || wake_list_.must_decide(perceiver, index);
  if (!decides || run_brain(index, sensed, around, outbox, true))
    wake_list_.rest(entities_, index, sensed);
}

bool World::run_brain(std::size_t index, const Sensed& sensed, const Surroundings& around,
                      Outbox& outbox, bool may_defer) {
  const Brain& own = *entities_.loaded_brain[index]->brain;
  std::vector<Claims::Change>& changes = outbox.claim_changes;
  const std::size_t first = changes.size();
  const auto claim_in = [&](std::size_t variable) {
    return entities_.memory(index).get(*own.variables[variable].claim);
  };
  for (const std::size_t variable : own.claimers)
    changes.push_back({claim_in(variable), entities_.id[index]});

  const Outlook outlook = think(index, around, outbox, may_defer);
  for (std::size_t k = own.claimers.size(); k-- > 0;) {
    const Reference claim = claim_in(own.claimers[k]);
    claim == changes[first + k].claim ? swap_out(changes, first + k)
                                      : changes.push_back({claim, entities_.id[index], true});
  }
  if (may_defer && outlook.pick_wait > 0) {
    outbox.pickers.push_back({outlook.pick_wait, static_cast<std::uint32_t>(index), sensed});
    return false;
  }
  wake_list_.note_decision(index, tick_, outlook);
  const Dirty dirty = std::exchange(entities_.dirty[index], Dirty::none);
  if (dirty != Dirty::none) outbox.dirty.emplace_back(index, dirty);
  entities_.running_hash.set(index, entities_.hash_of(index));
  return true;
}

// Each sees the claims of those before it, so no slot is given twice.
void World::run_pickers() {
  const auto settle_claims = [this](Outbox& outbox) {
    for (const Claims::Change& change : outbox.claim_changes) claims_.apply(change);
    outbox.claim_changes.clear();
  };
  std::vector<Picker> pickers;
  for (const std::size_t batch : wake_list_.agenda().busy_batches()) {
    Outbox& outbox = outboxes_[batch];
    settle_claims(outbox);
    pickers.insert(pickers.end(), outbox.pickers.begin(), outbox.pickers.end());
    outbox.pickers.clear();
  }
  if (pickers.empty()) {
    usual_pick_work_ = usual_pick_work(usual_pick_work_, 0);
    return;
  }
  std::ranges::sort(pickers, {},
                    [](const Picker& picker) { return std::pair(~picker.wait, picker.index); });
  const Surroundings around = surroundings(
      pick_budget(usual_pick_work_, npc_count(), settings_.tick_rate), &known_targets_);
  for (const auto& [wait, index, sensed] : pickers) {
    Outbox& outbox = outboxes_[batch_of(index)];
    run_brain(index, sensed, around, outbox, false);
    wake_list_.rest(entities_, index, sensed);
    settle_claims(outbox);
  }
  usual_pick_work_ = usual_pick_work(usual_pick_work_,
                                     static_cast<const WorldKnowledge&>(*around.knowledge).spent());
}

// A run that changes nothing of what it reads would come out the same again, so it holds for as
// long as what it read does.
Outlook World::think(std::size_t index, const Surroundings& around, Outbox& outbox,
                     bool may_defer) {
  constexpr Outlook kOneTick{.ticks = 1};
  SleepState& sleep = entities_.sleep[index];
  const Brain& own = *entities_.loaded_brain[index]->brain;
  if (sleep.state == SleepState::State::dormant) {
    suspend(index, own.dormant);
    return {.rests_on_cell = true};
  }

  StandingOrder* order = entities_.overriding_order(index);
  const bool is_ordered = entities_.order[index] != nullptr;
  std::optional<Duty> duty = is_ordered ? duty_of(index) : std::nullopt;
  const Brain& brain = order == nullptr ? own : *order->brain;
  Senses& senses = entities_.senses[index];
  Random& random = entities_.random[index];
  const Memory memory = order == nullptr ? entities_.memory(index) : Memory(order->memory);
  BrainRunner runner(
      brain, Scope{around, senses, memory, random, {}, nullptr, duty ? &*duty : nullptr}.of(index),
      outbox.brain_events, outbox.plans);
  bool is_steady = false;
  if (senses.move_status.stunned) {
    if (std::exchange(sleep.state, SleepState::State::stunned) != SleepState::State::stunned)
      runner.interrupt();
    suspend(index, own.stunned);
  } else {
    sleep.state = SleepState::State::awake;
    if (!brain.drifting.empty())
      senses.elapsed = std::min<Tick>(tick_ - sleep.decided_at, UINT32_MAX);
    const RunStarts::Start start{entities_.id[index], random, senses.moved_by,
                                 static_cast<std::uint32_t>(memory.words().size())};
    if (outbox.memory_before.size() < memory.words().size())
      outbox.memory_before.resize(memory.words().size());
    std::ranges::copy(memory.words(), outbox.memory_before.begin());
    const Choice& choice = runner.decide();
    if (runner.outlook().pick_wait > 0 && (may_defer || runner.outlook().is_void)) {
      std::copy_n(outbox.memory_before.begin(), start.length, memory.words().begin());
      random = start.random;
      outbox.brain_events.list.clear();
      if (may_defer) return runner.outlook();
      sleep.events |= senses.events;
      suspend(index, *own.picking);
      entities_.drop_move_request(index);
      return kOneTick;
    }
    if (!brain.drifting.empty()) sleep.decided_at = tick_;
    const std::optional<EntityId> subject = subject_of(index, choice, outbox.brain_events);
    if (!outbox.brain_events.list.empty()) aim_acts(index, outbox.brain_events);
    set_decision(index, brain, *choice.label, subject);
    const bool is_unchanged =
        random.state() == start.random.state() && are_equal(memory.words(), outbox.memory_before);
    if (&brain == &own && (!is_unchanged || choice.mover != start.moved_by))
      outbox.run_starts.add(tick_, start, std::span(outbox.memory_before).first(start.length));
    is_steady =
        adopt(index, choice) && senses.events == 0 && brain.drifting.empty() && is_unchanged;
    // Nothing would wake it if a former target left.
    if (choice.is_plain_act() && subject)
      is_steady &= subject == target_of(entities_.target_memory[index]);
    if (is_ordered) is_steady &= follow_up_order(index, choice, duty, outbox);
  }
  if (outbox.brain_events.list.empty() && !sleep.is_faulty)
    return is_steady ? runner.outlook() : kOneTick;
  pass_on_brain_events(index, outbox);
  return kOneTick;
}

// The decision that shows an act keeps its target, so that the act takes no memory for that.
std::optional<EntityId> World::target_of_act(std::size_t index, const Label& act) const {
  const Decision& decision = entities_.decision[index];
  const std::optional<EntityId> target = target_of(entities_.target_memory[index]);
  if (!target || decision.target == target || !shows(decision, act)) return target;
  if (is_open_ended(*entities_.loaded_brain[index]->brain, act)) return target;
  return decision.target && entities_.find(*decision.target) ? decision.target : std::nullopt;
}

std::optional<EntityId> World::subject_of(std::size_t index, const Choice& choice,
                                          const BrainEvents& events) const {
  if (choice.named != kNobody) return entities_.id[choice.named];
  const auto is_its_start = [&](const BrainEvent& event) {
    return event.what == BrainEvent::What::started && &label_of(event) == choice.label;
  };
  if (choice.is_plain_act() && std::ranges::none_of(events.list, is_its_start))
    return target_of_act(index, *choice.label);
  return choice.names_target ? target_of(entities_.target_memory[index]) : std::nullopt;
}

void World::aim_acts(std::size_t index, BrainEvents& events) const {
  for (BrainEvent& event : events.list) {
    if (event.what != BrainEvent::What::succeeded || !event.aim.empty()) continue;
    if (const auto target = target_of_act(index, label_of(event)))
      event.aim = {number(*target), 0, Reference::To::id};
  }
}

void World::suspend(std::size_t index, const Label& label) {
  if (entities_.decision[index].label.get() == &label) return;
  set_decision(index, *entities_.loaded_brain[index]->brain, label, std::nullopt);
  entities_.drop_move_request(index);
  motion_.wake(index);
}

bool World::adopt(std::size_t index, const Choice& choice) {
  TargetMemory& target_memory = entities_.target_memory[index];
  MoveRequest& request = entities_.move_request[index];
  const StandingOrder* order = entities_.overriding_order(index);
  const NodeId last_mover = std::exchange(entities_.senses[index].moved_by, choice.mover);
  const Intent last = std::exchange(request.intent, choice.intent);
  request.intent.stands_firm |= order != nullptr && order->order.kind == OrderKind::hold;
  request.speed = choice.pace > 0 ? choice.pace : entities_.speed_of(index);

  const bool is_located = target_memory.sees_target ||
                          (target_memory.has_target && entities_.has_ordered_target(index));
  const std::uint32_t located = is_located ? target_memory.index : kNobody;
  const std::uint32_t last_target =
      std::exchange(request.target, choice.moves_by_who ? choice.pursued : located);
  request.is_new = choice.is_new || choice.mover != last_mover ||
                   ((choice.names_target || choice.moves_by_who) && request.target != kNobody &&
                    last_target != kNobody && last_target != request.target);

  if (calls_for_body(request, last)) motion_.wake(index);
  return std::exchange(target_memory.ignores_targets, choice.ignores_targets) ==
             choice.ignores_targets &&
         !request.is_new && request.intent.movement == last.movement;
}

void World::set_decision(std::size_t index, const Brain& owner, const Label& label,
                         std::optional<EntityId> target) {
  Decision& decision = entities_.decision[index];
  if (decision.label.get() == &label && decision.target == target) return;
  decision = {{owner.shared_from_this(), &label}, target};
  entities_.dirty[index] = std::max(entities_.dirty[index], Dirty::decided);
}

void World::pass_on_brain_events(std::size_t index, Outbox& outbox) {
  const EntityId id = entities_.id[index];
  const Cell cell = motion_.cells()[index];
  const TargetMemory& target_memory = entities_.target_memory[index];
  const bool was_faulty = std::exchange(entities_.sleep[index].is_faulty, false);
  bool has_called = false;
  for (const BrainEvent& brain_event : outbox.brain_events.list) {
    if (brain_event.what == BrainEvent::What::forgot) {
      entities_.forget_target(index);
    } else if (brain_event.what == BrainEvent::What::called && std::exchange(has_called, true)) {
      outbox.calls.back().radius = std::max(outbox.calls.back().radius, brain_event.radius);
    } else if (brain_event.what == BrainEvent::What::called) {
      outbox.calls.push_back(
          {id, entities_.faction[index], cell, brain_event.radius, target_memory});
      if (target_memory.sees_target)
        outbox.calls.back().about.known_at = static_cast<std::uint32_t>(tick_);
      outbox.events.push_back({id, EventKind::called_allies, cell, "", target_of(target_memory)});
    } else if (brain_event.what == BrainEvent::What::looped) {
      entities_.sleep[index].is_faulty = true;
      if (was_faulty) continue;
      outbox.events.push_back(
          {id, EventKind::brain_fault, cell,
           fmt::format("over {} transitions in one tick, at the state {} on line {}",
                       kMaxTransitions, quote(brain_event.node->detail), brain_event.node->line)});
    } else {
      static_assert(static_cast<int>(BrainEvent::What::halted) ==
                    static_cast<int>(EventKind::act_halted));
      Event& event = outbox.events.emplace_back(
          Event{id, static_cast<EventKind>(brain_event.what), cell, label_of(brain_event).action});
      const Reference& aim = brain_event.aim;
      const bool is_start = brain_event.what == BrainEvent::What::started;
      if (!is_start && brain_event.what != BrainEvent::What::succeeded) continue;
      if (aim.to == Reference::To::cell) event.at = aim.cell();
      if (aim.is_to_entity()) event.target = EntityId{aim.key};
      if (is_start && aim.empty()) event.target = target_of(target_memory);
      if (is_start && !aim.empty()) {
        outbox.turnings.push_back(
            {static_cast<std::uint32_t>(index), entities_.dirty[index] == Dirty::entered, aim});
      }
    }
  }
  outbox.brain_events.list.clear();
}

// Between ticks.
void World::halt_actions(std::size_t index, const Brain& brain, Memory memory, bool leaves_states) {
  const Surroundings around = surroundings(0);
  Senses& senses = entities_.senses[index];
  senses.cell = motion_.cell_as_sensed(index);
  senses.move_status = motion_.move_status(index);
  Outbox outbox;
  BrainRunner runner(brain, Scope{around, senses, memory, entities_.random[index]}.of(index),
                     outbox.brain_events, outbox.plans);
  claims_.apply(brain, memory, entities_.id[index], false);
  leaves_states ? runner.stop() : runner.interrupt();
  claims_.apply(brain, memory, entities_.id[index], true);
  pass_on_brain_events(index, outbox);
  for (Event& event : outbox.events) event.is_hidden = entities_.is_hidden(index);
  const std::size_t events = outbox.events.size();
  collect(outbox);
  note_backlog(events);
}

void World::collect(Outbox& outbox) {
  plans_.absorb(outbox.plans);
  std::ranges::move(outbox.events, std::back_inserter(events_));
  std::ranges::copy(outbox.calls, std::back_inserter(calls_));
  orders_over_.insert(outbox.orders_over.begin(), outbox.orders_over.end());
  outbox.orders_over.clear();
  for (const Turning& turning : outbox.turnings) turn(turning);
  outbox.turnings.clear();
  outbox.events.clear();
  outbox.calls.clear();
}

}  // namespace prowl
